//! `contest judge --watch`: which saves count, and waiting for one.

use super::{judge_once, Args};
use crate::terminal::{self, DIM};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is often several events. They are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(80);

/// Judges now and after every save, until interrupted. Only a bad start is an error.
pub fn forever(args: &Args) -> Result<bool> {
    let watched = Watched::new(args, args.problem()?.as_ref())?;
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
    // A file is watched through its folder, since editors save by renaming a new file over it.
    for folder in watched.files.iter().filter_map(|file| file.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    for folder in &watched.folders {
        // The samples folder may not exist yet.
        let nearest = folder.ancestors().take(2).find(|folder| folder.is_dir());
        nearest.map(|folder| watcher.watch(folder, RecursiveMode::Recursive)).transpose()?;
    }
    loop {
        if let Err(error) = judge_once(args) {
            crate::cli::report(&error);
        }
        terminal::tell(format_args!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}\n"));
        while !events.recv()?.is_ok_and(|event| watched.cares_about(&event)) {}
        std::thread::sleep(QUIET);
        events.try_iter().for_each(drop);
    }
}

struct Watched {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Watched {
    fn new(args: &Args, problem: Option<&Problem>) -> Result<Self> {
        let mut folders: Vec<PathBuf> = Vec::new();
        let mut files: Vec<PathBuf> = Vec::new();
        let mut lines = vec![&args.command, &args.overrides.checker, &args.interactor];
        let settings = problem.map(Problem::settings).transpose()?.unwrap_or_default();
        lines.extend([&settings.checker, &settings.interactor]);
        for word in
            lines.into_iter().flatten().flat_map(|line| shlex::split(line).unwrap_or_default())
        {
            files.extend(problem.map(|problem| problem.folder().join(&word)));
            files.push(word.into());
        }
        folders.extend(args.cases.clone().or(problem.map(|problem| problem.samples.clone())));

        if let Some(problem) = problem {
            // The package and the members that it uses, however indirectly.
            let members = Workspace::here()?.metadata.packages;
            let (mut used, mut next) = (vec![problem.folder().to_path_buf()], 0);
            while let Some(manifest) = used.get(next).map(|folder| folder.join("Cargo.toml")) {
                for package in members.iter().filter(|package| package.manifest_path == manifest) {
                    let paths = package
                        .dependencies
                        .iter()
                        .filter_map(|d| d.path.clone().map(PathBuf::from));
                    used.extend(paths.filter(|path| !used.contains(path)).collect::<Vec<_>>());
                }
                files.push(manifest);
                next += 1;
            }
            folders.extend(used.iter().map(|folder| folder.join("src")).filter(|src| src.is_dir()));
            files.push(problem.target.src_path.clone().into());
        }
        // Events carry resolved paths on some systems.
        let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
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
