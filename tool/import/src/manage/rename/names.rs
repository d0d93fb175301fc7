//! The new names of a problem's programs and files, and a manifest that follows them.

use crate::manage::parts::Parts;
use crate::template::manifest::{add_target, read_toml, rename_key, replace, table, target_named};
use anyhow::Result;
use contest_judge::files;
use contest_judge::problem::metadata::{Kind, Target};
use contest_judge::problem::workspace::Binary;
use std::path::{Path, PathBuf};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{value, DocumentMut, Item, KeyMut, Table, Value};

pub struct Renamed<'a> {
    problem: &'a Binary,
    /// The problem's binary and each program that is named after it, with its new name.
    pub programs: Vec<(&'a Target, String)>,
    /// The files and folders in its package that are named after it, and where each goes.
    pub moves: Vec<(PathBuf, PathBuf)>,
    /// The name that its package has afterwards.
    package: &'a str,
}

impl<'a> Renamed<'a> {
    /// For a problem that is a whole package. Its files keep their names.
    pub fn with_package(problem: &'a Binary, new: &'a str) -> Self {
        let programs = problem.package.targets.iter().filter(|target| target.kind != Kind::Other);
        let programs = programs.filter_map(|it| Some((it, follow(problem, new, &it.name)?)));
        let package =
            if problem.package.name == problem.name { new } else { &problem.package.name };
        Renamed { problem, programs: programs.collect(), moves: Vec::new(), package }
    }

    /// For a problem that is a part of a package.
    pub fn within_package(parts: &Parts<'a>, new: &str) -> Result<Self> {
        let problem = parts.binary;
        let programs =
            parts.programs.iter().filter_map(|&it| Some((it, follow(problem, new, &it.name)?)));
        let places = parts.programs.iter().map(|program| parts.place_of(program).to_path_buf());
        let moves = places.chain(parts.folders()?).filter_map(|from| {
            let stem = follow(problem, new, from.file_stem()?.to_str()?)?;
            let to = from.with_file_name(stem).with_extension(from.extension().unwrap_or_default());
            Some((from, to))
        });
        let (programs, moves) = (programs.collect(), moves.collect());
        Ok(Renamed { problem, programs, moves, package: &problem.package.name })
    }

    /// Where a file of the package is afterwards.
    pub fn moved(&self, path: &Path) -> PathBuf {
        let moved = |(from, to): &(PathBuf, PathBuf)| {
            Some(files::native(&to.join(path.strip_prefix(from).ok()?)))
        };
        self.moves.iter().find_map(moved).unwrap_or(path.into())
    }

    /// What a setting's value becomes, if it names a program, or starts with a path that moves.
    pub fn setting(&self, old: &str) -> Option<String> {
        let program = self.programs.iter().find(|(target, _)| target.name == old);
        let path = |(from, to): &(PathBuf, PathBuf)| {
            let [from, to] = [from, to].map(|it| files::name_below(self.problem.folder(), it).ok());
            let (from, to) = from.zip(to)?;
            let rest = old.trim_start_matches(['\'', '"']).strip_prefix(&from)?;
            (rest.is_empty() || rest.starts_with(['/', ' '])).then(|| old.replacen(&from, &to, 1))
        };
        program.map(|(_, new)| new.clone()).or_else(|| self.moves.iter().find_map(path))
    }

    /// The package's manifest as it is afterwards.
    pub fn manifest(&self) -> Result<DocumentMut> {
        let package = &self.problem.package;
        let mut manifest = read_toml(&package.manifest_path)?;
        for (target, name) in &self.programs {
            self.list(&mut manifest, target, name)?;
            if let Some((key, _)) = package.compete_entry(target) {
                let path = ["package", "metadata", "cargo-compete", target.kind.key()];
                let entries = table(&mut manifest, &path)?;
                // An older form has the short name as the key.
                match entries
                    .get_mut(key)
                    .and_then(Item::as_table_like_mut)
                    .and_then(|it| it.get_mut("name"))
                {
                    Some(old) => set(old, name),
                    None => rename_key(entries, key, name),
                }
            }
        }
        if self.package != package.name {
            set(&mut manifest["package"]["name"], self.package);
            // The solution's code knows the package's library by the old name.
            if package.folder().join("src/lib.rs").exists() || manifest.contains_key("lib") {
                let old = package.name.replace('-', "_");
                table(&mut manifest, &["lib"])?.entry("name").or_insert(value(old));
            }
        }
        let default = table(&mut manifest, &["package"])?.get_mut("default-run");
        default.into_iter().for_each(|item| InSettings(self).visit_item_mut(item));
        if !package.metadata["contest"].is_null() {
            let settings = table(&mut manifest, &["package", "metadata", "contest"])?;
            if let Some(all) = settings.get_mut("bin").and_then(Item::as_table_like_mut) {
                self.programs.iter().for_each(|(target, name)| rename_key(all, &target.name, name));
            }
            InSettings(self).visit_table_like_mut(settings);
        }
        Ok(manifest)
    }

    /// Gives a target its new `name`, and its path unless Cargo finds the file by that name.
    fn list(&self, manifest: &mut DocumentMut, target: &Target, name: &str) -> Result<()> {
        let below = |path: &Path| files::name_below(self.problem.folder(), path);
        let (old_path, path) = (below(&target.src_path)?, below(&self.moved(&target.src_path))?);
        let usual = if target.kind == Kind::Binary { "src/bin" } else { "examples" };
        let is_found = [format!("{usual}/{name}.rs"), format!("{usual}/{name}/main.rs")]
            .contains(&path)
            || path == "src/main.rs" && name == self.package;
        match target_named(manifest, target.kind, &target.name)? {
            Some(listed) => {
                set(&mut listed["name"], name);
                match listed.get_mut("path") {
                    Some(old) if path != old_path => set(old, &path),
                    None if !is_found => listed["path"] = value(path),
                    _ => {}
                }
            }
            None if is_found => {}
            None => add_target(
                manifest,
                target.kind,
                Table::from_iter([("name", name), ("path", &path)]),
            )?,
        }
        Ok(())
    }
}

/// What `name` becomes, if it is one of the problem's names or starts with one and a `-`.
fn follow(problem: &Binary, new: &str, name: &str) -> Option<String> {
    let [short, long] = problem.names();
    let pairs = [(long, format!("{}-{new}", problem.package.name)), (short, new.into())];
    pairs.into_iter().find_map(|(old, new)| {
        let rest =
            name.strip_prefix(&old).filter(|rest| rest.is_empty() || rest.starts_with('-'))?;
        Some(new + rest)
    })
}

fn set(item: &mut Item, new: &str) {
    item.as_value_mut().into_iter().for_each(|old| replace(old, new));
}

/// Follows the new names in the settings that name a program or a file.
struct InSettings<'a>(&'a Renamed<'a>);

impl VisitMut for InSettings<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let keys = "solves checker interactor reference generators input-validators input_validators package";
        if item.is_table_like() || keys.split(' ').any(|known| known == key.get()) {
            self.visit_item_mut(item);
        }
    }

    fn visit_value_mut(&mut self, value: &mut Value) {
        match value.as_str().and_then(|old| self.0.setting(old)) {
            Some(new) => replace(value, &new),
            None => visit_mut::visit_value_mut(self, value),
        }
    }
}
