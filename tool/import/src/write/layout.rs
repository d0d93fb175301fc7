//! Putting a package into the workspace, so that Cargo can read the workspace at every step and
//! a failure changes nothing.

use super::change::{self, Change};
use super::record::{self, Record};
use super::{copy, samples};
use crate::template::manifest::{self, read_toml, table};
use crate::template::{self, Package};
use anyhow::{ensure, Context, Result};
use contest_judge::files;
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::process::{self, Scratch};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item};

/// For new problems, in a workspace whose members have no `*`.
const USUAL_FOLDER: &str = "crates";
/// Where `remove` puts a problem.
pub const REMOVED: &str = "removed";
const ATTRIBUTES: &str = ".gitattributes";

/// What an import brings to a problem, beside its manifest and its sources.
#[derive(Default)]
pub struct Plan<'a> {
    pub samples: samples::Plan<'a>,
    pub copy: copy::Plan,
    /// The record of its imports, if that changes.
    pub record: Option<Record>,
}

impl Plan<'_> {
    /// The name and the text of the record's file.
    fn record_file(&self, package: &Package) -> Result<Option<(String, String)>> {
        let text = self.record.as_ref().map(record::text).transpose()?;
        Ok(text.map(|text| (record::file_name(package.binary.as_deref()), text)))
    }
}

/// Waits for any other change to this workspace. The turn lasts as long as the file is open.
pub fn wait_for_turn(workspace: &Workspace) -> Result<File> {
    files::lock(&workspace.home.target_folder.join("contest").join("new.lock"))
}

/// The same, with the workspace as it is by then.
pub fn take_turn(workspace: &Workspace) -> Result<(Workspace, File)> {
    let lock = wait_for_turn(workspace)?;
    Ok((workspace.again()?, lock))
}

pub fn enlist(manifest: &mut DocumentMut, key: &str, path: &str) -> Result<()> {
    if !listed(manifest, key).contains(&path) {
        let list =
            table(manifest, &["workspace"])?.entry(key).or_insert(Item::Value(Array::new().into()));
        list.as_array_mut().with_context(|| format!("`{key}` must be a list"))?.push(path);
    }
    Ok(())
}

/// With `members = ["*"]` or `["r*"]`, Cargo would look for a manifest in the tool's own folders.
pub fn exclude_own_folders(manifest: &mut DocumentMut, root: &Path) -> Result<()> {
    let own = ["samples", "bundles", template::FOLDER, REMOVED];
    own.iter().try_for_each(|folder| exclude_if_matched(manifest, root, folder))
}

fn exclude_if_matched(manifest: &mut DocumentMut, root: &Path, folder: &str) -> Result<()> {
    let members = listed(manifest, "members");
    let mut tops = members.iter().filter_map(|member| plain(member).split('/').next());
    let is_matched = tops.any(|top| top != folder && glob_match::glob_match(top, folder));
    if is_matched && !holds_a_package(&root.join(folder)) {
        enlist(manifest, "exclude", folder)?;
    }
    Ok(())
}

/// Cargo refuses to build a package below a workspace's root that is neither a member nor excluded.
fn exclude_nested_packages(manifest: &mut DocumentMut, workspace: &Workspace) -> Result<()> {
    let (root, usual) = (workspace.root(), workspace.root().join(USUAL_FOLDER));
    let entries = [root, &usual].into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.path()).filter(|it| it.is_dir()));
    let skipped = [&usual, &workspace.home.target_folder, &root.join(".git")];
    folders.retain(|folder| !skipped.contains(&folder) && holds_a_package(folder));
    folders.sort();
    folders.iter().try_for_each(|it| enlist(manifest, "exclude", &files::name_below(root, it)?))
}

fn holds_a_package(folder: &Path) -> bool {
    walkdir::WalkDir::new(folder).into_iter().flatten().any(|it| it.file_name() == "Cargo.toml")
}

