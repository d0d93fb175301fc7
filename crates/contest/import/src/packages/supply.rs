//! A package's tests as cases. This is where its single generators and its reference are run.

use super::{Input, Pack, Test};
use anyhow::{anyhow, ensure, Context, Result};
use contest_judge::cache::Cache;
use contest_judge::cases::Case;
use contest_judge::files;
use contest_judge::helpers::Helpers;
use contest_judge::process::{self, Limits};
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Supply<'a> {
    pack: &'a Pack,
    helpers: &'a Helpers<'a>,
    limits: Limits,
    cache: Cache,
    /// A program that does not build is tried once.
    broken: Vec<(String, String)>,
}

impl<'a> Supply<'a> {
    pub fn new(pack: &'a Pack, helpers: &'a Helpers<'a>, limits: Limits) -> Result<Self> {
        let cache = Cache::of(helpers.home())?;
        Ok(Supply { pack, helpers, limits, cache, broken: Vec::new() })
    }

    /// With no answer and no reference, the case only has to keep the limits.
    pub fn case(&mut self, test: &Test) -> Result<Case> {
        let (root, contents) = (&self.pack.tree.root, &self.pack.contents);
        let empty = self.cache.file((), || Ok(Vec::new()))?;
        let input = match &test.input {
            Input::File(name) => root.join(name),
            Input::Printed(generator) => self.output("generator", generator, &empty)?,
            Input::Empty => empty.clone(),
        };
        let answer = match (&test.answer, &contents.reference) {
            (Some(name), _) => Some(root.join(name)),
            _ if contents.interactor.is_some() => None,
            (None, Some(reference)) => Some(self.output("reference", reference, &input)?),
            (None, None) => {
                return Ok(Case { name: format!("{}.limits", test.name), input, answer: None })
            }
        };
        Ok(Case { name: test.name.clone(), input, answer })
    }

    /// A file with what the package's program prints for `input`.
    fn output(&mut self, role: &str, name: &str, input: &Path) -> Result<PathBuf> {
        let source = self.pack.tree.root.join(name);
        self.cache.file((files::read(&source)?, files::read(input)?), || {
            if let Some((_, why)) = self.broken.iter().find(|(known, _)| known == name) {
                return Err(anyhow!(why.clone()));
            }
            let program = self.helpers.packaged(&source, &[]);
            let program = program
                .inspect_err(|error| self.broken.push((name.into(), format!("{error:#}"))))?;
            let limits = Limits { output_bytes: 256 << 20, ..self.limits.for_helper() };
            let outcome = process::run(program.command(&[]), File::open(input)?, limits)
                .with_context(|| format!("in `{name}`"))?;
            ensure!(
                outcome.succeeded(),
                "the package is at fault: its {role} `{name}` {}",
                outcome.describe()
            );
            Ok(outcome.stdout)
        })
    }
}
