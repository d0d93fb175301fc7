//! A module for each command, and the exit status. Only `submit`, `round` and `judge --watch` use
//! other commands.

pub mod bundle;
pub mod done;
pub mod judge;
pub mod list;
pub mod listen;
pub mod new;
pub mod remove;
pub mod rename;
pub mod round;
pub mod run;
pub mod sample;
mod shared;
pub mod show;
pub mod stress;
pub mod submit;
pub mod worst;

use crate::terminal;
use anyhow::{Context, Result};
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::ruling::Verdict;
use contest_judge::{process, Fault};
use std::io::{stderr, IsTerminal};

/// The exit status. Of several, the greatest stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    /// No case has failed, and some cannot be decided.
    Undecided,
    /// The solution is at fault.
    Fault,
    /// The command could not do its work.
    Error,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Fine => 0,
            Status::Fault => 1,
            Status::Undecided | Status::Error => 2,
        }
    }

    pub fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Undecided => Status::Undecided,
            _ => Status::fault_if(verdict.is_failure()),
        }
    }

    pub fn fault_if(failed: bool) -> Self {
        if failed {
            Status::Fault
        } else {
            Status::Fine
        }
    }

    /// Prints the error, if there is one.
    pub fn of(result: Result<Status>) -> Self {
        result.unwrap_or_else(|error| {
            terminal::error(crate::advice::error(&error));
            if error.is::<Fault>() {
                Status::Fault
            } else {
                Status::Error
            }
        })
    }
}

/// Builds with the compiler's words on stderr, and at a terminal with Cargo's progress too.
pub fn builder(mode: Mode) -> Builder {
    Builder {
        mode,
        messages: if stderr().is_terminal() { Messages::WithProgress } else { Messages::Passed },
    }
}

pub fn clean_up_on_interrupt() -> Result<()> {
    #[cfg(unix)]
    process::survive_file_size_limit();
    ctrlc::set_handler(|| process::clean_up_and_exit()).context("cannot listen for Ctrl-C")
}
