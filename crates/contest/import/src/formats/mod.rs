//! A reader for each format that a problem may come in.

pub(crate) mod archive;
pub(crate) mod cargo_compete;
pub mod companion;
pub mod function;
pub mod packages;
mod yaml;
