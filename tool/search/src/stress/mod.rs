//! A solution against a brute force or a checker, on generated inputs.

mod shrink;
mod trial;

pub use trial::{Failure, Trial};

use anyhow::Result;
use contest_judge::process::Scratch;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};
use trial::Notes;

/// Which seeds to try, and for how long.
#[derive(Clone, Copy)]
pub struct Budget {
    pub first_seed: u64,
    pub runs: u64,
    pub time: Duration,
}

pub struct Search {
    pub runs: u64,
    pub failure: Option<Failure>,
    /// The first input that passes, and yet overflows under checks.
    pub overflow: Option<Failure>,
    /// How many inputs were too large for the brute force, and so were not compared.
    pub too_large: u64,
    /// How many different inputs there were.
    pub distinct: u64,
}

/// Hears how many runs are done; or, while shrinking, how many bytes are left.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// After an outside generator's first failure, this many more seeds are tried for a smaller one.
const SEEDS_FOR_SMALLER: u64 = 300;

/// Tries seeds in order on all cores.
///
/// The failure does not depend on how the threads fare: it is that of the lowest seed, or for a
/// generator that cannot be shrunk, the smallest of a fixed number of seeds from there on.
pub fn search(trial: &Trial, budget: Budget, progress: Progress<'_>) -> Result<Search> {
    let started = Instant::now();
    let in_time = || started.elapsed() < budget.time;
    let sweep = Sweep { trial, notes: Notes::default(), in_time: &in_time, progress };
    let (mut runs, mut failures) = sweep.run(budget.first_seed, budget.runs, true)?;
    if let Some(first) = failures.first().filter(|first| first.choices.is_none()) {
        let count = SEEDS_FOR_SMALLER.min(budget.runs - runs);
        let (more, found) = sweep.run(first.seed.wrapping_add(1), count, false)?;
        runs += more;
        failures.extend(found);
    }
    let Notes { overflow, too_large, inputs, .. } = sweep.notes;
    let overflow = overflow.into_inner().expect("a worker does not panic");
    let distinct = runs.min(inputs.into_inner().expect("a worker does not panic").len() as u64);
    let failure = failures.into_iter().min_by_key(|failure| failure.input.len());
    Ok(Search { runs, failure, overflow, too_large: too_large.into_inner(), distinct })
}

struct Sweep<'a> {
    trial: &'a Trial,
    notes: Notes,
    in_time: &'a (dyn Fn() -> bool + Sync),
    progress: Progress<'a>,
}

impl Sweep<'_> {
    /// The failures among `count` seeds, in order; only the first, if `until_failure`.
    fn run(&self, first_seed: u64, count: u64, until_failure: bool) -> Result<(u64, Vec<Failure>)> {
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let work = || -> Result<Vec<(u64, Result<Failure>)>> {
            let (scratch, mut found) = (Scratch::new()?, Vec::<(u64, Result<Failure>)>::new());
            // A seed that is taken is always tried, so none is skipped below the last.
            while (self.in_time)() || until_failure && next.load(SeqCst) == 0 {
                let run = next.fetch_add(1, SeqCst);
                if run >= end.load(SeqCst) {
                    break;
                }
                let tried =
                    self.trial.try_seed(first_seed.wrapping_add(run), &self.notes, &scratch);
                if let Some(result) = tried.transpose() {
                    if until_failure || result.is_err() {
                        end.fetch_min(run + 1, SeqCst);
                    }
                    found.push((run, result));
                    // Only the smallest is wanted, and the tool's memory must not grow with the rest.
                    found.sort_by_key(|(_, result)| {
                        result.as_ref().map_or(usize::MAX, |f| f.input.len())
                    });
                    found.truncate(1);
                }
                (self.progress)(run);
            }
            Ok(found)
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let found: Result<Vec<_>> = thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().expect("a worker does not panic"))
                .collect()
        });
        let runs = next.into_inner().min(end.into_inner());
        let mut found: Vec<_> =
            found?.into_iter().flatten().filter(|(run, _)| *run < runs).collect();
        found.sort_by_key(|(run, _)| *run);
        // Once there is a failure to report, a helper that breaks on a later seed only ends the search.
        let results =
            found.into_iter().map(|(_, result)| result).filter(|r| until_failure || r.is_ok());
        Ok((runs, results.collect::<Result<_>>()?))
    }
}

/// The smallest input found within `time` that fails in the same way, if the generator records its
/// choices.
pub fn shrink(
    trial: &Trial,
    failure: Failure,
    time: Duration,
    progress: Progress<'_>,
) -> Result<Failure> {
    let Some(choices) = failure.choices.clone() else { return Ok(failure) };
    let mut oracle = trial::Replayer::new(trial, failure, time, progress)?;
    shrink::minimise(&mut oracle, choices);
    Ok(oracle.into_smallest())
}
