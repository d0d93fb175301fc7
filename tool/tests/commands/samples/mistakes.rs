//! The known wrong solutions of `boj-4179` are still caught, by their samples and by its generator.

use crate::common::{load, BUILDER};
use contest_judge::problem::{Flags, Problem};
use contest_judge::process::Limits;
use contest_judge::ruling::Verdict;
use contest_search::stress::{self, Budget, Failure, Trial};
use std::time::Duration;

fn trial(mistake: &str) -> (Problem, Trial) {
    let flags = Flags { command: Some("boj-4179-wrong".into()), ..Flags::default() };
    let (_, problem) = load("boj-4179", flags);
    let mut trial = Trial::of(&problem, BUILDER).unwrap();
    trial.subject.solution = trial.subject.solution.with_word(mistake);
    trial.subject.referee = trial.subject.referee.allowing(Limits::for_helper);
    (problem, trial)
}

fn shrunk_failure(trial: &Trial) -> Option<Failure> {
    let budget = Budget { first_seed: 1, runs: 400, time: Duration::MAX };
    let failure = stress::search(trial, budget, &drop).unwrap().failure?;
    Some(stress::shrink(trial, failure, Duration::MAX, &drop).unwrap())
}

/// The failing maze must shrink to `most_cells`.
fn catches(mistake: &str, most_cells: usize) {
    let (problem, trial) = trial(mistake);
    let (subject, sample) = (&trial.subject, problem.listing.named(mistake).unwrap());
    let ruling = subject.referee.judge(&subject.solution, sample).unwrap();
    assert_eq!(ruling.verdict, Verdict::WrongAnswer);

    let failure = shrunk_failure(&trial).expect("the generator finds it");
    let input = String::from_utf8(failure.input).unwrap();
    let cells: usize = input.lines().skip(1).map(str::len).sum();
    assert!(cells <= most_cells && input.matches('J').count() == 1, "it shrank to\n{input}");
    assert_eq!(failure.ruling.verdict, Verdict::WrongAnswer);
}

#[test]
fn with_no_mistake_the_wrong_solution_is_right() {
    let failure = shrunk_failure(&trial("none").1);
    assert!(failure.is_none(), "{failure:?}");
}

#[test]
fn the_mistakes_that_a_small_maze_shows() {
    catches("only-one-fire", 9);
    catches("never-burns-as-zero", 9);
    catches("enters-as-it-ignites", 9);
    catches("misses-border-start", 1);
    catches("dies-while-leaving", 2);
}

#[test]
fn the_mistake_that_needs_a_long_corridor() {
    catches("eight-bit-minutes", 3 * 257);
}
