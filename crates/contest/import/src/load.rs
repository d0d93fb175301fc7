//! Loading problems: each with all that the workspace and other tools' files say of it.

use crate::cargo_compete;
use anyhow::Result;
use contest_judge::workspace::{Problem, Workspace};
use std::path::Path;

/// The workspace around `folder`.
pub fn workspace(folder: &Path) -> Result<Workspace> {
    Ok(Workspace::around(folder)?.with_aliases(cargo_compete::alias))
}

/// The problem so named, or with no name the one whose folder the user is in.
pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    complete(workspace.problem(name)?)
}

/// The problems and the contests so named, each problem once. No name is as for [`problem`].
pub fn problems(workspace: &Workspace, names: &[String]) -> Result<Vec<Problem>> {
    if names.is_empty() {
        return Ok(vec![problem(workspace, None)?]);
    }
    let mut problems = Vec::<Problem>::new();
    for name in names {
        for problem in workspace.problem_or_contest(name)? {
            if problems.iter().all(|known| known.name != problem.name) {
                problems.push(complete(problem)?);
            }
        }
    }
    Ok(problems)
}

fn complete(problem: Problem) -> Result<Problem> {
    cargo_compete::complete(problem)
}
