//! A further solution to a problem: another binary of its package, which says that it `solves` the first.

use crate::template::manifest::{add_target, table};
use crate::template::Package;
use crate::write::{change, layout, names};
use crate::{load, Added};
use anyhow::{ensure, Result};
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::Workspace;
use contest_judge::problem::{cases, Function};
use contest_judge::process::{self, Scratch};
use contest_judge::{files, Note};
use std::path::Path;
use toml_edit::{value, Table};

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
    names::check_program(&workspace, &first.package, &name, &[])?;

    // Beside the first and as deep, so that paths in the code lead where they did.
    let (from, usual) = (model.sources_place(), first.sources_place());
    let stem = usual.file_stem().unwrap_or_default().to_string_lossy();
    let ending = if usual.is_dir() { "" } else { ".rs" };
    let to = usual.with_file_name(format!("{stem}-{word}{ending}"));
    let main = if usual.is_dir() { to.join("main.rs") } else { to.clone() };

    let mut package = Package::of(first)?;
    let binaries = first.package.targets.iter().filter(|target| target.kind == Kind::Binary);
    if binaries.eq([&first.target]) {
        let keys = table(&mut package.manifest, &["package"])?;
        keys.entry("default-run").or_insert(value(&first.target.name));
    }
    let path = files::name_below(first.folder(), &main)?;
    let mut target = Table::from_iter([("name", &name), ("path", &path)]);
    target.extend(
        (first.target.kind == Kind::Binary && !first.target.is_tested)
            .then(|| ("test", value(false))),
    );
    add_target(&mut package.manifest, first.target.kind, target)?;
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
