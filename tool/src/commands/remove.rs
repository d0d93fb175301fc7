//! `contest remove`: takes a problem out, and deletes nothing.

use super::Status;
use crate::{flags, terminal};
use anyhow::Result;
use contest_import::manage;
use contest_judge::files;

/// Move a problem and its samples, or a second solution, to the folder removed/. Nothing is deleted
#[derive(clap::Args)]
#[command(after_help = "Example:\n  contest remove warm-up")]
pub struct Args {
    /// Each problem's whole name, or its source file
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace_of(&args.problems)?;
    args.problems.iter().try_for_each(|name| manage::named(&workspace, name).map(drop))?;
    let remove = |name: &String| {
        let (name, place) = manage::remove(&workspace, name)?;
        terminal::print(format_args!("moved {name} to {}", files::show(&place)));
        Ok(Status::Fine)
    };
    Ok(args.problems.iter().map(remove).map(Status::of).max().unwrap_or(Status::Fine))
}
