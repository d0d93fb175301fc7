//! What `contest judge` prints: a row for each case, and the details of each failure.

use super::times::Times;
use crate::commands::shared;
use crate::terminal::{self, known, megabytes, milliseconds, DIM, GREEN, RED, YELLOW};
use anyhow::Result;
use contest_judge::problem::cases::Case;
use contest_judge::problem::{workspace::Binary, Problem};
use contest_judge::process::{Limits, Program, Scratch};
use contest_judge::ruling::panics::Panic;
use contest_judge::ruling::{Referee, Ruling, Verdict};
use contest_judge::{files, text, Fault};
use serde_json::{json, Value};
use std::ops::Range;
use std::time::Duration;

/// How many failures of a problem are shown in full, and how many lines of each text.
const FULL_FAILURES: usize = 10;
const LINES: usize = 20;

pub struct Report {
    /// The widths of the columns for the problem, which is 0 with only one, and for the case.
    widths: [usize; 2],
    json: Option<Vec<Value>>,
    has_heading: bool,
    current: Tally,
    summaries: Vec<String>,
    times: Times,
}

#[derive(Default)]
struct Tally {
    verdicts: Vec<Verdict>,
    cpu: Duration,
    memory_kb: u64,
    limits: Option<Limits>,
}

impl Report {
    /// The name of the row for all cases in one process.
    pub const ALL: &str = "all";

