//! `contest stress`: the solution against a brute force, on generated inputs.

mod shrink;
mod trial;

pub use trial::{Failure, Trial};

use crate::judge::{self, Referee};
use crate::process::{Program, Scratch};
use crate::settings::Overrides;
use crate::terminal::{self, Progress, DIM, GREEN, RED};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, cases, files, text};
use anyhow::{bail, ensure, Context, Result};
use serde_json::json;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// Compare a solution with a brute force on generated inputs, and shrink the first that breaks it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest stress boj-4179 --save
  contest stress --command ./a.out --gen 'python3 gen.py' --brute 'python3 slow.py'")]
pub struct Args {
    /// The binary to test [default: the one whose folder you are in]
    problem: Option<String>,
    /// Test this command in place of the solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// The generator, which gets a seed as its argument [default: the problem's stress/gen.rs]
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// The brute force [default: the problem's stress/brute.rs]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// How long to search [default: 10, or until --runs is done]
    #[arg(long, value_name = "N")]
    seconds: Option<f64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// The first seed; the rest count up from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Keep a failing input as a new sample
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    overrides: Overrides,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Which seeds to try, and for how long.
#[derive(Clone, Copy)]
pub struct Budget {
    pub first_seed: u64,
    pub runs: u64,
    pub time: Duration,
}

/// After an outside generator's first failure, this many more seeds are tried for a smaller one.
const SEEDS_FOR_SMALLER: u64 = 300;
const SHRINK_TIME: Duration = Duration::from_secs(20);

pub(crate) fn run(args: &Args) -> Result<bool> {
    let time = match (args.seconds, args.runs) {
        (Some(seconds), _) => Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|time| !time.is_zero())
            .context("--seconds must be above 0")?,
        (None, Some(_)) => Duration::MAX,
        (None, None) => Duration::from_secs(10),
    };
    let standalone =
        [&args.command, &args.generator, &args.brute].iter().all(|line| line.is_some());
    let problem = match standalone && args.problem.is_none() && !args.save {
        true => None,
        false => Some(Workspace::here()?.problem(args.problem.as_deref())?),
    };
    let problem = problem.as_ref();
    let trial = Trial {
        referee: Referee::new(problem, &args.overrides)?,
        generator: helper(args.generator.as_deref(), problem, "gen")?,
        brute: helper(args.brute.as_deref(), problem, "brute")?,
        solution: judge::solution(args.command.as_deref(), problem)?,
        shrink_time: SHRINK_TIME,
    };
    ensure!(trial.referee.interactor.is_none(), "an interactive problem cannot be stress-tested");

    let started = Instant::now();
    let budget = Budget { first_seed: args.seed, runs: args.runs.unwrap_or(u64::MAX), time };
    let (runs, failure) = search(&trial, budget)?;
    let rate = runs as f64 / started.elapsed().as_secs_f64();
    let pace = format!("{}, {rate:.0} a second", text::count(runs as usize, "run"));
    let failure = failure.map(|failure| shrink(&trial, failure)).transpose()?;

    if args.json {
        let lossy = String::from_utf8_lossy;
        let failure = failure.as_ref().map(|f| {
            json!({"seed": f.seed, "input": lossy(&f.input), "expected": lossy(&f.expected),
                   "actual": lossy(&f.ruling.output), "verdict": f.ruling.verdict.code()})
        });
        terminal::tell(&pace);
        terminal::print_json(&json!({"runs": runs, "failure": failure}));
    } else if let Some(failure) = &failure {
        print_failure(failure, &pace);
    } else {
        terminal::print(format_args!("{GREEN}no difference{GREEN:#} in {pace}"));
    }
    match (&failure, problem) {
        (Some(failure), Some(Problem { samples, .. })) if args.save => {
            let path = cases::add(
                samples,
                &cases::free_name(samples, "stress-"),
                &failure.input,
                &failure.expected,
            )?;
            terminal::tell(format_args!("saved as {}", files::show(&path)));
        }
        (Some(Failure { seed, .. }), Some(_)) if !args.json => {
            terminal::tell(format_args!("{DIM}to keep it as a sample, run again with --save (it came from seed {seed}){DIM:#}"));
        }
        _ => {}
    }
    Ok(failure.is_none())
}