/// Where the root's `manifest` lists the folder `from`, puts `to` in its place, or nothing.
pub fn relist(
    manifest: &mut DocumentMut,
    root: &Path,
    from: &Path,
    to: Option<&Path>,
) -> Result<()> {
    let (from, to) =
        (files::name_below(root, from)?, to.map(|to| files::name_below(root, to)).transpose()?);
    for key in ["members", "default-members"] {
        let Some(at) = listed(manifest, key).iter().position(|member| plain(member) == from) else {
            continue;
        };
        let list = manifest["workspace"][key].as_array_mut().context("it is a list")?;
        match &to {
            Some(to) => list.get_mut(at).into_iter().for_each(|old| manifest::replace(old, to)),
            None => drop(list.remove(at)),
        }
    }
    Ok(())
}

fn plain(member: &str) -> &str {
    member.trim_start_matches("./").trim_end_matches('/')
}

fn listed<'a>(manifest: &'a DocumentMut, key: &str) -> Vec<&'a str> {
    let list = manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
    list.into_iter().flatten().filter_map(|entry| entry.as_str()).collect()
}

/// The folder, from the root, whose every subfolder is a member. Of several, the fullest.
fn globbed_folder(workspace: &Workspace, manifest: &DocumentMut) -> Option<String> {
    let folders = listed(manifest, "members").into_iter().filter_map(|member| {
        let folder = plain(member).strip_suffix('*')?;
        let is_plain = !folder.contains(['*', '?', '[']) && !folder.contains("..");
        (is_plain && (folder.is_empty() || folder.ends_with('/'))).then_some(folder)
    });
    let binaries = |folder: &&str| {
        let inside = workspace
            .packages
            .iter()
            .filter(|p| p.manifest_path.starts_with(workspace.root().join(folder)));
        inside
            .filter(|package| package.targets.iter().any(|target| target.kind == Kind::Binary))
            .count()
    };
    folders.rev().max_by_key(binaries).map(String::from)
}

/// Where new problems go.
pub fn parent_folder(workspace: &Workspace) -> Result<PathBuf> {
    let manifest = read_toml(&workspace.root().join("Cargo.toml"))?;
    Ok(workspace.root().join(globbed_folder(workspace, &manifest).unwrap_or(USUAL_FOLDER.into())))
}

/// Adds a new package and its samples, and returns its folder.
pub fn create(
    workspace: &Workspace,
    name: &str,
    package: &Package,
    plan: &Plan<'_>,
) -> Result<PathBuf> {
    let root = workspace.root();
    let mut manifest = read_toml(&root.join("Cargo.toml"))?;
    let globbed = globbed_folder(workspace, &manifest);
    let parent = root.join(globbed.as_deref().unwrap_or(USUAL_FOLDER));
    let unchanged = manifest.to_string();
    exclude_own_folders(&mut manifest, root)?;
    if !manifest.contains_key("workspace") {
        exclude_nested_packages(&mut manifest, workspace)?;
    }
    if globbed.is_none() {
        exclude_if_matched(&mut manifest, root, USUAL_FOLDER)?;
        enlist(&mut manifest, "members", &format!("{USUAL_FOLDER}/{name}"))?;
    }

    let folder = parent.join(name);
    Scratch::clear(root);
    change::make(&workspace.home, |change| {
        // A folder without its manifest breaks the workspace, so it is made elsewhere and moved in.
        let stage = stage_cases(workspace.root(), plan)?;
        files::create(&stage.join("new/Cargo.toml"), package.manifest.to_string().as_bytes())?;
        for (path, text) in package.sources.iter().chain(&plan.record_file(package)?) {
            files::create(&stage.join("new").join(path), text.as_bytes())?;
        }
        stage_copies(&plan.copy, &stage.join("new").join(&package.pack_folder))?;
        move_libraries(&stage, package, &parent, change)?;
        // The problem goes first: samples without their binary would fail the tests.
        change.move_in(&stage.join("new"), &folder)?;
        move_cases(&stage, plan, &workspace.samples(name), change)?;
        drop(stage);
        if manifest.to_string() != unchanged {
            change.write_toml(&root.join("Cargo.toml"), &manifest)?;
        }
        let problem = Workspace::around(root)?.problem(Some(name));
        ensure!(problem?.folder() == folder, "the template's binary must be named {{{{name}}}}");
        Ok(())
    })?;
    Ok(folder)
}

