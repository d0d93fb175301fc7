//! Catching a build that Cargo wrongly takes to be up to date.
//!
//! Cargo goes by times, so it misses a file that was moved, unzipped or copied in with an older time.
//! It also confuses packages of one name in two workspaces that share a target folder. So each thing that it
//! builds from the user's files gets an entry in a cache. Where Cargo reuses a thing, its entry must still hold.

use super::cache::Entry;
use super::dep_files::{prerequisites, Writer};
use crate::cargo;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A thing that Cargo built or reused from the user's files.
pub struct Unit<'a> {
    message: &'a Value,
    output: &'a Path,
    /// What was read to make it. `None` if its list is missing, or names something that is not there.
    pub sources: Option<Vec<PathBuf>>,
}

/// `root` is the workspace's.
pub fn units<'a>(messages: &'a [Value], root: &Path) -> Vec<Unit<'a>> {
    let unit = |message: &'a Value| {
        let is_local = cargo::is_local(message["package_id"].as_str()?);
        let output = Path::new(message["filenames"][0].as_str().filter(|_| is_local)?);
        let listed: Vec<_> = sources(output).iter().map(|source| root.join(source)).collect();
        let is_whole = !listed.is_empty() && listed.iter().all(|source| source.exists());
        Some(Unit { message, output, sources: is_whole.then_some(listed) })
    };
    messages.iter().filter_map(unit).collect()
}

impl Unit<'_> {
    /// Notes what a build in `folder` has made. Returns false if it reused this, and should not have.
    pub fn holds(&self, folder: &Path, started: SystemTime) -> bool {
        let [features, profile] = ["features", "profile"].map(|key| self.message[key].to_string());
        let stamps = folder.join("stamps");
        let entry =
            Entry::open(Some(&stamps), (self.manifest(), self.output, features, profile), ());
        if self.message["fresh"] == true {
            return entry.read().is_some();
        }
        entry.remove();
        if let Some(sources) = &self.sources {
            let inputs = [sources, &[self.output.into()][..]].concat();
            entry.since(started).made_in(folder).write(&inputs, &[]);
        }
        true
    }

    pub fn manifest(&self) -> &Path {
        Path::new(self.message["manifest_path"].as_str().unwrap_or_default())
    }

    /// Whether its manifest has `workspace = "PATH"`, for a root that is not above it.
    pub fn names_its_workspace(&self) -> bool {
        let text = fs::read_to_string(self.manifest()).unwrap_or_default();
        let mut values =
            text.split("workspace").filter_map(|rest| rest.trim_start().strip_prefix('='));
        values.any(|value| value.trim_start().starts_with(['"', '\'']))
    }

    pub fn is_build_script(&self) -> bool {
        self.message["target"]["kind"][0] == "custom-build"
    }

    pub fn package(&self) -> &str {
        package_name(self.message["package_id"].as_str().unwrap_or_default()).unwrap_or_default()
    }
}

/// An id is `NAME VERSION (path+URL)` before Cargo 1.77, and `path+URL#[NAME@]VERSION` from then on.
fn package_name(id: &str) -> Option<&str> {
    let Some((url, rest)) = id.strip_prefix("path+").and_then(|id| id.rsplit_once('#')) else {
        return id.split(' ').next();
    };
    rest.split_once('@').map(|(name, _)| name).or(url.rsplit('/').next())
}

/// What the list beside an output says was read to make it.
pub fn sources(output: &Path) -> Vec<PathBuf> {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    // A library is `libNAME-HASH.rlib`. A build script is `build-script-build` in `PACKAGE-HASH`.
    let folder = output.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let script =
        format!("{}-{}", stem.replace('-', "_"), folder.rsplit('-').next().unwrap_or_default());
    let names = [&*stem, stem.strip_prefix("lib").unwrap_or(&stem), &script];
    let list = names
        .iter()
        .find_map(|name| fs::read_to_string(output.with_file_name(format!("{name}.d"))).ok());
    prerequisites(&list.unwrap_or_default(), Writer::Rust)
}

#[test]
fn a_package_is_named_in_every_form_of_id() {
    for id in
        ["app 0.1.0 (path+file:///w/x)", "path+file:///w/app#0.1.0", "path+file:///w/x#app@0.1.0"]
    {
        assert_eq!(package_name(id), Some("app"));
    }
}
