//! Waiting until something changes that the last run read.
//!
//! It looks at the files again and again. A system's own watch is lost when a folder is replaced, as
//! git does at a stash or a switch of branch.

use contest_judge::problem::cases;
use contest_judge::problem::workspace::Workspace;
use contest_judge::process::Scratch;
use contest_judge::reads::{self, Reads};
use contest_judge::{files, text};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

/// Between two looks. An editor's save is often several steps, which are over after as long again.
pub const PAUSE: Duration = Duration::from_millis(60);

pub struct Watch {
    reads: Reads,
    /// Something was saved while the run was under way.
    is_outrun: bool,
}

impl Watch {
    /// Runs `job`, and watches what it read. Nothing in the `output` folder counts, where builds go.
    pub fn over<T>(output: Option<&Path>, job: impl FnOnce() -> T) -> (T, Self) {
        let started = SystemTime::now();
        let (result, mut reads) = reads::during(job);
        reads.retain(|path, _| {
            !Scratch::holds(path) && output.is_none_or(|up| !path.starts_with(up))
        });
        let mut is_outrun = false;
        for (path, state) in reads.iter_mut().filter(|(path, _)| path.is_file()) {
            if files::has_changed_since(path, started) {
                // In `g++ a.cpp && ./a.out`, each run rewrites `a.out`, which must not start another.
                match files::read_start(path, 256)
                    .is_ok_and(|start| text::decode(&start).contains(&0))
                {
                    true => *state = reads::state(path),
                    false => is_outrun = true,
                }
            }
        }
        (result, Watch { reads, is_outrun })
    }

    /// For a watch in another process. `None` if it is stale from the start.
    pub fn into_reads(self) -> Option<Reads> {
        Some(self.reads).filter(|_| !self.is_outrun)
    }

    pub fn of(reads: Reads) -> Self {
        Watch { reads, is_outrun: false }
    }

    pub fn is_stale(&self) -> bool {
        self.is_outrun || self.reads.iter().any(|(path, state)| reads::state(path) != *state)
    }

    pub fn wait(&self) {
        loop {
            let started = Instant::now();
            let is_stale = self.is_stale();
            // With thousands of cases, a look takes a while.
            sleep(PAUSE.max(started.elapsed() * 4));
            if is_stale {
                return;
            }
        }
    }

    /// Forgets the changes so far.
    pub fn start_afresh(&mut self) {
        self.reads.iter_mut().for_each(|(path, state)| *state = reads::state(path));
        self.is_outrun = false;
    }

    /// For after a run that failed before it had read all that it needs.
    pub fn keep_on_with(&mut self, earlier: Watch) {
        for path in earlier.reads.into_keys() {
            self.reads.entry(path).or_insert_with_key(|path| reads::state(path));
        }
    }
}

/// A build that fails does not say what it read, so every source and manifest may be at fault.
pub fn note_all_sources(workspace: &Workspace) {
    let paths = workspace.packages.iter().flat_map(|package| &package.dependencies);
    let outside = paths
        .filter_map(|used| used.path.as_deref())
        .filter(|it| !it.starts_with(workspace.root()));
    for root in outside.chain([workspace.root()]) {
        let tops = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_ours = |top: &Path| {
            let name = top.file_name().unwrap_or_default().to_string_lossy();
            !cases::is_hidden(&name)
                && !["target", "samples", "bundles", "removed"].contains(&&*name)
        };
        for top in tops.filter(|top| is_ours(top)) {
            let below: Vec<_> =
                cases::files_below(&top, 8).flatten().map(|(_, path)| path).collect();
            let is_source =
                |path: &&_| Path::extension(path).is_some_and(|end| end == "rs" || end == "toml");
            below.iter().chain([&top]).map(|path| &**path).filter(is_source).for_each(reads::note);
        }
    }
}
