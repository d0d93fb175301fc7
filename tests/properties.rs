//! Compares each solution with its brute force, where the problem has one and a generator.

mod common;

use anyhow::{bail, Result};
use common::BUILDER;
use contest_judge::builder::Mode;
use contest_judge::helpers::Helpers;
use contest_judge::stress::{self, Budget, Failure, Trial};
use contest_judge::workspace::{Problem, Role};
use std::time::Duration;

/// The generators' sizes grow with the seed, and pass 64 and 128 well within this many.
const RUNS: u64 = 400;

fn main() {
    let tests =
        common::WORKSPACE.problems().filter(|problem| problem.can_be_stressed()).map(|problem| {
            let ignored =
                problem.settings().ok().and_then(|settings| Some(settings.obstacle()?.text));
            let name = format!("{}::agrees_with_its_brute_force", problem.name);
            common::test(name, ignored, || check(problem))
        });
    libtest2_mimic::Harness::with_env().discover(tests).main()
}

fn check(problem: &Problem) -> Result<()> {
    let referee = common::referee(problem)?;
    // A brute force is slow enough when it is optimised.
    let optimised = Helpers::of(BUILDER.with(Mode::Judge), problem)?;
    let trial = Trial {
        solution: common::solution(problem)?,
        checked: None,
        generators: optimised.generators(None).take(1).collect::<Result<_>>()?,
        brute: if referee.interactor.is_none() { optimised.own(Role::Brute)? } else { None },
        referee,
    };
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
