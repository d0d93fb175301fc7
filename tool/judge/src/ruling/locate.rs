//! Which lines of an input a wrong answer is the answer to.
//!
//! This needs no format. A solution that answers as it reads prints the start of its output when it
//! gets only the start of its input. So the shortest start that yields the wrong answer ends with that
//! test, and the shortest that yields the answer before it ends where that test begins.

use super::referee::Files;
use super::{Difference, Referee, Ruling, Verdict};
use crate::problem::cases::Case;
use crate::problem::rules::Streams;
use crate::process::{Limits, Outcome, Program, Scratch};
use crate::{files, text};
use contest_scan::{common_start, line_starts};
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
        if ruling.verdict != Verdict::WrongAnswer || checking.comparison.rule.is_of_values() {
            return None;
        }
        let wrong = wrong_byte(ruling.difference.as_ref()?, &ruling.output)?;
        let input = files::read(&Files::of(case).ok()?.input).ok()?;
        let (total, starts) = (text::lines(&input).count(), line_starts(&input));
        if ruling.cpu * 2 * total.checked_ilog2()? > BUDGET {
            return None;
        }
        let mut trials = Trials {
            solution,
            streams: &self.rules.streams,
            limits: Limits { time: ruling.cpu * 2 + SLACK, ..checking.limits },
            input: &input,
            starts,
            output: &ruling.output,
            scratch: Scratch::new().ok()?,
            spent: Duration::ZERO,
            endings: Vec::new(),
        };
        for ending in ENDINGS {
            if trials.run_with(total - 1, ending)?.0 > 0 {
                trials.endings.push(ending);
            }
        }
        let end = trials.fewest_lines(wrong + 1, total)?;
        let (agreeing, last) = trials.run(end)?;
        let words = |text: &[u8]| text.split(u8::is_ascii_whitespace).count();
        let makes_answers_up =
            end < total && last.succeeded() && words(&last.stdout) >= words(&ruling.output);
        if agreeing <= wrong || makes_answers_up {
            return None;
        }
        let before = trials.run(end.checked_sub(1)?)?.0;
        // A test that is cut short may get an answer that starts as its whole one does.
        let before = ruling.output[..before].iter().rposition(u8::is_ascii_whitespace);
        let before = before.map_or(0, |space| space + 1);
        let start = trials.fewest_lines(before, end - 1)?;
        Some(start..end).filter(|lines| lines.len() < total)
    }
}

/// The place in `output` of the first byte that is wrong. `None` if the output ends before it.
fn wrong_byte(Difference { expected, actual, .. }: &Difference, output: &[u8]) -> Option<usize> {
    let start = *line_starts(output).get(actual.line)?;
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
    /// Where each of its lines starts, and where the last ends.
    starts: Vec<usize>,
    /// What it prints for the whole input.
    output: &'a [u8],
    scratch: Scratch,
    spent: Duration,
    /// Those before which it prints anything.
    endings: Vec<&'static [u8]>,
}

impl Trials<'_> {
    /// The run on this many lines that agrees least with the whole run, whatever follows them.
    fn run(&mut self, lines: usize) -> Option<(usize, Outcome)> {
        let runs = self.endings.clone().into_iter().map(|ending| self.run_with(lines, ending));
        let runs = runs.collect::<Option<Vec<_>>>()?;
        runs.into_iter().min_by_key(|(agreeing, outcome)| (*agreeing, outcome.succeeded()))
    }

    /// How many bytes at the start of its output are those of the whole run, and all of its outcome.
    fn run_with(&mut self, lines: usize, ending: &[u8]) -> Option<(usize, Outcome)> {
        let given = &self.input[..self.starts[lines]];
        let path = self.scratch.write("input", [given, ending].concat()).ok()?;
        let outcome = self.streams.run(self.solution, &path, self.limits).ok()?;
        self.spent += outcome.cpu;
        (self.spent <= BUDGET).then(|| (common_start(&outcome.stdout, self.output), outcome))
    }

    /// The fewest lines, up to `most`, for which it prints the first `bytes` of its output.
    fn fewest_lines(&mut self, bytes: usize, most: usize) -> Option<usize> {
        let mut open = 0..most;
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            match self.run(middle)?.0 >= bytes {
                true => open.end = middle,
                false => open.start = middle + 1,
            }
        }
        Some(open.end)
    }
}
