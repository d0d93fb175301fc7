//! `contest done`: notes that the real judge accepted a problem.

use super::Status;
use crate::{flags, terminal};
use anyhow::Result;
use contest_import::manage;

/// Note in a problem's manifest that the real judge accepted it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest done boj-4179
  contest done boj-4179 --undo")]
pub struct Args {
    /// The problems [default: the one whose folder you are in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take that back
    #[arg(long)]
    undo: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace_of(&args.problems)?;
    let names = args.problems.iter().map(|name| Some(&**name));
    let names = names.chain(args.problems.is_empty().then_some(None));
    for solution in names.map(|name| workspace.problem(name)).collect::<Result<Vec<_>>>()? {
        let problem = solution.problem();
        let words = match (manage::set_done(&workspace, problem, !args.undo)?, args.undo) {
            (true, false) => "is done",
            (false, false) => "was done already",
            (true, true) => "is no longer done",
            (false, true) => "was not done",
        };
        terminal::print(format_args!("{} {words}", problem.name));
    }
    Ok(Status::Fine)
}
