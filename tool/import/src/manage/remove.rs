//! Taking a problem, or one of its further solutions, out of the workspace.

use super::{named, require_movable, solution};
use crate::template::manifest::read_toml;
use crate::write::change::{self, Change};
use crate::write::layout;
use anyhow::{Context, Result};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, process};
use std::path::{Path, PathBuf};

/// Returns its name, and the folder that now has its files, each at the path that it had in the workspace.
pub fn remove(workspace: &Workspace, name: &str) -> Result<(String, PathBuf)> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let (binary, root) = (named(&workspace, name)?, workspace.root());
    let mut manifest = read_toml(&root.join("Cargo.toml"))?;
    layout::exclude_own_folders(&mut manifest)?;
    if binary.first.is_none() {
        require_movable(&workspace, &binary)?;
        layout::relist(&mut manifest, root, binary.folder(), None)?;
    }
    let numbered = (2..).map(|number| format!("{}-{number}", binary.name));
    let places = [binary.name.clone()].into_iter().chain(numbered);
    let mut places = places.map(|name| root.join(layout::REMOVED).join(name));
    let place =
        places.find(|it| it.symlink_metadata().is_err()).expect("the numbers never run out");

    process::uninterrupted(|| {
        change::alter(&workspace.home, |change| {
            change.write_toml(&root.join("Cargo.toml"), &manifest)?;
            change.write(&place.join(".gitignore"), "*\n")?;
            take_out(&binary, &place, change)
        })
    })?;
    Ok((binary.name, place))
}

fn take_out(binary: &Binary, place: &Path, change: &mut Change) -> Result<()> {
    let aside = |path: &Path| {
        let inside = path.strip_prefix(&binary.home.root);
        anyhow::Ok(
            place.join(inside.with_context(|| files::show(path) + " is outside the workspace")?),
        )
    };
    if let Some(first) = &binary.first {
        let own = solution::own_files(binary, first)?;
        // It may have had settings of its own.
        let manifest = &binary.package.manifest_path;
        change.write(&aside(manifest)?.with_extension("old"), &files::read_text(manifest)?)?;
        change.write_toml(manifest, &solution::unlisted(binary)?)?;
        return change.relocate(own, &aside(own)?);
    }
    // The samples go first, since without their binary they would fail the tests.
    if binary.samples.symlink_metadata().is_ok() {
        change.relocate(&binary.samples, &aside(&binary.samples)?)?;
    }
    // Cargo stops at a `crates/*` that matches nothing.
    let parent = binary.folder().parent().unwrap_or(place);
    if parent.read_dir()?.count() == 1 {
        change.write(&parent.join(".gitkeep"), "")?;
    }
    change.relocate(binary.folder(), &aside(binary.folder())?)
}
