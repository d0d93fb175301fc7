//! Folders of test cases, in any layout that [`pairing`] knows.

pub mod pairing;

use crate::compare::Comparison;
use crate::{files, process, text};
use anyhow::{bail, ensure, Context, Result};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub struct Case {
    /// The path below the folder, with `/` and without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn require_answer(&self) -> Result<&Path> {
        let missing = || format!("{} has no .out or .ans beside it", files::show(&self.input));
        self.answer.as_deref().with_context(missing)
    }

    /// `NAME.limits.in` is a large input that needs no answer: it only has to keep the limits.
    pub fn is_for_limits(&self) -> bool {
        self.name.ends_with(".limits")
    }
}

/// What a folder holds.
#[derive(Default)]
pub struct Listing {
    /// In natural order.
    pub cases: Vec<Case>,
    /// A sentence for each answer with no input.
    pub faults: Vec<String>,
    pub notes: Vec<String>,
}

/// Whether a file or folder so named is the system's or an editor's.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The files in and below `folder`, down to `depth`, each after its path from there with `/`.
pub fn files_below(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = Result<(String, PathBuf)>> + '_ {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth);
    let walk = walk.sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    let found = entries.filter(|entry| entry.as_ref().map_or(true, |e| e.file_type().is_file()));
    found.map(move |entry| {
        let path = entry?.into_path();
        Ok((files::name_below(folder, &path)?, path))
    })
}

/// Fails unless all the answers of a case, each given with its file's name, say the same.
pub fn require_agreement(answers: &[(String, Vec<u8>)]) -> Result<()> {
    for pair in answers.windows(2) {
        let ((one, first), (other, second)) = (&pair[0], &pair[1]);
        if Comparison::default().difference(first, &text::decode(second)).is_some() {
            bail!("{one} and {other} are two answers to one input, and they differ; remove one");
        }
    }
    Ok(())
}

/// The cases in and below a folder; or, given one of a case's files, that case.
pub fn list(path: &Path) -> Result<Listing> {
    if !path.is_file() {
        ensure!(path.is_dir(), "{} is not a folder", files::show(path));
        return list_files(files_below(path, usize::MAX).collect::<Result<_>>()?, None);
    }
    let file = std::path::absolute(path)?;
    let folder = file.parent().context("a file is in a folder")?;
    // In the layout of `in/1.txt` and `out/1.txt`, the answer lies in the next folder.
    let around = [Some((folder, 1)), folder.parent().map(|up| (up, 2))];
    let mut alone = None;
    for (folder, depth) in around.into_iter().flatten() {
        let listing = list_files(files_below(folder, depth).flatten().collect(), Some(&file))?;
        if listing.cases.iter().any(|case| case.answer.is_some()) {
            return Ok(listing);
        }
        alone.get_or_insert(listing.cases);
    }
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let case =
        alone.and_then(|mut cases| cases.pop()).unwrap_or(Case { name, input: file, answer: None });
    Ok(Listing { cases: vec![case], ..Listing::default() })
}

/// The cases among `found`, or only the one that has the file `wanted`.
pub fn list_files(found: Vec<(String, PathBuf)>, wanted: Option<&Path>) -> Result<Listing> {
    let (names, paths): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let pairing::Pairing { mut pairs, mut orphans, mut doubtful } = pairing::pair(&names);
    if let Some(wanted) = wanted {
        pairs
            .retain(|pair| pair.answers.iter().chain([&pair.input]).any(|&at| paths[at] == wanted));
        (orphans, doubtful) = (Vec::new(), Vec::new());
    }
    let mut listing = Listing::default();
    for pairing::Pair { name, input, answers } in pairs {
        if answers.len() > 1 {
            let read = |&at: &usize| Ok((files::show(&paths[at]), files::read(&paths[at])?));
            require_agreement(&answers.iter().map(read).collect::<Result<Vec<_>>>()?)?;
        }
        let answer = answers.first().map(|&at| paths[at].clone());
        listing.cases.push(Case { name, input: paths[input].clone(), answer });
    }
    listing.cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then(a.name.cmp(&b.name)));
    for at in orphans {
        // A compiler's `a.out` is no answer.
        if !text::decode(&files::read_start(&paths[at], 256)?).contains(&0)
            && !pending(&paths[at]).exists()
        {
            listing.faults.push(format!("{} is an answer with no input", files::show(&paths[at])));
        }
    }
    let note = |at: usize| {
        format!("skipped {}: it has no matching input or answer", files::show(&paths[at]))
    };
    listing.notes.extend(doubtful.into_iter().map(note));
    Ok(listing)
}

