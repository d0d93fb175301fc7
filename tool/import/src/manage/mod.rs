//! Changing a problem that is there. Each change takes its turn with the imports, overwrites nothing,
//! and moves files only by renaming them, so that a kill loses none.

mod remove;
mod rename;
mod solution;

pub use remove::remove;
pub use rename::rename;
pub use solution::add_solution;

use crate::template::manifest::text_like;
use crate::template::{binary_among_others, Package};
use crate::write::layout;
use anyhow::{bail, ensure, Result};
use contest_judge::files;
use contest_judge::problem::workspace::{is_path, Binary, Workspace};

/// Marks a problem as accepted by the real judge, or takes that back. Returns whether that is news.
pub fn set_done(workspace: &Workspace, problem: &Binary, is_done: bool) -> Result<bool> {
    let _turn = layout::wait_for_turn(workspace)?;
    if problem.settings()?.done.unwrap_or(false) == is_done {
        return Ok(false);
    }
    let mut package = Package::of(problem)?;
    // One binary of several may have the mark from its package.
    let is_inherited = binary_among_others(problem).is_some()
        && problem.package.metadata["contest"]["done"] == true;
    package.set([("done", (is_done || is_inherited).then_some(is_done.into()))])?;
    // A table that held only the mark goes with it.
    let mut item = package.manifest.as_item_mut();
    for key in ["package", "metadata", "contest", "bin", &problem.target.name] {
        let Some(below) = item.as_table_like_mut().and_then(|it| it.get_mut(key)) else { break };
        below
            .as_table_mut()
            .filter(|it| it.is_empty())
            .into_iter()
            .for_each(|it| it.set_implicit(true));
        item = below;
    }
    let path = &problem.package.manifest_path;
    files::replace(path, text_like(&files::read_text(path)?, &package.manifest).as_bytes())?;
    Ok(true)
}

/// The problem or solution with just this name. No letter or prefix will do for a change like these.
fn named(workspace: &Workspace, name: &str) -> Result<Binary> {
    let binary = workspace.problem(Some(name))?;
    let is_exact = binary.name == name || is_path(name);
    ensure!(is_exact, "give the whole name, `{}`", binary.name);
    Ok(binary)
}

/// Fails unless the problem's folder is its alone, and no other package needs it.
fn require_movable(workspace: &Workspace, problem: &Binary) -> Result<()> {
    let (name, folder) = (&problem.name, problem.folder());
    ensure!(
        folder.starts_with(workspace.root()) && folder != workspace.root(),
        "`{name}` has no folder of its own inside the workspace"
    );
    let is_neighbour = |other: &&Binary| other.folder() == folder && other.name != *name;
    if let Some(other) = workspace.problems().find(is_neighbour) {
        bail!("`{name}` shares its package with `{}`; change that by hand", other.name);
    }
    for other in workspace.packages.iter().filter(|other| other.folder() != folder) {
        let mut paths = other.dependencies.iter().filter_map(|used| used.path.as_ref());
        let mut sources = other.targets.iter().map(|target| files::canonical(&target.src_path));
        ensure!(
            !paths.any(|path| path.starts_with(folder))
                && !sources.any(|path| path.is_ok_and(|path| path.starts_with(folder))),
            "`{}` depends on `{name}`; change {} first",
            other.name,
            files::show(&other.manifest_path)
        );
    }
    Ok(())
}