/// The user's command, or else the problem's own `gen` or `brute`, freshly built.
pub fn helper(line: Option<&str>, problem: Option<&Problem>, role: &str) -> Result<Program> {
    if let Some(line) = line {
        return Program::parse(line);
    }
    let problem = problem.context("name a problem")?;
    let Some(target) = problem.helper(role) else {
        let name = &problem.name;
        bail!("{name} has no stress/{role}.rs: `contest new {name} --stress` adds it, or give --{role}");
    };
    Ok(Program::executable(cargo::release(problem, target)?))
}

/// Tries seeds in order on all cores. Returns the number of runs and the failure, if any.
///
/// The failure does not depend on how the threads fare: it is that of the lowest seed, or for a
/// generator that cannot be shrunk, the smallest of a fixed number of seeds from there on.
pub fn search(trial: &Trial, budget: Budget) -> Result<(u64, Option<Failure>)> {
    let started = Instant::now();
    let in_time = || started.elapsed() < budget.time;
    let (runs, mut failures) = sweep(trial, budget.first_seed, budget.runs, true, &in_time)?;
    let Some(first) = failures.pop() else { return Ok((runs, None)) };
    if first.choices.is_some() {
        return Ok((runs, Some(first)));
    }
    let more = SEEDS_FOR_SMALLER.min(budget.runs - runs);
    let (more, failures) = sweep(trial, first.seed.wrapping_add(1), more, false, &in_time)?;
    Ok((runs + more, [first].into_iter().chain(failures).min_by_key(|failure| failure.input.len())))
}

/// The failures among `count` seeds, in order; only the first, if `until_failure`.
fn sweep(
    trial: &Trial,
    first_seed: u64,
    count: u64,
    until_failure: bool,
    in_time: &(dyn Fn() -> bool + Sync),
) -> Result<(u64, Vec<Failure>)> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let started = Instant::now();
    let work = |shows_progress: bool| -> Result<Vec<(u64, Result<Failure>)>> {
        let (scratch, mut progress, mut found) = (Scratch::new()?, Progress::new(), Vec::new());
        // A seed that is taken is always tried, so none is skipped below the last.
        while in_time() || until_failure && next.load(SeqCst) == 0 {
            let run = next.fetch_add(1, SeqCst);
            if run >= end.load(SeqCst) {
                break;
            }
            if let Some(result) = trial.try_seed(first_seed.wrapping_add(run), &scratch).transpose()
            {
                if until_failure || result.is_err() {
                    end.fetch_min(run + 1, SeqCst);
                }
                found.push((run, result));
            }
            if shows_progress {
                let rate = run as f64 / started.elapsed().as_secs_f64();
                progress.show(format_args!("{run} runs, {rate:.0} a second"));
            }
        }
        Ok(found)
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let found: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|core| scope.spawn(move || work(core == 0))).collect();
        workers.into_iter().map(|worker| worker.join().expect("a worker does not panic")).collect()
    });
    let runs = next.into_inner().min(end.into_inner());
    let mut found: Vec<_> = found?.into_iter().flatten().filter(|(run, _)| *run < runs).collect();
    found.sort_by_key(|(run, _)| *run);
    // Once there is a failure to report, a helper that breaks on a later seed only ends the search.
    let results =
        found.into_iter().map(|(_, result)| result).filter(|r| until_failure || r.is_ok());
    Ok((runs, results.collect::<Result<_>>()?))
}

/// The smallest input that fails in the same way, if the generator records its choices.
pub fn shrink(trial: &Trial, failure: Failure) -> Result<Failure> {
    let Some(choices) = failure.choices.clone() else { return Ok(failure) };
    let mut oracle = trial::Replayer::new(trial, failure)?;
    shrink::minimise(&mut oracle, choices);
    Ok(oracle.into_smallest())
}

/// For remembering what has been tried without keeping it.
fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn print_failure(failure: &Failure, pace: &str) {
    let Failure { seed, ruling, .. } = failure;
    terminal::print(format_args!(
        "{RED}{}{RED:#} on seed {seed}, after {pace}",
        ruling.verdict.code()
    ));
    let input = match failure.original_bytes {
        bytes if bytes > failure.input.len() => format!("input, shrunk from {bytes} bytes"),
        _ => "input".into(),
    };
    for (title, bytes) in [
        (&*input, &failure.input),
        ("brute force", &failure.expected),
        ("solution", &ruling.output),
    ] {
        terminal::print(format_args!("{DIM}{title}:{DIM:#}\n{}", text::excerpt(bytes, 40)));
    }
    terminal::print(format_args!("{DIM}verdict:{DIM:#}\n{}", ruling.detail));
}
