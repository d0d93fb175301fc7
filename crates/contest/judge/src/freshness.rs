//! Catching a build that Cargo wrongly takes to be up to date.
//!
//! Cargo goes by times, so it misses a file that was moved, unzipped or copied in with an older time.
//! So each thing that it builds from the user's files gets a stamp: a hash of the contents of those
//! files, and of the result. Where Cargo reuses a thing, its stamp must still hold.

use crate::{cargo, files, fingerprint};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Stamps what a build in `folder` has made, and returns whether all that it reused is up to date.
/// `root` is the workspace's.
pub fn check(messages: &[Value], root: &Path, folder: &Path, started: SystemTime) -> bool {
    let mut holds = true;
    for unit in local_units(messages) {
        let Some(output) = unit["filenames"][0].as_str().map(Path::new) else { continue };
        let name = fingerprint((output, unit["features"].to_string(), unit["profile"].to_string()));
        let path = folder.join("stamps").join(format!("{name:016x}"));
        let mut files: Vec<_> = sources(output).iter().map(|source| root.join(source)).collect();
        let is_settled = !files
            .iter()
            .any(|file| !file.starts_with(folder) && files::has_changed_since(file, started));
        files.push(output.into());
        let stamp = files::contents_hash(&files).to_le_bytes();
        if unit["fresh"] == true {
            holds &= fs::read(&path).is_ok_and(|kept| kept == stamp);
        } else if !is_settled || files::replace(&path, &stamp).is_err() {
            let _ = fs::remove_file(&path);
        }
    }
    holds
}

/// The names of the build's packages that are the user's to edit.
pub fn local_packages(messages: &[Value]) -> Vec<String> {
    let mut names: Vec<_> = local_units(messages)
        .filter_map(|unit| Some(package_name(unit["package_id"].as_str()?)?.to_string()))
        .collect();
    names.sort();
    names.dedup();
    names
}

/// An id is `NAME VERSION (path+URL)` before Cargo 1.77, and `path+URL#[NAME@]VERSION` from then on.
fn package_name(id: &str) -> Option<&str> {
    let Some((url, rest)) = id.strip_prefix("path+").and_then(|id| id.rsplit_once('#')) else {
        return id.split(' ').next();
    };
    rest.split_once('@').map(|(name, _)| name).or(url.rsplit('/').next())
}

fn local_units(messages: &[Value]) -> impl Iterator<Item = &Value> {
    let is_local = |unit: &&Value| unit["package_id"].as_str().is_some_and(cargo::is_local);
    messages.iter().filter(|message| message["reason"] == "compiler-artifact").filter(is_local)
}

/// What the list beside an output says was read to make it.
fn sources(output: &Path) -> Vec<PathBuf> {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    // A library is `libNAME-HASH.rlib`. A build script is `build-script-build` in `PACKAGE-HASH`.
    let folder = output.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let script =
        format!("{}-{}", stem.replace('-', "_"), folder.rsplit('-').next().unwrap_or_default());
    let names = [&*stem, stem.strip_prefix("lib").unwrap_or(&stem), &script];
    let list = names
        .iter()
        .find_map(|name| fs::read_to_string(output.with_file_name(format!("{name}.d"))).ok());
    files::prerequisites(&list.unwrap_or_default())
}

#[test]
fn a_package_is_named_in_every_form_of_id() {
    for id in
        ["app 0.1.0 (path+file:///w/x)", "path+file:///w/app#0.1.0", "path+file:///w/x#app@0.1.0"]
    {
        assert_eq!(package_name(id), Some("app"));
    }
}
