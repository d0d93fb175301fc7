//! The programs of a search, built from a problem.

use crate::generator::Generator;
use anyhow::{bail, Result};
use contest_judge::build::{Builder, Mode};
use contest_judge::problem::{Form, Problem};
use contest_judge::process::Program;
use contest_judge::ruling::{panics::Checked, Referee};
use contest_judge::{files, Remedy};

pub struct Subject {
    pub solution: Program,
    /// If given, it too runs on each input, to find overflows.
    pub checked: Option<Checked>,
    pub generators: Vec<Generator>,
    pub referee: Referee,
    /// A line for each input validator that does not build, and so is left out.
    pub warnings: Vec<String>,
}

impl Subject {
    /// `builder` builds the solution. The helpers are always built as a judge would.
    pub fn of(problem: &Problem, builder: Builder) -> Result<Self> {
        let helpers = builder.with(Mode::Judge);
        let referee = Referee::of(problem, helpers)?;
        match &problem.binary {
            _ if !problem.generators.is_empty() => {}
            Some(binary) => {
                let text = format!("{} has no stress/gen.rs", binary.name);
                bail!(Remedy::StressHelpers(binary.name.clone()).of(text))
            }
            None => bail!(Remedy::Generator.of("there is no generator")),
        }
        let mut generators = Generator::all(problem, helpers).collect::<Result<Vec<_>>>()?;
        let mut warnings = Vec::new();
        for validator in &problem.validators {
            match (helpers.helper(problem, validator), &validator.form) {
                (Ok(built), _) => {
                    generators.iter_mut().for_each(|one| one.validators.push(built.clone()))
                }
                (Err(error), Form::Path(path, _)) => warnings.push(format!(
                    "the inputs are not checked by {}: {error:#}",
                    files::show(path)
                )),
                (Err(error), _) => warnings.push(format!("a validator is left out: {error:#}")),
            }
        }
        let solution = builder.solution(problem)?;
        let checked = problem.own_solution().map(|_| Checked::build(problem)).transpose()?;
        Ok(Subject { solution, checked, generators, referee, warnings })
    }
}
