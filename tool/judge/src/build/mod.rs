//! Building: Cargo, other compilers, their flags, and the cache with its one test of freshness.

mod buffering;
mod builder;
pub mod cache;
mod compiler;
mod dep_files;
mod doors;
mod freshness;
pub mod languages;
mod libraries;
pub mod runs;
mod rustflags;
pub mod stack;

pub use builder::{Author, Build, Builder, Built, Messages, Mode};
