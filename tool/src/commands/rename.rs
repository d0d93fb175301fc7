//! `contest rename`: another name for a problem.

use super::Status;
use crate::{flags, terminal};
use anyhow::Result;
use contest_import::manage;
use contest_judge::files;
use contest_judge::problem::{judges::sites, Problem, Sources};

/// Rename a problem, with its files, its samples, its helpers and its other solutions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  contest rename tomato boj-7576\n  contest rename src/bin/tomato.rs 7576"
)]
pub struct Args {
    /// The problem's whole name, or its source file
    old: String,
    /// Letters, digits, - and _
    new: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let (old, problem) = manage::rename(&flags::workspace_of(&[&args.old])?, &args.old, &args.new)?;
    let source = files::show(problem.sources_place());
    terminal::print(format_args!("{old} is now {}, in {source}", problem.name));
    let own = Problem::load(Sources::of(&problem)).map(|problem| problem.judge.name);
    if let (Some(judge), Ok("default")) = (sites::judge_by_name(&args.new), own.as_deref()) {
        terminal::note(format_args!("its judge is still the default; to change that, put `judge = \"{judge}\"` in its settings"));
    }
    Ok(Status::Fine)
}
