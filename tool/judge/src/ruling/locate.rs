//! Which lines of an input a wrong answer is the answer to.
//!
//! This needs no format. A solution that answers as it reads prints the start of its output when it
//! gets only the start of its input. So the shortest start that yields the wrong answer ends with that
//! test, and the shortest that yields the answer before it ends where that test begins.

use super::referee::Files;
use super::{Difference, Referee, Ruling};
use crate::problem::cases::Case;
use crate::problem::rules::Streams;
use crate::process::{Limits, Program, Scratch};
use crate::{files, text};
use std::ops::Range;
use std::time::Duration;

/// The CPU time that all the runs for one case may take.
const BUDGET: Duration = Duration::from_secs(2);
/// A run that never sees the end it waits for gets this much more than twice the whole run's time.
const SLACK: Duration = Duration::from_millis(100);
/// What follows the lines that a solution is given. At the end of its input `read_line` yields an
/// empty line, which may get an answer; at a line that is not UTF-8 it fails.
const ENDINGS: [&[u8]; 2] = [b"", b"\xFF\n"];

impl Referee {
    /// The lines, from 0, that `solution` read for the first wrong part of its output. `None` if it
    /// reads everything first, or if that cannot be found out quickly.
    pub fn locate(&self, solution: &Program, case: &Case, ruling: &Ruling) -> Option<Range<usize>> {
        let checking = self.checking(case);
        let found = ruling.difference.as_ref().filter(|_| !checking.comparison.rule.is_of_values());
        let wrong = wrong_byte(found?, &ruling.output)?;
        let input = files::read(&Files::of(case).ok()?.input).ok()?;
        let total = text::lines(&input).count();
        if ruling.cpu * 2 * total.checked_ilog2()? > BUDGET {
            return None;
        }
        let mut trials = Trials {
            solution,
            streams: &self.rules.streams,
            limits: Limits { time: ruling.cpu * 2 + SLACK, ..checking.limits },
            input: &input,
            output: &ruling.output,
            scratch: Scratch::new().ok()?,
            spent: Duration::ZERO,
            endings: Vec::new(),
        };
        for ending in ENDINGS {
            if trials.run_with(total - 1, ending)?.agreeing > 0 {
                trials.endings.push(ending);
            }
        }
        let end = trials.fewest_lines(wrong + 1, total)?;
        let last = trials.run(end)?;
        let makes_answers_up = end < total && last.has_finished;
        if last.agreeing <= wrong || makes_answers_up {
            return None;
        }
        let before = trials.run(end.checked_sub(1)?)?.agreeing;
        // A test that is cut short may get an answer that starts as its whole one does.
        let before = ruling.output[..before].iter().rposition(u8::is_ascii_whitespace);
        let before = before.map_or(0, |space| space + 1);
        let start = trials.fewest_lines(before, end - 1)?;
        Some(start..end).filter(|lines| lines.len() < total)
    }
}

/// The place in `output` of the first byte that is wrong. `None` if the output ends before it.
fn wrong_byte(Difference { expected, actual, .. }: &Difference, output: &[u8]) -> Option<usize> {
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    let start: usize = lines.take(actual.line).map(<[u8]>::len).sum();
    // By tokens, a line that is too short shows only at the first word of the next.
    let is_last_short = actual.line == expected.line + 1 && actual.column < expected.column;
    let at = if is_last_short { start.checked_sub(1)? } else { start + actual.column };
    (at < output.len()).then_some(at)
}

/// Runs of a solution on the start of one input.
struct Trials<'a> {
    solution: &'a Program,
    streams: &'a Streams,
    limits: Limits,
    input: &'a [u8],
    /// What it prints for the whole input.
    output: &'a [u8],
    scratch: Scratch,
    spent: Duration,
    /// Those before which it prints anything.
    endings: Vec<&'static [u8]>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Trial {
    /// How many bytes at the start of its output are those of the whole run's.
    agreeing: usize,
    /// It ended well, with as many words as the whole run, or more.
    has_finished: bool,
}

impl Trials<'_> {
    /// What it prints for this many lines, whatever follows them.
    fn run(&mut self, lines: usize) -> Option<Trial> {
        let trials = self.endings.clone().into_iter().map(|ending| self.run_with(lines, ending));
        trials.collect::<Option<Vec<_>>>()?.into_iter().min()
    }

    fn run_with(&mut self, lines: usize, ending: &[u8]) -> Option<Trial> {
        let given = self.input.split_inclusive(|&byte| byte == b'\n').take(lines);
        let given = &self.input[..given.map(<[u8]>::len).sum()];
        let path = self.scratch.write("input", [given, ending].concat()).ok()?;
        let outcome = self.streams.run(self.solution, &path, self.limits).ok()?;
        self.spent += outcome.cpu;
        let words = |text: &[u8]| text.split(u8::is_ascii_whitespace).count();
        (self.spent <= BUDGET).then(|| Trial {
            agreeing: outcome.stdout.iter().zip(self.output).take_while(|(a, b)| a == b).count(),
            has_finished: outcome.succeeded() && words(&outcome.stdout) >= words(self.output),
        })
    }

    /// The fewest lines, up to `most`, for which it prints the first `bytes` of its output.
    fn fewest_lines(&mut self, bytes: usize, most: usize) -> Option<usize> {
        let mut open = 0..most;
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            match self.run(middle)?.agreeing >= bytes {
                true => open.end = middle,
                false => open.start = middle + 1,
            }
        }
        Some(open.end)
    }
}
