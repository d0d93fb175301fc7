//! What Ctrl-C must not leave behind: running programs, scratch folders and half-made changes.

use super::{sys, Limits};
use anyhow::{Context, Result};
use std::cell::Cell;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};
use std::{fs, io};

/// Held to read by whatever an interrupt must wait for.
static BUSY: RwLock<()> = RwLock::new(());
static CHILDREN: Mutex<Vec<Weak<sys::Child>>> = Mutex::new(Vec::new());
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Programs run in groups of their own, which the terminal's Ctrl-C does not reach.
pub fn clean_up_on_interrupt() -> Result<()> {
    let clean_up = || {
        let _nothing_more_starts = BUSY.write();
        // Held to the end, so that no run that is killed here goes on to be reported.
        let children = lock(&CHILDREN);
        children.iter().filter_map(Weak::upgrade).for_each(|child| child.kill());
        for folder in lock(&FOLDERS).iter() {
            let _ = fs::remove_dir_all(folder);
        }
        std::process::exit(130);
    };
    ctrlc::set_handler(clean_up).context("cannot listen for Ctrl-C")
}

/// Makes Ctrl-C wait until `change` is done.
pub fn uninterrupted<T>(change: impl FnOnce() -> T) -> T {
    thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });
    // Taking the lock again would deadlock with an interrupt that is waiting for it.
    let was_inside = INSIDE.replace(true);
    let _busy = (!was_inside).then(|| BUSY.read());
    let result = change();
    INSIDE.set(was_inside);
    result
}

pub(super) fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Guard> {
    uninterrupted(|| {
        let child = Arc::new(sys::Child::spawn(command, limits)?);
        lock(&CHILDREN).push(Arc::downgrade(&child));
        Ok(Guard(child))
    })
}

/// A child that dies with this value, or on Ctrl-C.
pub(super) struct Guard(Arc<sys::Child>);

impl Deref for Guard {
    type Target = sys::Child;

    fn deref(&self) -> &sys::Child {
        &self.0
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.reap();
        lock(&CHILDREN).retain(|child| child.as_ptr() != Arc::as_ptr(&self.0));
    }
}

/// A temporary folder that goes on Ctrl-C too.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        uninterrupted(|| {
            let folder = tempfile::Builder::new().prefix(".contest-").tempdir_in(parent);
            let folder = folder.context("cannot make a temporary folder")?;
            lock(&FOLDERS).push(folder.path().into());
            Ok(Scratch(folder))
        })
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
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        lock(&FOLDERS).retain(|folder| folder != self.0.path());
    }
}
