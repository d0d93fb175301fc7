//! Flags and arguments that several commands share.

use crate::terminal;
use anyhow::{bail, Context, Result};
use contest_import::load;
use contest_import::packages::{self, Pack};
use contest_judge::cases::Case;
use contest_judge::compare::Rule;
use contest_judge::settings::{Overrides, Protocol};
use contest_judge::stress::Budget;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{files, text};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Cargo's features for the solution's package.
#[derive(Clone, Default, clap::Args)]
pub struct Features {
    /// Turn on these features of the solution's package
    #[arg(long, value_name = "LIST")]
    pub features: Vec<String>,
    /// Turn off its default features, such as a `local` that selects a test harness
    #[arg(long)]
    pub no_default_features: bool,
}

impl Features {
    pub fn apply(&self, mut problem: Problem) -> Problem {
        problem.features.more = self.features.clone();
        problem.features.no_default = self.no_default_features;
        problem
    }
}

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
    /// How to compare the output with the answer: exact, exact-spacing, lines, line-tokens, line-breaks, tokens, any-case or none [default: the problem's, or lines]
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
    /// How the checker or interactor is called: testlib, trimmed, kattis or cargo-compete [default: the problem's, or testlib]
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
        let package = pack.map(Pack::in_place).transpose()?;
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
    pub generator: Option<String>,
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
    pub debug: bool,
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
                .with_context(|| format!("{} is not a problem package", files::show(path)))
        };
        self.from.as_ref().map(read).transpose()
    }

    /// With a command and a generator of its own, a search needs no problem. It still takes the
    /// one around the user if it `saves` there, or if the problem may have what the flags lack.
    pub fn problem(&self, saves: bool, is_complete: bool) -> Result<Option<Problem>> {
        let named = || problem(&workspace()?, self.problem.as_deref());
        let has_inputs = self.generator.is_some() || self.from.is_some();
        match self.problem.is_none() && self.command.is_some() && has_inputs {
            true if saves && workspace().is_ok() => named().map(Some),
            true if is_complete || self.from.is_some() => Ok(None),
            true => Ok(named().ok()),
            false => named().map(Some),
        }
    }
}

pub fn here() -> Result<PathBuf> {
    std::env::current_dir().context("cannot find the current folder")
}

pub fn workspace() -> Result<Workspace> {
    let workspace = load::workspace(&here()?)?;
    load::suit_lock_file_to_cargo(&workspace)?.iter().for_each(terminal::advise);
    Ok(workspace)
}

/// As [`load::problem`], with its notes shown.
pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    load::problem(workspace, name).inspect(show_notes)
}

/// As [`load::problems`], with their notes shown.
pub fn problems(workspace: &Workspace, names: &[String]) -> Result<Vec<Problem>> {
    load::problems(workspace, names).inspect(|all| all.iter().for_each(show_notes))
}

fn show_notes(problem: &Problem) {
    problem.outside.notes.iter().for_each(terminal::advise);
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
