//! Runs one suite of tests on the problems of the workspace that it is started in.
//!
//! The first argument names the suite. The others are those of any Rust test program.

mod samples;
mod stress;

use anyhow::{bail, Result};
use contest_judge::problem::workspace::Workspace;
use contest_judge::TOOL;
use libtest2_mimic::{Harness, RunError, Trial};
use std::env;
use std::sync::Mutex;

fn main() -> Result<()> {
    TOOL.set("cargo contest");
    let workspace = Workspace::here()?;
    let tests = match env::args_os().nth(1) {
        Some(suite) if suite == "samples" => samples::tests(&workspace),
        Some(suite) if suite == "stress" => stress::tests(&workspace),
        _ => bail!("the first argument must be `samples` or `stress`"),
    };
    Harness::with_args(env::args_os().skip(1)).discover(tests).main()
}

/// A named test, which is ignored if given a reason. What it holds is dropped as soon as it has run.
fn test(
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
