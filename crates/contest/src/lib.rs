//! The `contest` tool: flags in, text out. Four engines do the work.
//!
//! The command line is the supported interface. The other public modules keep programs working
//! that were written against version 0.1.0, and gain nothing new.

#![forbid(unsafe_code)]

pub mod cli;

mod advice;
mod clipboard;
mod commands;
mod flags;
mod terminal;
mod v0_1_0;

pub use contest_judge::{cases, text, Fault};
pub use v0_1_0::{bundle, cargo, judge, process, settings, stress, workspace};
