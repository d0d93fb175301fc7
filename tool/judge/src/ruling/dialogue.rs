//! Running a solution with an interactor. All that they print passes through the tool.
//!
//! So the tool can keep a transcript, limit the output, and tell which program is waiting.

use crate::process::{self, Activity, End, Limits, Outcome};
use crate::text;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{self, pipe, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::{mpsc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// An interactor that is idle for this long after the solution's end is taken to be waiting for more.
const GRACE: Duration = Duration::from_millis(250);
/// How many lines of a transcript are kept at each end, and how many bytes of each.
const KEPT_LINES: usize = 15;
const KEPT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The interactor wanted more after the solution had ended.
    pub was_cut_short: bool,
    /// The interactor read some of what the solution said.
    pub was_heard: bool,
    /// When it ended, each side was waiting for the other.
    pub was_deadlocked: bool,
    /// Safe to print.
    pub transcript: String,
}

#[derive(Default)]
struct Table {
    transcript: Transcript,
    /// The bytes that each side has said, and how many of the solution's have been passed on.
    said: [u64; 2],
    passed_on: u64,
    doing: [Activity; 2],
    first_to_end: Option<Side>,
    solution_failed: bool,
    /// The interactor has ended without accepting, so the solution need not go on.
    is_rejected: bool,
    /// Which sides have closed their output, by ending or on purpose.
    has_closed: [bool; 2],
    /// While one of these is held, that side does not see the end of its input.
    solutions_input: Option<PipeWriter>,
    interactors_input: Option<PipeWriter>,
    was_cut_short: bool,
    was_deadlocked: bool,
}

fn lock(table: &Mutex<Table>) -> MutexGuard<'_, Table> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `accepts` tells from an interactor's end whether it has accepted the solution.
pub fn hold(
    solution: Command,
    interactor: Command,
    [limits, interactors_limits]: [Limits; 2],
    accepts: impl Fn(&Outcome) -> bool + Send,
) -> Result<Dialogue> {
    let [(solution_in, to_solution), (from_solution, solution_out)] = [pipe()?, pipe()?];
    let [(interactor_in, to_interactor), (from_interactor, interactor_out)] = [pipe()?, pipe()?];
    // The tool keeps both ends of each side's input. So no side dies of a broken pipe, and neither
    // sees the end of its input until the tool knows whether the other has exited.
    let start = |command, input: &PipeReader, output: PipeWriter, limits| {
        process::start(command, input.try_clone()?.into(), Some(output.into()), limits)
    };
    let judging = start(interactor, &interactor_in, interactor_out, interactors_limits)?;
    let solving = start(solution, &solution_in, solution_out, limits)?;
    let interactors_input = Some(to_interactor.try_clone()?);
    let solutions_input = Some(to_solution.try_clone()?);
    let table = &Mutex::new(Table { solutions_input, interactors_input, ..Table::default() });

    let (solution, interactor, unread) = thread::scope(|scope| {
        let most = limits.output_bytes;
        relay(scope, table, Side::Solution, from_solution, to_interactor, most);
        relay(scope, table, Side::Interactor, from_interactor, to_solution, u64::MAX);
        let interactor = scope.spawn(move || {
            let outcome = judging.supervise(interactors_clock(table, most));
            let is_rejected = !outcome.as_ref().is_ok_and(accepts);
            let mut state = lock(table);
            state.first_to_end.get_or_insert(Side::Interactor);
            (state.is_rejected, state.solutions_input) = (is_rejected, None);
            (state.doing[1], state.interactors_input) = (Activity::OnPipe, None);
            drop(state);
            (outcome, discard(interactor_in))
        });
        let solution = solving.supervise(solutions_clock(table, most));
        let mut state = lock(table);
        state.first_to_end.get_or_insert(Side::Solution);
        state.solution_failed = !solution.as_ref().is_ok_and(Outcome::succeeded);
        state.solutions_input = None;
        drop(state);
        discard(solution_in);
        let (interactor, unread) = interactor.join().expect("waiting does not panic");
        (solution, interactor, unread)
    });
    let (table, mut solution) = (lock(table), solution?);
    let stderr = if limits.stderr_is_output { solution.stderr.len() as u64 } else { 0 };
    if table.said[0] + stderr > limits.output_bytes {
        solution.end = End::OverOutput;
    }
    Ok(Dialogue {
        solution,
        interactor: interactor?,
        was_cut_short: table.was_cut_short,
        was_heard: table.passed_on > unread,
        was_deadlocked: table.was_deadlocked,
        transcript: table.transcript.show(),
    })
}

/// Reads what a side that has ended never will, so that nothing blocks on it. Returns how much.
fn discard(mut input: PipeReader) -> u64 {
    io::copy(&mut input, &mut io::sink()).unwrap_or(0)
}

/// Passes on what `side` says, up to `most` bytes. A slow listener does not hold up the solution.
fn relay<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    table: &'scope Mutex<Table>,
    side: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    most: u64,
) {
    let mut deliver = move |bytes: &[u8]| {
        let _ = to.write_all(bytes);
        lock(table).passed_on += if side == Side::Solution { bytes.len() as u64 } else { 0 };
    };
    let mut listen = move |pass_on: &mut dyn FnMut(&[u8])| {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let mut table = lock(table);
            table.said[side as usize] += count as u64;
            if table.said[side as usize] <= most {
                table.transcript.add(side, &buffer[..count]);
                drop(table);
                pass_on(&buffer[..count]);
            }
        }
        lock(table).has_closed[side as usize] = true;
    };
    if side == Side::Interactor {
        scope.spawn(move || listen(&mut deliver));
    } else {
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        scope.spawn(move || listen(&mut |bytes| drop(queue.send(bytes.into()))));
        scope.spawn(move || queued.iter().for_each(|bytes| deliver(&bytes)));
    }
}

