//! Loading problems: each with all that the workspace and other tools' files say of it.

use crate::{cargo_compete, packages};
use anyhow::Result;
use contest_judge::settings::Settings;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{cargo, files, Note};
use std::path::Path;

/// The workspace around `folder`.
pub fn workspace(folder: &Path) -> Result<Workspace> {
    Ok(Workspace::around(folder)?.with_aliases(cargo_compete::alias))
}

/// Cargo before 1.78 cannot read version 4 of Cargo.lock. For such a Cargo the file becomes version 3,
/// which differs only in how it writes unusual Git addresses.
pub fn suit_lock_file_to_cargo(workspace: &Workspace) -> Result<Option<Note>> {
    let path = workspace.root().join("Cargo.lock");
    let text = files::read_text(&path).unwrap_or_default();
    let is_version_4 = text.lines().find(|line| line.starts_with("version")) == Some("version = 4");
    let Some(minor) = is_version_4
        .then(|| cargo::minor_version(workspace.root()))
        .flatten()
        .filter(|&minor| minor < 78)
    else {
        return Ok(None);
    };
    files::replace(&path, text.replacen("version = 4", "version = 3", 1).as_bytes())?;
    Ok(Some(
        format!("Cargo.lock now says `version = 3`, because Cargo 1.{minor} cannot read version 4")
            .into(),
    ))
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
    let mut problem = cargo_compete::complete(problem)?;
    if let Some(rules) = package_rules(&problem) {
        problem.outside.settings = problem.outside.settings.or(rules);
    }
    Ok(problem)
}

/// The rules of an imported package that format version 2 did not write into the manifest.
fn package_rules(problem: &Problem) -> Option<Settings> {
    let own = problem.settings().ok()?;
    let folder = own.package?;
    let all = packages::read(&problem.folder().join(&folder)).ok()??.settings(&folder).ok()?;
    Some(Settings {
        compare: all.compare,
        unsupported: all.unsupported,
        unsupported_for: all.unsupported_for,
        output_limit: all.output_limit,
        input_file: all.input_file,
        output_file: all.output_file,
        input_validators: all.input_validators,
        input_valid_status: all.input_valid_status,
        generator_seeds: all.generator_seeds.filter(|_| all.generators == own.generators),
        ..Settings::default()
    })
}
