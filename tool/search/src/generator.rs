//! Running a generator, and checking its input with the problem's validators.

use anyhow::{bail, Context, Result};
use contest_judge::process::{self, End, Limits, Program, Scratch};
use contest_judge::text;
use contest_judge::{build::Builder, problem::Problem};
use std::fmt;
use std::fs::File;
use std::process::{Command, Stdio};

#[derive(Clone)]
pub struct Generator {
    pub program: Program,
    /// It has only so many seeds, from 0 up.
    pub seeds: Option<u64>,
    pub validators: Vec<Program>,
    /// The exit status with which a validator accepts an input.
    pub valid_status: i32,
}

/// A generator gave no input that can be used.
#[derive(Debug)]
pub enum Unusable {
    /// It passed one of its limits.
    TooLarge(String),
    /// The problem forbids its input.
    Invalid(String),
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Unusable::TooLarge(why) | Unusable::Invalid(why)) = self;
        f.write_str(why)
    }
}

impl Generator {
    /// The problem's generators, with no validators. Each is built when the iterator comes to it.
    pub fn all(problem: &Problem, builder: Builder) -> impl Iterator<Item = Result<Self>> + '_ {
        problem.generators.iter().map(move |(helper, seeds)| {
            let (program, valid_status) = (builder.helper(problem, helper)?, problem.valid_status);
            Ok(Generator { program, seeds: *seeds, validators: Vec::new(), valid_status })
        })
    }

    /// Its input for a seed. `limits` are the solution's.
    pub fn generate(&self, seed: u64, limits: Limits) -> Result<Vec<u8>> {
        self.generate_with(seed, limits, |_| ())
    }

    /// The same, where `prepare` may add variables to the command.
    pub fn generate_with(
        &self,
        seed: u64,
        limits: Limits,
        prepare: impl FnOnce(&mut Command),
    ) -> Result<Vec<u8>> {
        let seed = self.seeds.map_or(seed, |count| seed % count.max(1));
        let mut command = self.program.command(&[seed.to_string().as_ref()]);
        prepare(&mut command);
        let limits = Limits { output_bytes: 256 << 20, ..limits.for_helper() };
        let outcome =
            process::run(command, Stdio::null(), limits).context("the generator failed")?;
        let failed = |how: String| format!("the generator failed on seed {seed}: {how}");
        match outcome.end {
            End::Exited(0) if outcome.stdout.trim_ascii().is_empty() => {
                bail!(failed("it printed nothing".into()))
            }
            End::Exited(0) => {}
            End::Exited(_) | End::Crashed(_) => bail!(failed(format!("it {}", outcome.describe()))),
            _ => bail!(Unusable::TooLarge(failed(format!("it {}", outcome.describe())))),
        }
        for validator in &self.validators {
            let scratch = Scratch::new()?;
            let input = File::open(scratch.write("input", &outcome.stdout)?)?;
            let verdict = process::run(validator.command(&[]), input, limits)?;
            if verdict.end != End::Exited(self.valid_status) {
                let (said, input) = (verdict.describe(), text::excerpt(&outcome.stdout, 10));
                bail!(Unusable::Invalid(failed(format!("the problem does not allow its input. The input validator {said}\nThe input is:\n{input}"))));
            }
        }
        Ok(outcome.stdout)
    }
}