/// Whether a side that has closed its output did so on purpose, and not by exiting.
fn lives_on(closed_for: &mut Duration, activity: Activity, tick: Duration) -> bool {
    let was_closed = !closed_for.is_zero();
    *closed_for += tick;
    was_closed && matches!(activity, Activity::OnPipe | Activity::Sleeping) || *closed_for > GRACE
}

/// The solution is charged for its own sleep, and for a silence in which the interactor waits for it.
fn solutions_clock(
    table: &Mutex<Table>,
    most: u64,
) -> impl FnMut(Activity, Duration) -> Result<Duration, End> + Send + '_ {
    let (mut slept, mut silence, mut before) = (Duration::ZERO, Duration::ZERO, [0; 2]);
    let mut closed_for = Duration::ZERO;
    move |activity, tick| {
        let mut table = lock(table);
        if table.said[0] > most {
            return Err(End::OverOutput);
        } else if table.is_rejected {
            return Err(End::Crashed("the judge, after the interactor's verdict".into()));
        }
        // One that closes its output and then crashes or hangs must not be rejected first.
        if table.has_closed[0]
            && activity == Activity::OnPipe
            && lives_on(&mut closed_for, activity, tick)
        {
            table.was_cut_short |= table.interactors_input.take().is_some();
        }
        let is_awaited = matches!(table.doing[1], Activity::OnPipe | Activity::Blocked);
        let is_silent = std::mem::replace(&mut before, table.said) == table.said;
        table.doing[0] = activity;
        match activity {
            Activity::Sleeping if is_awaited => slept += tick,
            Activity::OnPipe | Activity::Blocked
                if is_silent && table.doing[1] == Activity::OnPipe =>
            {
                silence += tick
            }
            _ if is_silent && activity != Activity::Running => {}
            _ => silence = Duration::ZERO,
        }
        table.was_deadlocked =
            !silence.is_zero() && activity == Activity::OnPipe && table.first_to_end.is_none();
        Ok(slept + silence)
    }
}

/// The interactor is charged for its own sleep. Once the solution has ended, it sees the end of its
/// input only when it asks for more, which tells a solution that quit early from its own failure.
fn interactors_clock(
    table: &Mutex<Table>,
    most: u64,
) -> impl FnMut(Activity, Duration) -> Result<Duration, End> + Send + '_ {
    let (mut idle, mut since_end) = (Duration::ZERO, Duration::ZERO);
    let mut closed_for = Duration::ZERO;
    move |activity, tick| {
        let mut table = lock(table);
        table.doing[1] = activity;
        if table.has_closed[1] && lives_on(&mut closed_for, activity, tick) {
            table.solutions_input = None;
        }
        let has_ended = table.first_to_end == Some(Side::Solution);
        if has_ended && table.solution_failed && (table.was_cut_short || table.said[0] > most) {
            table.was_cut_short = true;
            return Err(End::OverTime);
        }
        let is_awaited = has_ended || table.doing[0] != Activity::Running;
        let is_own = activity != Activity::OnPipe || has_ended && table.interactors_input.is_none();
        if is_awaited
            && is_own
            && !matches!(activity, Activity::Running | Activity::Held | Activity::Unknown)
        {
            idle += tick;
        }
        let has_all = has_ended && table.has_closed[0] && table.passed_on == table.said[0];
        if has_all && activity >= Activity::Sleeping {
            // One that only sleeps may yet read on, and has its own limit.
            since_end += match activity {
                Activity::OnPipe => GRACE / 2,
                Activity::Sleeping => tick / 8,
                _ => tick,
            };
            if since_end >= GRACE && table.interactors_input.take().is_some() {
                table.was_cut_short = true;
            }
        }
        Ok(idle)
    }
}

/// The first and the last lines of a dialogue.
#[derive(Default)]
struct Transcript {
    first: Vec<(Side, Vec<u8>)>,
    last: VecDeque<(Side, Vec<u8>)>,
    skipped: usize,
    is_line_open: bool,
}

impl Transcript {
    fn add(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_line_open || self.last.back().is_none_or(|line| line.0 != side) {
                if self.first.len() < KEPT_LINES {
                    self.first.extend(self.last.pop_front());
                } else if self.last.len() == KEPT_LINES {
                    self.skipped += self.last.drain(..1).count();
                }
                self.last.push_back((side, Vec::new()));
            }
            if let Some((_, line)) = self.last.back_mut() {
                line.extend(piece.iter().take((KEPT_BYTES + 8).saturating_sub(line.len())));
            }
            self.is_line_open = !piece.ends_with(b"\n");
        }
    }

    fn show(&self) -> String {
        let line = |(side, said): &(Side, Vec<u8>)| {
            let who = if *side == Side::Solution { "solution" } else { "interactor" };
            format!("{who:>10}: {}", text::window(said.trim_ascii_end(), 0, KEPT_BYTES))
        };
        let gap =
            (self.skipped > 0).then(|| format!("… {} more", text::count(self.skipped, "line")));
        let lines = self.first.iter().map(line).chain(gap).chain(self.last.iter().map(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}
