//! One input: generating it, and running the brute force and the solution on it.

use super::shrink::Oracle;
use super::Progress;
use crate::generator::Unusable;
use crate::Subject;
use anyhow::{ensure, Context, Result};
use contest_judge::build::{Builder, Mode};
use contest_judge::problem::cases::Case;
use contest_judge::problem::Problem;
use contest_judge::process::{End, Program, Scratch};
use contest_judge::ruling::panics::Panic;
use contest_judge::ruling::{Ruling, Verdict};
use contest_judge::text;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use stress_gen::{Choice, Random, RECORD, REPLAY};

/// Shrinking settles for what it has after this many runs of the generator.
const MAX_REPLAYS: usize = 20_000;

/// The programs of a stress test, and the rules that they are held to.
pub struct Trial {
    /// Its generators take the seeds in turn.
    pub subject: Subject,
    /// Without one, only the referee's checker or interactor, and the limits, can find a fault.
    pub brute: Option<Program>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub seed: u64,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub ruling: Ruling,
    /// Where the build with checks panics on it.
    pub panic: Option<Panic>,
    /// The size of the input before it was shrunk.
    pub original_bytes: usize,
    /// What the generator chose, if it keeps a record.
    pub choices: Option<Vec<Choice>>,
}

/// What a search learns on its way.
#[derive(Default)]
pub(super) struct Notes {
    pub overflow: Mutex<Option<Failure>>,
    /// The longest input that the brute force has answered, and whether it has failed a longer one.
    longest_answered: AtomicUsize,
    pub too_large: AtomicU64,
    /// A hash of each different input.
    pub inputs: Mutex<HashSet<u64>>,
}

impl Failure {
    /// As a case whose files lie in `scratch`.
    pub fn case(&self, trial: &Trial, scratch: &Scratch) -> Result<Case> {
        let answer = self.expected.as_ref().map(|answer| scratch.write("answer", answer));
        let (name, input) = (self.seed.to_string(), scratch.write("input", &self.input)?);
        Ok(trial.subject.referee.generated(name, input, answer.transpose()?))
    }
}

impl Trial {
    pub fn of(problem: &Problem, builder: Builder) -> Result<Self> {
        let subject = Subject::of(problem, builder)?;
        let brute =
            problem.brute.as_ref().map(|brute| builder.with(Mode::Judge).helper(problem, brute));
        Ok(Trial { subject, brute: brute.transpose()? })
    }

    pub(super) fn try_seed(
        &self,
        seed: u64,
        notes: &Notes,
        scratch: &Scratch,
    ) -> Result<Option<Failure>> {
        let input = match self.generate(seed, None, scratch) {
            // With every size at its highest, an input may be more than any judge would give.
            Err(error)
                if Random::takes_ends(seed)
                    && matches!(error.downcast_ref(), Some(Unusable::TooLarge(_))) =>
            {
                return Ok(None)
            }
            input => input?,
        };
        notes.inputs.lock().expect("a worker does not panic").insert(contest_judge::digest(&input));
        let overflow = || notes.overflow.lock().expect("a worker does not panic");
        let is_first =
            |known: &Option<Failure>| known.as_ref().is_none_or(|known| seed < known.seed);
        let wants_overflow = is_first(&overflow());
        let Some(found) = self.try_input(seed, input, wants_overflow, notes, scratch)? else {
            return Ok(None);
        };
        let found = Some(Failure { choices: recorded(scratch), ..found });
        if found.as_ref().is_some_and(|found| !found.ruling.verdict.is_pass()) {
            return Ok(found);
        }
        let mut known = overflow();
        if is_first(&known) {
            *known = found;
        }
        Ok(None)
    }

    fn generate(&self, seed: u64, replay: Option<&[Choice]>, scratch: &Scratch) -> Result<Vec<u8>> {
        // The turns shift, so that each generator gets some of the seeds that take the ends.
        let turn = seed.wrapping_add(seed / 16) % self.subject.generators.len() as u64;
        let generator = &self.subject.generators[turn as usize];
        let _ = fs::remove_file(scratch.join("record"));
        let replay = replay
            .map(|choices| scratch.write("replay", Choice::write_all(choices)))
            .transpose()?;
        generator.generate_with(seed, self.subject.referee.rules.checking.limits, |command| {
            command.env(RECORD, scratch.join("record")).envs(replay.map(|path| (REPLAY, path)));
        })
    }

