//! Results that are slow to make, kept from one command to the next. Any of them may be deleted.
//!
//! An entry is one file, which is replaced in one step. Its first line lists the files that the result
//! was made from, with a hash of their contents and of the result. An entry whose hash no longer
//! holds is not used. A file's time never makes an entry valid.

use crate::{digest, files, fingerprint};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

/// Past this, the entries that were used longest ago are deleted.
const MAX_BYTES: u64 = 256 << 20;
/// The folder is measured at a command's first write, and again after this many bytes.
const SLACK_BYTES: u64 = MAX_BYTES / 16;

/// For results that another build of the tool may make otherwise. A program's start holds its build's id.
pub static TOOL: LazyLock<Option<u64>> = LazyLock::new(|| {
    let tool = env::current_exe().ok()?;
    Some(fingerprint((
        tool.metadata().ok()?.len(),
        digest(&files::read_start(&tool, 1 << 16).ok()?),
    )))
});

/// The place of one result.
pub struct Entry {
    /// `None` where there is no folder to write in.
    path: Option<PathBuf>,
    basis: u64,
    opened: SystemTime,
    /// The work itself writes the inputs that lie here.
    workshop: Option<PathBuf>,
}

impl Entry {
    /// A new result replaces the old one of that `name`. `basis` must hold all that the result depends
    /// on, other than files. Open the entry before the work begins.
    pub fn open(folder: Option<&Path>, name: impl Hash, basis: impl Hash) -> Self {
        let path = folder.map(|folder| folder.join(format!("{:016x}", fingerprint(name))));
        Entry { path, basis: fingerprint(basis), opened: SystemTime::now(), workshop: None }
    }

    /// For work that began before the entry was opened.
    pub fn since(self, opened: SystemTime) -> Self {
        Entry { opened, ..self }
    }

    pub fn made_in(self, workshop: &Path) -> Self {
        Entry { workshop: Some(workshop.into()), ..self }
    }

    pub fn remove(&self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }

    /// The result, if nothing that it was made from has changed.
    pub fn read(&self) -> Option<Vec<u8>> {
        self.read_by(files::digest).map(|(_, result)| result)
    }

    /// The same, after its inputs. `of_file` gives [`files::digest`], which it may know already.
    pub fn read_by(
        &self,
        of_file: impl FnMut(&Path) -> Option<u64>,
    ) -> Option<(Vec<PathBuf>, Vec<u8>)> {
        let path = self.path.as_ref()?;
        let mut bytes = fs::read(path).ok()?;
        let result = bytes.split_off(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let (inputs, hash): (Vec<PathBuf>, u64) = serde_json::from_slice(&bytes).ok()?;
        let _ = fs::File::options()
            .append(true)
            .open(path)
            .and_then(|file| file.set_modified(self.opened));
        (hash == self.hash(&inputs, &result, of_file)).then_some((inputs, result))
    }

    /// Keeps a result. `inputs` are the files that were read, or looked for and not found.
    pub fn write(&self, inputs: &[PathBuf], result: &[u8]) {
        let header = serde_json::to_vec(&(inputs, self.hash(inputs, result, files::digest)));
        // What was saved during the work may not be what the work read.
        let is_own = |input: &Path| self.workshop.as_ref().is_some_and(|up| input.starts_with(up));
        let is_settled = inputs
            .iter()
            .all(|input| is_own(input) || !files::has_changed_since(input, self.opened));
        let is_small = result.len() as u64 <= MAX_BYTES / 4;
        if let (Some(path), Ok(header), true) = (&self.path, header, is_settled && is_small) {
            static WRITTEN: AtomicU64 = AtomicU64::new(SLACK_BYTES);
            let _ = files::replace(path, &[&header, &b"\n"[..], result].concat());
            if WRITTEN.fetch_add(result.len() as u64, Relaxed) + result.len() as u64 >= SLACK_BYTES
            {
                WRITTEN.store(0, Relaxed);
                trim(&path.with_file_name(""), MAX_BYTES - SLACK_BYTES);
            }
        }
    }

    fn hash(
        &self,
        inputs: &[PathBuf],
        result: &[u8],
        of_file: impl FnMut(&Path) -> Option<u64>,
    ) -> u64 {
        let contents: Vec<_> = inputs.iter().map(PathBuf::as_path).map(of_file).collect();
        fingerprint((self.basis, contents, digest(result)))
    }
}

fn trim(folder: &Path, mut room: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let sized = entries.filter_map(|entry| {
        let about = entry.metadata().ok()?;
        Some((about.modified().ok()?, about.len().max(4096), entry.path()))
    });
    let mut entries: Vec<_> = sized.collect();
    entries.sort();
    for (_, bytes, path) in entries.into_iter().rev() {
        if bytes > room {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        room = room.saturating_sub(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Scratch;
    use std::time::Duration;

    #[test]
    fn an_entry_holds_only_while_its_basis_its_files_and_itself_are_unchanged() {
        let scratch = Scratch::new().unwrap();
        let (input, absent) = (scratch.write("input", "a").unwrap(), scratch.join("absent"));
        let later = SystemTime::now() + Duration::from_secs(60);
        let entry = |basis| Entry {
            path: Some(scratch.join("cache/entry")),
            basis,
            opened: later,
            workshop: None,
        };
        entry(1).write(&[input.clone(), absent.clone()], b"result\n");
        assert_eq!((entry(1).read(), entry(2).read()), (Some(b"result\n".into()), None));
        for path in [input, absent, scratch.join("cache/entry")] {
            let before = fs::read(&path).ok();
            fs::write(&path, [before.clone().unwrap_or_default(), b"!".into()].concat()).unwrap();
            assert_eq!(entry(1).read(), None, "{}", path.display());
            before.map_or_else(|| fs::remove_file(&path), |old| fs::write(&path, old)).unwrap();
            assert!(entry(1).read().is_some());
        }
    }

    #[test]
    fn the_entries_used_longest_ago_make_room() {
        let scratch = Scratch::new().unwrap();
        for (name, seconds) in [("new", 3), ("old", 1), ("middle", 2)] {
            let file = fs::File::create(scratch.join(name)).unwrap();
            file.set_len(10_000).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds << 28)).unwrap();
        }
        trim(&scratch, 25_000);
        assert_eq!(
            ["old", "middle", "new"].map(|name| scratch.join(name).exists()),
            [false, true, true]
        );
    }
}
