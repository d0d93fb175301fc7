//! Bringing what a workspace has stored up to date.

pub mod migrate;
pub mod signature;
