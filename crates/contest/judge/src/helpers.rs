//! The programs that flags and settings name, and the referee that they make up.

use crate::builder::Builder;
use crate::cache::Cache;
use crate::cargo::Author;
use crate::process::Program;
use crate::protocol::Convention;
use crate::referee::Referee;
use crate::settings::{Overrides, Settings};
use crate::workspace::{Home, Problem, Role, Workspace};
use crate::{files, languages};
use anyhow::{bail, ensure, Result};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

/// The settings in force: a package's that is read in place, or else the problem's.
pub fn settings(problem: Option<&Problem>, overrides: &Overrides) -> Result<Settings> {
    let own = problem.map_or(Ok(Settings::default()), Problem::settings)?;
    let limits = Settings {
        time_limit: own.time_limit,
        memory_limit: own.memory_limit,
        ..Settings::default()
    };
    Ok(overrides.package.clone().map_or(own, |package| package.or(limits)))
}

/// With no problem, a workspace around the user may still have settings and a cache.
pub fn home(problem: Option<&Problem>) -> Option<Arc<Home>> {
    problem.map(|problem| problem.home.clone()).or_else(|| Some(Workspace::here().ok()?.home))
}

/// `program`, with its first word compiled or interpreted if that is a source in `folder`.
fn from_source(
    program: Program,
    folder: &Path,
    problem: Option<&Problem>,
    author: Author,
) -> Result<Program> {
    let Some([first, args @ ..]) = program.words() else { return Ok(program) };
    let path = folder.join(first);
    // A bare `cat` or `test` is the system's, whatever lies in the folder.
    let is_named = path.extension().is_some() || Path::new(first).components().count() > 1;
    let is_plain_program = path.extension().is_none() && path.is_file();
    if !is_named || is_plain_program || !path.exists() {
        return Ok(program);
    }
    let made = languages::program(&path, home(problem).as_deref(), author)?;
    let Some(made) = made.or((Path::new(first).components().count() == 1)
        .then(|| std::path::absolute(&path).map(Program::executable))
        .transpose()?)
    else {
        return Ok(program);
    };
    Ok(args.iter().fold(made, |made, arg| made.with_word(&arg.to_string_lossy())))
}

impl Builder {
    /// The problem's own generator or brute force.
    pub fn helper(self, problem: &Problem, role: Role) -> Result<Program> {
        let (name, word) = (&problem.name, role.word());
        match problem.helper(role) {
            Some(target) => with_current_stress_gen(problem, &target.src_path).map_or_else(|| self.program(problem, target), Ok),
            None => bail!("{name} has no stress/{word}.rs: `contest new {name} --stress` adds it, or give --{word}"),
        }
    }

    /// A flag's value: a program of the problem's package, or else a command for the current folder.
    pub fn command(self, problem: Option<&Problem>, line: &str, author: Author) -> Result<Program> {
        let here = Path::new("");
        match problem {
            Some(problem)
                if problem.program(line).is_some()
                    || problem.folder().join(line).is_file() && !Path::new(line).exists() =>
            {
                self.own_command(problem, line, author)
            }
            _ if Path::new(line).is_file() && line.contains('.') => {
                from_source(Program::executable(line), here, problem, author)
            }
            _ => from_source(Program::parse(line)?, here, problem, author),
        }
    }

    /// A command that runs in the problem's folder.
    fn own_command(self, problem: &Problem, line: &str, author: Author) -> Result<Program> {
        let (folder, own) = (problem.folder(), problem.folder().join(line));
        let program = match problem.program(line) {
            Some(target) => self.program(problem, target)?,
            None if own.is_file() => {
                from_source(Program::executable(own), folder, Some(problem), author)?
            }
            None => from_source(Program::parse(line)?, folder, Some(problem), author)?,
        };
        Ok(program.inside(folder))
    }

    /// One of the values of `settings`. What a package named is a path and words, never shell code.
    pub fn listed(
        self,
        problem: Option<&Problem>,
        settings: &Settings,
        line: &str,
    ) -> Result<Program> {
        let words = shlex::split(line).unwrap_or_default();
        let is_packaged = words
            .first()
            .zip(settings.package.as_ref())
            .is_some_and(|(path, root)| Path::new(path).starts_with(root));
        match problem {
            _ if is_packaged => {
                let folder = problem.map_or(Path::new(""), Problem::folder);
                let path = folder.join(&words[0]);
                ensure!(path.exists(), "the package has no {}", files::show(&path));
                let words = [path.into()].into_iter().chain(words[1..].iter().map(OsString::from));
                from_source(Program::of_words(words.collect()), folder, problem, Author::Helper)
            }
            Some(problem) => self.own_command(problem, line, Author::Helper),
            None => self.command(None, line, Author::Helper),
        }
    }

    /// The problem's own generator, and those that its settings list.
    pub fn generators(
        self,
        problem: Option<&Problem>,
        settings: &Settings,
    ) -> Result<Vec<Program>> {
        let listed = settings.generators.as_deref().unwrap_or_default();
        let own = problem
            .filter(|problem| listed.is_empty() || problem.helper(Role::Generator).is_some());
        ensure!(own.is_some() || !listed.is_empty(), "there is no generator; give --gen");
        let own = own.map(|problem| self.helper(problem, Role::Generator));
        own.into_iter()
            .chain(listed.iter().map(|line| self.listed(problem, settings, line)))
            .collect()
    }

    /// The problem's own rules, where `overrides` gives no other, with its helpers built.
    pub fn referee(self, problem: Option<&Problem>, overrides: &Overrides) -> Result<Referee> {
        let settings = settings(problem, overrides)?;
        let judged =
            problem.filter(|_| overrides.package.is_none()).map(|problem| problem.judge(None));
        let helper = |given: &Option<String>, own: Option<&str>| match given {
            Some(line) => self.command(problem, line, Author::Helper).map(Some),
            None => own.map(|line| self.listed(problem, &settings, line)).transpose(),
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
                .comparison(overrides, judged.transpose()?.unwrap_or_default().compare)?,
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
    let folder = Cache::of(Some(&problem.home)).ok()?.path((&source, stress_gen::SOURCE));
    let main = folder.join(generator.file_name()?);
    if !main.exists() {
        files::replace(&folder.join("stress_gen.rs"), stress_gen::SOURCE.as_bytes()).ok()?;
        files::replace(&main, source.as_bytes()).ok()?;
    }
    languages::program(&main, Some(&problem.home), Author::Helper).ok()?
}
