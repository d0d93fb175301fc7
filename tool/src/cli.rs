//! The command line: which command to run, and the exit status that comes of it.

use crate::commands::{self, bundle, done, judge, list, listen, new, remove, rename, run, sample};
use crate::commands::{round, show, stress, submit, worst, Status};
use crate::{spelling, terminal};
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use std::process::ExitCode;

/// Judges, stress-tests, shows and bundles the solutions in a Cargo workspace.
#[derive(Parser)]
#[command(name = "contest", bin_name = "contest", version, after_help = AFTER_HELP)]
enum Command {
    Round(round::Args),
    New(new::Args),
    Listen(listen::Args),
    Sample(sample::Args),
    Run(run::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Worst(worst::Args),
    Show(show::Args),
    Bundle(bundle::Args),
    Submit(submit::Args),
    List(list::Args),
    Done(done::Args),
    Rename(rename::Args),
    Remove(remove::Args),
    /// Print a script that completes contest's commands in your shell
    #[command(
        after_help = "Example:\n  contest completions fish > ~/.config/fish/completions/contest.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

const AFTER_HELP: &str = "\
Examples:
  contest round --judge codeforces
  contest new --from 7576.json && contest judge boj-7576 && contest submit boj-7576

PROBLEM is any binary in the workspace, and may be left out inside its own folder.
Exit status: 0 all is well, 1 the solution is at fault, 2 the command could not do its work.";

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let matches = spelling::as_started(Command::command()).get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = dispatch(command).and_then(|status| terminal::finish().map(|()| status));
    ExitCode::from(Status::of(status).code())
}

fn dispatch(command: Command) -> Result<Status> {
    commands::clean_up_on_interrupt()?;
    match command {
        Command::Bundle(args) => bundle::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::Round(args) => round::run(&args),
        Command::List(args) => list::run(&args),
        Command::Done(args) => done::run(&args),
        Command::Rename(args) => rename::run(&args),
        Command::Remove(args) => remove::run(&args),
        Command::New(args) => new::run(&args),
        Command::Listen(args) => listen::run(&args),
        Command::Sample(args) => sample::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Worst(args) => worst::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "contest", &mut script);
            terminal::print(String::from_utf8_lossy(&script).trim_end());
            Ok(Status::Fine)
        }
    }
}
