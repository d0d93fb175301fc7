//! `contest rename`: another name for a problem.

use super::Status;
use crate::{flags, terminal};
use anyhow::Result;
use contest_import::manage;
use contest_judge::files;
use contest_judge::problem::{judges::sites, Problem, Sources};

/// Rename a problem, with its folder, its samples, its helpers and its other solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  contest rename tomato boj-7576")]
pub struct Args {
    /// The problem's name now
    old: String,
    /// Letters, digits, - and _
    new: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = manage::rename(&flags::workspace_of(&[&args.old])?, &args.old, &args.new)?;
    let folder = files::show(problem.folder());
    terminal::print(format_args!("{} is now {}, in {folder}", args.old, problem.name));
    let own = Problem::load(Sources::of(&problem)).map(|problem| problem.judge.name);
    if let (Some(judge), Ok("default")) = (sites::judge_by_name(&args.new), own.as_deref()) {
        terminal::note(format_args!("its judge is still the default; to change that, put `judge = \"{judge}\"` in its settings"));
    }
    Ok(Status::Fine)
}
