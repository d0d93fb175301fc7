//! Which files and folders the process has depended on, so that a watch needs no list of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// Each path, with what it was like when it was first read.
pub type Reads = BTreeMap<PathBuf, u64>;

/// `None` unless someone has asked.
static READS: Mutex<Option<Reads>> = Mutex::new(None);

/// Runs `job`, and returns what it read or looked for, on any thread. Calls may nest.
pub fn during<T>(job: impl FnOnce() -> T) -> (T, Reads) {
    let reads = || READS.lock().unwrap_or_else(PoisonError::into_inner);
    let outer = reads().replace(Reads::new());
    let result = job();
    let mut current = reads();
    let own = current.take().unwrap_or_default();
    *current = outer.map(|outer| own.clone().into_iter().chain(outer).collect());
    (result, own)
}

pub fn note(path: &Path) {
    if let Some(reads) = &mut *READS.lock().unwrap_or_else(PoisonError::into_inner) {
        if let Ok(path) = std::path::absolute(path) {
            reads.entry(path).or_insert_with_key(|path| state(path));
        }
    }
}

/// A number that changes when a file is saved, replaced or deleted, or a folder's names change.
pub fn state(path: &Path) -> u64 {
    let Ok(folder) = path.read_dir() else {
        let about = path.metadata().ok();
        return crate::fingerprint(about.map(|it| (it.len(), it.modified().ok(), changed(&it))));
    };
    let mut names: Vec<_> =
        folder.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    // An editor keeps files of its own beside the one that is open.
    names.retain(|name| !name.starts_with(['.', '#']) && !name.ends_with('~'));
    names.sort();
    crate::fingerprint(names)
}

/// When a file was last written or moved.
pub fn changed(about: &std::fs::Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let since_1970 = std::time::Duration::new(about.ctime() as u64, about.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH.checked_add(since_1970)
    }
    #[cfg(not(unix))]
    about.modified().ok()
}
