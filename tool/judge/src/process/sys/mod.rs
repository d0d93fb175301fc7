//! All that differs between operating systems, and the tool's only `unsafe`.
//!
//! Each system has a `Child` that stands for a program with all its descendants:
//!
//! - `spawn` starts it with the stack that `Limits` asks for, where the system allows;
//! - `usage` and `kill` may be called from any thread while it runs;
//! - `wait_for_exit` blocks until the program itself has ended;
//! - `reap` kills what is left, and tells how it ended and what it used. Only the first call does.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{
    keep_from_ctrl_c, largest_stack_kb, needs_shell, quote, shell, split, survive_file_size_limit,
    Child,
};
#[cfg(windows)]
pub use windows::{keep_from_ctrl_c, largest_stack_kb, needs_shell, quote, shell, split, Child};

use std::time::Duration;

/// Whether a program shares the tool's terminal, and so its keyboard and its Ctrl-C.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Attached,
    Apart,
}

/// What a program is doing. With several threads or processes, it is the first that any is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// On a core, or waiting for one.
    Running,
    /// Stopped by a signal, or waiting for a disk.
    Held,
    /// Waiting for a timer.
    Sleeping,
    /// Waiting to read or write a pipe.
    OnPipe,
    /// Waiting for anything else, such as a child or a lock.
    Blocked,
    /// The system cannot tell.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kb: u64,
    pub activity: Activity,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu.max(other.cpu),
            memory_kb: self.memory_kb.max(other.memory_kb),
            ..other
        }
    }
}
