//! `cargo test`.

mod agreement;
pub mod harness;
mod mistakes;
mod one_problem;
mod readers;
