//! Cases from a folder or a zip. A zip is never unpacked: only its cases' bytes are read.

use super::samples::{Import, Sample};
use anyhow::{ensure, Context, Result};
use contest_judge::cases::{self, is_hidden, pairing};
use contest_judge::{files, text};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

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

pub fn folder(path: &Path) -> Result<Import> {
    let (mut listing, mut paths) = (Vec::new(), Vec::new());
    for file in cases::files_below(path, usize::MAX) {
        let (name, path) = file?;
        listing.push((name, path.metadata()?.len()));
        paths.push(path);
        check_files(paths.len())?;
    }
    let label = path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
    gather(label, listing, |at, most| files::read_start(&paths[at], most))
}

pub fn zip(path: &Path) -> Result<Import> {
    let file = File::open(path)?;
    check_bytes(file.metadata()?.len())?;
    let mut zip = zip::ZipArchive::new(BufReader::new(file)).context("it is not a whole zip")?;
    check_files(zip.len())?;
    let (mut listing, mut indices, mut unpacked) = (Vec::new(), Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = entry.name().replace('\\', "/");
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
    let pairing::Pairing { pairs, orphans, doubtful } = pairing::pair(&paths);
    let (alone, mut pairs): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|pair| pair.answers.is_empty());
    pairing::tidy_names(&mut pairs);
    let alone: Vec<_> = alone.iter().map(|pair| pair.input).collect();
    let halves = [
        ("no answer was", "input", alone),
        ("no input was", "answer", orphans),
        ("nothing to go with it was", "file", doubtful),
    ];
    let halves = halves.into_iter().filter_map(|(what, noun, files)| {
        Some(format!(
            "{what} found for {}, such as `{}`",
            text::count(files.len(), noun),
            paths[*files.first()?]
        ))
    });
    let halves: Vec<_> = halves.collect();
    let nothing = "it has no case: no 1.in beside a 1.out, or the like";
    ensure!(!pairs.is_empty(), "{}", halves.first().map_or(nothing, |said| said));
    check_bytes(
        pairs
            .iter()
            .flat_map(|pair| pair.answers.iter().chain([&pair.input]))
            .map(|&at| sizes[at])
            .sum(),
    )?;

    let mut whole = |at: usize| {
        let bytes =
            read(at, sizes[at] + 1).with_context(|| format!("cannot read `{}`", paths[at]))?;
        ensure!(bytes.len() as u64 == sizes[at], "`{}` is not of its stated size", paths[at]);
        Ok(bytes)
    };
    let sample = |pair: pairing::Pair| {
        let answers = pair.answers.iter().map(|&at| Ok((format!("`{}`", paths[at]), whole(at)?)));
        let mut answers = answers.collect::<Result<Vec<_>>>()?;
        cases::require_agreement(&answers)?;
        Ok(Sample { name: pair.name, input: whole(pair.input)?, answer: answers.swap_remove(0).1 })
    };
    Ok(Import {
        samples: pairs.into_iter().map(sample).collect::<Result<_>>()?,
        label: Some(label),
        notes: halves.into_iter().map(|said| said + "; only whole cases are imported").collect(),
        ..Import::default()
    })
}
