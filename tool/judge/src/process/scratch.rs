//! Temporary folders. Each is deleted with its value, on Ctrl-C, or after a kill by a later command.
//!
//! A folder is in use for as long as the file `FOLDER.lock` beside it is locked.

use super::interrupt::{lock, uninterrupted};
use crate::files::{PART, SCRATCH as PREFIX};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static SWEPT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub struct Scratch {
    folder: PathBuf,
    _lock: File,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        Self::sweep(parent);
        let make = || -> Result<Self> {
            let (held, path) = tempfile::Builder::new()
                .prefix(PREFIX)
                .suffix(".lock")
                .tempfile_in(parent)?
                .keep()?;
            // Some network file systems have no locks. Nothing is swept there.
            let _ = held.lock();
            let folder = path.with_extension("");
            fs::create_dir(&folder).inspect_err(|_| drop(fs::remove_file(&path)))?;
            lock(&IN_USE).push(folder.clone());
            Ok(Scratch { folder, _lock: held })
        };
        uninterrupted(make).context("cannot make a temporary folder")
    }

    /// Deletes what killed commands have left in `parent`. A command looks there only once.
    pub fn sweep(parent: &Path) {
        let mut swept = lock(&SWEPT);
        if swept.iter().any(|done| done == parent) {
            return;
        }
        swept.push(parent.into());
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_lock = name.starts_with(PREFIX)
                && name.ends_with(".lock")
                && entry.file_type().is_ok_and(|kind| kind.is_file());
            if is_lock && File::open(entry.path()).is_ok_and(|held| held.try_lock().is_ok()) {
                remove(&entry.path().with_extension(""));
            }
        }
    }

    /// The same, and the files that they half wrote. Nothing else may be writing there.
    pub fn clear(folder: &Path) {
        Self::sweep(folder);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && name.ends_with(PART) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Whether `path` lies in a scratch folder, and so will soon be gone.
    pub fn holds(path: &Path) -> bool {
        path.iter().any(|part| part.to_string_lossy().starts_with(PREFIX))
    }

    /// Writes a file in the folder, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.join(name);
        // Some file systems flush a file that is cut short and rewritten, which is slow.
        let _ = fs::remove_file(&path);
        fs::write(&path, contents).context("cannot write a temporary file")?;
        Ok(path)
    }
}

impl Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.folder
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.folder);
        lock(&IN_USE).retain(|folder| *folder != self.folder);
    }
}

/// The lock's file stays for as long as any of the folder does, so that a later sweep tries again.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
        let _ = fs::remove_file(folder.with_extension("lock"));
    }
}

pub(super) fn remove_all() {
    lock(&IN_USE).iter().for_each(|folder| remove(folder));
}
