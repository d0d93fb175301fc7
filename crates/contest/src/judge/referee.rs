//! One run of one solution on one case, and its verdict.

use super::{compare, testlib};
use crate::cases::Case;
use crate::process::{self, End, Limits, Outcome, Program, Scratch};
use crate::settings::{Overrides, Settings};
use crate::workspace::Problem;
use crate::{cargo, files, text};
use anyhow::{ensure, Context, Result};
use std::fs::File;
use std::path::{absolute, Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
        }
    }
}

#[derive(Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The reason for any verdict but AC, safe to print.
    pub detail: String,
    pub cpu: Duration,
    pub memory_kb: u64,
    pub output: Vec<u8>,
}

/// A problem's rules: its limits, and how an answer is checked.
#[derive(Clone)]
pub struct Referee {
    pub limits: Limits,
    pub tolerance: Option<f64>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

impl Referee {
    /// The problem's own rules, where `overrides` gives no other.
    pub fn new(problem: Option<&Problem>, overrides: &Overrides) -> Result<Self> {
        let settings = problem.map_or(Ok(Settings::default()), Problem::settings)?;
        let own = |line: &Option<String>| problem.zip(line.as_deref()).map(own_program).transpose();
        let tolerance = overrides.float.or(settings.float);
        let valid = tolerance.is_none_or(|error| error.is_finite() && error >= 0.0);
        ensure!(valid, "the float tolerance must be a number from 0 up");
        Ok(Referee {
            limits: settings.limits(overrides)?,
            tolerance,
            checker: match (&overrides.checker, overrides.float) {
                (Some(line), _) => Some(Program::parse(line)?),
                (None, Some(_)) => None,
                (None, None) => own(&settings.checker)?,
            },
            interactor: own(&settings.interactor)?,
        })
    }

    /// Fails if the case lacks a file that these rules need.
    pub fn require_files(&self, case: &Case) -> Result<()> {
        if self.interactor.is_none() || self.checker.is_some() {
            case.require_answer()?;
        }
        Ok(())
    }

    /// An error is the tool's, the checker's or the interactor's, never the solution's.
    pub fn judge(&self, solution: &Program, case: &Case) -> Result<Ruling> {
        self.require_files(case)?;
        let mut scratch = LazyScratch(None);
        let input = scratch.plain(&case.input, "input")?;
        let answer =
            case.answer.as_deref().map(|path| scratch.plain(path, "answer")).transpose()?;
        let mut limits = self.limits;
        if let Some(answer) = &answer {
            limits.output_bytes = limits.output_bytes.max(answer.metadata()?.len() * 2);
        }

        if let Some(interactor) = &self.interactor {
            let log = scratch.write("output", b"")?;
            let paths: Vec<_> = [&*input, &log].into_iter().chain(answer.as_deref()).collect();
            let dialogue = testlib::interact(solution, interactor, &paths, limits)?;
            let heard = dialogue.interactor_ended_first || dialogue.solution.succeeded();
            let mut objection =
                if heard { testlib::rejection("interactor", &dialogue.interactor)? } else { None };
            if let (Some(checker), Some(answer)) = (&self.checker, &answer) {
                if objection.is_none() && dialogue.solution.succeeded() {
                    objection = testlib::check(checker, [&input, &log, answer], limits)?;
                }
            }
            return Ok(self.rule(dialogue.solution, objection));
        }

        let answer = answer.context("the case has no answer")?;
        let outcome = process::run(solution.command(&[]), File::open(&input)?, limits)?;
        let objection = match &self.checker {
            _ if !outcome.succeeded() => None,
            Some(checker) => {
                let output = scratch.write("output", &outcome.stdout)?;
                testlib::check(checker, [&input, &output, &answer], limits)?
            }
            None => compare::difference(&files::read(&answer)?, &outcome.stdout, self.tolerance),
        };
        Ok(self.rule(outcome, objection))
    }

    fn rule(&self, outcome: Outcome, objection: Option<String>) -> Ruling {
        let limits = &self.limits;
        let (verdict, detail) = match (objection, &outcome.end) {
            (Some(objection), _) => (Verdict::WrongAnswer, objection),
            (None, End::Exited(0)) => (Verdict::Accepted, String::new()),
            (None, End::OverTime) if outcome.cpu < limits.time / 2 => {
                (Verdict::TimeLimit, "asleep or blocked for most of its time".into())
            }
            (None, End::OverTime) => {
                (Verdict::TimeLimit, format!("over {} s", limits.time.as_secs_f64()))
            }
            (None, End::OverMemory) => {
                (Verdict::MemoryLimit, format!("over {} MB", limits.memory_kb / 1024))
            }
            (None, End::OverOutput) => {
                (Verdict::OutputLimit, format!("over {} MB of output", limits.output_bytes >> 20))
            }
            (None, _) => (Verdict::RuntimeError, outcome.describe()),
        };
        Ruling {
            verdict,
            detail,
            cpu: outcome.cpu,
            memory_kb: outcome.memory_kb,
            output: outcome.stdout,
        }
    }
}

/// A command from a problem's manifest runs in its folder, and may name a program of its package.
fn own_program((problem, line): (&Problem, &str)) -> Result<Program> {
    let program = match problem.program(line) {
        Some(target) => Program::executable(cargo::release(problem, target)?),
        None if problem.folder().join(line).is_file() => {
            Program::executable(problem.folder().join(line))
        }
        None => Program::parse(line)?,
    };
    Ok(program.inside(problem.folder()))
}

/// Most cases need no scratch folder, and making one would be most of the tool's overhead.
struct LazyScratch(Option<Scratch>);

impl LazyScratch {
    fn write(&mut self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let scratch = self.0.take().map_or_else(Scratch::new, Ok)?;
        self.0.insert(scratch).write(name, contents)
    }

    /// The file as a judge would have it: an editor's byte-order mark and UTF-16 are undone.
    fn plain(&mut self, path: &Path, name: &str) -> Result<PathBuf> {
        let start = files::read_start(path, 3)?;
        if text::decode(&start) == start {
            return Ok(absolute(path)?);
        }
        self.write(name, &text::decode(&files::read(path)?))
    }
}
