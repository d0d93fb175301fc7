//! The `contest` tool: a module for each command, and the parts that they share.
//!
//! The command line is the supported interface. The library is public for this workspace's own
//! tests and benchmark.

#![deny(unsafe_code)]

pub mod bundle;
pub mod cli;
pub mod judge;
pub mod stress;

mod listen;
mod new;
mod sample;
mod show;

pub mod cargo;
pub mod cases;
pub mod process;
pub mod settings;
pub mod text;
pub mod workspace;

mod files;
mod terminal;

use std::fmt;

/// An error that is the solution's fault and not the tool's, so the exit status is 1 and not 2.
#[derive(Debug)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}
