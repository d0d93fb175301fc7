//! A package's tests as cases. This is where its single generators and its reference are run.

use super::{Input, Pack, Test};
use anyhow::{anyhow, ensure, Context, Result};
use contest_judge::cache::Entry;
use contest_judge::cases::Case;
use contest_judge::helpers::Helpers;
use contest_judge::process::{Limits, Program, Scratch};
use contest_judge::referee::Referee;
use contest_judge::streams::Streams;
use contest_judge::{digest, files, languages};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Supply<'a> {
    pack: &'a Pack,
    helpers: &'a Helpers<'a>,
    /// Holds the files of the last case.
    scratch: Scratch,
    /// Each program is built once, even if that fails.
    programs: HashMap<String, Result<Program, String>>,
    /// A hash of every file of the package that is not a test, since a program may read any of them.
    other_files: OnceCell<u64>,
}

impl<'a> Supply<'a> {
    pub fn new(pack: &'a Pack, helpers: &'a Helpers<'a>) -> Result<Self> {
        let (programs, other_files) = Default::default();
        Ok(Supply { pack, helpers, scratch: Scratch::new()?, programs, other_files })
    }

    /// The files last until the next call. With no answer and no reference, the case only has to keep
    /// the limits, or to satisfy the interactor.
    pub fn case(&mut self, test: &Test, referee: &Referee) -> Result<Case> {
        let Pack { tree, contents } = self.pack;
        let limits = Limits { output_bytes: 256 << 20, ..referee.limits.for_helper() };
        let printed = |streams: &Streams, program: &Program, input: &Path| {
            let outcome = streams.run_helper(program, input, limits)?;
            ensure!(outcome.succeeded(), "it {}", outcome.describe());
            Ok(outcome.stdout)
        };
        let input = match &test.input {
            Input::File(name) => tree.path(name)?,
            Input::Empty => self.scratch.write("input", "")?,
            Input::Printed(name) => {
                let empty = self.scratch.write("empty", "")?;
                self.made("generator", name, &empty, None, |program| {
                    printed(&Streams::default(), program, &empty)
                })?
            }
        };
        let answer = match (&test.answer, &contents.reference, &referee.interactor) {
            (Some(name), ..) => Some(tree.path(name)?),
            (None, Some(name), None) => {
                Some(self.made("reference", name, &input, None, |program| {
                    printed(&referee.streams, program, &input)
                })?)
            }
            (None, Some(name), Some(interactor)) if referee.checker.is_some() => {
                Some(self.made("reference", name, &input, Some(interactor), |program| {
                    referee.results_of(program, &input)
                })?)
            }
            _ => None,
        };
        let is_for_limits = answer.is_none() && referee.interactor.is_none();
        Ok(Case {
            name: test.name.clone() + if is_for_limits { ".limits" } else { "" },
            input,
            answer,
        })
    }

    /// A file with what `run` gets from the package's program `name` for `input`.
    fn made(
        &mut self,
        role: &str,
        name: &str,
        input: &Path,
        interactor: Option<&Program>,
        run: impl FnOnce(&Program) -> Result<Vec<u8>>,
    ) -> Result<PathBuf> {
        let (Supply { pack, helpers, .. }, other_files) = (&*self, self.other_files());
        let (path, helpers) = (pack.tree.path(name)?, *helpers);
        let build = || helpers.packaged(&path, &[]).map_err(|error| format!("{error:#}"));
        let program = self
            .programs
            .entry(name.into())
            .or_insert_with(build)
            .clone()
            .map_err(|why| anyhow!(why))?;
        let programs = (program.contents_hash(), interactor.map(Program::contents_hash));
        let entry = Entry::open(
            helpers.home(),
            ("output", programs, other_files, digest(&files::read(input)?)),
            (),
        );
        let output = match entry.read().filter(|_| !languages::may_import_from_outside(name)) {
            Some(output) => output,
            None => run(&program)
                .inspect(|output| entry.write(&[], output))
                .with_context(|| format!("the package is at fault: its {role} `{name}` failed"))?,
        };
        self.scratch.write(role, output)
    }

    fn other_files(&self) -> u64 {
        *self.other_files.get_or_init(|| {
            let Pack { tree, contents } = self.pack;
            let tests: HashSet<_> = contents.tests.iter().flat_map(Test::files).collect();
            let others = tree.names().filter(|name| !tests.contains(name));
            files::contents_hash(&others.flat_map(|name| tree.path(name)).collect::<Vec<_>>())
        })
    }
}
