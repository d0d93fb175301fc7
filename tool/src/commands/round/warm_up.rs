//! `round --judge`: building a judge's libraries before the first problem needs them.
//!
//! Cargo reuses a library only for the same workspace, flags and features. So a problem is made from
//! the user's own template, built in each way that the commands build, and deleted.

use crate::flags;
use crate::terminal::{self, GREEN};
use anyhow::{ensure, Result};
use contest_import::state::States;
use contest_import::{manage, Request};
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::{Role, Workspace};
use contest_judge::problem::{Flags, Function};
use contest_judge::process::Promise;
use contest_judge::TOOL;
use contest_search::stress::Trial;
use std::fs;
use std::time::SystemTime;

const NAME: &str = "round-warm-up";

/// For a judge that calls a function, whose driver has libraries too.
const PAGE: &str = "Example 1:\nInput: n = 1\nOutput: 1\n
impl Solution {\n    pub fn warm_up(n: i32) -> i32 {\n    }\n}\n";

/// It stops between two builds once the user has saved a solution.
pub fn run(judge: &str) -> Result<()> {
    let started = SystemTime::now();
    // Ctrl-C waits until the problem is gone again.
    let Some(_promise) = Promise::new() else { return Ok(()) };
    terminal::tell(format_args!(
        "warming up for {judge}; the first time, this takes a few minutes"
    ));
    delete()?;
    let request = Request {
        name: Some(NAME.into()),
        settings: Settings { judge: Some(judge.into()), ..Settings::default() },
        helpers: vec![Role::Generator, Role::Brute],
    };
    let page = (judge == Function::SITE).then(|| contest_import::parse(PAGE.as_bytes()));
    contest_import::add(&flags::here()?, page.transpose()?, &request)?;
    let built = flags::workspace().and_then(|workspace| build(&workspace, started));
    delete()?;
    match built? {
        true => terminal::tell(format_args!("{GREEN}warmed up for {judge}{GREEN:#}")),
        false => terminal::note("the warm-up has stopped early"),
    }
    Ok(())
}

/// Returns whether it came to the end.
fn build(workspace: &Workspace, started: SystemTime) -> Result<bool> {
    let binary = workspace.problem(Some(NAME))?;
    let problem = flags::problem(&binary, Flags::default())?;
    let builder = Builder { mode: Mode::Judge, messages: Messages::Kept };
    let for_run = || builder.with(Mode::Home).prepare(&problem, &binary.target, "");
    let options = contest_bundle::Options { force: true, ..Default::default() };
    let steps: [(&str, &dyn Fn() -> Result<()>); 4] = [
        ("judge", &|| builder.solution(&problem).map(drop)),
        ("bundle", &|| {
            contest_bundle::make(workspace, &problem, &options, builder, &|_| {}).map(drop)
        }),
        // With its output piped, and at a terminal.
        ("run", &|| for_run()?.program().and_then(|_| for_run()?.unbuffered().program()).map(drop)),
        ("stress", &|| Trial::of(&problem, builder).map(drop)),
    ];
    for (command, step) in steps {
        if Promise::new().is_none() || has_begun(&workspace.again()?, started) {
            return Ok(false);
        }
        terminal::tell(format_args!("  building what `{command}` needs"));
        if let Some(error) = step().err().filter(|_| Promise::new().is_some()) {
            terminal::warn(format_args!("{error:#}"));
        }
    }
    Ok(Promise::new().is_some())
}

fn has_begun(workspace: &Workspace, started: SystemTime) -> bool {
    let (states, mut solutions) = (States::of(workspace), workspace.all_solutions());
    solutions.any(|one| one.saved() > Some(started) && !states.is_starter(one))
}

/// A round that was killed may have left the problem behind.
fn delete() -> Result<()> {
    let workspace = flags::workspace()?;
    let Some(problem) = workspace.problems().find(|it| it.name == NAME) else { return Ok(()) };
    ensure!(
        States::of(&workspace).is_starter(problem),
        "the warm-up needs the name {NAME}, and you have written in that problem; `{TOOL} rename` frees it"
    );
    let (_, place) = manage::remove(&workspace, NAME)?;
    fs::remove_dir_all(&place)?;
    // This fails if the folder has the user's own removed problems.
    let _ = place.parent().map(fs::remove_dir);
    Ok(())
}
