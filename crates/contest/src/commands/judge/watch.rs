//! `contest judge --watch`: which saves count, and waiting for one.

use anyhow::{Context, Result};
use contest_judge::files;
use contest_judge::workspace::{Problem, Workspace};
use notify::{Event, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{mpsc, Mutex, PoisonError};
use std::time::Duration;

/// An editor's save is often several events. They are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(80);

pub type IsStale<'a> = &'a (dyn Fn() -> bool + Sync);

pub struct Watched {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Watched {
    /// Runs `job` now and after every save, until interrupted. Only a bad start is an error.
    ///
    /// The job gets a function that tells whether there has been a save since it began.
    pub fn forever<T>(&self, job: impl Fn(IsStale<'_>)) -> Result<T> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        // A file is watched through its folder, since editors save by renaming a new file over it.
        for folder in self.files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in &self.folders {
            // The samples folder may not exist yet.
            let nearest = folder.ancestors().take(2).find(|folder| folder.is_dir());
            nearest.map(|folder| watcher.watch(folder, RecursiveMode::Recursive)).transpose()?;
        }
        let events = Mutex::new(events);
        let events = || events.lock().unwrap_or_else(PoisonError::into_inner);
        let is_save =
            |event: notify::Result<Event>| event.is_ok_and(|event| self.cares_about(&event));
        loop {
            let was_saved = AtomicBool::new(false);
            let is_stale = || {
                was_saved.fetch_or(events().try_iter().any(is_save), SeqCst);
                was_saved.load(SeqCst)
            };
            job(&is_stale);
            while !is_stale() && !is_save(events().recv()?) {}
            std::thread::sleep(QUIET);
            events().try_iter().for_each(drop);
        }
    }

    /// `lines` are the commands that flags gave, any word of which may name a file.
    pub fn new(
        workspace: Option<&Workspace>,
        problems: &[Problem],
        cases: Option<&Path>,
        lines: &[&Option<String>],
    ) -> Result<Self> {
        let words = |lines: &[&Option<String>]| -> Vec<String> {
            lines
                .iter()
                .copied()
                .flatten()
                .flat_map(|line| shlex::split(line).unwrap_or_default())
                .collect()
        };
        let mut folders: Vec<PathBuf> = cases.map(PathBuf::from).into_iter().collect();
        let mut files: Vec<PathBuf> = words(lines).into_iter().map(PathBuf::from).collect();
        for problem in problems {
            let settings = problem.settings()?;
            for word in words(&[lines, &[&settings.checker, &settings.interactor]].concat()) {
                files.push(
                    problem
                        .program(&word)
                        .map_or(problem.folder().join(&word), |own| own.src_path.clone()),
                );
            }
            folders.extend(cases.is_none().then(|| problem.samples.clone()));

            // The package and the members that it uses, however indirectly.
            let (mut used, mut next) = (vec![problem.folder().to_path_buf()], 0);
            while let Some(manifest) = used.get(next).map(|folder| folder.join("Cargo.toml")) {
                let members = workspace.iter().flat_map(|workspace| &workspace.packages);
                for package in members.filter(|package| package.manifest_path == manifest) {
                    let paths = package.dependencies.iter().filter_map(|d| d.path.clone());
                    used.extend(paths.filter(|path| !used.contains(path)).collect::<Vec<_>>());
                }
                files.push(manifest);
                next += 1;
            }
            folders.extend(used.iter().map(|folder| folder.join("src")).filter(|src| src.is_dir()));
            files.push(problem.target.src_path.clone());
            files.extend(problem.outside.files.clone());
        }
        // Events carry resolved paths on some systems.
        let resolve =
            |path: &PathBuf| files::canonical(path).or_else(|_| std::path::absolute(path));
        files.retain(|file| file.is_file());
        Ok(Watched {
            folders: folders.iter().flat_map(resolve).collect(),
            files: files.iter().flat_map(resolve).collect(),
        })
    }

    fn cares_about(&self, event: &Event) -> bool {
        let counts = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let editors_own = name.starts_with(['.', '#']) || name.ends_with('~');
            let inside = self.folders.iter().any(|folder| path.starts_with(folder));
            self.files.contains(path) && !is_built_by_the_run(path, &self.files)
                || inside && !editors_own
        };
        !event.kind.is_access() && event.paths.iter().any(counts)
    }
}

/// In `g++ a.cpp && ./a.out`, each run rewrites `a.out`, which must not start another.
fn is_built_by_the_run(path: &Path, files: &[PathBuf]) -> bool {
    let is_binary = |path: &Path| {
        std::fs::read(path).map_or(true, |bytes| bytes.is_empty() || bytes.contains(&0))
    };
    is_binary(path) && files.iter().any(|other| !is_binary(other) && !other.ends_with("Cargo.toml"))
}
