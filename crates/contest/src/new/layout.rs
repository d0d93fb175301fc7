//! Putting a package into the workspace, so that Cargo can read the workspace at every step and
//! a failure changes nothing.

use super::template::{table, Package};
use crate::process::Scratch;
use crate::workspace::Workspace;
use crate::{cargo, files};
use anyhow::{ensure, Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item};

/// For new problems, in a workspace whose members have no `*`.
const USUAL_FOLDER: &str = "crates";

/// Waits for any other import into this workspace. The turn lasts as long as the file is open.
pub fn take_turn() -> Result<(Workspace, File)> {
    let folder = Workspace::here()?.metadata.target_directory.join("contest");
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("new.lock")));
    let lock = lock.with_context(|| format!("cannot write in {folder}"))?;
    // Some network file systems have no locks; an import goes ahead there all the same.
    let _ = lock.lock();
    Ok((Workspace::here()?, lock))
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
            .metadata
            .packages
            .iter()
            .filter(|p| p.manifest_path.starts_with(workspace.root().join(folder)));
        inside.filter(|package| package.targets.iter().any(|target| target.is_bin())).count()
    };
    folders.rev().max_by_key(binaries).map(String::from)
}

/// Where new problems go.
pub fn parent_folder(workspace: &Workspace) -> Result<PathBuf> {
    let manifest = files::read_toml(&workspace.root().join("Cargo.toml"))?;
    Ok(workspace.root().join(globbed_folder(workspace, &manifest).unwrap_or(USUAL_FOLDER.into())))
}

/// Adds a new package, and returns its folder.
pub fn create(workspace: &Workspace, name: &str, package: &Package) -> Result<PathBuf> {
    let root = workspace.root();
    let mut manifest = files::read_toml(&root.join("Cargo.toml"))?;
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
    change(workspace, |undo| {
        // A folder without its manifest breaks the workspace, so it is made elsewhere and moved in.
        let stage = Scratch::inside(root)?;
        files::create(&stage.join("new/Cargo.toml"), package.manifest.to_string().as_bytes())?;
        for (path, text) in &package.sources {
            files::create(&stage.join("new").join(path), text.as_bytes())?;
        }
        let moved =
            fs::create_dir_all(&parent).and_then(|()| fs::rename(stage.join("new"), &folder));
        moved.with_context(|| format!("cannot make {}", files::show(&folder)))?;
        undo.folder = Some(folder.clone());
        drop(stage);
        if manifest.to_string() != unchanged {
            undo.write_toml(&root.join("Cargo.toml"), &manifest)?;
        }
        let problem = Workspace::around(root)?.problem(Some(name));
        ensure!(problem?.folder() == folder, "the template's binary must be named {{{{name}}}}");
        Ok(())
    })?;
    Ok(folder)
}

/// Gives an existing package its new manifest, and the sources that it lacks.
pub fn extend(workspace: &Workspace, folder: &Path, package: &Package) -> Result<()> {
    change(workspace, |undo| {
        for (path, text) in &package.sources {
            if !folder.join(path).exists() {
                undo.write(&folder.join(path), text)?;
            }
        }
        undo.write_toml(&folder.join("Cargo.toml"), &package.manifest)
    })
}

/// Runs `steps` and brings `Cargo.lock` up to date, or else takes the steps back.
fn change(workspace: &Workspace, steps: impl FnOnce(&mut Undo) -> Result<()>) -> Result<()> {
    let mut undo = Undo::default();
    let done =
        steps(&mut undo).and_then(|()| cargo::output(workspace.root(), &["update", "--workspace"]));
    if done.is_err() {
        for (path, before) in undo.files.iter().rev() {
            match before {
                Some(bytes) => files::replace(path, bytes)?,
                None => fs::remove_file(path)?,
            }
        }
        undo.folder.map(fs::remove_dir_all).transpose()?;
    }
    done.map(drop).context("nothing was added")
}

#[derive(Default)]
struct Undo {
    /// Each file written, and what it held.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// A folder that was not there before.
    folder: Option<PathBuf>,
}

impl Undo {
    fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        let before = path.exists().then(|| files::read(path)).transpose()?;
        files::replace(path, text.as_bytes())?;
        self.files.push((path.into(), before));
        Ok(())
    }

    /// Keeps the file's own line endings, which toml_edit does not.
    fn write_toml(&mut self, path: &Path, document: &DocumentMut) -> Result<()> {
        let ending = if files::read_text(path)?.contains("\r\n") { "\r\n" } else { "\n" };
        self.write(path, &document.to_string().replace("\r\n", "\n").replace('\n', ending))
    }
}
