//! Holds every problem that has a generator and a brute force to that brute force, and checks that
//! the known wrong solutions of `boj-4179` are still caught.

mod common;

use anyhow::{bail, ensure, Context, Result};
use contest::judge::Verdict;
use contest::process::Program;
use contest::stress::{self, Budget, Failure, Trial};
use contest::workspace::Problem;
use std::time::Duration;

/// The generators' sizes grow with the seed, and pass 64 and 128 well within this many.
const RUNS: u64 = 400;

/// Each mistake of `stress/wrong.rs`, and the most cells that its shrunk input may have.
const MISTAKES: [(&str, usize); 6] = [
    ("only-one-fire", 25),
    ("never-burns-as-zero", 25),
    ("enters-as-it-ignites", 25),
    ("misses-border-start", 25),
    ("dies-while-leaving", 25),
    ("eight-bit-minutes", 3 * 257),
];

fn main() -> Result<std::process::ExitCode> {
    let mut tests = Vec::new();
    for name in common::WORKSPACE.names() {
        let problem = common::problem(&name)?;
        if problem.can_be_stressed() {
            tests.push(common::test(format!("{name}::agrees_with_its_brute_force"), move || {
                expect_no_failure(&problem, Program::executable(common::solution(&problem)?))
            }));
        }
    }
    tests.push(common::test(
        "boj-4179::with_no_mistake_the_wrong_solution_is_right".into(),
        || {
            let problem = common::problem("boj-4179")?;
            expect_no_failure(&problem, wrong(&problem, "none")?)
        },
    ));
    for (mistake, cells) in MISTAKES {
        tests.push(common::test(format!("boj-4179::catches_{mistake}"), move || {
            catches(mistake, cells)
        }));
    }
    Ok(libtest_mimic::run(&libtest_mimic::Arguments::from_args(), tests).exit_code())
}

fn shrunk_failure(problem: &Problem, solution: Program) -> Result<Option<Failure>> {
    let trial = Trial {
        solution,
        generator: stress::helper(None, Some(problem), "gen")?,
        brute: stress::helper(None, Some(problem), "brute")?,
        referee: common::referee(problem)?,
        shrink_time: Duration::MAX,
    };
    let (_, failure) =
        stress::search(&trial, Budget { first_seed: 1, runs: RUNS, time: Duration::MAX })?;
    failure.map(|failure| stress::shrink(&trial, failure)).transpose()
}

fn expect_no_failure(problem: &Problem, solution: Program) -> Result<()> {
    match shrunk_failure(problem, solution)? {
        None => Ok(()),
        Some(Failure { seed, input, ruling, .. }) => {
            bail!(
                "seed {seed}: {}\non this input:\n{}",
                ruling.detail,
                contest::text::excerpt(&input, 40)
            )
        }
    }
}

fn wrong(problem: &Problem, mistake: &str) -> Result<Program> {
    Ok(stress::helper(None, Some(problem), "wrong")?.with_word(mistake))
}

fn catches(mistake: &str, most_cells: usize) -> Result<()> {
    let problem = common::problem("boj-4179")?;
    let solution = wrong(&problem, mistake)?;

    let samples = contest::cases::find(&problem.samples)?;
    let sample =
        samples.iter().find(|case| case.name == mistake).context("no sample has its name")?;
    let verdict = common::referee(&problem)?.judge(&solution, sample)?.verdict;
    ensure!(verdict == Verdict::WrongAnswer, "its sample gives {}", verdict.code());

    let failure = shrunk_failure(&problem, solution)?.context("the generator misses it")?;
    let input = String::from_utf8(failure.input)?;
    let cells: usize = input.lines().skip(1).map(str::len).sum();
    ensure!(cells <= most_cells, "it shrank only to\n{input}");
    ensure!(
        failure.ruling.verdict == Verdict::WrongAnswer && input.matches('J').count() == 1,
        "not a valid maze:\n{input}"
    );
    Ok(())
}
