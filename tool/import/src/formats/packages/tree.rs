//! A package's files. A reader reaches them only by their names here, so no path can leave it.

use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::cases::is_hidden;
use contest_judge::process::{self, Scratch};
use contest_judge::{files, reads, text, Remedy};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
/// For folders, and for what a description holds.
pub const MAX_DEPTH: usize = 32;
/// For `problem.yaml` and its like.
pub const MAX_DESCRIPTION: u64 = 1 << 20;

pub fn check_bytes(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_BYTES,
        Remedy::InPlace.of(format!("it is over the limit of {} MB", MAX_BYTES >> 20))
    );
    Ok(())
}

pub fn check_files(files: usize) -> Result<()> {
    ensure!(files <= MAX_FILES, "it is over the limit of {MAX_FILES} files");
    Ok(())
}

fn check_depth(name: &str) -> Result<()> {
    ensure!(
        name.split('/').count() <= MAX_DEPTH,
        "its folders nest deeper than the limit of {MAX_DEPTH}"
    );
    Ok(())
}

fn is_kept(name: &str) -> bool {
    !is_hidden(name) || name == ".timelimit"
}

pub fn is_zip(path: &Path) -> Result<bool> {
    let named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
    Ok(!path.is_dir() && (named_so || path.is_file() && files::read_start(path, 2)? == b"PK"))
}

/// A zip whose size and entries have been checked.
pub struct Zip {
    archive: zip::ZipArchive<BufReader<File>>,
    /// Each file's path and stated size.
    pub listing: Vec<(String, u64)>,
    indices: Vec<usize>,
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        check_bytes(file.metadata()?.len())?;
        let mut archive =
            zip::ZipArchive::new(BufReader::new(file)).context("it is not a whole zip")?;
        check_files(archive.len())?;
        let (mut listing, mut indices, mut unpacked) = (Vec::new(), Vec::new(), 0u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let name = entry.name().replace('\\', "/");
            let parts: Vec<_> = name.split('/').filter(|&part| part != ".").collect();
            let escapes =
                name.starts_with('/') || name.get(1..2) == Some(":") || parts.contains(&"..");
            ensure!(!escapes, "its entry `{name}` points outside the zip");
            check_depth(&name)?;
            unpacked = unpacked.saturating_add(entry.size());
            if !entry.is_dir() && parts.iter().all(|part| is_kept(part)) {
                listing.push((parts.join("/"), entry.size()));
                indices.push(index);
            }
        }
        check_bytes(unpacked).map(|()| Zip { archive, listing, indices })
    }

    fn is_executable(&mut self, at: usize) -> bool {
        let entry = self.archive.by_index_raw(self.indices[at]);
        entry.is_ok_and(|entry| {
            !entry.is_symlink() && entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0)
        })
    }

    /// The file at this place in the listing. A link is read as the file that it points to, and is
    /// `None` if the zip has no such file.
    pub fn read(&mut self, mut at: usize) -> Result<Option<Vec<u8>>> {
        for _ in 0..8 {
            let ((name, size), mut bytes) = (&self.listing[at], Vec::new());
            let mut entry = self.archive.by_index(self.indices[at])?;
            (&mut entry)
                .take(size + 1)
                .read_to_end(&mut bytes)
                .with_context(|| format!("cannot read `{name}`"))?;
            ensure!(bytes.len() as u64 == *size, "`{name}` is not of its stated size");
            if !entry.is_symlink() {
                return Ok(Some(bytes));
            }
            let (link, mut target) = (String::from_utf8_lossy(&bytes), Vec::new());
            for part in
                name.split('/').chain([".."]).chain(link.split('/')).filter(|&part| part != ".")
            {
                if part != ".." || target.pop().is_none() {
                    target.push(part);
                }
            }
            let found = self.listing.iter().position(|(other, _)| *other == target.join("/"));
            let Some(found) = found else { break };
            at = found;
        }
        Ok(None)
    }
}

pub struct Tree {
    pub root: PathBuf,
    /// The folder's or the zip's own name.
    pub label: String,
    /// Paths from the root, with `/`.
    names: BTreeSet<String>,
    /// Those of the names that are links to something outside, or to nothing. They are never followed.
    stray_links: BTreeSet<String>,
    /// Holds the files, if they came in a zip.
    pub unpacked: Option<Arc<Scratch>>,
}

