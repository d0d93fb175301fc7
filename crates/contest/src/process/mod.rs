//! Running a program under limits, measuring it, and leaving nothing of it behind.
//!
//! Input and output are files, as on a judge, so no pipe can fill up and no child can hold one open.

mod interrupt;
mod program;
#[allow(unsafe_code)]
mod sys;

pub use interrupt::{clean_up_on_interrupt, uninterrupted, Scratch};
pub use program::Program;

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How often a running program is held to its limits.
const TICK: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time, plus time spent asleep or blocked.
    pub time: Duration,
    pub memory_kb: u64,
    /// For stdout, and again for stderr.
    pub output_bytes: u64,
    /// The program has a partner to wait for, so being blocked does not count as time.
    pub may_wait: bool,
}

impl Limits {
    pub fn new(time: Duration, memory_kb: u64) -> Self {
        Limits { time, memory_kb, output_bytes: 64 << 20, may_wait: false }
    }

    /// Ample limits for a checker, generator or brute force that serves a solution with these.
    pub fn for_helper(self) -> Self {
        let time = (self.time * 5).max(Duration::from_secs(10));
        Limits { time, memory_kb: self.memory_kb.max(2 << 20), ..self }
    }

    /// The time on the clock after which a program is stopped, whatever it has been doing.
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
}

#[derive(Debug)]
pub struct Outcome {
    pub end: End,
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

    /// How it ended, and its last words.
    pub fn describe(&self) -> String {
        let end = match &self.end {
            End::Exited(code) => format!("exited with status {code}"),
            End::Crashed(cause) => format!("was killed by {cause}"),
            End::OverTime => "ran out of time".into(),
            End::OverMemory => "ran out of memory".into(),
            End::OverOutput => "printed too much".into(),
        };
        let lines: Vec<_> = self.stderr.trim_ascii().split(|&byte| byte == b'\n').collect();
        let panic = lines.iter().position(|line| line.windows(11).any(|w| w == b"panicked at"));
        let last = lines[panic.unwrap_or(lines.len().saturating_sub(8))..].join(&b'\n');
        format!("{end}\n{}", crate::text::excerpt(&last, 8)).trim_end().into()
    }
}

/// Runs `command` to its end.
pub fn run(command: Command, stdin: impl Into<Stdio>, limits: Limits) -> Result<Outcome> {
    start(command, stdin.into(), None, limits)?.finish()
}

/// Starts `command`. Its output is kept, unless `stdout` sends it elsewhere.
pub fn start(
    mut command: Command,
    stdin: Stdio,
    stdout: Option<Stdio>,
    limits: Limits,
) -> Result<Running> {
    let scratch = || tempfile::tempfile().context("cannot make a temporary file");
    let outputs = [scratch()?, scratch()?];
    command.stdin(stdin).stderr(outputs[1].try_clone()?);
    command.stdout(match stdout {
        Some(elsewhere) => elsewhere,
        None => outputs[0].try_clone()?.into(),
    });
    // Printing a backtrace would cost the solution time and memory that no judge charges it.
    command.env_remove("RUST_BACKTRACE");
    let child = interrupt::spawn(&mut command, &limits)
        .with_context(|| format!("cannot run `{}`", command.get_program().to_string_lossy()))?;
    Ok(Running { child, outputs, limits, started: Instant::now() })
}

/// A program that has been started. Dropping it kills the program and its children.
pub struct Running {
    child: interrupt::Guard,
    outputs: [File; 2],
    limits: Limits,
    started: Instant,
}

impl Running {
    /// Waits for the program, stopping it if it passes a limit.
    pub fn finish(self) -> Result<Outcome> {
        let (done, waiting) = mpsc::channel::<()>();
        let (stopped, seen) = thread::scope(|scope| {
            let watchdog = scope.spawn(|| self.watch(waiting));
            self.child.wait_for_exit();
            drop(done);
            watchdog.join().expect("the watchdog does not panic")
        });
        let (end, used) = self.child.reap().context("cannot wait for the program")?;
        let used = used.max(seen);
        let end = self.excess(&used, Duration::ZERO).or(stopped).unwrap_or(end);

        let [mut stdout, mut stderr] = self.outputs;
        let most = if end == End::OverOutput { 1 << 14 } else { self.limits.output_bytes };
        let (mut out, mut err) = (Vec::new(), Vec::new());
        stdout.rewind()?;
        stdout.take(most).read_to_end(&mut out)?;
        stderr.seek(std::io::SeekFrom::Start(stderr.metadata()?.len().saturating_sub(1 << 14)))?;
        stderr.take(1 << 14).read_to_end(&mut err)?;
        Ok(Outcome { end, cpu: used.cpu, memory_kb: used.memory_kb, stdout: out, stderr: err })
    }

    /// Returns why it stopped the program, if it did, and the most that it saw used.
    fn watch(&self, waiting: mpsc::Receiver<()>) -> (Option<End>, sys::Usage) {
        let (mut most, mut idle, mut last) =
            (sys::Usage::default(), Duration::ZERO, Instant::now());
        while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let now = self.child.usage();
            if now.asleep && !self.limits.may_wait {
                // A tick that came late says nothing of the time that it missed.
                idle += last.elapsed().min(TICK * 2);
            }
            (most, last) = (most.max(now), Instant::now());
            let late = self.started.elapsed() > self.limits.deadline();
            if let Some(end) = self.excess(&most, idle).or(late.then_some(End::OverTime)) {
                self.child.kill();
                return (Some(end), most);
            }
        }
        (None, most)
    }

    fn excess(&self, used: &sys::Usage, idle: Duration) -> Option<End> {
        let too_long =
            |file: &File| file.metadata().is_ok_and(|m| m.len() > self.limits.output_bytes);
        if used.memory_kb > self.limits.memory_kb {
            Some(End::OverMemory)
        } else if self.outputs.iter().any(too_long) {
            Some(End::OverOutput)
        } else {
            (used.cpu + idle > self.limits.time).then_some(End::OverTime)
        }
    }
}
