//! Finding and building the workspace's problems.

// Each test program uses a different part.
#![allow(dead_code)]

use anyhow::{anyhow, Result};
use contest::cargo::{Build, Profile};
use contest::judge::Referee;
use contest::settings::Overrides;
use contest::workspace::{Problem, Workspace};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{LazyLock, Mutex};

pub static WORKSPACE: LazyLock<Workspace> = LazyLock::new(|| {
    Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR"))).expect("cargo reads the workspace")
});

pub fn problem(name: &str) -> Result<Problem> {
    WORKSPACE.problem(Some(name))
}

/// Builds a problem's solution, once. A debug build, so that an overflow is caught.
pub fn solution(problem: &Problem) -> Result<PathBuf> {
    static BUILT: Mutex<BTreeMap<String, Result<PathBuf, String>>> = Mutex::new(BTreeMap::new());
    let build = || {
        let mut build = Build::new(problem, &problem.target, Profile::Debug);
        build.command.stderr(Stdio::piped());
        build.run().map(|built| built.executable).map_err(|error| error.to_string())
    };
    let mut built = BUILT.lock().expect("a build does not panic");
    built.entry(problem.name.clone()).or_insert_with(build).clone().map_err(|error| anyhow!(error))
}

/// The problem's own rules, with limits that only stop a runaway: no test depends on speed.
pub fn referee(problem: &Problem) -> Result<Referee> {
    let referee = Referee::new(Some(problem), &Overrides::default())?;
    Ok(Referee { limits: referee.limits.for_helper(), ..referee })
}

/// A named test, for a harness that finds its tests at run time.
pub fn test(
    name: String,
    body: impl FnOnce() -> Result<()> + Send + 'static,
) -> libtest_mimic::Trial {
    libtest_mimic::Trial::test(name, || body().map_err(|error| format!("{error:#}").into()))
}