/// As [`list`], but a folder that is not there has no cases.
pub fn list_if_any(folder: &Path) -> Result<Listing> {
    if folder.exists() {
        list(folder)
    } else {
        Ok(Listing::default())
    }
}

/// The cases of [`list`].
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    Ok(list(folder)?.cases)
}

/// The cases of [`list_if_any`].
pub fn find_if_any(folder: &Path) -> Result<Vec<Case>> {
    Ok(list_if_any(folder)?.cases)
}

/// The names that files in `folder` have as cases, in lower case: many file systems ignore it.
pub fn taken_names(folder: &Path) -> HashSet<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = files.map(|file| file.file_name().to_string_lossy().to_lowercase());
    let stem = |name: String| {
        let (stem, end) = name.trim_end_matches(".txt").rsplit_once('.')?;
        ["in", "out", "ans"].contains(&end).then(|| stem.to_string())
    };
    names.filter_map(stem).collect()
}

/// Whether any file of a case so named is in `folder`.
pub fn is_taken(folder: &Path, name: &str) -> bool {
    taken_names(folder).contains(&name.to_lowercase())
}

/// The first of `prefix1`, `prefix2`, … that no case in `folder` has.
pub fn free_name(folder: &Path, prefix: &str) -> String {
    let (taken, mut names) = (taken_names(folder), (1..).map(|number| format!("{prefix}{number}")));
    names
        .find(|name| {
            ![name.to_lowercase(), format!("{name}.limits")].iter().any(|name| taken.contains(name))
        })
        .expect("the numbers never run out")
}

/// Fails unless `name` is a plain file name that no case in `folder` has.
pub fn check_new_name(folder: &Path, name: &str) -> Result<()> {
    let plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if name.is_empty() || name.len() > 200 || name.starts_with('.') || !name.chars().all(plain) {
        bail!("`{name}` cannot name a case: use letters, digits, `-` and `_`");
    }
    ensure!(!is_taken(folder, name), "{} has a case `{name}` already", files::show(folder));
    Ok(())
}

/// Adds a case, never over another, and returns its input's path.
///
/// No system writes two files in one step. So the input waits as `.NAME.pending` until the answer is
/// there, and [`list`] passes over an answer that has such a file beside it.
pub fn add(folder: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result<PathBuf> {
    check_new_name(folder, name)?;
    let (path, beside) = (folder.join(format!("{name}.in")), folder.join(format!("{name}.out")));
    let pending = pending(&beside);
    process::uninterrupted(|| {
        files::replace(&pending, input)?;
        let added = files::create(&beside, answer).and_then(|()| Ok(fs::rename(&pending, &path)?));
        added.inspect_err(|_| drop(fs::remove_file(&pending)))
    })?;
    Ok(path)
}

fn pending(answer: &Path) -> PathBuf {
    answer.with_file_name(format!(
        ".{}.pending",
        answer.file_stem().unwrap_or_default().to_string_lossy()
    ))
}

/// Finishes each case that a killed [`add`] left half made. Returns their inputs' paths.
pub fn finish_pending(folder: &Path) -> Vec<PathBuf> {
    let answers = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let halves = answers.filter(|answer| answer.extension().is_some_and(|ending| ending == "out"));
    let finish = |answer: PathBuf| {
        let input = Some(answer.with_extension("in")).filter(|input| !input.exists())?;
        fs::rename(pending(&answer), &input).ok().map(|()| input)
    };
    halves.filter_map(finish).collect()
}
