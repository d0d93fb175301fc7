//! `contest run`: a solution on its own, with nothing between it and the terminal.

use super::{builder, Status};
use crate::flags;
use crate::terminal::{self, megabytes, milliseconds, DIM, RED};
use anyhow::Result;
use contest_judge::builder::Mode;
use contest_judge::process::{self, Scratch};
use contest_judge::settings::Overrides;
use contest_judge::{files, text};
use std::fs::File;
use std::io::{stdin, IsTerminal};

/// Run a solution on what is typed or piped, with overflow checks on and the judge's stack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest run boj-4179 < maze.txt
  contest run boj-4179 --case official")]
pub struct Args {
    /// The binary to run [default: the one whose folder you are in, or else the one last edited]
    problem: Option<String>,
    /// Take the input from this sample
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    features: flags::Features,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace()?;
    let name = args.problem.clone().or_else(|| flags::last_edited(&workspace));
    let problem = args.features.apply(flags::problem(&workspace, name.as_deref())?);
    let limits = problem.settings()?.limits(&Overrides::default())?;
    let read = |name: &str| files::read(&flags::case(&problem.cases()?.cases, name)?.input);
    let input = args.case.as_deref().map(read).transpose()?;

    let solution = builder(Mode::Checked).solution(&problem)?;
    let (mut command, scratch) = (solution.command(&[]), Scratch::new()?);
    // An overflow in a `sum` or a `pow` is the standard library's, and only this names the caller.
    if std::env::var_os("RUST_BACKTRACE").is_none_or(|asked| asked != "full") {
        command.env("RUST_BACKTRACE", "1");
    }
    if let Some(input) = input {
        command.stdin(File::open(scratch.write("input", text::decode(&input))?)?);
    } else if stdin().is_terminal() {
        terminal::tell(format_args!("{DIM}type the input of {}{DIM:#}", problem.name));
    }
    let outcome = process::run_attached(command, limits)?;
    if !outcome.succeeded() {
        terminal::tell(format_args!("{RED}{} {}{RED:#}", problem.name, outcome.ending()));
    }
    terminal::tell(format_args!(
        "{DIM}{} of {} s, and {} of {} MB, with overflow checks on{DIM:#}",
        milliseconds(outcome.cpu),
        limits.time.as_secs_f64(),
        megabytes(outcome.memory_kb),
        limits.memory_kb / 1024
    ));
    Ok(Status::fault_if(!outcome.succeeded()))
}
