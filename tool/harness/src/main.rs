//! Runs one suite of tests on the problems of the workspace that it is started in.
//!
//! The first argument names the suite. The others are those of any Rust test program.

mod args;
mod own_tests;
mod samples;
mod stress;

use anyhow::{bail, Result};
use args::Args;
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::workspace::Workspace;
use contest_judge::TOOL;
use libtest2_mimic::{Harness, RunError, Trial};
use std::env;
use std::sync::Mutex;

/// A debug build is the quickest to make, and catches an overflow.
const BUILDER: Builder = Builder { mode: Mode::Debug, messages: Messages::Kept };

fn main() -> Result<()> {
    TOOL.set("cargo contest");
    let workspace = Workspace::here()?;
    let mut words = env::args().skip(1);
    let (suite, mut args) = (words.next().unwrap_or_default(), Args::parse(words));
    let tests = match &*suite {
        "samples" => samples::tests(&workspace, &mut args)?,
        "stress" if args.wants_only_ignored => Vec::new(),
        "stress" => stress::tests(&workspace),
        _ => bail!("the first argument must be `samples` or `stress`"),
    };
    Harness::with_args([vec![suite], args.filters, args.for_harness].concat())
        .discover(tests)
        .main()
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