impl Tree {
    /// `format` sees the names in the top folder. Unless it knows them, nothing more is read.
    pub fn open<T>(
        path: &Path,
        format: impl Fn(Vec<String>) -> Option<T>,
    ) -> Result<Option<(Self, T)>> {
        let text = |name: Option<&std::ffi::OsStr>| {
            name.unwrap_or_default().to_string_lossy().into_owned()
        };
        if path.is_dir() {
            let top = fs::read_dir(path)?
                .flatten()
                .map(|entry| entry.file_name().to_string_lossy().into_owned());
            let Some(format) = format(top.filter(|name| is_kept(name)).collect()) else {
                return Ok(None);
            };
            let root = files::canonical(path)?;
            return Ok(Some((Tree::walk(text(root.file_name()), root, Vec::new(), None)?, format)));
        }
        if !is_zip(path)? {
            return Ok(None);
        }
        let mut zip = Zip::open(path)?;
        let mut names: Vec<_> = zip.listing.iter().map(|(name, _)| name.clone()).collect();
        let mut label = text(path.file_stem());
        // A zip of the folder, and not of its contents.
        while let Some((top, _)) = names.first().and_then(|name| name.split_once('/')) {
            let top = top.to_string();
            let inside = names
                .iter()
                .map(|name| Some(name.strip_prefix(&top)?.strip_prefix('/')?.to_string()));
            let Some(inside) = inside.collect() else { break };
            (names, label) = (inside, top);
        }
        let top: Vec<_> =
            names.iter().flat_map(|name| name.split('/').next()).map(String::from).collect();
        let Some(format) = format(top) else { return Ok(None) };
        let (scratch, mut total, mut stray) = (Scratch::new()?, 0, Vec::new());
        for (at, name) in names.iter().enumerate() {
            let Some(bytes) = zip.read(at)? else {
                stray.push(name.clone());
                continue;
            };
            total += bytes.len() as u64;
            check_bytes(total)?;
            let write =
                if zip.is_executable(at) { process::write_executable } else { files::create };
            write(&scratch.join(name), &bytes)?;
        }
        Ok(Some((Tree::walk(label, files::canonical(&scratch)?, stray, Some(scratch))?, format)))
    }

    fn walk(
        label: String,
        root: PathBuf,
        mut stray: Vec<String>,
        unpacked: Option<Scratch>,
    ) -> Result<Self> {
        let mut names = BTreeSet::new();
        let walk = WalkDir::new(&root).follow_links(true).min_depth(1).into_iter();
        let mut walk = walk.filter_entry(|entry| is_kept(&entry.file_name().to_string_lossy()));
        while let Some(entry) = walk.next() {
            let path = entry
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(&root), |entry| entry.path());
            let name = files::name_below(&root, path)?;
            check_depth(&name)?;
            path.parent().inspect(|folder| reads::note(folder));
            if path.is_symlink() && (entry.is_err() || !files::canonical(path)?.starts_with(&root))
            {
                stray.push(name);
                if entry.is_ok_and(|entry| entry.file_type().is_dir()) {
                    walk.skip_current_dir();
                }
            } else if entry?.file_type().is_file() {
                names.insert(name);
            }
            check_files(names.len() + stray.len())?;
        }
        names.extend(stray.iter().cloned());
        Ok(Tree {
            root,
            label,
            names,
            stray_links: stray.into_iter().collect(),
            unpacked: unpacked.map(Arc::new),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The names that start so.
    pub fn starting<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        self.names
            .range(start.to_string()..)
            .map(String::as_str)
            .take_while(move |name| name.starts_with(start))
    }

    pub fn stray_links(&self) -> impl Iterator<Item = &str> {
        self.stray_links.iter().map(String::as_str)
    }

    /// Where the file or folder so named is. It is an error if a stray link is in it, or on the way to it.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        if let Some(link) = self
            .stray_links()
            .find(|link| Path::new(link).starts_with(name) || Path::new(name).starts_with(link))
        {
            bail!(
                "its link `{link}` points outside it, or to nothing, and such a link is never followed. Put the file itself in \
                 its place; `cp -rL PACKAGE COPY` does that for every link"
            );
        }
        Ok(files::native(&self.root.join(name)))
    }

    pub fn file(&self, name: &str) -> Option<String> {
        self.names.get(name).cloned()
    }

    /// Whether it has a file or a folder so named.
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.starting(&format!("{name}/")).next().is_some()
    }

    /// A small file that describes the problem. It is empty if it is not there.
    pub fn description(&self, name: &str) -> Result<String> {
        self.file(name)
            .map_or(Ok(String::new()), |name| description(&self.path(&name)?, MAX_DESCRIPTION))
    }
}

pub fn description(path: &Path, most: u64) -> Result<String> {
    let (bytes, name) = (
        files::read_start(path, most + 1)?,
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    ensure!(bytes.len() as u64 <= most, "{name} is over the limit of {} MB", most >> 20);
    String::from_utf8(text::decode(&bytes).into_owned())
        .with_context(|| format!("{name} is not UTF-8 text"))
}
