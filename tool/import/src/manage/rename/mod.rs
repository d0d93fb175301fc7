//! Giving a problem another name.

mod names;

use super::named;
use super::parts::Parts;
use crate::formats::cargo_compete;
use crate::template::manifest::{read_toml, rename_key};
use crate::write::change::{self, Change};
use crate::write::names::{check_for, check_program};
use crate::write::{layout, record};
use anyhow::{ensure, Context, Result};
use contest_judge::build::runs::Runs;
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, process};
use names::Renamed;
use serde_json::Value;
use toml_edit::{DocumentMut, Item};

/// Returns the problem's old name, and the problem as it now is.
pub fn rename(workspace: &Workspace, old: &str, new: &str) -> Result<(String, Binary)> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let problem = named(&workspace, old)?;
    let (old, first) = (&problem.name, &problem.problem().name);
    ensure!(old == first, "`{old}` is a solution of `{first}`, and is renamed with it");
    ensure!(old != new && problem.target.name != new, "`{old}` has that name already");
    let parts = Parts::of(&workspace, &problem);
    let renamed = match parts.is_whole_package() {
        true => with_package(&workspace, &parts, new)?,
        false => within_package(&workspace, &parts, new)?,
    };
    Ok((old.clone(), renamed))
}

/// The manifest changes last, so the same call finishes a killed one.
fn with_package(workspace: &Workspace, parts: &Parts<'_>, new: &str) -> Result<Binary> {
    let (problem, old, root) = (parts.binary, &*parts.binary.name, workspace.root());
    parts.require_no_dependents(workspace)?;
    parts.require_unused(|_| false)?;
    let renamed = Renamed::with_package(problem, new);
    for (_, name) in renamed.programs.iter().filter(|(target, _)| target.kind == Kind::Binary) {
        check_for(workspace, name, Some(problem))?;
    }

    let (from, samples) = (problem.folder(), workspace.samples(new));
    let folder = if from.ends_with(old) { from.with_file_name(new) } else { from.into() };
    // Only a rename that was killed has left the problem's own samples there.
    let is_free = folder == from || samples.symlink_metadata().is_err();
    ensure!(is_free, "{} is in the way", files::show(&samples));
    let manifest = renamed.manifest()?;
    let mut root_manifest = read_toml(&root.join("Cargo.toml"))?;
    layout::relist(&mut root_manifest, root, from, Some(&folder))?;
    follow_in_profiles(&mut root_manifest, old, new);

    let (mut before, solutions) = (Runs::of(workspace), workspace.solutions(problem));
    let runs: Vec<_> =
        solutions.map(|it| Some((it, before.last(it, &it.settings().ok()?)?))).collect();
    process::uninterrupted(|| {
        change::alter(&workspace.home, |change| {
            if folder != from {
                change.relocate(from, &folder)?;
            }
            change.write_toml(&root.join("Cargo.toml"), &root_manifest)?;
            if problem.samples.symlink_metadata().is_ok() {
                change.relocate(&problem.samples, &samples)?;
            }
            change.write_toml(&folder.join("Cargo.toml"), &manifest)?;
            // A pattern among the members may not match the new folder.
            if workspace.again().and_then(|after| after.problem(Some(new))).is_err() {
                layout::enlist(&mut root_manifest, "members", &files::name_below(root, &folder)?)?;
                change.write_toml(&root.join("Cargo.toml"), &root_manifest)?;
            }
            Ok(())
        })
    })?;

    let after = workspace.again()?;
    let (problem, mut kept) = (after.problem(Some(new))?, Runs::of(&after));
    for (run, new) in runs.into_iter().zip(after.solutions(&problem)) {
        run.into_iter().for_each(|(old, run)| kept.carry(run, old, new));
    }
    Ok(problem)
}

fn within_package(workspace: &Workspace, parts: &Parts<'_>, new: &str) -> Result<Binary> {
    let (problem, renamed) = (parts.binary, Renamed::within_package(parts, new)?);
    for (_, name) in &renamed.programs {
        check_program(workspace, &problem.package, name, &parts.programs)?;
    }
    parts.require_unused(|file| renamed.moved(file) != file)?;
    let manifest = renamed.manifest()?;
    let now = || {
        let after = workspace.again()?;
        let is_it = |it: &&Binary| it.package.id == problem.package.id && it.target.name == new;
        let found = after.problems().find(is_it).cloned();
        found
            .with_context(|| format!("Cargo finds no `{new}` in {}", files::show(problem.folder())))
    };
    process::uninterrupted(|| {
        change::alter(&workspace.home, |change| {
            renamed.moves.iter().try_for_each(|(from, to)| change.relocate(from, to))?;
            change.write_toml(&problem.package.manifest_path, &manifest)?;
            let after = now()?;
            move_cases(problem, &after, change)?;
            move_record(problem, &after, &renamed, change)
        })
    })?;
    now()
}

/// The problem neither loses its own cases, nor gains those that lay under the new name.
fn move_cases(before: &Binary, after: &Binary, change: &mut Change) -> Result<()> {
    let suites = cargo_compete::suite_file(before)?.zip(cargo_compete::suite_file(after)?);
    let places = [(before.samples.clone(), after.samples.clone())].into_iter().chain(suites);
    for (from, to) in places.filter(|(from, to)| from != to) {
        ensure!(to.symlink_metadata().is_err(), "{} is in the way", files::show(&to));
        if from.symlink_metadata().is_ok() {
            change.relocate(&from, &to)?;
        }
    }
    Ok(())
}

/// The next import must still know the settings that it wrote.
fn move_record(
    before: &Binary,
    after: &Binary,
    renamed: &Renamed<'_>,
    change: &mut Change,
) -> Result<()> {
    fn follow(value: &mut Value, renamed: &Renamed<'_>) {
        match value {
            Value::String(old) => *old = renamed.setting(old).unwrap_or(old.clone()),
            Value::Array(all) => all.iter_mut().for_each(|value| follow(value, renamed)),
            _ => {}
        }
    }
    let (from, to) = (record::path(before), record::path(after));
    if !from.exists() {
        return Ok(());
    }
    let mut record = record::read(&from)?;
    let settings = record.values_mut().flat_map(|written| &mut written.settings);
    settings.filter(|(key, _)| *key != "title").for_each(|(_, value)| follow(value, renamed));
    change.relocate(&from, &to)?;
    change.write(&to, &record::text(&record)?)
}

fn follow_in_profiles(root_manifest: &mut DocumentMut, old: &str, new: &str) {
    let profiles = root_manifest.get_mut("profile").and_then(Item::as_table_like_mut);
    for (_, profile) in profiles.into_iter().flat_map(|all| all.iter_mut()) {
        let packages = profile.as_table_like_mut().and_then(|it| it.get_mut("package"));
        packages
            .and_then(Item::as_table_like_mut)
            .into_iter()
            .for_each(|it| rename_key(it, old, new));
    }
}
