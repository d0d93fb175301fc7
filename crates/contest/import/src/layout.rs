//! Putting a package into the workspace, so that Cargo can read the workspace at every step and
//! a failure changes nothing.

use super::manifest::{read_toml, table};
use super::template::Package;
use anyhow::{ensure, Context, Result};
use contest_judge::metadata::Kind;
use contest_judge::process::Scratch;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{cargo, files};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item};

/// For new problems, in a workspace whose members have no `*`.
const USUAL_FOLDER: &str = "crates";

/// Waits for any other import into this workspace. The turn lasts as long as the file is open.
pub fn take_turn(workspace: &Workspace, here: &Path) -> Result<(Workspace, File)> {
    let folder = workspace.home.target_folder.join("contest");
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("new.lock")));
    let lock = lock.with_context(|| format!("cannot write in {}", files::show(&folder)))?;
    // Some network file systems have no locks; an import goes ahead there all the same.
    let _ = lock.lock();
    let workspace = Workspace::around(here)?;
    // No other import is under way, so these are what a killed one left.
    Scratch::sweep(workspace.root(), |_| true);
    Ok((workspace, lock))
}

fn listed<'a>(manifest: &'a DocumentMut, key: &str) -> Vec<&'a str> {
    let list = manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
    list.into_iter().flatten().filter_map(|entry| entry.as_str()).collect()
}

