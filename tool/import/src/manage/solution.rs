//! A further solution to a problem: another binary of its package, which says that it `solves` the first.

use crate::template::manifest::{read_toml, table, tables};
use crate::template::Package;
use crate::write::{change, layout, names};
use crate::{load, Added};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::{cases, Function};
use contest_judge::process::{self, Scratch};
use contest_judge::{files, Note};
use std::path::Path;
use toml_edit::{value, DocumentMut, Item, Table};

/// Adds `PROBLEM-word`, as a copy of the solution so named.
pub fn add_solution(workspace: &Workspace, name: &str, word: &str) -> Result<Added> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let mut model = workspace.problem(Some(name))?;
    let notes = Vec::from_iter(load::follow(&mut model, &[])?.map(Note::from));
    let (first, settings) = (model.problem(), model.settings()?);
    let name = format!("{}-{word}", first.name);
    ensure!(
        !["", "gen", "brute", "checker", "interactor", "samples"].contains(&word),
        "`{word}` cannot name a solution, since `{name}` is for a helper; `naive` or `fast` would do"
    );
    names::check(&workspace, &name)?;

    // Beside the first and as deep, so that paths in the code lead where they did.
    let (from, usual) = (model.sources_place(), first.sources_place());
    let stem = usual.file_stem().unwrap_or_default().to_string_lossy();
    let ending = if usual.is_dir() { "" } else { ".rs" };
    let to = usual.with_file_name(format!("{stem}-{word}{ending}"));
    let main = if usual.is_dir() { to.join("main.rs") } else { to.clone() };

    let mut package = Package::of(first)?;
    if first.package.targets.iter().filter(|target| target.kind == Kind::Binary).count() == 1 {
        let keys = table(&mut package.manifest, &["package"])?;
        keys.entry("default-run").or_insert(value(&first.target.name));
    }
    let path = files::name_below(first.folder(), &main)?;
    let mut target = Table::from_iter([("name", &name), ("path", &path)]);
    target.extend((!first.target.is_tested).then(|| ("test", value(false))));
    tables(&mut package.manifest, "bin")?.push(target);
    package.binary = Some(name.clone());
    // Its driver is written for this signature, whatever becomes of the first's.
    let (function, methods) = (settings.function.clone(), settings.methods);
    package.set([
        ("solves", Some(first.target.name.clone().into())),
        ("function", function.map(Into::into)),
        ("methods", methods.map(Into::into)),
    ])?;

    process::uninterrupted(|| {
        change::make(&workspace.home, |change| {
            let stage = Scratch::inside(workspace.root())?;
            copy(from, &stage.join("copy"))?;
            ensure!(to.symlink_metadata().is_err(), "{} is in the way", files::show(&to));
            change.move_in(&stage.join("copy"), &to)?;
            change.write_toml(&first.package.manifest_path, &package.manifest)
        })
    })?;
    let source = settings.function.map_or(main.clone(), |_| main.with_file_name(Function::SOURCE));
    let said = format!("it starts as a copy of {}, and shares its samples and rules", model.name);
    let notes = [notes, vec![said.into()]].concat();
    Ok(Added { name, source, is_new: true, samples: None, helpers: Vec::new(), notes })
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return files::create(to, &files::read(from)?);
    }
    for file in cases::files_below(from, usize::MAX) {
        let (name, path) = file?;
        if name != "lib.rs" && !name.starts_with("bin/") {
            files::create(&to.join(name), &files::read(&path)?)?;
        }
    }
    Ok(())
}

/// The folder or file that belongs to a further solution alone.
pub(super) fn own_files<'a>(binary: &'a Binary, first: &Binary) -> Result<&'a Path> {
    let (own, targets) = (binary.sources_place(), &first.package.targets);
    let other = targets.iter().find(|it| **it != binary.target && it.src_path.starts_with(own));
    let shared = |other: &str| format!("{} has the code of `{other}` too", files::show(own));
    other.map_or(Ok(own), |other| Err(anyhow::Error::msg(shared(&other.name))))
}

/// Its package's manifest without it.
pub(super) fn unlisted(binary: &Binary) -> Result<DocumentMut> {
    let (mut manifest, name) = (read_toml(&binary.package.manifest_path)?, &*binary.target.name);
    tables(&mut manifest, "bin")?.retain(|it| it.get("name").and_then(Item::as_str) != Some(name));
    let settings = table(&mut manifest, &["package", "metadata", "contest", "bin"])?;
    settings.remove(name).context("it has no settings")?;
    let package = table(&mut manifest, &["package"])?;
    let binaries = binary.package.targets.iter().filter(|target| target.kind == Kind::Binary);
    if binaries.count() == 2 || package.get("default-run").and_then(Item::as_str) == Some(name) {
        package.remove("default-run");
    }
    Ok(manifest)
}
