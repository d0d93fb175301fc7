//! Cases from a folder or a zip. A zip is never unpacked: only its cases' bytes are read.

use super::{pairing, Import, Sample};
use crate::text;
use anyhow::{ensure, Context, Result};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use walkdir::WalkDir;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

fn check_bytes(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_BYTES,
        "it is over the limit of {} MB; `contest judge --cases` runs a folder of any size",
        MAX_BYTES >> 20
    );
    Ok(())
}

fn check_files(files: usize) -> Result<()> {
    ensure!(files <= MAX_FILES, "it is over the limit of {MAX_FILES} files");
    Ok(())
}

fn is_hidden(part: &str) -> bool {
    part.starts_with('.') || part == "__MACOSX"
}

pub fn folder(path: &Path) -> Result<Import> {
    let walk = WalkDir::new(path).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let (mut listing, mut paths) = (Vec::new(), Vec::new());
    for entry in walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts: Vec<_> =
                entry.path().strip_prefix(path)?.iter().map(|p| p.to_string_lossy()).collect();
            listing.push((parts.join("/"), entry.metadata()?.len()));
            paths.push(entry.into_path());
            check_files(paths.len())?;
        }
    }
    let label = path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
    gather(label, listing, |at, most| crate::files::read_start(&paths[at], most))
}

pub fn zip(path: &Path) -> Result<Import> {
    let file = File::open(path)?;
    check_bytes(file.metadata()?.len())?;
    let mut zip = zip::ZipArchive::new(BufReader::new(file)).context("it is not a whole zip")?;
    check_files(zip.len())?;
    let (mut listing, mut indices, mut unpacked) = (Vec::new(), Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = entry.name()?.replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|&part| part != ".").collect();
        let escapes =
            name.starts_with('/') || name.get(1..3) == Some(":/") || parts.contains(&"..");
        ensure!(!escapes, "its entry `{name}` points outside the zip");
        unpacked = unpacked.saturating_add(entry.size());
        if entry.is_file() && !parts.iter().any(|part| is_hidden(part)) {
            listing.push((parts.join("/"), entry.size()));
            indices.push(index);
        }
    }
    check_bytes(unpacked)?;
    let label = path.file_stem().unwrap_or_default().to_string_lossy().into();
    gather(label, listing, |at, most| {
        let mut bytes = Vec::new();
        zip.by_index(indices[at])?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}

/// `listing` has each file's path and stated size, and `read` gives at most so many of its bytes.
fn gather(
    label: String,
    listing: Vec<(String, u64)>,
    mut read: impl FnMut(usize, u64) -> Result<Vec<u8>>,
) -> Result<Import> {
    let (paths, sizes): (Vec<_>, Vec<_>) = listing.into_iter().unzip();
    let (pairs, alone) = pairing::pair(&paths);
    let alone = alone.first().map(|&first| {
        format!(
            "no answer was found for {}, such as `{}`",
            text::count(alone.len(), "input"),
            paths[first]
        )
    });
    ensure!(
        !pairs.is_empty(),
        alone.unwrap_or("it has no case: no 1.in beside a 1.out, or the like".into())
    );
    check_bytes(pairs.iter().map(|pair| sizes[pair.input] + sizes[pair.answer]).sum())?;

    let mut whole = |at: usize| {
        let bytes =
            read(at, sizes[at] + 1).with_context(|| format!("cannot read `{}`", paths[at]))?;
        ensure!(bytes.len() as u64 == sizes[at], "`{}` is not of its stated size", paths[at]);
        Ok(bytes)
    };
    let sample = |pair: pairing::Pair| {
        Ok(Sample { name: pair.name, input: whole(pair.input)?, answer: whole(pair.answer)? })
    };
    Ok(Import {
        samples: pairs.into_iter().map(sample).collect::<Result<_>>()?,
        label: Some(label),
        notes: alone.into_iter().map(|alone| alone + "; only whole cases are imported").collect(),
        ..Import::default()
    })
}
