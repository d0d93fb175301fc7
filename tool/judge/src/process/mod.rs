//! Running a program under limits, measuring it, and killing all its child processes at the end.
//!
//! Input and output are files, as on a judge, so no pipe can fill up and no child can hold one open.

mod interrupt;
mod program;
mod running;
mod scratch;
#[allow(unsafe_code)]
mod sys;

pub use interrupt::output;
pub use interrupt::{keep_from_ctrl_c_if_busy, uninterrupted, Promise};
pub use program::{copy_with_mode, is_executable, write_executable, Program};
pub use running::{run, run_attached, start, Running};
pub use scratch::Scratch;
#[cfg(unix)]
pub use sys::survive_file_size_limit;
pub use sys::{largest_stack_kb, split, Activity};

use std::time::Duration;

/// What to do on Ctrl-C. Programs run in groups of their own, which the terminal's does not reach.
pub fn clean_up_and_exit() -> ! {
    interrupt::stop_everything_then(|| {
        scratch::remove_all();
        std::process::exit(130)
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time, plus time spent asleep or blocked.
    pub time: Duration,
    pub memory_kb: u64,
    /// For stdout.
    pub output_bytes: u64,
    /// It is for stdout and stderr together instead.
    pub stderr_is_output: bool,
    /// The program has a partner to wait for, so being blocked does not count as time.
    pub may_wait: bool,
    pub sandbox: Sandbox,
}

/// What a judge holds a solution to, beyond the limits of its problem.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sandbox {
    pub stderr_bytes: Option<u64>,
    /// A request for memory past the limit is refused, even if it would never be touched.
    pub counts_reserved: bool,
    /// Starting a thread fails.
    pub bans_threads: bool,
}

impl Sandbox {
    /// Whether this system can refuse a program memory and threads.
    pub const CAN_REFUSE: bool = cfg!(target_os = "linux");
}

impl Limits {
    pub fn new(time: Duration, memory_kb: u64) -> Self {
        Limits {
            time,
            memory_kb,
            output_bytes: 64 << 20,
            stderr_is_output: false,
            may_wait: false,
            sandbox: Sandbox::default(),
        }
    }

    /// Ample limits for a checker, generator or brute force that serves a solution with these.
    pub fn for_helper(self) -> Self {
        let time = (self.time * 5).max(Duration::from_secs(10));
        let (memory_kb, output_bytes) =
            (self.memory_kb.max(2 << 20), self.output_bytes.max(64 << 20));
        Limits { output_bytes, may_wait: self.may_wait, ..Limits::new(time, memory_kb) }
    }

    /// What stderr may take where it is no output. The default only keeps a runaway from filling the disk.
    pub fn stderr_bytes(&self) -> u64 {
        self.sandbox.stderr_bytes.unwrap_or(self.output_bytes.max(64 << 20))
    }

    /// How long a program may take where the system cannot tell what it is doing.
    fn deadline(&self) -> Duration {
        self.time * 3 + Duration::from_secs(1)
    }
}

/// How a run ended. Passing a limit comes before anything else.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    /// By a signal or an exception, described.
    Crashed(String),
    OverTime,
    OverMemory,
    OverOutput,
    OverStderr,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub end: End,
    /// This and the memory are 0 where the system did not tell.
    pub cpu: Duration,
    pub memory_kb: u64,
    pub stdout: Vec<u8>,
    /// The last 16 KiB.
    pub stderr: Vec<u8>,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }

    /// How it ended.
    pub fn ending(&self) -> String {
        match &self.end {
            End::Exited(code) => format!("exited with status {code}"),
            End::Crashed(cause) => format!("was killed by {cause}"),
            End::OverTime => "ran out of time".into(),
            End::OverMemory => "ran out of memory".into(),
            End::OverOutput => "printed too much".into(),
            End::OverStderr => "printed too much on stderr".into(),
        }
    }

    /// How it ended, and its last words.
    pub fn describe(&self) -> String {
        format!("{}\n{}", self.ending(), last_words(&self.stderr)).trim_end().into()
    }
}

/// A panic's message, or else the last few lines.
pub fn last_words(stderr: &[u8]) -> String {
    let lines: Vec<_> = stderr.trim_ascii().split(|&byte| byte == b'\n').collect();
    let panic = lines.iter().position(|line| line.windows(11).any(|w| w == b"panicked at"));
    let last = lines[panic.unwrap_or(lines.len().saturating_sub(8))..].join(&b'\n');
    crate::text::excerpt(&last, 8)
}
