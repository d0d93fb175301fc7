//! Building the programs that flags and settings name, and the referee that uses them.

use crate::builder::Builder;
use crate::cargo::Author;
use crate::generator::Generator;
use crate::metadata::Target;
use crate::process::Program;
use crate::protocol::Convention;
use crate::referee::Referee;
use crate::settings::{Overrides, Settings};
use crate::workspace::{Home, Problem, Role, Workspace};
use crate::{files, languages, Remedy};
use anyhow::{bail, ensure, Result};
use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the string of a flag or a setting means.
enum Helper<'a> {
    /// An example or a binary of the problem's package.
    Target(&'a Problem, &'a Target),
    /// A source file, a folder of them or a program's file, with its first arguments.
    Path(PathBuf, Vec<OsString>),
    /// Anything else: a program of the system's, or a line for the shell.
    Command(Program),
}

impl<'a> Helper<'a> {
    /// Paths in `line` start from `folder`.
    fn parse(line: &str, folder: &Path, problem: Option<&'a Problem>) -> Result<Self> {
        if let Some((problem, target)) = problem.and_then(|one| Some((one, one.program(line)?))) {
            return Ok(Helper::Target(problem, target));
        }
        // A bare `cat` or `test` is the system's, whatever is in the folder.
        let file = |word: &Path| {
            let is_path = word.extension().is_some() || word.components().count() > 1;
            Some(folder.join(word)).filter(|path| is_path && path.exists())
        };
        if let Some(path) = file(Path::new(line)) {
            return Ok(Helper::Path(path, Vec::new()));
        }
        let command = Program::parse(line)?;
        let first = command.words().and_then(<[_]>::split_first);
        let path =
            first.and_then(|(first, args)| Some(Helper::Path(file(first.as_ref())?, args.into())));
        Ok(path.unwrap_or(Helper::Command(command)))
    }
}

/// Builds the programs of one problem, or of a command that has no problem.
pub struct Helpers<'a> {
    pub builder: Builder,
    pub problem: Option<&'a Problem>,
    pub overrides: Overrides,
    /// Those of a package that is read in place, or else the problem's.
    pub settings: Settings,
    home: OnceCell<Option<Arc<Home>>>,
}

impl<'a> Helpers<'a> {
    pub fn new(
        builder: Builder,
        problem: Option<&'a Problem>,
        overrides: Overrides,
    ) -> Result<Self> {
        let own = problem.map_or(Ok(Settings::default()), Problem::settings)?;
        let Settings { time_limit, memory_limit, .. } = own;
        let settings = match &overrides.package {
            Some((_, package)) => {
                package.clone().or(Settings { time_limit, memory_limit, ..Settings::default() })
            }
            None => own,
        };
        Ok(Helpers { builder, problem, overrides, settings, home: OnceCell::new() })
    }

    /// With the problem's own settings alone.
    pub fn of(builder: Builder, problem: &'a Problem) -> Result<Self> {
        Self::new(builder, Some(problem), Overrides::default())
    }

    /// With no problem, the workspace around the user still gives languages and a cache.
    pub fn home(&self) -> Option<&Home> {
        let own = || self.problem.map(|problem| problem.home.clone());
        self.home.get_or_init(|| own().or_else(|| Some(Workspace::here().ok()?.home))).as_deref()
    }

    fn build(&self, helper: Helper<'_>, author: Author) -> Result<Program> {
        match helper {
            Helper::Target(problem, target) => {
                Ok(self.builder.program(problem, target)?.inside(problem.folder()))
            }
            Helper::Path(path, args) => {
                let program = languages::program(
                    &path,
                    self.home(),
                    self.settings.limits(&self.overrides)?.memory_kb,
                    author,
                )?;
                Ok(args
                    .iter()
                    .fold(program, |program, arg| program.with_word(&arg.to_string_lossy())))
            }
            Helper::Command(command) => Ok(command),
        }
    }

    /// A flag's value. Its paths start from the current folder, unless only the problem has the file.
    pub fn flagged(&self, line: &str, author: Author) -> Result<Program> {
        let is_own =
            |problem: &&Problem| problem.folder().join(line).is_file() && !Path::new(line).exists();
        match self.problem.filter(is_own) {
            Some(problem) => self.in_folder_of(problem, line, author),
            None => self.build(Helper::parse(line, Path::new(""), self.problem)?, author),
        }
    }

    /// A setting's value. What a package names is a path and words, and never code for the shell.
    pub fn listed(&self, line: &str) -> Result<Program> {
        let words: Vec<_> = shlex::split(line).into_iter().flatten().map(OsString::from).collect();
        let in_place = self.overrides.package.as_ref().map(|(root, _)| &**root);
        let folder = in_place.or(self.problem.map(Problem::folder)).unwrap_or(Path::new(""));
        match (words.split_first(), &self.settings.package, self.problem) {
            (Some((path, args)), Some(root), _) if Path::new(path).starts_with(root) => {
                self.packaged(&folder.join(path), args)
            }
            (.., Some(problem)) => self.in_folder_of(problem, line, Author::Helper),
            _ => self.flagged(line, Author::Helper),
        }
    }

    /// A program of a problem package.
    pub fn packaged(&self, path: &Path, args: &[OsString]) -> Result<Program> {
        ensure!(path.exists(), "the package has no {}", files::show(path));
        self.build(Helper::Path(path.into(), args.into()), Author::Helper)
    }

