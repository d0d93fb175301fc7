//! Folders of test cases, in any layout that [`pairing`] knows.

pub mod pairing;

use super::rules::Checking;
use super::settings::Settings;
use crate::process::{self, Scratch};
use crate::{files, reads, text, Note};
use anyhow::{bail, ensure, Context, Result};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub struct Case {
    /// The path below the folder, with `/` and without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub need: Need,
    /// Settings that it alone has. Loading the problem turns them into `checking`.
    pub own: Option<Settings>,
    /// Its rules, if they are not those of the problem's other cases.
    pub checking: Option<Checking>,
    pub makers: Makers,
    /// Holds the files that its makers have printed.
    pub held: Option<Arc<Scratch>>,
}

/// What a case is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// All of the problem's rules, and so an answer if they need one.
    Answer,
    /// It has no answer, so the checker gets the output in its place.
    Checker,
    /// No output is checked, but by an interactor.
    Limits,
}

impl Need {
    /// How the name of such a case ends.
    pub fn mark(self) -> &'static str {
        match self {
            Need::Answer => "",
            Need::Checker => ".checker",
            Need::Limits => ".limits",
        }
    }
}

/// The programs of a package that print a case's files.
#[derive(Clone, Debug, Default)]
pub struct Makers {
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// An answer is always checked. With none, the name's mark says what is.
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        let is_marked = |need: &Need| answer.is_none() && name.ends_with(need.mark());
        let need =
            [Need::Checker, Need::Limits].into_iter().find(is_marked).unwrap_or(Need::Answer);
        let (own, checking, makers, held) = Default::default();
        Case { name, input, answer, need, own, checking, makers, held }
    }

    pub fn for_limits_alone(&self) -> Self {
        Case { need: Need::Limits, ..self.clone() }
    }
}

/// What a folder holds.
#[derive(Clone, Default)]
pub struct Listing {
    pub folder: Option<PathBuf>,
    /// In natural order.
    pub cases: Vec<Case>,
    /// A sentence for each thing that should be a case, and is not.
    pub faults: Vec<String>,
    pub notes: Vec<Note>,
    /// The files of its cases, and of their package, may lie in these.
    pub held: Vec<Arc<Scratch>>,
}

impl Listing {
    pub fn and(mut self, other: Listing) -> Self {
        self.cases.extend(other.cases);
        self.faults.extend(other.faults);
        self.notes.extend(other.notes);
        self.held.extend(other.held);
        self
    }

    /// The case so named. Its file's name or path, as a shell completes it, will do.
    pub fn named(&self, name: &str) -> Result<&Case> {
        let is_file = |case: &&Case| {
            case.input.ends_with(name) || std::path::absolute(name).is_ok_and(|it| case.input == it)
        };
        let found = self.cases.iter().find(|case| case.name == name);
        found.or_else(|| self.cases.iter().find(is_file)).with_context(|| {
            let hint = text::suggest(name, self.cases.iter().map(|case| &*case.name));
            format!("no case is named `{name}`; {}", self.faults.first().unwrap_or(&hint))
        })
    }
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
    reads::note(folder);
    let entries = entries.inspect(|entry| {
        entry.iter().filter(|it| it.file_type().is_dir()).for_each(|it| reads::note(it.path()))
    });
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
        if !text::lines(&text::decode(first)).eq(text::lines(&text::decode(second))) {
            bail!("{one} and {other} are two answers to one input, and they differ; remove one");
        }
    }
    Ok(())
}

/// The cases in and below a folder; or, given one of a case's files, that case.
pub fn list(path: &Path) -> Result<Listing> {
    reads::note(path);
    Ok(Listing { folder: Some(path.into()), ..find(path)? })
}

fn find(path: &Path) -> Result<Listing> {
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
    let case = alone.and_then(|mut cases| cases.pop()).unwrap_or(Case::new(name, file, None));
    Ok(Listing { cases: vec![case], ..Listing::default() })
}

/// The cases among `found`, or only the one that has the file `wanted`.
fn list_files(found: Vec<(String, PathBuf)>, wanted: Option<&Path>) -> Result<Listing> {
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
        listing.cases.push(Case::new(name, paths[input].clone(), answer));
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
    listing.notes.extend(doubtful.into_iter().map(note).map(Note::from));
    Ok(listing)
}

/// As [`list`], but a folder that is not there has no cases.
pub fn list_if_any(folder: &Path) -> Result<Listing> {
    reads::note(folder);
    if folder.exists() {
        list(folder)
    } else {
        Ok(Listing::default())
    }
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
fn is_taken(folder: &Path, name: &str) -> bool {
    taken_names(folder).contains(&name.to_lowercase())
}

/// The first of `prefix1`, `prefix2`, … that no case in `folder` has.
pub fn free_name(folder: &Path, prefix: &str) -> String {
    let (taken, mut names) = (taken_names(folder), (1..).map(|number| format!("{prefix}{number}")));
    let needs = [Need::Answer, Need::Checker, Need::Limits];
    let is_free = |name: &String| {
        needs.iter().all(|need| !taken.contains(&(name.to_lowercase() + need.mark())))
    };
    names.find(is_free).expect("the numbers never run out")
}

/// Keeps a copy of `case` in `folder`, so named that it is judged there as it was. Returns its input's path.
pub fn save(case: &Case, folder: &Path, prefix: &str) -> Result<PathBuf> {
    let (name, input) = (free_name(folder, prefix), files::read(&case.input)?);
    match &case.answer {
        Some(answer) => add(folder, &name, &input, &files::read(answer)?),
        None => add_bare(folder, &name, case.need, &input),
    }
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

/// As [`add`], for a case that has no answer.
pub fn add_bare(folder: &Path, name: &str, need: Need, input: &[u8]) -> Result<PathBuf> {
    let name = name.strip_suffix(need.mark()).unwrap_or(name);
    let path = folder.join(format!("{name}{}.in", need.mark()));
    files::create(&path, input).map(|()| path)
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
