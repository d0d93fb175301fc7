//! Finding the workspace's problems, and naming tests at run time.

// Each test program uses a different part.
#![allow(dead_code)]

use anyhow::Result;
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::workspace::Workspace;
use contest_judge::problem::{Problem, Sources};
use libtest2_mimic::{RunError, Trial};
use std::sync::{LazyLock, Mutex};

/// Cargo starts a test in its package's folder, which lies in the workspace.
pub static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::here().unwrap_or_else(|error| panic!("{error:#}")));

/// A debug build is the quickest to make, and catches an overflow.
pub const BUILDER: Builder = Builder { mode: Mode::Debug, messages: Messages::Kept };

pub fn problem(name: &str) -> Result<Problem> {
    Problem::load(Sources::of(&WORKSPACE.problem(Some(name))?))
}

/// A named test, which is ignored if given a reason. What it holds is dropped as soon as it has run.
pub fn test(
    name: String,
    ignored: Option<String>,
    body: impl FnOnce() -> Result<()> + Send + 'static,
) -> Trial {
    let body = Mutex::new(Some(body));
    Trial::test(name, move |context| {
        let body = body.lock().ok().and_then(|mut body| body.take()).expect("a test runs once");
        ignored.as_ref().map(|reason| context.ignore_for(reason)).transpose()?;
        body().map_err(|error| RunError::fail(format!("{error:#}")))
    })
}
