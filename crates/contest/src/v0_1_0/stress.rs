use super::judge::{Referee, Ruling};
use super::workspace::Problem;
use anyhow::{Context, Result};
use contest_judge::process::Program;
use contest_judge::stress as engine;
use std::time::Duration;

pub use crate::commands::stress::Args;
pub use contest_judge::stress::Budget;

pub struct Trial {
    pub solution: Program,
    pub generator: Program,
    pub brute: Program,
    pub referee: Referee,
    pub shrink_time: Duration,
}

#[derive(Debug)]
pub struct Failure {
    pub seed: u64,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub ruling: Ruling,
    pub original_bytes: usize,
    engine: engine::Failure,
}

impl From<engine::Failure> for Failure {
    fn from(engine: engine::Failure) -> Self {
        let engine::Failure { seed, input, expected, ruling, original_bytes, .. } = engine.clone();
        Failure {
            seed,
            input,
            expected: expected.unwrap_or_default(),
            ruling: ruling.into(),
            original_bytes,
            engine,
        }
    }
}

impl Trial {
    fn engine(&self) -> engine::Trial {
        engine::Trial {
            solution: self.solution.clone(),
            checked: None,
            generators: vec![self.generator.clone().into()],
            brute: Some(self.brute.clone()),
            referee: self.referee.engine(),
        }
    }
}

pub fn helper(line: Option<&str>, problem: Option<&Problem>, role: &str) -> Result<Program> {
    if let Some(line) = line {
        return Program::parse(line);
    }
    let problem = problem.context("name a problem")?;
    let target = problem
        .helper(role)
        .with_context(|| format!("{} has no stress/{role}.rs", problem.name))?;
    Ok(Program::executable(super::cargo::release(problem, target)?))
}

pub fn search(trial: &Trial, budget: Budget) -> Result<(u64, Option<Failure>)> {
    let found = engine::search(&trial.engine(), budget, &drop)?;
    Ok((found.runs, found.failure.map(Failure::from)))
}

pub fn shrink(trial: &Trial, failure: Failure) -> Result<Failure> {
    engine::shrink(&trial.engine(), failure.engine, trial.shrink_time, &drop).map(Failure::from)
}
