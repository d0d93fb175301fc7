//! Compares each solution with its brute force, where the problem has one and a generator.

use anyhow::{bail, Result};
use contest_judge::build::Mode;
use contest_judge::problem::workspace::Workspace;
use contest_judge::problem::{Problem, Sources};
use contest_judge::process::Limits;
use contest_search::stress::{self, Budget, Failure, Trial};
use std::time::Duration;

/// The generators' sizes grow with the seed, and pass 64 and 128 well within this many.
const RUNS: u64 = 400;

pub fn tests(workspace: &Workspace) -> Vec<libtest2_mimic::Trial> {
    let binaries = workspace.all_solutions().filter(|binary| binary.can_be_stressed());
    let tests = binaries.map(|binary| {
        let problem = Problem::load(Sources::of(binary));
        let ignored = problem.as_ref().ok().and_then(|it| Some(it.obstacle.clone()?.text));
        let name = format!("{}::agrees_with_its_brute_force", binary.name);
        crate::test(name, ignored, || check(problem?))
    });
    tests.collect()
}

fn check(mut problem: Problem) -> Result<()> {
    problem.generators.truncate(1);
    let mut trial = Trial::of(&problem, crate::BUILDER.with(Mode::Checked))?;
    // The solution has its checks already, and no test depends on speed.
    trial.subject.checked = None;
    trial.subject.referee = trial.subject.referee.allowing(Limits::for_helper);
    let budget = Budget { first_seed: 1, runs: RUNS, time: Duration::MAX };
    let Some(failure) = stress::search(&trial, budget, &drop)?.failure else { return Ok(()) };
    let Failure { seed, input, ruling, .. } =
        stress::shrink(&trial, failure, Duration::from_secs(20), &drop)?;
    bail!(
        "seed {seed}: {}\non this input:\n{}",
        ruling.reason(),
        contest_judge::text::excerpt(&input, 40)
    )
}
