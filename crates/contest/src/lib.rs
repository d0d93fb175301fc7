//! The `contest` tool: flags in, text out. `contest-judge` and `contest-bundle` do the work.
//!
//! The command line is the supported interface. The other public modules keep programs working
//! that were written against version 0.1.0, and gain nothing new.

#![forbid(unsafe_code)]

pub mod cli;

mod clipboard;
mod commands;
mod flags;
mod import;
mod packages;
mod released;
mod terminal;

pub use contest_judge::{cases, text, Fault};
pub use released::{bundle, cargo, judge, process, settings, stress, workspace};
