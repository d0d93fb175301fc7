//! Importing cases from a folder or a zip that is not a package. Only the cases' files are read.

use crate::formats::packages::tree::{check_bytes, check_files, Zip};
use crate::formats::{Import, Sample};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::cases::{self, pairing};
use contest_judge::{files, text};
use std::path::Path;

pub fn folder(path: &Path) -> Result<Import> {
    let (mut listing, mut paths) = (Vec::new(), Vec::new());
    for file in cases::files_below(path, usize::MAX) {
        let (name, path) = file?;
        listing.push((name, path.metadata()?.len()));
        paths.push(path);
        check_files(paths.len())?;
    }
    let label = files::canonical(path)?.file_name().unwrap_or_default().to_string_lossy().into();
    gather(label, listing, |at| files::read(&paths[at]))
}

pub fn zip(path: &Path) -> Result<Import> {
    let (mut zip, label) =
        (Zip::open(path)?, path.file_stem().unwrap_or_default().to_string_lossy());
    gather(label.into(), zip.listing.clone(), |at| {
        zip.read(at)?.with_context(|| {
            format!("its link `{}` points to no file in the zip", zip.listing[at].0)
        })
    })
}

/// `listing` has each file's path and size, and `whole` gives its bytes.
fn gather(
    label: String,
    listing: Vec<(String, u64)>,
    mut whole: impl FnMut(usize) -> Result<Vec<u8>>,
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
        ("no second half was", "file", doubtful),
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

    let sample = |pair: pairing::Pair| {
        let answers = pair.answers.iter().map(|&at| Ok((format!("`{}`", paths[at]), whole(at)?)));
        let mut answers = answers.collect::<Result<Vec<_>>>()?;
        cases::require_agreement(&answers)?;
        Ok(Sample {
            name: pair.name,
            input: whole(pair.input)?,
            answer: Some(answers.swap_remove(0).1),
            own: None,
        })
    };
    Ok(Import {
        samples: pairs.into_iter().map(sample).collect::<Result<_>>()?,
        label: Some(label),
        notes: halves
            .into_iter()
            .map(|said| (said + "; only whole cases are imported").into())
            .collect(),
        ..Import::default()
    })
}
