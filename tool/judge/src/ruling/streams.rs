//! Where a solution finds its input and leaves its output: stdin and stdout, or files that the
//! problem names.

use crate::files;
use crate::problem::rules::Streams;
use crate::process::{self, End, Limits, Outcome, Program, Scratch};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

impl Streams {
    /// Runs a solution as its judge does.
    pub fn run(&self, solution: &Program, input: &Path, limits: Limits) -> Result<Outcome> {
        self.run_with(solution, input, limits, |command, stdin| {
            process::run(command, stdin, limits)
        })
    }

    /// The same, where `run` gets the command and its stdin, and runs it. If the output is a file, that
    /// takes the place of the outcome's stdout.
    pub fn run_with(
        &self,
        solution: &Program,
        input: &Path,
        limits: Limits,
        run: impl FnOnce(Command, Stdio) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let stdin =
            if self.input_file.is_some() { Stdio::null() } else { File::open(input)?.into() };
        let (mut outcome, written) =
            self.in_scratch(solution, input, limits, |command| run(command, stdin))?;
        if self.output_file.is_some() {
            outcome.stdout = written.unwrap_or_default();
            if outcome.stdout.len() as u64 > limits.output_bytes {
                outcome.end = End::OverOutput;
            }
        }
        Ok(outcome)
    }

    /// Runs a brute force or a reference, which may use the files, or stdin and stdout.
    pub fn run_helper(&self, helper: &Program, input: &Path, limits: Limits) -> Result<Outcome> {
        let run = |command| process::run(command, File::open(input)?, limits);
        let (outcome, written) = self.in_scratch(helper, input, limits, run)?;
        Ok(Outcome { stdout: written.unwrap_or(outcome.stdout), ..outcome })
    }

    /// Also returns the output file, if the program wrote it.
    fn in_scratch(
        &self,
        program: &Program,
        input: &Path,
        limits: Limits,
        run: impl FnOnce(Command) -> Result<Outcome>,
    ) -> Result<(Outcome, Option<Vec<u8>>)> {
        if *self == Streams::default() {
            return Ok((run(program.command(&[]))?, None));
        }
        let scratch = Scratch::new()?;
        if let Some(name) = &self.input_file {
            fs::copy(input, scratch.join(name)).context("cannot write a temporary file")?;
        }
        let outcome = run(program.moved_to(&scratch, &self.output_file).command(&[]))?;
        let written =
            self.output_file.as_ref().map(|name| scratch.join(name)).filter(|path| path.is_file());
        Ok((
            outcome,
            written.map(|path| files::read_start(&path, limits.output_bytes + 1)).transpose()?,
        ))
    }
}
