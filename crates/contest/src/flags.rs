//! Flags and arguments that several commands share.

use crate::packages::{self, cargo_compete, Pack};
use crate::terminal;
use anyhow::{bail, Context, Result};
use contest_judge::builder::{stack_flag, Builder, Mode};
use contest_judge::cargo::Author;
use contest_judge::cases::Case;
use contest_judge::compare::Rule;
use contest_judge::panics::Checked;
use contest_judge::process::{self, Program};
use contest_judge::referee::Referee;
use contest_judge::settings::{Overrides, Protocol};
use contest_judge::stress::Budget;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{files, helpers, text};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Default, clap::Args)]
pub struct Limits {
    /// CPU time for each case [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<f64>,
    /// Peak memory, and the stack's size [default: the problem's, or 256]
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<f64>,
}

/// The rules that a solution is held to, in place of its problem's.
#[derive(Clone, Default, clap::Args)]
pub struct Rules {
    #[command(flatten)]
    pub limits: Limits,
    /// What an output may differ in: exact, exact-spacing, lines, line-tokens, tokens, any-case or none [default: the problem's, or lines]
    #[arg(long, value_name = "RULE")]
    pub compare: Option<Rule>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS")]
    pub float: Option<f64>,
    /// Let a testlib-style checker decide: CMD INPUT OUTPUT ANSWER
    #[arg(long, value_name = "CMD", conflicts_with_all = ["float", "compare"])]
    pub checker: Option<String>,
    /// Talk to the solution through a testlib-style interactor: CMD INPUT OUTPUT [ANSWER]
    #[arg(long, value_name = "CMD")]
    pub interactor: Option<String>,
    /// How the checker or interactor is called: testlib, trimmed or kattis [default: the problem's, or testlib]
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,
}

impl Rules {
    /// `pack` is a package that is read in place.
    pub fn overrides(&self, pack: Option<&Pack>) -> Result<Overrides> {
        let Rules {
            limits: Limits { time_limit, memory_limit },
            compare,
            float,
            checker,
            interactor,
            protocol,
        } = self.clone();
        let package = pack.map(Pack::settings_in_place).transpose()?;
        Ok(Overrides {
            time_limit,
            memory_limit,
            compare,
            float,
            checker,
            interactor,
            protocol,
            package,
        })
    }
}

/// Builds the problem's checker and interactor, and says what is doubtful about its rules.
pub fn referee(
    problem: Option<&Problem>,
    overrides: &Overrides,
    builder: Builder,
) -> Result<Referee> {
    let mut settings = helpers::settings(problem, overrides)?;
    settings.interactor = settings.interactor.or(overrides.interactor.clone());
    if let Some(obstacle) = settings.obstacle() {
        bail!(obstacle);
    }
    let referee = builder.referee(problem, overrides)?;
    if let Some(error) = overrides
        .float
        .or(settings.float)
        .filter(|&error| error >= 1.0 && referee.checker.is_none())
    {
        terminal::warn(format_args!(
            "a tolerance of {error:e} accepts almost any number; did you mean {:e}?",
            1.0 / error.max(10.0)
        ));
    }
    let (wanted, most) = (referee.limits.memory_kb, process::largest_stack_kb());
    if most < wanted && (problem.is_none() || stack_flag(wanted).is_none()) {
        terminal::note(format_args!("this system allows a stack of only {} MB", most >> 10));
    }
    Ok(referee)
}

/// What `stress` and `worst` run, and for how long.
#[derive(clap::Args)]
pub struct Search {
    /// The binary to test [default: the one whose folder you are in]
    problem: Option<String>,
    /// Test this command or source file in place of the solution
    #[arg(long, value_name = "CMD")]
    pub command: Option<String>,
    /// The generator, which gets a seed as its argument [default: the problem's stress/gen.rs, and its package's]
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// Take the rules, the generators and the reference from this problem package, in place
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// How long to search [default: 10, or until --runs is done]
    #[arg(long, value_name = "N")]
    seconds: Option<f64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// The first seed; the rest count up from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Build with overflow checks and debug assertions, so that an overflow is a failure
    #[arg(long, conflicts_with = "command")]
    debug: bool,
}

