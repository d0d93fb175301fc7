//! Bringing what a workspace has stored up to date.

mod cargo_test;
pub mod migrate;
pub mod signature;
mod stderr;
