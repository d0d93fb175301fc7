//! Noticing which of a workspace's solutions are saved, and which are new.

use crate::flags;
use crate::watch::PAUSE;
use anyhow::Result;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::reads::{self, Reads};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Save {
    pub solution: Binary,
    /// The workspace did not have it before.
    pub is_new: bool,
}

pub struct Saves {
    /// As of the last [`take`](Self::take).
    pub workspace: Workspace,
    /// Every source, manifest and folder of problems, as it was then.
    states: Reads,
    /// What has changed while Cargo could not read the workspace.
    pending: BTreeSet<PathBuf>,
    /// How long to wait before the next look. With hundreds of problems, a look takes a while.
    pause: Cell<Duration>,
}

impl Saves {
    pub fn of(workspace: Workspace) -> Self {
        let states = places(&workspace).map(|path| (path.clone(), reads::state(&path))).collect();
        Saves { workspace, states, pending: BTreeSet::new(), pause: Cell::new(PAUSE) }
    }

    pub fn pause(&self) -> Duration {
        self.pause.get()
    }

    pub fn has_news(&self) -> bool {
        let started = Instant::now();
        let has_news = self.states.iter().any(|(path, state)| reads::state(path) != *state);
        self.pause.set(PAUSE.max(started.elapsed() * 10));
        has_news
    }

    /// Whether the last [`take`](Self::take) failed.
    pub fn is_behind(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Reads the workspace again. Returns the solutions that were saved or made, the latest last.
    pub fn take(&mut self) -> Result<Vec<Save>> {
        for (path, state) in &mut self.states {
            let now = reads::state(path);
            self.pending.extend((std::mem::replace(state, now) != now).then(|| path.clone()));
        }
        self.workspace = flags::workspace()?;
        let mut changed = std::mem::take(&mut self.pending);
        let earlier = std::mem::take(&mut self.states);
        for path in places(&self.workspace) {
            let state = earlier.get(&path).copied();
            changed.extend(state.is_none().then(|| path.clone()));
            self.states.insert(path.clone(), state.unwrap_or_else(|| reads::state(&path)));
        }
        let is_saved = |one: &&Binary| one.sources().any(|source| changed.contains(&source));
        let save = |one: &Binary| Save {
            solution: one.clone(),
            is_new: !earlier.contains_key(&one.target.src_path),
        };
        let mut saved: Vec<_> = self.workspace.all_solutions().filter(is_saved).map(save).collect();
        saved.sort_by_cached_key(|save| save.solution.saved());
        Ok(saved)
    }
}

/// The sources, and the places where another solution would show.
fn places(workspace: &Workspace) -> impl Iterator<Item = PathBuf> + '_ {
    let root = workspace.root();
    let of_solution = move |one: &Binary| {
        let folders = [one.folder().parent(), one.target.src_path.parent()];
        let folders = folders.into_iter().flatten().filter(|up| up.starts_with(root));
        let places = folders.map(PathBuf::from).chain([one.package.manifest_path.clone()]);
        Vec::from_iter(places.chain(one.sources()))
    };
    workspace.all_solutions().flat_map(of_solution).chain([root.join("Cargo.toml")])
}
