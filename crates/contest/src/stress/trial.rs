//! One input: generating it, and putting it to the brute force and the solution.

use super::shrink::Oracle;
use crate::cases::Case;
use crate::judge::{Referee, Ruling, Verdict};
use crate::process::{self, Program, Scratch};
use crate::terminal::Progress;
use crate::text;
use anyhow::{ensure, Context, Result};
use std::collections::HashSet;
use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, Instant};
use stress_gen::{Choice, RECORD, REPLAY};

/// Shrinking settles for what it has after this many runs of the generator.
const MAX_REPLAYS: usize = 20_000;

/// The three programs of a stress test, and the rules that they are held to.
pub struct Trial {
    pub solution: Program,
    pub generator: Program,
    pub brute: Program,
    pub referee: Referee,
    /// How long shrinking may take.
    pub shrink_time: Duration,
}

#[derive(Debug)]
pub struct Failure {
    pub seed: u64,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub ruling: Ruling,
    /// The size of the input before it was shrunk.
    pub original_bytes: usize,
    /// What the generator chose, if it keeps a record.
    pub(super) choices: Option<Vec<Choice>>,
}

impl Trial {
    pub(super) fn try_seed(&self, seed: u64, scratch: &Scratch) -> Result<Option<Failure>> {
        let input = self.generate(seed, None, scratch)?;
        let failure = self.try_input(seed, input, scratch)?;
        Ok(failure.map(|failure| Failure { choices: recorded(scratch), ..failure }))
    }

    fn generate(&self, seed: u64, replay: Option<&[Choice]>, scratch: &Scratch) -> Result<Vec<u8>> {
        let mut command = self.generator.command(&[seed.to_string().as_ref()]);
        let _ = fs::remove_file(scratch.join("record"));
        command.env(RECORD, scratch.join("record"));
        if let Some(choices) = replay {
            command.env(REPLAY, scratch.write("replay", Choice::write_all(choices))?);
        }
        let outcome = process::run(command, Stdio::null(), self.referee.limits.for_helper());
        let outcome = outcome.context("the generator failed")?;
        ensure!(
            outcome.succeeded(),
            "the generator failed on seed {seed}: it {}",
            outcome.describe()
        );
        Ok(outcome.stdout)
    }

    fn try_input(&self, seed: u64, input: Vec<u8>, scratch: &Scratch) -> Result<Option<Failure>> {
        let path = scratch.write("input", &input)?;
        let brute = process::run(
            self.brute.command(&[]),
            File::open(&path)?,
            self.referee.limits.for_helper(),
        );
        let brute = brute.context("the brute force failed")?;
        ensure!(
            brute.succeeded(),
            "the brute force failed on seed {seed}: it {}\non this input:\n{}",
            brute.describe(),
            text::excerpt(&input, 20)
        );
        let answer = Some(scratch.write("answer", &brute.stdout)?);
        let ruling = self
            .referee
            .judge(&self.solution, &Case { name: seed.to_string(), input: path, answer })?;
        let (original_bytes, expected) = (input.len(), brute.stdout);
        let failed = ruling.verdict != Verdict::Accepted;
        Ok(failed.then_some(Failure {
            seed,
            input,
            expected,
            ruling,
            original_bytes,
            choices: None,
        }))
    }
}

fn recorded(scratch: &Scratch) -> Option<Vec<Choice>> {
    Choice::read_all(&fs::read_to_string(scratch.join("record")).ok()?)
}

/// Answers the shrinker's questions by running the real programs.
pub(super) struct Replayer<'a> {
    trial: &'a Trial,
    scratch: Scratch,
    smallest: Failure,
    /// Hashes of the inputs that did not fail. Many different choices give the same input.
    passed: HashSet<u64>,
    replays: usize,
    started: Instant,
    progress: Progress,
}

impl<'a> Replayer<'a> {
    pub fn new(trial: &'a Trial, smallest: Failure) -> Result<Self> {
        let (scratch, started, progress) = (Scratch::new()?, Instant::now(), Progress::new());
        Ok(Replayer {
            trial,
            scratch,
            smallest,
            passed: HashSet::new(),
            replays: 0,
            started,
            progress,
        })
    }

    pub fn into_smallest(self) -> Failure {
        self.smallest
    }
}

impl Oracle for Replayer<'_> {
    fn generate(&mut self, choices: &[Choice]) -> Option<(Vec<u8>, Vec<Choice>)> {
        self.replays += 1;
        self.progress.show(format_args!("shrinking: {} bytes", self.smallest.input.len()));
        let input = self.trial.generate(self.smallest.seed, Some(choices), &self.scratch).ok()?;
        Some((input, recorded(&self.scratch)?))
    }

    fn adopt_if_failing(&mut self, input: Vec<u8>) -> bool {
        if input == self.smallest.input {
            return true;
        }
        let hash = super::fingerprint(&input);
        if input.len() > self.smallest.input.len() || self.passed.contains(&hash) {
            return false;
        }
        match self.trial.try_input(self.smallest.seed, input, &self.scratch) {
            Ok(Some(failure)) if failure.ruling.verdict == self.smallest.ruling.verdict => {
                self.smallest = Failure { original_bytes: self.smallest.original_bytes, ..failure };
                true
            }
            _ => {
                self.passed.insert(hash);
                false
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.replays >= MAX_REPLAYS || self.started.elapsed() > self.trial.shrink_time
    }
}
