//! The tool's commands, as a user runs them. One program, so that it is linked once.
//!
//! There is a folder for each engine, one for keeping many problems, one for a round, one for `cargo test` and one for the docs.

#[path = "../common/mod.rs"]
mod common;

mod bundle;
mod docs;
mod import;
mod judge;
mod practice;
mod round;
mod samples;
mod search;
mod show;
