//! `cargo test`.

mod agreement;
pub mod harness;
mod mistakes;
