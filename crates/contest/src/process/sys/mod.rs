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
pub use unix::{shell, Child, SHELL_ONLY};
#[cfg(windows)]
pub use windows::{shell, Child, SHELL_ONLY};

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kb: u64,
    /// No thread was ready to run. Always false where the system cannot tell.
    pub asleep: bool,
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
