//! `contest judge`: a verdict for each case.

pub mod compare;
mod early;
mod referee;
mod testlib;
mod watch;

pub use referee::{Referee, Ruling, Verdict};

use crate::cases::{self, Case};
use crate::process::Program;
use crate::settings::Overrides;
use crate::terminal::{self, Progress, DIM, GREEN, RED, YELLOW};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, files, text};
use anyhow::{bail, ensure, Result};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Run a solution on its samples, and give each a verdict, a time and a peak memory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest judge boj-4179 --watch
  contest judge --cases tests --command 'python3 a.py' --time-limit 3")]
pub struct Args {
    /// The binary to judge [default: the one whose folder you are in]
    problem: Option<String>,
    /// Use the .in files in and below DIR, each beside its .out or .ans [default: the samples]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this command, in any language, in place of the solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
    /// Talk to the solution through a testlib-style interactor: CMD INPUT OUTPUT [ANSWER]
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// Judge again on every save
    #[arg(long)]
    watch: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    if args.watch {
        return watch::forever(args);
    }
    judge_once(args)
}

impl Args {
    /// With a command and cases of its own, a run needs no problem, nor even a workspace.
    fn problem(&self) -> Result<Option<Problem>> {
        if self.problem.is_none() && self.command.is_some() && self.cases.is_some() {
            return Ok(None);
        }
        Workspace::here()?.problem(self.problem.as_deref()).map(Some)
    }

    fn cases(&self, problem: Option<&Problem>) -> Result<Vec<Case>> {
        let (cases, folder, hint) = match (&self.cases, problem) {
            (Some(folder), _) => (cases::find(folder)?, folder, "cases are files named *.in"),
            (None, Some(Problem { samples, .. })) => {
                (cases::find_if_any(samples)?, samples, "`contest sample` adds one")
            }
            (None, None) => bail!("name a problem, or a folder with --cases"),
        };
        ensure!(!cases.is_empty(), "there is no case in {}; {hint}", files::show(folder));
        Ok(cases)
    }
}

/// The user's command, or else the problem's solution, freshly built.
pub(crate) fn solution(command: Option<&str>, problem: Option<&Problem>) -> Result<Program> {
    match (command, problem) {
        (Some(line), _) => Program::parse(line),
        (None, Some(problem)) => Ok(Program::executable(cargo::release(problem, &problem.target)?)),
        (None, None) => bail!("name a problem, or a program with --command"),
    }
}

fn judge_once(args: &Args) -> Result<bool> {
    let guess = early::Guess::new(args.problem.as_deref()).filter(|_| args.command.is_none());
    let (problem, built) = std::thread::scope(|scope| {
        let problem = scope.spawn(|| args.problem());
        let built = guess.as_ref().map(early::Guess::build);
        (problem.join().expect("listing the workspace does not panic"), built)
    });
    let problem = problem?;
    let problem = problem.as_ref();
    let built =
        built.filter(|_| guess.zip(problem).is_some_and(|(guess, problem)| guess.is(problem)));

    let cases = args.cases(problem)?;
    let mut referee = Referee::new(problem, &args.overrides)?;
    if let Some(line) = &args.interactor {
        referee.interactor = Some(Program::parse(line)?);
    } else if problem
        .map_or(Ok(false), |problem| problem.settings().map(|s| s.lacks_interactor()))?
    {
        bail!("the problem is interactive: give --interactor, or `interactor` in its manifest");
    }
    cases.iter().try_for_each(|case| referee.require_files(case))?;
    let solution = match built {
        Some(executable) => Program::executable(executable?),
        None => solution(args.command.as_deref(), problem)?,
    };

    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0).clamp(4, 40);
    if !args.json {
        terminal::print(format_args!(
            "{DIM}{:width$}  verdict        CPU      memory{DIM:#}",
            "case"
        ));
    }
    let (mut progress, mut rulings) = (Progress::new(), Vec::new());
    for (done, case) in cases.iter().enumerate() {
        progress.show(format_args!("judging case {} of {}", done + 1, cases.len()));
        // The output is dropped at once: what the tool holds would count as the next run's memory.
        let ruling = Ruling { output: Vec::new(), ..referee.judge(&solution, case)? };
        if !args.json {
            progress.clear();
            print_row(case, &ruling, width);
        }
        rulings.push(ruling);
    }
    progress.clear();
    if args.json {
        let row = |(case, ruling): (&Case, &Ruling)| {
            let cpu_ms = ruling.cpu.as_micros() as f64 / 1000.0;
            json!({"name": case.name, "verdict": ruling.verdict.code(), "cpu_ms": cpu_ms, "memory_kb": ruling.memory_kb})
        };
        terminal::print_json(
            &json!({ "cases": cases.iter().zip(&rulings).map(row).collect::<Vec<_>>() }),
        );
    } else {
        print_summary(&rulings, &referee);
    }
    Ok(rulings.iter().all(|ruling| ruling.verdict == Verdict::Accepted))
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1000.0)
}

fn megabytes(kb: u64) -> String {
    format!("{:.1} MB", kb as f64 / 1024.0)
}

fn print_row(case: &Case, ruling: &Ruling, width: usize) {
    let style = match ruling.verdict {
        Verdict::Accepted => GREEN,
        Verdict::WrongAnswer | Verdict::RuntimeError => RED,
        _ => YELLOW,
    };
    let (name, code) = (text::visible(case.name.as_bytes()), ruling.verdict.code());
    let (cpu, memory) = (milliseconds(ruling.cpu), megabytes(ruling.memory_kb));
    terminal::print(format_args!("{name:width$}  {style}{code:<7}{style:#}{cpu:>11}{memory:>12}"));
    if !ruling.detail.is_empty() {
        terminal::print(text::indent(&ruling.detail));
    }
}

fn print_summary(rulings: &[Ruling], referee: &Referee) {
    let passed = rulings.iter().filter(|ruling| ruling.verdict == Verdict::Accepted).count();
    let style = if passed == rulings.len() { GREEN } else { RED };
    terminal::print(format_args!(
        "{style}{passed} of {} accepted{style:#}; at most {} of {} s, and {} of {} MB",
        rulings.len(),
        milliseconds(rulings.iter().map(|ruling| ruling.cpu).max().unwrap_or_default()),
        referee.limits.time.as_secs_f64(),
        megabytes(rulings.iter().map(|ruling| ruling.memory_kb).max().unwrap_or_default()),
        referee.limits.memory_kb / 1024,
    ));
}
