//! Flags and arguments that several commands share.

use crate::terminal;
use anyhow::{Context, Result};
use contest_import::load::{self, Cases};
use contest_judge::build::{Builder, Mode};
use contest_judge::problem::rules::{Protocol, Rule};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::{Flags, Problem, Sources};
use contest_search::stress::Budget;
use std::path::PathBuf;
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
    pub fn with(&self, flags: Flags) -> Flags {
        let Features { features, no_default_features } = self.clone();
        Flags { features, no_default_features, ..flags }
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
    /// How to compare the output with the answer: exact, exact-spacing, lines, line-tokens, line-breaks, tokens, any-case or none; for a function, values, any-order, only-inner-order or any-inner-order [default: the problem's, or its judge's]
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

impl Limits {
    pub fn flags(&self) -> Flags {
        Flags { time_limit: self.time_limit, memory_limit: self.memory_limit, ..Flags::default() }
    }
}

impl Rules {
    pub fn flags(&self) -> Flags {
        let Rules { limits, compare, float, checker, interactor, protocol } = self.clone();
        Flags { compare, float, checker, interactor, protocol, ..limits.flags() }
    }
}

/// What `stress` and `worst` run, and for how long.
#[derive(clap::Args)]
pub struct Search {
    /// The binary to test [default: the one whose folder you are in]
    problem: Option<String>,
    /// Test this command or source file in place of the solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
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

    pub fn builder(&self) -> Builder {
        crate::commands::builder(if self.debug { Mode::Checked } else { Mode::Judge })
    }

    /// With a command and a generator of its own, a search needs no binary. It still takes the
    /// one around the user if it `saves` there, or if that may have what the flags lack.
    pub fn problem(&self, flags: Flags, saves: bool) -> Result<Problem> {
        let workspace = workspace_of(self.problem.as_slice());
        let home = workspace.as_ref().ok().map(|workspace| workspace.home.clone());
        let has_inputs = self.generator.is_some() || self.from.is_some();
        let is_optional = self.problem.is_none() && self.command.is_some() && has_inputs;
        let named = workspace.and_then(|workspace| workspace.problem(self.problem.as_deref()));
        let binary = match is_optional && !(saves && home.is_some()) {
            true => named.ok().filter(|_| flags.brute.is_none() && self.from.is_none()),
            false => Some(named?),
        };
        let flags =
            Flags { command: self.command.clone(), generator: self.generator.clone(), ..flags };
        let cases = self.from.as_deref().map_or(Cases::Samples, Cases::OfPackage);
        load(Sources { binary, home, flags, ..Sources::default() }, cases)
    }
}

pub fn here() -> Result<PathBuf> {
    std::env::current_dir().context("cannot find the current folder")
}

pub fn workspace() -> Result<Workspace> {
    workspace_of::<&str>(&[])
}

/// The workspace of the problems so named: the one around the user, unless a path leads elsewhere.
pub fn workspace_of<Name: AsRef<str>>(names: &[Name]) -> Result<Workspace> {
    let (workspace, notes) = load::up_to_date(Workspace::meant(&here()?, names)?)?;
    notes.iter().for_each(terminal::advise);
    Ok(workspace)
}

/// Loads a problem, and says what is doubtful about its rules.
pub fn load(sources: Sources, cases: Cases<'_>) -> Result<Problem> {
    let problem = load::problem(Sources { cache: dirs::cache_dir(), ..sources }, cases)?;
    problem.warnings.iter().for_each(terminal::warn);
    Ok(problem)
}

/// A binary's problem, with its samples.
pub fn problem(binary: &Binary, flags: Flags) -> Result<Problem> {
    load(Sources { flags, ..Sources::of(binary) }, Cases::Samples)
}

/// The `names`; or with none, and outside any problem's folder, that of the one that was last edited.
pub fn or_last_edited(workspace: &Workspace, names: &[String]) -> Vec<String> {
    match names.is_empty().then(|| workspace.last_edited()).flatten() {
        Some(last) => {
            terminal::note(format_args!("taking {}, which was edited last", last.name));
            vec![last.name.clone()]
        }
        None => names.into(),
    }
}
