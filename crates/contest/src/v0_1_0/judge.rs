use super::settings::Overrides;
use super::workspace::Problem;
use anyhow::Result;
use contest_judge::builder::Mode;
use contest_judge::cases::Case;
use contest_judge::compare::{Comparison, Tolerance};
use contest_judge::helpers::Helpers;
use contest_judge::process::{Limits, Program};
use contest_judge::referee as engine;
use std::time::Duration;

pub use crate::commands::judge::Args;

pub mod compare {
    pub fn difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<String> {
        super::comparison(tolerance).difference(expected, actual).map(|found| found.to_string())
    }
}

fn comparison(tolerance: Option<f64>) -> Comparison {
    Comparison { tolerance: tolerance.map(Tolerance::either), ..Comparison::default() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

const VERDICTS: [(Verdict, engine::Verdict); 6] = [
    (Verdict::Accepted, engine::Verdict::Accepted),
    (Verdict::WrongAnswer, engine::Verdict::WrongAnswer),
    (Verdict::TimeLimit, engine::Verdict::TimeLimit),
    (Verdict::MemoryLimit, engine::Verdict::MemoryLimit),
    (Verdict::OutputLimit, engine::Verdict::OutputLimit),
    (Verdict::RuntimeError, engine::Verdict::RuntimeError),
];

impl Verdict {
    pub fn code(self) -> &'static str {
        VERDICTS[self as usize].1.code()
    }
}

#[derive(Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    pub detail: String,
    pub cpu: Duration,
    pub memory_kb: u64,
    pub output: Vec<u8>,
}

impl From<engine::Ruling> for Ruling {
    fn from(ruling: engine::Ruling) -> Self {
        let verdict = VERDICTS
            .iter()
            .find(|pair| pair.1 == ruling.verdict)
            .map_or(Verdict::Accepted, |pair| pair.0);
        Ruling {
            verdict,
            detail: ruling.reason(),
            cpu: ruling.cpu,
            memory_kb: ruling.memory_kb,
            output: ruling.output,
        }
    }
}

#[derive(Clone)]
pub struct Referee {
    pub limits: Limits,
    pub tolerance: Option<f64>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

impl Referee {
    /// Runs Cargo, if the problem's checker or interactor is a program of its package.
    pub fn new(problem: Option<&Problem>, overrides: &Overrides) -> Result<Self> {
        let problem = problem.map(Problem::engine).transpose()?;
        let engine::Referee { limits, comparison, checker, interactor, .. } = Helpers::new(
            crate::commands::builder(Mode::Judge),
            problem.as_ref(),
            overrides.engine(),
        )?
        .referee()?;
        Ok(Referee {
            limits,
            tolerance: comparison.tolerance.map(|both| both.absolute),
            checker,
            interactor,
        })
    }

    pub(super) fn engine(&self) -> engine::Referee {
        let Referee { limits, tolerance, checker, interactor } = self.clone();
        engine::Referee {
            limits,
            comparison: comparison(tolerance),
            compares_results: false,
            checker,
            interactor,
            convention: Default::default(),
            streams: Default::default(),
            has_output_limit: false,
        }
    }

    pub fn require_files(&self, case: &Case) -> Result<()> {
        self.engine().require_files(case)
    }

    pub fn judge(&self, solution: &Program, case: &Case) -> Result<Ruling> {
        self.require_files(case)?;
        self.engine().judge(solution, case).map(Ruling::from)
    }
}