    pub fn new<'a>(
        problems: &[Binary],
        cases: impl Iterator<Item = &'a str>,
        is_json: bool,
    ) -> Self {
        let names = problems.iter().map(|problem| terminal::width(&problem.name).max(7) + 2);
        let problem = names.max().filter(|_| problems.len() > 1).unwrap_or(0);
        let case = cases.map(terminal::width).max().unwrap_or(0).clamp(4, 40);
        let (json, current) = (is_json.then(Vec::new), Tally::default());
        let (summaries, times) = Default::default();
        Report { widths: [problem, case], json, has_heading: false, current, summaries, times }
    }

    /// The problem's name as its column has it; nothing where there is no such column.
    fn label(&self, name: &str) -> String {
        terminal::padded(if self.widths[0] == 0 { "" } else { name }, self.widths[0])
    }

    /// Returns whether the case was shown in full. `wants_output` shows that of one that passed.
    pub fn add(
        &mut self,
        problem: &Problem,
        case: &Case,
        ruling: &Ruling,
        (referee, solution): (&Referee, &Program),
        wants_output: bool,
    ) -> Result<bool> {
        let tally = &mut self.current;
        let is_shown =
            tally.verdicts.iter().filter(|verdict| !verdict.is_pass()).count() < FULL_FAILURES;
        tally.verdicts.push(ruling.verdict);
        (tally.cpu, tally.memory_kb) =
            (tally.cpu.max(ruling.cpu), tally.memory_kb.max(ruling.memory_kb));
        tally.limits = Some(referee.checking(case).limits);

        problem.binary.iter().for_each(|binary| self.times.add(binary, &case.name, ruling));
        let name = problem.binary.as_ref().map_or("", |binary| &binary.name);
        if let Some(rows) = &mut self.json {
            let mut row = json!({
                "name": case.name, "verdict": ruling.verdict.code(), "cpu_ms": known(ruling.cpu.as_micros() as f64 / 1000.0),
                "memory_kb": known(ruling.memory_kb), "stderr": String::from_utf8_lossy(&ruling.stderr),
            });
            if self.widths[0] > 0 {
                row["problem"] = name.into();
            }
            rows.push(row);
            if (!ruling.verdict.is_failure() || case.name == Self::ALL) && !ruling.detail.is_empty()
            {
                terminal::note(format_args!("{}: {}", case.name, ruling.detail));
            }
            return Ok(is_shown);
        }
        self.print_row(name, case, ruling);
        if ruling.verdict.is_pass() {
            print_text(None, &ruling.detail);
            if wants_output {
                print_text(Some("output"), &shown(&ruling.output, None));
            }
        } else if is_shown {
            print_failure(problem, case, ruling, referee, referee.locate(solution, case, ruling))?;
        } else {
            print_text(None, &ruling.reason());
            return Ok(false);
        }
        if !ruling.stderr.trim_ascii().is_empty() {
            print_text(Some("stderr"), &text::both_ends(&ruling.stderr, LINES));
        }
        Ok(is_shown)
    }

    fn print_row(&mut self, problem: &str, case: &Case, ruling: &Ruling) {
        let width = self.widths[1];
        if !std::mem::replace(&mut self.has_heading, true) {
            let problem = self.label("problem");
            terminal::print(format_args!(
                "{DIM}{problem}{:width$}  verdict        CPU      memory{DIM:#}",
                "case"
            ));
        }
        let style = match ruling.verdict {
            Verdict::Accepted => GREEN,
            Verdict::WrongAnswer | Verdict::RuntimeError => RED,
            _ => YELLOW,
        };
        let (problem, name) =
            (self.label(problem), terminal::padded(&text::visible(case.name.as_bytes()), width));
        let (code, cpu, memory) =
            (ruling.verdict.code(), milliseconds(ruling.cpu), megabytes(ruling.memory_kb));
        terminal::print(format_args!(
            "{problem}{name}  {style}{code:<7}{style:#}{cpu:>11}{memory:>12}"
        ));
    }

    /// What a run of the last case with checks on has found, unless the case has shown it already.
    pub fn add_panic(&self, panic: &Panic, ruling: &Ruling) {
        let line = format!("with overflow checks on, {}", panic.describe());
        match () {
            _ if !panic.is_overflow()
                && String::from_utf8_lossy(&ruling.stderr).contains(&panic.message) => {}
            _ if self.json.is_some() => terminal::note(line),
            _ => terminal::print(format_args!("    {YELLOW}{line}{YELLOW:#}")),
        }
    }

    pub fn end_problem(&mut self, problem: Option<&Binary>, error: Option<&anyhow::Error>) {
        let tally = std::mem::take(&mut self.current);
        let label = self.label(problem.map_or("", |problem| &problem.name));
        let summary = match (error, tally.limits) {
            (None, Some(limits)) => tally.summary(&limits),
            _ if self.widths[0] == 0 => return,
            (Some(error), _) if error.is::<Fault>() => format!("{RED}does not compile{RED:#}"),
            _ => format!("{RED}could not be judged{RED:#}"),
        };
        self.summaries.push(label + &summary);
    }

    pub fn finish(self) {
        match self.json {
            Some(_) if self.summaries.is_empty() => {}
            Some(rows) => terminal::print_json(&json!({ "cases": rows })),
            None => self.times.tables().iter().chain(&self.summaries).for_each(terminal::print),
        }
    }
}

impl Tally {
    fn summary(&self, limits: &Limits) -> String {
        let count = |verdict| self.verdicts.iter().filter(|&&given| given == verdict).count();
        let (accepted, unchecked) = (count(Verdict::Accepted), count(Verdict::Unchecked));
        let (style, counts) = match (self.verdicts.len() - unchecked, unchecked) {
            (0, _) => (YELLOW, format!("{unchecked} within the limits and not compared")),
            (judged, 0) => (GREEN, format!("{accepted} of {judged} accepted")),
            (judged, _) => {
                (GREEN, format!("{accepted} of {judged} accepted, and {unchecked} not compared"))
            }
        };
        let (style, counts) = match count(Verdict::Undecided) {
            0 => (style, counts),
            undecided => (YELLOW, format!("{counts}, and {undecided} undecided")),
        };
        let style = if self.verdicts.iter().any(|it| it.is_failure()) { RED } else { style };
        format!(
            "{style}{counts}{style:#}; at most {} of {} s, and {} of {} MB",
            milliseconds(self.cpu),
            limits.time.as_secs_f64(),
            megabytes(self.memory_kb),
            limits.memory_kb / 1024,
        )
    }
}

