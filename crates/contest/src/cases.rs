//! Folders of test cases: `NAME.in` beside `NAME.out` or `NAME.ans`.

use crate::files;
use anyhow::{bail, ensure, Context, Result};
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
}

/// Every case in and below `folder`, in natural order. Hidden files are passed over.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    ensure!(folder.is_dir(), "{} is not a folder", files::show(folder));
    let mut cases = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let input = entry?.into_path();
        if input.extension().is_some_and(|end| end.eq_ignore_ascii_case("in")) && input.is_file() {
            let name = input.strip_prefix(folder)?.with_extension("");
            let name: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
            let answers = ["out", "ans", "OUT", "ANS"].map(|end| input.with_extension(end));
            let answer = answers.into_iter().find(|path| path.is_file());
            cases.push(Case { name: name.join("/"), input, answer });
        }
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then(a.name.cmp(&b.name)));
    Ok(cases)
}

/// As [`find`], but a folder that is not there has no cases.
pub fn find_if_any(folder: &Path) -> Result<Vec<Case>> {
    if folder.exists() {
        find(folder)
    } else {
        Ok(Vec::new())
    }
}

/// Whether any file of a case so named is in `folder`.
pub fn is_taken(folder: &Path, name: &str) -> bool {
    ["in", "out", "ans"]
        .iter()
        .any(|end| fs::symlink_metadata(folder.join(format!("{name}.{end}"))).is_ok())
}

/// The first of `prefix1`, `prefix2`, … that no case in `folder` has.
pub fn free_name(folder: &Path, prefix: &str) -> String {
    let mut names = (1..).map(|number| format!("{prefix}{number}"));
    names.find(|name| !is_taken(folder, name)).expect("the numbers never run out")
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
pub fn add(folder: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result<PathBuf> {
    check_new_name(folder, name)?;
    // The answer goes first: alone it is ignored, where an input alone would fail the tests.
    files::create(&folder.join(format!("{name}.out")), answer)?;
    let path = folder.join(format!("{name}.in"));
    files::create(&path, input)?;
    Ok(path)
}