/// The folder, from the root, whose every subfolder is a member. Of several, the fullest.
fn globbed_folder(workspace: &Workspace, manifest: &DocumentMut) -> Option<String> {
    let folders = listed(manifest, "members").into_iter().filter_map(|member| {
        let folder = member.trim_start_matches("./").trim_end_matches('/').strip_suffix('*')?;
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

/// Files for a samples folder, each with its name there.
type Cases<'a> = &'a [(String, &'a [u8])];

/// Adds a new package and its samples, and returns its folder.
pub fn create(
    workspace: &Workspace,
    name: &str,
    package: &Package,
    cases: Cases<'_>,
) -> Result<PathBuf> {
    let root = workspace.root();
    let mut manifest = read_toml(&root.join("Cargo.toml"))?;
    let globbed = globbed_folder(workspace, &manifest);
    let parent = root.join(globbed.as_deref().unwrap_or(USUAL_FOLDER));
    let listing = match globbed.as_deref() {
        None => vec![("members", format!("{USUAL_FOLDER}/{name}"))],
        // With `members = ["*"]`, Cargo would look for a manifest in the tool's own folders.
        Some("") => ["samples", "bundles", "templates"].map(|own| ("exclude", own.into())).into(),
        Some(_) => Vec::new(),
    };
    let unchanged = manifest.to_string();
    for (key, path) in listing {
        if !listed(&manifest, key).contains(&&*path) {
            let list = table(&mut manifest, &["workspace"])?
                .entry(key)
                .or_insert(Item::Value(Array::new().into()));
            list.as_array_mut().with_context(|| format!("`{key}` must be a list"))?.push(path);
        }
    }

    let folder = parent.join(name);
    change(|undo| {
        // A folder without its manifest breaks the workspace, so it is made elsewhere and moved in.
        let stage = stage(root, cases)?;
        files::create(&stage.join("new/Cargo.toml"), package.manifest.to_string().as_bytes())?;
        for (path, text) in &package.sources {
            files::create(&stage.join("new").join(path), text.as_bytes())?;
        }
        stage_copies(package, &stage.join("new").join(&package.pack_folder))?;
        // The problem goes first: samples without their binary would fail the tests.
        undo.move_in(&stage.join("new"), &folder)?;
        move_cases(&stage, cases, &workspace.samples(name), undo)?;
        drop(stage);
        if manifest.to_string() != unchanged {
            undo.write_toml(&root.join("Cargo.toml"), &manifest)?;
        }
        let problem = Workspace::around(root)?.problem(Some(name));
        ensure!(problem?.folder() == folder, "the template's binary must be named {{{{name}}}}");
        update_lock_file(workspace)
    })?;
    Ok(folder)
}

/// Gives a problem more samples; and, with a `package`, its manifest and the sources that it lacks.
pub fn extend(
    workspace: &Workspace,
    problem: &Problem,
    package: Option<&Package>,
    cases: Cases<'_>,
) -> Result<()> {
    change(|undo| {
        let stage = stage(workspace.root(), cases)?;
        move_cases(&stage, cases, &problem.samples, undo)?;
        let Some(package) = package else { return Ok(()) };
        if !package.copies.is_empty() {
            let folder = problem.folder().join(&package.pack_folder);
            ensure!(!folder.exists(), "{} is in the way; move or delete it", files::show(&folder));
            stage_copies(package, &stage.join("package"))?;
            undo.move_in(&stage.join("package"), &folder)?;
        }
        for (path, text) in &package.sources {
            if !problem.folder().join(path).exists() {
                undo.write(&problem.folder().join(path), text)?;
            }
        }
        undo.write_toml(&problem.package.manifest_path, &package.manifest)?;
        update_lock_file(workspace)
    })
}

/// Writes every case before any is put in place, so that a full disk leaves none.
fn stage(root: &Path, cases: Cases<'_>) -> Result<Scratch> {
    let stage = Scratch::inside(root)?;
    fs::create_dir(stage.join("cases"))?;
    for (name, bytes) in cases {
        files::create(&stage.join("cases").join(name), bytes)?;
    }
    Ok(stage)
}

fn stage_copies(package: &Package, folder: &Path) -> Result<()> {
    package
        .copies
        .iter()
        .try_for_each(|(name, path)| files::create(&folder.join(name), &files::read(path)?))
}

fn move_cases(stage: &Path, cases: Cases<'_>, folder: &Path, undo: &mut Undo) -> Result<()> {
    if !folder.exists() {
        return undo.move_in(&stage.join("cases"), folder);
    }
    cases
        .iter()
        .try_for_each(|(name, _)| undo.move_in(&stage.join("cases").join(name), &folder.join(name)))
}

fn update_lock_file(workspace: &Workspace) -> Result<()> {
    cargo::output(workspace.root(), &["update", "--workspace"]).map(drop)
}

/// Runs `steps`, or else takes them back.
fn change(steps: impl FnOnce(&mut Undo) -> Result<()>) -> Result<()> {
    let mut undo = Undo::default();
    let done = steps(&mut undo);
    if done.is_err() {
        // What was added goes first, which on a full disk makes room to write the rest back.
        for path in undo.added.iter().rev() {
            fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))?;
        }
        for (path, before) in undo.replaced.iter().rev() {
            files::replace(path, before)?;
        }
    }
    done.context("nothing was added")
}

#[derive(Default)]
struct Undo {
    /// Files and folders that were not there before.
    added: Vec<PathBuf>,
    /// Each file that was, and what it held.
    replaced: Vec<(PathBuf, Vec<u8>)>,
}

impl Undo {
    fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        let before = path.exists().then(|| files::read(path)).transpose()?;
        files::replace(path, text.as_bytes())?;
        match before {
            Some(before) => self.replaced.push((path.into(), before)),
            None => self.added.push(path.into()),
        }
        Ok(())
    }

    /// A rename, in one step; or a copy, where the place is on another file system.
    fn move_in(&mut self, staged: &Path, path: &Path) -> Result<()> {
        let failed = || format!("cannot make {}", files::show(path));
        path.parent().map(fs::create_dir_all).transpose().with_context(failed)?;
        match fs::rename(staged, path) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices && staged.is_dir() => {
                fs::create_dir(path).with_context(failed)?;
                self.added.push(path.into());
                let mut entries = fs::read_dir(staged)?.flatten();
                return entries.try_for_each(|entry| {
                    self.move_in(&entry.path(), &path.join(entry.file_name()))
                });
            }
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                files::create(path, &files::read(staged)?)?
            }
            moved => moved.with_context(failed)?,
        }
        self.added.push(path.into());
        Ok(())
    }

    /// Keeps the file's own line endings, which toml_edit does not.
    fn write_toml(&mut self, path: &Path, document: &DocumentMut) -> Result<()> {
        let ending = if files::read_text(path)?.contains("\r\n") { "\r\n" } else { "\n" };
        self.write(path, &document.to_string().replace("\r\n", "\n").replace('\n', ending))
    }
}
