//! A program from its start to its end, under a watchdog.
//!
//! Only what the program does counts against it. Time spent waiting for a core never does, so a busy
//! machine changes no verdict.

use super::sys::{Activity, Seat, Usage};
use super::{interrupt, End, Limits, Outcome};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How often a running program is held to its limits.
const TICK: Duration = Duration::from_millis(5);
/// A program that stays stopped, while the tool is not, is given up on after this much more.
const PATIENCE: Duration = Duration::from_secs(10);
const KEPT_OF_STDERR: u64 = 1 << 14;

/// Runs `command` to its end.
pub fn run(command: Command, stdin: impl Into<Stdio>, limits: Limits) -> Result<Outcome> {
    start(command, stdin.into(), None, limits)?.finish()
}

/// Runs `command` on the tool's own terminal, with the stack that `limits` gives. It is measured,
/// and never stopped.
pub fn run_attached(mut command: Command, limits: Limits) -> Result<Outcome> {
    let limits = Limits::new(Duration::from_secs(1 << 24), limits.memory_kb);
    let child = spawn(&mut command, &limits, Seat::Attached)?;
    child.wait_for_exit();
    let (end, used) = child.reap().context("cannot wait for the program")?;
    Ok(Outcome {
        end,
        cpu: used.cpu,
        memory_kb: used.memory_kb,
        stdout: Vec::new(),
        stderr: Vec::new(),
    })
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
    if command.get_envs().all(|(name, _)| name != "RUST_BACKTRACE") {
        command.env_remove("RUST_BACKTRACE");
    }
    Ok(Running { child: spawn(&mut command, &limits, Seat::Apart)?, outputs, limits })
}

fn spawn(command: &mut Command, limits: &Limits, seat: Seat) -> Result<interrupt::Guard> {
    interrupt::spawn(command, limits, seat)
        .with_context(|| format!("cannot run `{}`", command.get_program().to_string_lossy()))
}

/// A program that has been started. Dropping it kills the program and its children.
pub struct Running {
    child: interrupt::Guard,
    outputs: [File; 2],
    limits: Limits,
}

impl Running {
    /// Waits for the program, stopping it if it passes a limit.
    pub fn finish(self) -> Result<Outcome> {
        // What it waits for, if it may, is unknown; so it gets as long as it would on any system.
        let share = if self.limits.may_wait {
            self.limits.time.div_duration_f64(self.limits.deadline())
        } else {
            1.0
        };
        let mut idle = Duration::ZERO;
        self.supervise(|activity, tick| {
            if matches!(activity, Activity::Sleeping | Activity::OnPipe | Activity::Blocked) {
                idle += tick.mul_f64(share);
            }
            Ok(idle)
        })
    }

    /// Waits for a program that may sleep for any time, and stops it once `is_unwanted` says so.
    pub fn finish_unless(self, is_unwanted: impl Fn() -> bool + Send) -> Result<Outcome> {
        self.supervise(
            move |_, _| if is_unwanted() { Err(End::OverTime) } else { Ok(Duration::ZERO) },
        )
    }

    /// As [`finish`](Self::finish). At each tick, `idle` hears what the program is doing and for how
    /// long, and returns all the idle time to count against it; or else how it is to end now.
    pub(crate) fn supervise(
        self,
        idle: impl FnMut(Activity, Duration) -> Result<Duration, End> + Send,
    ) -> Result<Outcome> {
        let (done, waiting) = mpsc::channel::<()>();
        let (stopped, seen) = thread::scope(|scope| {
            let watchdog = scope.spawn(|| self.watch(waiting, idle));
            self.child.wait_for_exit();
            drop(done);
            watchdog.join().expect("the watchdog does not panic")
        });
        let (end, used) = self.child.reap().context("cannot wait for the program")?;
        let used = used.max(seen);
        let end = self.excess(&used, Duration::ZERO).or(stopped).unwrap_or(end);

        let most = if end == End::OverOutput { 1 << 14 } else { self.limits.output_bytes };
        let [stdout, stderr] = &self.outputs;
        let from = stderr.metadata()?.len().saturating_sub(KEPT_OF_STDERR);
        let (stdout, stderr) = (read(stdout, 0, most)?, read(stderr, from, KEPT_OF_STDERR)?);
        self.require_room().with_context(|| {
            format!("the program's output could not be kept in {}", std::env::temp_dir().display())
        })?;
        Ok(Outcome { end, cpu: used.cpu, memory_kb: used.memory_kb, stdout, stderr })
    }

    /// With no room left, a write of the program's may have failed through no fault of its own.
    fn require_room(&self) -> io::Result<()> {
        let mut file = &self.outputs[0];
        file.seek(SeekFrom::End(0))?;
        file.write_all(&[0; 4097])
    }

    /// Returns why it stopped the program, if it did, and the most that it saw used.
    fn watch(
        &self,
        waiting: mpsc::Receiver<()>,
        mut idle: impl FnMut(Activity, Duration) -> Result<Duration, End>,
    ) -> (Option<End>, Usage) {
        let (mut most, mut unexplained, mut last) =
            (Usage::default(), Duration::ZERO, Instant::now());
        while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            // A tick that came late says nothing of the time that it missed.
            let tick = std::mem::replace(&mut last, Instant::now()).elapsed().min(TICK * 4);
            let now = self.child.usage();
            most = most.max(now);
            let patience = match now.activity {
                Activity::Unknown => Some(Duration::ZERO),
                Activity::Held => Some(PATIENCE),
                _ => None,
            };
            unexplained = patience.map_or(Duration::ZERO, |_| unexplained + tick);
            let late = patience.is_some_and(|more| unexplained > self.limits.deadline() + more);
            let end = idle(now.activity, tick).map_or_else(Some, |idle| self.excess(&most, idle));
            if let Some(end) = end.or(late.then_some(End::OverTime)) {
                self.child.kill();
                return (Some(end), most);
            }
        }
        (None, most)
    }

    fn excess(&self, used: &Usage, idle: Duration) -> Option<End> {
        let [stdout, stderr] =
            self.outputs.each_ref().map(|file| file.metadata().map_or(0, |it| it.len()));
        let printed = stdout + if self.limits.stderr_is_output { stderr } else { 0 };
        if used.memory_kb > self.limits.memory_kb {
            Some(End::OverMemory)
        } else if printed > self.limits.output_bytes {
            Some(End::OverOutput)
        } else if stderr > self.limits.stderr_bytes() {
            Some(End::OverStderr)
        } else {
            (used.cpu + idle > self.limits.time).then_some(End::OverTime)
        }
    }
}

fn read(mut file: &File, from: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
