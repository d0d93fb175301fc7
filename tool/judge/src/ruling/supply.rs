//! The files of a case that a package's programs make: its generator's input, or its reference's answer.

use super::Referee;
use crate::build::cache::Entry;
use crate::build::{languages, Builder};
use crate::problem::cases::{Case, Makers};
use crate::problem::rules::Streams;
use crate::problem::{Helper, Problem};
use crate::process::{Limits, Program, Scratch};
use crate::{digest, files};
use anyhow::{anyhow, ensure, Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(super) struct Supply {
    pub problem: Problem,
    builder: Builder,
    /// Each program is built once, even if that fails.
    programs: Mutex<HashMap<PathBuf, Result<Program, String>>>,
    /// A hash of every file of the package that is not a test, since a program may read any of them.
    other_files: OnceLock<u64>,
}

impl Referee {
    /// The case with all its files, which last as long as it does.
    pub fn supply(&self, case: &Case) -> Result<Case> {
        let Makers { input: generator, answer: reference } = &case.makers;
        // An interactive test has an answer only for a checker to compare the results with.
        let reference =
            reference.as_ref().filter(|_| self.interactor.is_none() || self.checker.is_some());
        let mut made = Case { makers: Makers::default(), ..case.clone() };
        if generator.is_none() && reference.is_none() {
            return Ok(made);
        }
        let (scratch, supply) = (Scratch::new()?, &self.supply);
        let limits = Limits { output_bytes: 256 << 20, ..self.rules.checking.limits.for_helper() };
        let printed = |streams: &Streams, program: &Program, input: &Path| {
            let outcome = streams.run_helper(program, input, limits)?;
            ensure!(outcome.succeeded(), "it {}", outcome.describe());
            Ok(outcome.stdout)
        };
        if let Some(path) = generator {
            let empty = scratch.write("empty", "")?;
            let run = |program: &Program| printed(&Streams::default(), program, &empty);
            made.input =
                scratch.write("input", supply.output("generator", path, &empty, None, run)?)?;
        }
        if let Some(path) = reference {
            let run = |program: &Program| match self.interactor {
                Some(_) => self.results_of(program, &made.input),
                None => printed(&self.rules.streams, program, &made.input),
            };
            let answer =
                supply.output("reference", path, &made.input, self.interactor.as_ref(), run)?;
            made.answer = Some(scratch.write("answer", answer)?);
        }
        made.held = Some(Arc::new(scratch));
        Ok(made)
    }
}

impl Supply {
    pub fn new(problem: &Problem, builder: Builder) -> Self {
        let (programs, other_files) = Default::default();
        Supply { problem: problem.clone(), builder, programs, other_files }
    }

    /// What `run` gets from the package's program at `path` for `input`.
    fn output(
        &self,
        role: &str,
        path: &Path,
        input: &Path,
        interactor: Option<&Program>,
        run: impl FnOnce(&Program) -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let Supply { problem, builder, .. } = self;
        let helper = Helper::of_path(path.into(), Vec::new());
        let build = || builder.helper(problem, &helper).map_err(|error| format!("{error:#}"));
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        let program = programs.entry(path.into()).or_insert_with(build).clone();
        let program = program.map_err(|why| anyhow!(why))?;

        let others = self.other_files.get_or_init(|| files::contents_hash(&problem.package_files));
        let programs = (program.contents_hash(), interactor.map(Program::contents_hash));
        let name = ("output", programs, others, digest(&files::read(input)?));
        let entry = Entry::open(problem.cache.as_deref(), name, ());
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        match entry.read().filter(|_| !languages::may_import_from_outside(&file)) {
            Some(output) => Ok(output),
            None => run(&program)
                .inspect(|output| entry.write(&[], output))
                .with_context(|| format!("the package is at fault: its {role} `{file}` failed")),
        }
    }
}
