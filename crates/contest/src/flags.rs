//! Flags and arguments that several commands share.

use crate::terminal;
use anyhow::{bail, ensure, Context, Result};
use contest_judge::builder::{stack_flag, Builder};
use contest_judge::cases::Case;
use contest_judge::compare::Rule;
use contest_judge::referee::Referee;
use contest_judge::settings::Overrides;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{process, text};
use std::path::Path;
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
    /// What an output may differ in: lines, line-tokens, tokens, any-case or none [default: the problem's, or lines]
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
}

impl Rules {
    pub fn overrides(&self) -> Overrides {
        let Rules {
            limits: Limits { time_limit, memory_limit },
            compare,
            float,
            checker,
            interactor,
        } = self.clone();
        Overrides { time_limit, memory_limit, compare, float, checker, interactor }
    }

    /// Builds the problem's checker and interactor, and says what is doubtful about its rules.
    pub fn referee(&self, problem: Option<&Problem>, builder: Builder) -> Result<Referee> {
        let settings = problem.map(Problem::settings).transpose()?.unwrap_or_default();
        ensure!(
            self.interactor.is_some() || !settings.lacks_interactor(),
            "the problem is interactive: give --interactor, or add one with `contest new NAME --interactor`"
        );
        let referee = builder.referee(problem, &self.overrides())?;
        if let Some(error) =
            self.float.or(settings.float).filter(|&error| error >= 1.0 && referee.checker.is_none())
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
}

/// How long a search may take, given `--seconds` and `--runs`.
pub fn search_time(seconds: Option<f64>, runs: Option<u64>) -> Result<Duration> {
    let time = match (seconds, runs) {
        (Some(seconds), _) => Duration::try_from_secs_f64(seconds).ok(),
        (None, Some(_)) => Some(Duration::MAX),
        (None, None) => Some(Duration::from_secs(10)),
    };
    time.filter(|time| !time.is_zero()).context("--seconds must be above 0")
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
    Ok(problems)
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
