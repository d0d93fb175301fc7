//! Bringing what an earlier format stored up to today's, once.

use super::{cargo_test, stderr};
use crate::formats::{packages, Origin, Sample};
use crate::template::{function, Package};
use crate::write::record::{self, checksum, Written};
use crate::write::{layout, package, samples};
use anyhow::{Context, Result};
use contest_judge::problem::workspace::{Binary, Role, Workspace};
use contest_judge::problem::Function;
use contest_judge::{files, process, Note};
use std::path::{Path, PathBuf};

/// The rules of a package that formats 2 and 3 could leave out of a manifest.
const LATER_KEYS: &str =
    "compare unsupported unsupported-for output-limit stderr-is-output input-file \
    output-file checker-time-limit cases input-validators input-valid-status generator-seeds";

/// The length and the checksum of the `stress_gen.rs` that format 1 copied in, which cannot be steered.
const FIRST_STRESS_GEN: (usize, &str) = (8360, "083fca3e");

/// The checksums of the files of the driver's crate that format 4 copied in.
const FIRST_DRIVER: &str =
    "7860c7a3 bc185304 92557b4d 5b18e970 1bd39a91 d93ef899 6a85167e e7795ee7 1b85bff8";

pub fn is_needed(workspace: &Workspace) -> bool {
    let is_old = |binary: &Binary| {
        first_stress_gen(binary).is_some()
            || has_package(binary) && (lacks_record(binary) || stderr::is_miscounted(binary))
    };
    old_driver(workspace).is_some()
        || workspace.problems().any(is_old)
        || !cargo_test::behind(workspace).is_empty()
}

/// A quick look, since every command asks this of every problem.
fn has_package(binary: &Binary) -> bool {
    let table = &binary.package.metadata["contest"];
    table.get("package").or(table["bin"][&binary.target.name].get("package")).is_some()
}

pub fn run(workspace: &Workspace) -> Result<Vec<Note>> {
    let (workspace, _turn) = layout::take_turn(workspace)?;
    let mut notes = Vec::new();
    if let Some(folder) = old_driver(&workspace) {
        process::uninterrupted(|| layout::replace(&workspace, folder, &function::driver_crate()))?;
        notes.push(
            format!("{} is now today's, which takes less memory", files::show(folder)).into(),
        );
    }
    // No other command needs it, so a failure stops none.
    let tested = process::uninterrupted(|| cargo_test::bring_up(&workspace));
    let failed = |error| Some(format!("`cargo test -p NAME` may run nothing: {error:#}").into());
    notes.extend(tested.unwrap_or_else(failed));
    for binary in workspace.problems() {
        if let Some(path) = first_stress_gen(binary) {
            files::replace(&path, stress_gen::SOURCE.as_bytes())?;
            notes.push(
                format!("{} is now today's, which `worst` can steer", files::show(&path)).into(),
            );
        }
        if lacks_record(binary) {
            let changed = process::uninterrupted(|| complete_package(&workspace, binary));
            notes.extend(
                changed.with_context(|| format!("cannot bring {} up to date", binary.name))?,
            );
        }
        if stderr::is_miscounted(binary) {
            notes.push(process::uninterrupted(|| stderr::uncount(&workspace, binary))?);
        }
    }
    Ok(notes)
}

/// The folder of the driver's crate, if each file there is format 4's or today's, and some are the former.
fn old_driver(workspace: &Workspace) -> Option<&Path> {
    let folder = workspace.packages.iter().find(|it| it.name == Function::DRIVER)?.folder();
    let mut is_old = false;
    for (name, today) in function::driver_crate() {
        let text = std::fs::read_to_string(folder.join(&name)).ok()?.replace("\r\n", "\n");
        if text != today.replace("\r\n", "\n") {
            let sum = checksum(&[text.as_bytes()]);
            is_old = FIRST_DRIVER.split(' ').find(|&old| old == sum).map(|_| true)?;
        }
    }
    is_old.then_some(folder)
}

fn first_stress_gen(binary: &Binary) -> Option<PathBuf> {
    let path = binary.helper(Role::Generator)?.src_path.with_file_name("stress_gen.rs");
    let text = std::fs::read_to_string(&path).ok()?.replace("\r\n", "\n");
    (text.len() == FIRST_STRESS_GEN.0 && checksum(&[text.as_bytes()]) == FIRST_STRESS_GEN.1)
        .then_some(path)
}

/// Whether it has a package from before imports were recorded, and one that can be read.
fn lacks_record(binary: &Binary) -> bool {
    !record::path(binary).exists() && packages::of(binary).is_ok_and(|pack| pack.is_some())
}

/// Adds the rules and the samples that the first import left out, and records the rest as its work.
fn complete_package(workspace: &Workspace, binary: &Binary) -> Result<Option<Note>> {
    let (own, pack) = (binary.settings()?, packages::of(binary)?.context("it has no package")?);
    let mut settings = pack.settings(own.package.as_deref().unwrap_or_default())?;
    let mut import = package::import(pack)?;
    // A plain sample that is missing is one that the user has deleted or edited.
    let is_held = |sample: &Sample| {
        samples::lacking(&binary.samples, std::slice::from_ref(sample))
            .is_ok_and(|count| count == 0)
    };
    import.samples.retain(|sample| sample.own.is_some() || is_held(sample));
    let plan = samples::plan(&binary.samples, &import, &Default::default())?;
    settings.cases = plan.own_rules();
    settings.generator_seeds.take_if(|_| settings.generators != own.generators);

    let (mut package, had) = (Package::of(binary)?, record::entries(&own));
    let mut lacking = settings.entries();
    lacking.retain(|(key, _)| {
        !had.contains_key(*key) && LATER_KEYS.split(' ').any(|later| later == *key)
    });
    let keys: Vec<_> = lacking.iter().map(|(key, _)| format!("`{key}`")).collect();
    package.set(lacking.into_iter().map(|(key, value)| (key, Some(value))))?;
    let imported = plan.placed.iter().filter(|(name, _)| name.starts_with(record::SAMPLE));
    let samples = imported.map(|(name, sample)| (name.clone(), sample.checksum())).collect();
    let written = Written { settings: record::entries(&settings), samples, files: None };
    let record = Some([(Origin::Package, written)].into());
    let plan = layout::Plan { samples: plan, record, ..Default::default() };
    layout::extend(workspace, binary, &package, &plan)?;
    let manifest = files::show(&binary.package.manifest_path);
    Ok((!keys.is_empty())
        .then(|| format!("{manifest} now has its package's {}", keys.join(", ")).into()))
}