/// `test` has the lines of the input that the wrong answer is for.
fn print_failure(
    problem: &Problem,
    case: &Case,
    ruling: &Ruling,
    referee: &Referee,
    test: Option<Range<usize>>,
) -> Result<()> {
    print_text(None, &ruling.detail);
    let input = files::read(&case.input)?;
    let path = match Scratch::holds(&case.input) {
        true => shared::keep_input(problem, "judge", &case.name, &input)?,
        false => case.input.clone(),
    };
    match test {
        Some(test) => print_test(&text::decode(&input), test),
        None => print_text(Some("input"), &shown(&problem.shown(&input), None)),
    }
    print_text(None, &format!("{DIM}the whole input is in {}{DIM:#}", files::show(&path)));
    if let Some(dialogue) = &ruling.dialogue {
        print_text(Some("dialogue"), if dialogue.is_empty() { "(nothing)" } else { dialogue });
        return Ok(());
    }
    let difference = ruling.difference.as_ref();
    if let Some(answer) = &case.answer {
        let title = if referee.checker.is_some() { "an expected answer" } else { "expected" };
        let place = difference.map(|found| (found.expected.line, found.expected.column));
        print_text(Some(title), &shown(&text::decode(&files::read(answer)?), place));
    }
    let place = difference.map(|found| (found.actual.line, found.actual.column));
    print_text(Some("output"), &shown(&ruling.output, place));
    if ruling.has_crashed || [Verdict::TimeLimit, Verdict::MemoryLimit].contains(&ruling.verdict) {
        print_text(
            None,
            &format!("{DIM}it was killed, so the last of what it printed may be missing{DIM:#}"),
        );
    }
    Ok(())
}

/// A short input is shown whole, since a query means little without what it asks about.
fn print_test(input: &[u8], test: Range<usize>) {
    let lines = Vec::from_iter(text::lines(input));
    let place = match test.len() {
        1 => format!("line {}", test.end),
        _ => format!("lines {} to {}", test.start + 1, test.end),
    };
    let part = if lines.len() <= LINES { 0..lines.len() } else { test.clone() };
    let row = |(at, line)| match test.contains(&at) {
        true => format!("{RED}> {}{RED:#}", text::window(line, 0, 400)),
        false => format!("  {}", text::window(line, 0, 400)),
    };
    let rows = lines.into_iter().enumerate().skip(part.start).take(part.len().min(LINES)).map(row);
    let more = part.len().saturating_sub(LINES);
    let more = (more > 0).then(|| format!("  … and {} more", text::count(more, "line")));
    let title = format!("input (the wrong test is {place})");
    print_text(Some(&title), &Vec::from_iter(rows.chain(more)).join("\n"));
}

/// The start of a text; or the part around a line and column, with that line marked.
fn shown(bytes: &[u8], place: Option<(usize, usize)>) -> String {
    let bytes = bytes.trim_ascii_end();
    let Some((marked, column)) = place else {
        return if bytes.is_empty() { "(nothing)".into() } else { text::excerpt(bytes, LINES) };
    };
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let total = lines().count();
    let first = marked.saturating_sub(LINES / 2).min(total.saturating_sub(LINES));
    let mut rows: Vec<_> = (first > 0)
        .then(|| format!("  … {} before", text::count(first, "line")))
        .into_iter()
        .collect();
    rows.extend(lines().enumerate().skip(first).take(LINES).map(|(at, line)| match at == marked {
        true => format!("{RED}> {}{RED:#}", text::window(line, column, 200)),
        false => format!("  {}", text::window(line, 0, 200)),
    }));
    match total.saturating_sub(first + LINES) {
        0 if marked >= total => rows.push(format!("{RED}> (the end){RED:#}")),
        0 => {}
        more => rows.push(format!("  … and {} more", text::count(more, "line"))),
    }
    rows.join("\n")
}

fn print_text(title: Option<&str>, text: &str) {
    match title {
        Some(title) => terminal::print(format_args!(
            "    {DIM}{title}:{DIM:#}\n{}",
            text::indent(&text::indent(text))
        )),
        None if text.is_empty() => {}
        None => terminal::print(text::indent(text)),
    }
}
