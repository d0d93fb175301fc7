//! Changing a problem that is there. Each change takes its turn with the imports, overwrites nothing,
//! and moves files only by renaming them, so that a kill loses none.

mod parts;
mod remove;
mod rename;
mod solution;

pub use remove::remove;
pub use rename::rename;
pub use solution::add_solution;

use crate::template::manifest::{read_toml, text_like};
use crate::template::{binary_among_others, Package};
use crate::write::layout;
use anyhow::{bail, ensure, Result};
use contest_judge::files;
use contest_judge::problem::workspace::{is_path, Binary, Home, Workspace};
use std::path::Path;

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

/// Call it before a first file goes to `samples/` or `bundles/`, so that Cargo takes neither for a member.
pub fn reserve_folders(home: &Home) -> Result<()> {
    let path = home.root.join("Cargo.toml");
    let mut manifest = read_toml(&path)?;
    let before = manifest.to_string();
    layout::exclude_own_folders(&mut manifest, &home.root)?;
    if manifest.to_string() == before {
        return Ok(());
    }
    files::replace(&path, text_like(&files::read_text(&path)?, &manifest).as_bytes())
}

/// The problem or solution with just this name or this code. No letter, prefix or sample will do for a
/// change like these.
pub fn named(workspace: &Workspace, name: &str) -> Result<Binary> {
    let binary = workspace.problem(Some(name))?;
    let own = &binary.name;
    ensure!(
        !binary.is_tool(),
        "`{own}` is a tool and no problem; `problem = true` in its settings would make it one"
    );
    let mut neighbours = workspace.problems().filter(|it| it.package.id == binary.package.id);
    if let Some(served) = neighbours.find(|it| it.helpers().any(|helper| *helper == binary.target))
    {
        bail!("`{own}` is no problem: it is a helper of `{}`", served.name);
    }
    let is_code = |path: &Path| {
        (path.is_dir() || name.ends_with(".rs")) && !path.starts_with(&binary.samples)
    };
    let is_exact = match is_path(name) {
        true => is_code(&files::canonical(Path::new(name))?),
        false => binary.names().iter().any(|own| own == name),
    };
    ensure!(is_exact, "give the whole name, `{own}`");
    Ok(binary)
}
