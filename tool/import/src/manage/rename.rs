//! Giving a problem another name.

use super::{named, require_movable};
use crate::template::manifest::{read_toml, rename_key, replace, table, tables};
use crate::write::{change, layout, names};
use anyhow::{ensure, Result};
use contest_judge::build::runs::Runs;
use contest_judge::problem::metadata::{Kind, Target};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, process};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{value, DocumentMut, Item, KeyMut, Table, Value};

/// Returns the problem as it now is. The manifest changes last, so the same call finishes a killed one.
pub fn rename(workspace: &Workspace, old: &str, new: &str) -> Result<Binary> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let (problem, root) = (named(&workspace, old)?, workspace.root());
    let (old, first) = (&*problem.name, &problem.problem().name);
    ensure!(old == first, "`{old}` is a solution of `{first}`, and is renamed with it");
    ensure!(old != new, "`{old}` has that name already");
    require_movable(&workspace, &problem)?;
    let renamed = Renamed::of(&problem, new);
    for (_, name) in renamed.0.iter().filter(|(target, _)| target.kind == Kind::Binary) {
        names::check_for(&workspace, name, Some(&problem))?;
    }

    let (from, samples) = (problem.folder(), workspace.samples(new));
    let folder = if from.ends_with(old) { from.with_file_name(new) } else { from.into() };
    // Only a rename that was killed has left the problem's own samples there.
    let is_free = folder == from || samples.symlink_metadata().is_err();
    ensure!(is_free, "{} is in the way", files::show(&samples));
    let mut manifest = read_toml(&problem.package.manifest_path)?;
    renamed.apply(&mut manifest, &problem, new)?;
    let mut root_manifest = read_toml(&root.join("Cargo.toml"))?;
    layout::relist(&mut root_manifest, root, from, Some(&folder))?;
    follow_in_profiles(&mut root_manifest, old, new);

    let (mut before, solutions) = (Runs::of(&workspace), workspace.solutions(&problem));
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
            change.write_toml(&folder.join("Cargo.toml"), &manifest)
        })
    })?;

    let after = Workspace::around(root)?;
    let (problem, mut kept) = (after.problem(Some(new))?, Runs::of(&after));
    for (run, new) in runs.into_iter().zip(after.solutions(&problem)) {
        run.into_iter().for_each(|(old, run)| kept.carry(run, old, new));
    }
    Ok(problem)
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

/// The problem's binary and each program that is named after it, with its new name.
struct Renamed<'a>(Vec<(&'a Target, String)>);

impl<'a> Renamed<'a> {
    fn of(problem: &'a Binary, new: &str) -> Self {
        let renamed = |target: &'a Target| {
            let rest = match *target == problem.target {
                true => "",
                false => {
                    target.name.strip_prefix(&problem.name).filter(|it| it.starts_with('-'))?
                }
            };
            (target.kind != Kind::Other).then(|| (target, format!("{new}{rest}")))
        };
        Renamed(problem.package.targets.iter().filter_map(renamed).collect())
    }

    fn new_name(&self, old: &str) -> Option<&str> {
        self.0.iter().find(|(target, _)| target.name == old).map(|(_, new)| &**new)
    }

    fn apply(mut self, manifest: &mut DocumentMut, problem: &Binary, new: &str) -> Result<()> {
        let (old, folder) = (&problem.package.name, problem.folder());
        for (target, name) in &self.0 {
            let path = || files::name_below(folder, &target.src_path);
            let kind = if target.kind == Kind::Binary { "bin" } else { "example" };
            let is_own =
                |it: &&mut Table| it.get("name").and_then(Item::as_str) == Some(&target.name);
            let all = tables(manifest, kind)?;
            let listed = all.iter_mut().find(is_own).map(|listed| {
                listed["name"].as_value_mut().into_iter().for_each(|old| replace(old, name));
                // Cargo would look for the file by the new name.
                if !listed.contains_key("path") {
                    listed["path"] = value(path()?);
                }
                anyhow::Ok(())
            });
            if listed.transpose()?.is_none() && (path()? != "src/main.rs" || *old != problem.name) {
                all.push(Table::from_iter([("name", name), ("path", &path()?)]));
            }
        }
        if *old == problem.name {
            manifest["package"]["name"]
                .as_value_mut()
                .into_iter()
                .for_each(|old| replace(old, new));
            // The solution's code knows the package's library by the old name.
            if folder.join("src/lib.rs").exists() || manifest.contains_key("lib") {
                table(manifest, &["lib"])?.entry("name").or_insert(value(old.replace('-', "_")));
            }
        }
        let package = table(manifest, &["package"])?;
        package.get_mut("default-run").into_iter().for_each(|item| self.visit_item_mut(item));
        if !problem.package.metadata["contest"].is_null() {
            let settings = table(manifest, &["package", "metadata", "contest"])?;
            if let Some(all) = settings.get_mut("bin").and_then(Item::as_table_like_mut) {
                self.0.iter().for_each(|(target, name)| rename_key(all, &target.name, name));
            }
            self.visit_table_like_mut(settings);
        }
        Ok(())
    }
}

/// Follows the new names in the settings that name a program.
impl VisitMut for Renamed<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let keys =
            "solves checker interactor reference generators input-validators input_validators";
        if item.is_table_like() || keys.split(' ').any(|known| known == key.get()) {
            self.visit_item_mut(item);
        }
    }

    fn visit_value_mut(&mut self, value: &mut Value) {
        match value.as_str().and_then(|old| self.new_name(old)) {
            Some(new) => replace(value, new),
            None => visit_mut::visit_value_mut(self, value),
        }
    }
}
