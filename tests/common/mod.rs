//! Finding and building the workspace's problems.

// Each test program uses a different part.
#![allow(dead_code)]

use anyhow::{anyhow, Result};
use contest_judge::builder::{Builder, Messages, Mode};
use contest_judge::helpers::Helpers;
use contest_judge::process::Program;
use contest_judge::referee::Referee;
use contest_judge::workspace::{Problem, Workspace};
use libtest2_mimic::{RunError, Trial};
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

/// Cargo starts a test in its package's folder, which is the workspace's root.
pub static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::here().unwrap_or_else(|error| panic!("{error:#}")));

/// A debug build is the quickest to make, and catches an overflow.
pub const BUILDER: Builder = Builder { mode: Mode::Debug, messages: Messages::Kept };

type Built<T> = Mutex<BTreeMap<String, Result<T, String>>>;

fn once<T: Clone>(
    built: &Built<T>,
    problem: &Problem,
    build: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let mut built = built.lock().expect("a build does not panic");
    let entry = built.entry(problem.name.clone());
    entry
        .or_insert_with(|| build().map_err(|error| format!("{error:#}")))
        .clone()
        .map_err(|error| anyhow!(error))
}

pub fn solution(problem: &Problem) -> Result<Program> {
    static BUILT: Built<Program> = Mutex::new(BTreeMap::new());
    once(&BUILT, problem, || BUILDER.solution(problem))
}

/// The problem's own rules, with limits that only stop a runaway: no test depends on speed.
pub fn referee(problem: &Problem) -> Result<Referee> {
    static BUILT: Built<Referee> = Mutex::new(BTreeMap::new());
    let referee = once(&BUILT, problem, || Helpers::of(BUILDER, problem)?.referee())?;
    Ok(Referee { limits: referee.limits.for_helper(), ..referee })
}

/// A named test, for a harness that finds its tests at run time. It is ignored if given a reason.
pub fn test(
    name: String,
    ignored: Option<String>,
    body: impl Fn() -> Result<()> + Send + Sync + 'static,
) -> Trial {
    Trial::test(name, move |context| {
        ignored.as_ref().map(|reason| context.ignore_for(reason)).transpose()?;
        body().map_err(|error| RunError::fail(format!("{error:#}")))
    })
}
