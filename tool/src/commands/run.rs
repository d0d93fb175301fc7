//! `contest run`: runs a solution on typed or piped input, and checks no answer.

use super::{builder, Status};
use crate::flags;
use crate::terminal::{self, megabytes, milliseconds, DIM, RED};
use anyhow::{Context, Result};
use contest_judge::build::Mode;
use contest_judge::problem::{Flags, Problem};
use contest_judge::process::{self, Scratch};
use contest_judge::{files, text};
use std::io::{self, stdin, stdout, IsTerminal, Read, Write};
use std::process::Stdio;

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
    let workspace = flags::workspace_of(args.problem.as_slice())?;
    let names = flags::or_last_edited(&workspace, args.problem.as_slice());
    let binary = workspace.problem(names.first().map(String::as_str))?;
    let problem = flags::problem(&binary, args.features.with(Flags::default()))?;
    let (limits, streams) = (problem.rules.checking.limits, &problem.rules.streams);
    let read = |name: &str| files::read(&problem.listing.named(name)?.input);
    let case = args.case.as_deref().map(read).transpose()?;

    let build = builder(Mode::Home).prepare(&problem, &problem.binary()?.target, "")?;
    let mut solution = if stdout().is_terminal() { build.unbuffered() } else { build }.program()?;
    // An overflow in a `sum` or a `pow` is the standard library's, and only this names the caller.
    if std::env::var_os("RUST_BACKTRACE").is_none_or(|asked| asked != "full") {
        solution = solution.with_variable("RUST_BACKTRACE", "1");
    }
    if case.is_none() && stdin().is_terminal() {
        terminal::tell(format_args!("{DIM}type the input of {}{DIM:#}", binary.name));
    }
    let is_live = case.is_none() && streams.input_file.is_none();
    let mut input = case.unwrap_or_default();
    if args.case.is_none() && !is_live {
        stdin().read_to_end(&mut input).context("cannot read stdin")?;
    }
    let scratch = Scratch::new()?;
    let outcome = streams.run_with(
        &solution,
        &scratch.write("input", text::decode(&input))?,
        limits,
        |mut command, file| {
            command.stdin(if is_live { live_input(&problem)? } else { file });
            process::run_attached(command, limits)
        },
    )?;
    // What the solution wrote to its output file, if it has one.
    let _ = stdout().write_all(&outcome.stdout);
    if !outcome.succeeded() {
        terminal::tell(format_args!("{RED}{} {}{RED:#}", binary.name, outcome.ending()));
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

/// The tool's stdin, decoded as a sample is. A person or an interactor talks to the solution directly.
fn live_input(problem: &Problem) -> Result<Stdio> {
    if stdin().is_terminal() || problem.is_interactive {
        return Ok(Stdio::inherit());
    }
    let (reader, mut writer) = io::pipe()?;
    std::thread::spawn(move || io::copy(&mut text::decoding(stdin()), &mut writer));
    Ok(reader.into())
}