    fn in_folder_of(&self, problem: &Problem, line: &str, author: Author) -> Result<Program> {
        let folder = problem.folder();
        let whole = Some(folder.join(line))
            .filter(|path| path.is_file() && problem.program(line).is_none());
        let helper = whole.map_or_else(
            || Helper::parse(line, folder, Some(problem)),
            |path| Ok(Helper::Path(path, Vec::new())),
        )?;
        Ok(self.build(helper, author)?.inside(folder))
    }

    /// The problem's `stress/gen.rs` or `stress/brute.rs`, if it has that.
    pub fn own(&self, role: Role) -> Result<Option<Program>> {
        let Some((problem, target)) = self.problem.and_then(|one| Some((one, one.helper(role)?)))
        else {
            return Ok(None);
        };
        let current = with_current_stress_gen(problem, &target.src_path);
        current.map_or_else(|| self.builder.program(problem, target), Ok).map(Some)
    }

    /// The generator that is `given`; or else the problem's own, and those that its settings list.
    /// Each is built when the iterator comes to it. Their inputs are not validated.
    pub fn generators<'b>(
        &'b self,
        given: Option<&'b str>,
    ) -> impl Iterator<Item = Result<Generator>> + 'b {
        let first = match given {
            Some(line) => Some(self.flagged(line, Author::Helper)),
            None => self.own(Role::Generator).transpose(),
        };
        let lines = self.settings.generators.iter().flatten().filter(move |_| given.is_none());
        let listed = lines.enumerate().map(|(at, line)| {
            let seeds = self.settings.generator_seeds.iter().flatten().nth(at).copied();
            Ok(Generator { seeds, ..self.listed(line)?.into() })
        });
        first.into_iter().map(|program| Ok(program?.into())).chain(listed)
    }

    /// All of [`generators`](Self::generators), with the problem's input validators. It is an error if
    /// there is none. A validator that does not build is left out, and gets a line in `warnings`.
    pub fn all_generators(
        &self,
        given: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Generator>> {
        let mut all = self.generators(given).collect::<Result<Vec<_>>>()?;
        for line in self.settings.input_validators.iter().flatten() {
            match self.listed(line) {
                Ok(validator) => {
                    all.iter_mut().for_each(|one| one.validators.push(validator.clone()))
                }
                Err(error) => {
                    warnings.push(format!("the inputs are not checked by `{line}`: {error:#}"))
                }
            }
        }
        all.iter_mut()
            .for_each(|one| one.valid_status = self.settings.input_valid_status.unwrap_or(0));
        match self.problem.map(|problem| &problem.name) {
            _ if !all.is_empty() => Ok(all),
            Some(name) => {
                bail!(Remedy::StressHelpers(name.clone()).of(format!("{name} has no stress/gen.rs")))
            }
            None => bail!(Remedy::Generator.of("there is no generator")),
        }
    }

    /// The problem's rules, or those that override them, with the checker and the interactor built.
    pub fn referee(&self) -> Result<Referee> {
        let Helpers { overrides, settings, .. } = self;
        let judge =
            self.problem.filter(|_| overrides.package.is_none()).map(|problem| problem.judge(None));
        let helper = |given: &Option<String>, own: Option<&str>| match given {
            Some(line) => self.flagged(line, Author::Helper).map(Some),
            None => own.map(|line| self.listed(line)).transpose(),
        };
        let asks_to_compare = overrides.float.is_some() || overrides.compare.is_some();
        let convention = match overrides.checker.is_some() || overrides.interactor.is_some() {
            true => Convention::default(),
            false => Convention {
                protocol: settings.protocol.unwrap_or_default(),
                args: settings.validator_args.clone().unwrap_or_default(),
                is_scored: settings.scored == Some(true),
            },
        };
        Ok(Referee {
            limits: settings.limits(overrides)?,
            comparison: settings
                .comparison(overrides, judge.transpose()?.unwrap_or_default().compare)?,
            compares_results: asks_to_compare
                || settings.compare.is_some()
                || settings.float.is_some(),
            checker: helper(
                &overrides.checker,
                settings.checker.as_deref().filter(|_| !asks_to_compare),
            )?,
            interactor: helper(&overrides.interactor, settings.interactor.as_deref())?,
            convention: Convention {
                protocol: overrides.protocol.unwrap_or(convention.protocol),
                ..convention
            },
            streams: settings.streams()?,
            has_output_limit: settings.output_limit.is_some(),
        })
    }
}

/// Version 0.1.0 copied a `stress_gen.rs` beside a generator, which cannot be steered. If the
/// generator compiles with today's in its place, that is the one to run.
fn with_current_stress_gen(problem: &Problem, generator: &Path) -> Option<Program> {
    let copy = files::read_text(&generator.with_file_name("stress_gen.rs")).ok()?;
    let source = files::read_text(generator).ok()?;
    if copy.contains(stress_gen::PLAN) || !source.contains("mod stress_gen;") {
        return None;
    }
    let folder = problem.home.target_folder.join("contest").join("generators").join(&problem.name);
    let main = folder.join(generator.file_name()?);
    for (path, text) in [(&folder.join("stress_gen.rs"), stress_gen::SOURCE), (&main, &source)] {
        if !files::read_text(path).is_ok_and(|held| held == text) {
            files::replace(path, text.as_bytes()).ok()?;
        }
    }
    languages::program(&main, Some(&problem.home), 0, Author::Helper).ok()
}
