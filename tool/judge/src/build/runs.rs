//! How each solution's last whole run ended, for as long as nothing that it read has changed.
//!
//! A run is an [`Entry`] like any other. The files outside its problem are in a second one, which all
//! runs on the same libraries share, so that hundreds of problems take one look at them.

use super::cache::Entry;
use super::libraries::Libraries;
use crate::problem::settings::Settings;
use crate::problem::workspace::{Binary, Workspace};
use crate::problem::{cases, Function};
use crate::process::Scratch;
use crate::reads::Reads;
use crate::{files, fingerprint};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Runs<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    libraries: Libraries<'a>,
    /// Whether each shared entry holds.
    shared: BTreeMap<u64, bool>,
    digests: BTreeMap<OsString, Option<u64>>,
}

/// A run that still holds.
pub struct Run {
    pub has_passed: bool,
    /// The problem's own files and folders that it read.
    inputs: Vec<PathBuf>,
    shared: u64,
}

/// The time from which a run counts. The tool's own mending of the solution comes before it.
pub fn begin(binary: &Binary) -> SystemTime {
    if binary.settings().is_ok_and(|settings| settings.function.is_some()) {
        // The build does this too, and reports a failure.
        let _ = Function::mend(binary);
    }
    SystemTime::now()
}

impl<'a> Runs<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        let folder = workspace.home.target_folder.join("contest").join("runs");
        let (shared, digests) = Default::default();
        Runs { workspace, folder, libraries: Libraries::of(workspace), shared, digests }
    }

    /// `settings` are the binary's.
    pub fn last(&mut self, binary: &Binary, settings: &Settings) -> Option<Run> {
        let (inputs, result) = self.entry(binary, settings).read_by(files::digest)?;
        let (has_passed, shared) = serde_json::from_slice(&result).ok()?;
        let holds = self.shared.entry(shared).or_insert_with(|| {
            let digest = |path: &Path| {
                *self.digests.entry(path.into()).or_insert_with(|| files::digest(path))
            };
            Entry::open(Some(&self.folder), shared, ()).read_by(digest).is_some()
        });
        holds.then_some(Run { has_passed, inputs, shared })
    }

    /// Keeps the end of a run that [began](begin) at `started`.
    pub fn keep(&mut self, binary: &Binary, started: SystemTime, reads: Reads, has_passed: bool) {
        let (home, tool) = (&self.workspace.home, std::env::current_exe().unwrap_or_default());
        // What counts of these is in the entry's basis.
        let told = [home.root.join("Cargo.toml"), binary.package.manifest_path.clone(), tool];
        let inputs = reads.into_keys().filter(|path| {
            !told.contains(path) && !path.starts_with(&home.target_folder) && !Scratch::holds(path)
        });
        let inputs: Vec<_> = inputs.filter(|path| !is_downloaded(path)).collect();
        if inputs.iter().any(|input| files::has_changed_since(input, started)) {
            return;
        }
        let (inputs, others): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|path| {
            path.starts_with(binary.folder()) || path.starts_with(&binary.samples)
        });
        let shared = fingerprint((&others, files::contents_hash(&others)));
        Entry::open(Some(&self.folder), shared, ()).since(started).write(&others, &[]);
        self.write(binary, started, &Run { has_passed, inputs, shared });
    }

    /// Gives `new` the run of `old`, which it was before it was renamed.
    pub fn carry(&mut self, mut run: Run, old: &Binary, new: &Binary) {
        for input in &mut run.inputs {
            let moves = [(old.folder(), new.folder()), (&old.samples, &new.samples)];
            let moved = |(from, to): (&Path, &Path)| Some(to.join(input.strip_prefix(from).ok()?));
            *input = moves.into_iter().find_map(moved).unwrap_or_default();
        }
        self.write(new, SystemTime::now(), &run);
    }

    /// Notes each source that may be the cause, for a build that failed and so did not say what it read.
    pub fn note_sources(workspace: &Workspace, binary: &Binary) {
        let libraries = Libraries::of(workspace);
        let folders = libraries.folders(&binary.package).into_iter().skip(1);
        let theirs = folders.flat_map(|folder| {
            let sources: Vec<_> = cases::files_below(&folder.join("src"), 8).flatten().collect();
            sources.into_iter().map(|(_, path)| path).chain([folder.join("Cargo.toml")])
        });
        theirs.chain(binary.sources()).for_each(|path| crate::reads::note(&path));
    }

    fn write(&mut self, binary: &Binary, started: SystemTime, run: &Run) {
        let result = serde_json::to_vec(&(run.has_passed, run.shared));
        if let (Ok(settings), Ok(result)) = (binary.settings(), result) {
            self.entry(binary, &settings).since(started).write(&run.inputs, &result);
        }
    }

    fn entry(&mut self, binary: &Binary, settings: &Settings) -> Entry {
        let (title, url, done, starter) = Default::default();
        let rules = Settings { title, url, done, starter, ..settings.clone() };
        let shared = &self.workspace.home.settings;
        let profile = &shared["judges"][settings.judge.as_deref().unwrap_or("default")];
        // How a solution is submitted has no say in its verdict.
        let keys = profile.as_object().into_iter().flatten();
        let judge = Vec::from_iter(keys.filter(|(key, _)| *key != "submit"));
        let built_with = (binary.target.edition, self.libraries.digest(&binary.package));
        let basis = (rules.entries(), judge, &shared["languages"], built_with);
        Entry::open(Some(&self.folder), binary.target.src_path.as_os_str(), basis)
    }
}

/// Whether it is a file of a crate from a registry or from git, which its version stands for.
fn is_downloaded(path: &Path) -> bool {
    path.ancestors().any(|up| up.ends_with("registry/src") || up.ends_with("git/checkouts"))
}