/// Gives a problem its samples, its manifest, its problem package, and the sources that it lacks.
pub fn extend(
    workspace: &Workspace,
    problem: &Binary,
    package: &Package,
    plan: &Plan<'_>,
) -> Result<()> {
    for folder in
        [workspace.root(), problem.folder(), &problem.folder().join("src"), &problem.samples]
    {
        Scratch::clear(folder);
    }
    change::make(&workspace.home, |change| {
        let stage = stage_cases(workspace.root(), plan)?;
        move_cases(&stage, plan, &problem.samples, change)?;
        let (staged, folder) = (stage.join("package"), problem.folder().join(&package.pack_folder));
        stage_copies(&plan.copy, &staged)?;
        if !plan.copy.files.is_empty() && !folder.exists() {
            change.move_in(&staged, &folder)?;
        } else {
            plan.copy.removed.iter().try_for_each(|name| change.remove(&folder.join(name)))?;
            let names = plan.copy.files.iter().map(|(name, _)| &**name).chain([ATTRIBUTES]);
            for name in
                names.filter(|name| staged.join(name).exists() && !folder.join(name).exists())
            {
                change.move_in(&staged.join(name), &folder.join(name))?;
            }
        }
        move_libraries(
            &stage,
            package,
            problem.folder().parent().unwrap_or(workspace.root()),
            change,
        )?;
        for (path, text) in &package.sources {
            if !problem.folder().join(path).exists()
                || package.replaces_main && path == "src/main.rs"
            {
                change.write(&problem.folder().join(path), text)?;
            }
        }
        if let Some((path, text)) = &plan.record_file(package)? {
            change.write(&problem.folder().join(path), text)?;
        }
        change.write_toml(&problem.package.manifest_path, &package.manifest)
    })
}

/// Gives each of these files below `folder` its text.
pub fn replace(workspace: &Workspace, folder: &Path, files: &[(String, String)]) -> Result<()> {
    change::make(&workspace.home, |change| {
        files.iter().try_for_each(|(path, text)| change.write(&folder.join(path), text))
    })
}

/// Writes every case before any is put in place, so that a full disk leaves none.
fn stage_cases(root: &Path, plan: &Plan<'_>) -> Result<Scratch> {
    let stage = Scratch::inside(root)?;
    fs::create_dir(stage.join("cases"))?;
    for (name, bytes) in &plan.samples.files {
        files::create(&stage.join("cases").join(name), bytes)?;
    }
    Ok(stage)
}

fn stage_copies(plan: &copy::Plan, folder: &Path) -> Result<()> {
    for (name, path) in &plan.files {
        process::copy_with_mode(path, &folder.join(name))?;
    }
    if !plan.files.is_empty() {
        files::create(
            &folder.join(ATTRIBUTES),
            b"# A package is stored byte for byte.\n* -text\n",
        )?;
    }
    Ok(())
}

fn move_libraries(
    stage: &Path,
    package: &Package,
    parent: &Path,
    change: &mut Change,
) -> Result<()> {
    for (name, sources) in package.beside.iter().filter(|(name, _)| !parent.join(name).exists()) {
        for (path, text) in sources {
            files::create(&stage.join(name).join(path), text.as_bytes())?;
        }
        change.move_in(&stage.join(name), &parent.join(name))?;
    }
    Ok(())
}

fn move_cases(stage: &Path, plan: &Plan<'_>, folder: &Path, change: &mut Change) -> Result<()> {
    if !folder.exists() {
        return change.move_in(&stage.join("cases"), folder);
    }
    plan.samples.removed.iter().try_for_each(|path| change.remove(path))?;
    let mut names = plan.samples.files.iter().map(|(name, _)| name);
    names.try_for_each(|name| change.move_in(&stage.join("cases").join(name), &folder.join(name)))
}
