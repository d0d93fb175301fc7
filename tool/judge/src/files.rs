//! Reading files as people save them, and writing so that nothing is left half done.

use crate::reads;
use anyhow::{Context, Result};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// How the name of every temporary file and folder starts.
pub(crate) const SCRATCH: &str = ".contest-";
/// How that of a file ends while it is being written.
pub(crate) const PART: &str = ".part";

pub fn read(path: &Path) -> Result<Vec<u8>> {
    reads::note(path);
    fs::read(path).with_context(|| format!("cannot read {}", show(path)))
}

/// The file's first `most` bytes.
pub fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    reads::note(path);
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut start));
    read.with_context(|| format!("cannot read {}", show(path)))?;
    Ok(start)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(crate::text::decode(&read(path)?).into_owned())
        .with_context(|| format!("{} is not UTF-8 text", show(path)))
}

/// Puts the whole of `contents` at `path` in one step, in place of any earlier file.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // A link or a device is written through: a rename would put a plain file in its place.
        if fs::symlink_metadata(path).is_ok_and(|old| !old.is_file()) {
            return Ok(fs::write(path, contents)?);
        }
        staged(path, contents)?.persist(path).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", show(path)))
}

/// As [`replace`], but fails if the file exists.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        staged(path, contents)?.persist_noclobber(path).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot create {}", show(path)))
}

/// Waits for whoever else has this lock. The turn lasts as long as the file is open.
pub fn lock(path: &Path) -> Result<fs::File> {
    let folder = path.parent().unwrap_or(path);
    let file = fs::create_dir_all(folder).and_then(|()| fs::File::create(path));
    let file = file.with_context(|| format!("cannot write in {}", show(folder)))?;
    // Some network file systems have no locks; the work goes ahead there anyway.
    let _ = file.lock();
    Ok(file)
}

fn staged(path: &Path, contents: &[u8]) -> Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|up| !up.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made by hand, since a temporary file's usual permissions are private.
    let mut file = tempfile::Builder::new()
        .prefix(SCRATCH)
        .suffix(PART)
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    Ok(file)
}

/// `path` as the user would type it: from the current folder, where it lies below that.
pub fn show(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let path = native(dunce::simplified(path));
    let short = path.strip_prefix(here).ok().filter(|short| !short.as_os_str().is_empty());
    crate::text::visible(short.unwrap_or(&path).as_os_str().as_encoded_bytes())
}

/// `path` with this system's separator throughout.
pub fn native(path: &Path) -> PathBuf {
    path.components().collect()
}

/// The way from `folder` down to `path`, with `/` on every system.
pub fn name_below(folder: &Path, path: &Path) -> Result<String> {
    let parts = path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
    Ok(parts.collect::<Vec<_>>().join("/"))
}

/// `path` with its links resolved, in a form that other programs take.
pub fn canonical(path: &Path) -> std::io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A hash of what a file holds, or of the names in a folder. `None` if it is missing.
pub fn digest(path: &Path) -> Option<u64> {
    reads::note(path);
    let of_folder = || path.is_dir().then(|| reads::state(path));
    fs::read(path).ok().map(|bytes| crate::digest(&bytes)).or_else(of_folder)
}

/// A hash of what these files hold, and of which of them are missing.
pub fn contents_hash(paths: &[PathBuf]) -> u64 {
    crate::fingerprint(paths.iter().map(|path| digest(path)).collect::<Vec<_>>())
}

/// Whether the file was written or moved between `then` and now.
pub fn has_changed_since(path: &Path, then: SystemTime) -> bool {
    let Ok(about) = path.metadata() else { return false };
    reads::changed(&about).is_none_or(|changed| then <= changed && changed <= SystemTime::now())
}
