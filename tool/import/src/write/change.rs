//! A change to several files, which is taken back if any step fails.
//!
//! A file is copied aside before it is touched, and comes back by a rename. So taking a change back
//! needs no room on the disk.

use crate::template::manifest;
use anyhow::{ensure, Context, Result};
use contest_judge::problem::workspace::Home;
use contest_judge::process::{self, Scratch};
use contest_judge::{cargo, files};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

pub struct Change {
    /// Holds the copies, and what is removed.
    aside: Scratch,
    /// Files and folders that were not there before.
    added: Vec<PathBuf>,
    /// Each file that was, and its copy.
    replaced: Vec<(PathBuf, PathBuf)>,
}

/// Runs `steps`, which add to a workspace, and then brings Cargo.lock up to date.
pub fn make(home: &Home, steps: impl FnOnce(&mut Change) -> Result<()>) -> Result<()> {
    attempt(home, steps, "nothing was added")
}

/// The same, for steps that do more than add.
pub fn alter(home: &Home, steps: impl FnOnce(&mut Change) -> Result<()>) -> Result<()> {
    attempt(home, steps, "nothing was changed")
}

fn attempt(
    home: &Home,
    steps: impl FnOnce(&mut Change) -> Result<()>,
    undone: &'static str,
) -> Result<()> {
    let mut change = Change {
        aside: Scratch::inside(&home.target_folder.join("contest"))?,
        added: Vec::new(),
        replaced: Vec::new(),
    };
    let done = change.remember(&home.root.join("Cargo.lock")).and_then(|()| steps(&mut change));
    let done = done.and_then(|()| cargo::output(&home.root, &["update", "--workspace"]));
    if done.is_err() {
        for path in change.added.iter().rev().filter(|path| path.exists()) {
            fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))?;
        }
        for (path, copy) in change.replaced.iter().rev() {
            fs::rename(copy, path).or_else(|_| fs::copy(copy, path).map(drop))?;
        }
    }
    done.map(drop).context(undone)
}

impl Change {
    fn remember(&mut self, path: &Path) -> Result<()> {
        let Ok(path) = files::canonical(path) else {
            self.added.push(path.into());
            return Ok(());
        };
        let copy = self.aside.join(format!("before-{}", self.replaced.len()));
        fs::copy(&path, &copy)
            .with_context(|| format!("cannot make a copy of {}", files::show(&path)))?;
        self.replaced.push((path, copy));
        Ok(())
    }

    pub fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        self.remember(path)?;
        files::replace(path, text.as_bytes())
    }

    pub fn remove(&mut self, path: &Path) -> Result<()> {
        let aside = self.aside.join(self.replaced.len().to_string());
        if fs::rename(path, &aside).is_ok() {
            self.replaced.push((path.into(), aside));
            return Ok(());
        }
        self.remember(path)?;
        fs::remove_file(path).with_context(|| format!("cannot replace {}", files::show(path)))
    }

    /// Moves a file or a folder of the user's in one step, and never over anything.
    pub fn relocate(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(to.symlink_metadata().is_err(), "{} is in the way", files::show(to));
        let failed = || format!("cannot move {} to {}", files::show(from), files::show(to));
        to.parent().map(fs::create_dir_all).transpose().with_context(failed)?;
        fs::rename(from, to).with_context(failed)?;
        self.replaced.push((from.into(), to.into()));
        Ok(())
    }

    pub fn write_toml(&mut self, path: &Path, document: &DocumentMut) -> Result<()> {
        let old = files::read_text(path)?;
        let text = manifest::text_like(&old, document);
        if text == old {
            Ok(())
        } else {
            self.write(path, &text)
        }
    }

    /// A rename, in one step; or a copy, where the place is on another file system.
    pub fn move_in(&mut self, staged: &Path, path: &Path) -> Result<()> {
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
                process::copy_with_mode(staged, path)?
            }
            moved => moved.with_context(failed)?,
        }
        self.added.push(path.into());
        Ok(())
    }
}