impl Search {
    pub fn budget(&self) -> Result<Budget> {
        let time = match (self.seconds, self.runs) {
            (Some(seconds), _) => Duration::try_from_secs_f64(seconds).ok(),
            (None, Some(_)) => Some(Duration::MAX),
            (None, None) => Some(Duration::from_secs(10)),
        };
        let time = time.filter(|time| !time.is_zero()).context("--seconds must be above 0")?;
        Ok(Budget { first_seed: self.seed, runs: self.runs.unwrap_or(u64::MAX), time })
    }

    pub fn pack(&self) -> Result<Option<Pack>> {
        let read = |path: &PathBuf| {
            packages::read(path)?
                .with_context(|| format!("{} is no problem package", files::show(path)))
        };
        self.from.as_ref().map(read).transpose()
    }

    /// With a command and a generator of its own, a search needs no problem unless it `saves`. It
    /// takes the one around the user all the same, unless it `is_complete`.
    pub fn problem(&self, saves: bool, is_complete: bool) -> Result<Option<Problem>> {
        let named = || problem(&Workspace::here()?, self.problem.as_deref());
        let has_inputs = self.generator.is_some() || self.from.is_some();
        match self.problem.is_none() && self.command.is_some() && has_inputs && !saves {
            true if is_complete || self.from.is_some() => Ok(None),
            true => Ok(named().ok()),
            false => named().map(Some),
        }
    }

    pub fn generators(
        &self,
        problem: Option<&Problem>,
        overrides: &Overrides,
        builder: Builder,
    ) -> Result<Vec<Program>> {
        match &self.generator {
            Some(line) => Ok(vec![builder.command(problem, line, Author::Helper)?]),
            None => builder.generators(problem, &helpers::settings(problem, overrides)?),
        }
    }

    /// The solution; and if it is the problem's own, its build with checks.
    pub fn solution(
        &self,
        problem: Option<&Problem>,
        builder: Builder,
    ) -> Result<(Program, Option<Checked>)> {
        if let Some(line) = &self.command {
            return Ok((builder.command(problem, line, Author::Solution)?, None));
        }
        let problem = problem.context("name a problem")?;
        let solution =
            builder.with(if self.debug { Mode::Checked } else { Mode::Judge }).solution(problem)?;
        Ok((solution, Some(Checked::build(problem)?)))
    }
}

/// The problem so named, or with no name the one whose folder the user is in.
pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    cargo_compete::complete(workspace.problem(name)?)
}

/// The problems that `names` stand for, each once. With no name, the one whose folder the user is in.
pub fn problems(workspace: &Workspace, names: &[String]) -> Result<Vec<Problem>> {
    let mut problems = Vec::<Problem>::new();
    for name in names {
        for problem in workspace.problem_or_contest(name)? {
            if problems.iter().all(|known| known.name != problem.name) {
                problems.push(problem);
            }
        }
    }
    if names.is_empty() {
        problems.push(workspace.problem(None)?);
    }
    problems.into_iter().map(cargo_compete::complete).collect()
}

/// Outside any problem's folder, the name of the one that was last edited.
pub fn last_edited(workspace: &Workspace) -> Option<String> {
    let name = workspace.last_edited()?.name.clone();
    terminal::note(format_args!("taking {name}, which was edited last"));
    Some(name)
}

/// The case so named. Its file's name or path, as a shell completes it, will do.
pub fn case<'a>(cases: &'a [Case], name: &str) -> Result<&'a Case> {
    let by_file = || {
        cases.iter().find(|case| {
            case.input.ends_with(name)
                || std::path::absolute(name).is_ok_and(|path| case.input == Path::new(&path))
        })
    };
    match cases.iter().find(|case| case.name == name).or_else(by_file) {
        Some(case) => Ok(case),
        None => bail!(
            "no case is named `{name}`; {}",
            text::suggest(name, cases.iter().map(|case| &*case.name))
        ),
    }
}
