//! Taking a problem, or one of its further solutions, out of the workspace.

use super::named;
use super::parts::Parts;
use crate::template::manifest::{read_toml, table, tables};
use crate::write::change;
use crate::write::layout;
use anyhow::{ensure, Context, Result};
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::Workspace;
use contest_judge::{files, process};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

/// Returns its name, and the folder that now has its files, each at the path that it had in the workspace.
pub fn remove(workspace: &Workspace, name: &str) -> Result<(String, PathBuf)> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let (binary, root) = (named(&workspace, name)?, workspace.root());
    let (parts, folder) = (Parts::of(&workspace, &binary), binary.folder());
    let mut manifest = read_toml(&root.join("Cargo.toml"))?;
    layout::exclude_own_folders(&mut manifest, root)?;
    // A contest's package goes with its last problem, unless it has a library.
    let has_library = folder.join("src/lib.rs").exists();
    let is_whole = parts.is_whole_package() || parts.is_alone() && !has_library;
    // The samples go first, since without their binary they would fail the tests.
    let has_samples = binary.first.is_none() && binary.samples.symlink_metadata().is_ok();
    let mut moved = Vec::from_iter(has_samples.then(|| binary.samples.clone()));
    if is_whole {
        parts.require_no_dependents(&workspace)?;
        layout::relist(&mut manifest, root, folder, None)?;
        moved.push(folder.into());
    } else {
        let name = &binary.name;
        ensure!(
            parts.others().count() > 0,
            "`{name}` is its package's last program, and Cargo needs one"
        );
        parts.require_unused(|_| true)?;
        moved.extend(parts.places()?);
    }
    let numbered = (2..).map(|number| format!("{}-{number}", binary.name));
    let places = [binary.name.clone()].into_iter().chain(numbered);
    let mut places = places.map(|name| root.join(layout::REMOVED).join(name));
    let place =
        places.find(|it| it.symlink_metadata().is_err()).expect("the numbers never run out");
    let aside = |path: &Path| {
        let inside = path.strip_prefix(root).ok();
        inside
            .map(|it| place.join(it))
            .with_context(|| files::show(path) + " is outside the workspace")
    };

    process::uninterrupted(|| {
        change::alter(&workspace.home, |change| {
            change.write_toml(&root.join("Cargo.toml"), &manifest)?;
            change.write(&place.join(".gitignore"), "*\n")?;
            if !is_whole {
                let path = &binary.package.manifest_path;
                change.write(&aside(path)?.with_extension("old"), &files::read_text(path)?)?;
                change.write_toml(path, &without(&parts)?)?;
            } else if let Some(parent) =
                folder.parent().filter(|up| up.read_dir().is_ok_and(|all| all.count() == 1))
            {
                // Cargo stops at a `crates/*` that matches nothing.
                change.write(&parent.join(".gitkeep"), "")?;
            }
            moved.iter().try_for_each(|path| change.relocate(path, &aside(path)?))
        })
    })?;
    Ok((binary.name.clone(), place))
}

/// The package's manifest without these programs and their settings.
fn without(parts: &Parts<'_>) -> Result<DocumentMut> {
    let package = &parts.binary.package;
    let mut manifest = read_toml(&package.manifest_path)?;
    let is_last = parts.others().filter(|target| target.kind == Kind::Binary).count() < 2;
    for target in &parts.programs {
        let (name, kind) = (&*target.name, target.kind.key());
        tables(&mut manifest, kind)?
            .retain(|it| it.get("name").and_then(Item::as_str) != Some(name));
        if package.metadata["contest"]["bin"].get(name).is_some() {
            table(&mut manifest, &["package", "metadata", "contest", "bin"])?.remove(name);
        }
        if let Some((key, _)) = package.compete_entry(target) {
            table(&mut manifest, &["package", "metadata", "cargo-compete", kind])?.remove(key);
        }
        let keys = table(&mut manifest, &["package"])?;
        if is_last || keys.get("default-run").and_then(Item::as_str) == Some(name) {
            keys.remove("default-run");
        }
    }
    Ok(manifest)
}
