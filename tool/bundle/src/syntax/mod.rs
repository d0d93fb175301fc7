//! Reading Rust as tokens, with no knowledge of crates or bundles.

pub mod cfg;
pub mod expand;
pub mod tokens;
