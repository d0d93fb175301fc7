//! The `contest` tool: flags in, text out. Five engines do the work.
//!
//! The command line is the supported interface. This is a library only so that the tests can link it.

#![forbid(unsafe_code)]

pub mod cli;

mod advice;
mod clipboard;
mod commands;
mod flags;
mod http;
mod launch;
mod paste;
mod spelling;
mod terminal;
mod watch;