    /// The brute force's answer; none if there is no brute force, or the input is too large for it.
    fn answer(
        &self,
        seed: u64,
        input: &[u8],
        path: &Path,
        notes: &Notes,
    ) -> Result<Option<Vec<u8>>> {
        let Some(brute) = &self.brute else { return Ok(None) };
        let longest = notes.longest_answered.load(SeqCst);
        let is_longer = longest > 0 && input.len() > longest;
        if !is_longer || notes.too_large.load(SeqCst) == 0 {
            let brute = self.subject.referee.rules.streams.run_helper(
                brute,
                path,
                self.subject.referee.rules.checking.limits.for_helper(),
            );
            let brute = brute.context("the brute force failed")?;
            if brute.succeeded() {
                notes.longest_answered.fetch_max(input.len(), SeqCst);
                return Ok(Some(brute.stdout));
            }
            ensure!(
                is_longer && matches!(brute.end, End::OverTime | End::OverMemory),
                "the brute force failed on seed {seed}: it {}\non this input:\n{}",
                brute.describe(),
                text::excerpt(input, 20)
            );
        }
        notes.too_large.fetch_add(1, SeqCst);
        Ok(None)
    }

    /// A failure; or, if it `wants_overflow`, a pass that overflows.
    fn try_input(
        &self,
        seed: u64,
        input: Vec<u8>,
        wants_overflow: bool,
        notes: &Notes,
        scratch: &Scratch,
    ) -> Result<Option<Failure>> {
        let path = scratch.write("input", &input)?;
        let expected = self.answer(seed, &input, &path, notes)?;
        let answer = expected.as_ref().map(|answer| scratch.write("answer", answer)).transpose()?;
        let Subject { solution, checked, referee, .. } = &self.subject;
        let case = referee.generated(seed.to_string(), path, answer);
        let mut ruling = referee.judge(solution, &case)?;
        let is_wanted = match ruling.verdict {
            Verdict::Accepted => wants_overflow,
            verdict => verdict == Verdict::Unchecked,
        };
        let checked = checked.as_ref().filter(|_| is_wanted);
        let panic = checked.map(|checked| checked.panic_on(&case, referee)).transpose()?;
        let panic = panic.flatten().filter(Panic::is_overflow);
        panic.iter().for_each(|panic| panic.overrule(&mut ruling));
        let (original_bytes, is_found) =
            (input.len(), !ruling.verdict.is_pass() || panic.is_some());
        Ok(is_found.then_some(Failure {
            seed,
            input,
            expected,
            ruling,
            panic,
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
    end: Option<Instant>,
    progress: Progress<'a>,
}

impl<'a> Replayer<'a> {
    pub fn new(
        trial: &'a Trial,
        smallest: Failure,
        time: Duration,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let (scratch, end) = (Scratch::new()?, Instant::now().checked_add(time));
        Ok(Replayer { trial, scratch, smallest, passed: HashSet::new(), replays: 0, end, progress })
    }

    pub fn into_smallest(self) -> Failure {
        self.smallest
    }
}

impl Oracle for Replayer<'_> {
    fn generate(&mut self, choices: &[Choice]) -> Option<(Vec<u8>, Vec<Choice>)> {
        self.replays += 1;
        (self.progress)(self.smallest.input.len() as u64);
        let input = self.trial.generate(self.smallest.seed, Some(choices), &self.scratch).ok()?;
        Some((input, recorded(&self.scratch)?))
    }

    fn adopt_if_failing(&mut self, input: Vec<u8>) -> bool {
        let Failure { seed, original_bytes, .. } = self.smallest;
        if input == self.smallest.input {
            return true;
        }
        let hash = contest_judge::fingerprint(&input);
        if input.len() > self.smallest.input.len() || self.passed.contains(&hash) {
            return false;
        }
        let wants_overflow = self.smallest.panic.is_some();
        match self.trial.try_input(seed, input, wants_overflow, &Notes::default(), &self.scratch) {
            Ok(Some(found)) if found.ruling.verdict == self.smallest.ruling.verdict => {
                self.smallest = Failure { original_bytes, ..found };
                true
            }
            _ => {
                self.passed.insert(hash);
                false
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.replays >= MAX_REPLAYS || self.end.is_some_and(|end| Instant::now() > end)
    }
}
