//! The notice that goes above another author's code.

use crate::graph::crates::Crate;
use contest_judge::text;
use std::fs;
use std::path::{Path, PathBuf};

/// Comment lines with the crate's name, licence and copyright. Empty for the user's own crates:
/// the workspace's `members`, unless one carries a licence file of its own.
pub fn notice(krate: &Crate, members: &[&Path], workspace: &Path) -> String {
    let manifest = &krate.manifest;
    let files = licence_files(&manifest.folder);
    let is_member = members.contains(&&*manifest.folder);
    let in_source = copyrights(&krate.root, 20);
    if is_member && (files.is_empty() || manifest.folder == workspace) && in_source.is_empty() {
        return String::new();
    }
    let licence = match (manifest.field("license", ""), files.first()) {
        (named, _) if !named.is_empty() => format!("licence: {named}"),
        (_, Some(file)) => format!(
            "licence: see the package's {}",
            file.file_name().unwrap_or_default().to_string_lossy()
        ),
        _ => String::new(),
    };
    let source = Some(manifest.field("repository", ""))
        .filter(|url| url.starts_with("http"))
        .unwrap_or_default();
    let mut heading = vec![format!("{} {}", manifest.name(), manifest.version()), licence, source];
    heading.retain(|part| !part.is_empty());

    let mut lines = vec![heading.join(", ")];
    for line in files.iter().flat_map(|file| copyrights(file, 60)).chain(in_source) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    // Some packages ship no licence file, or one that gives only a year.
    let authors = manifest.field("authors", ", ");
    let names_someone = |line: &String| {
        line.to_lowercase()
            .replace("copyright", "")
            .replace("(c)", "")
            .contains(char::is_alphabetic)
    };
    if !authors.is_empty() && !lines[1..].iter().any(names_someone) {
        lines.push(format!("Authors: {authors}"));
    }
    lines.iter().map(|line| format!("// {}\n", text::visible(line.as_bytes()))).collect()
}

fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let is_licence = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    let mut files: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_licence)
        .collect();
    files.sort();
    files
}

/// The copyright lines among the `first` lines of a file, but not a licence's talk about them.
fn copyrights(file: &Path, first: usize) -> Vec<String> {
    let text = contest_judge::files::read_text(file).unwrap_or_default();
    let lines = text
        .lines()
        .take(first)
        .map(|line| line.trim_start_matches(['/', '*', '!', '#', ' ', '\t']).trim());
    let is_notice = |line: &&str| {
        let rest = line.strip_prefix("Copyright").or(line.strip_prefix("©"));
        rest.is_some_and(|rest| {
            !rest.trim_start().starts_with(char::is_lowercase) && !rest.contains("yyyy")
        })
    };
    lines.filter(is_notice).map(String::from).collect()
}
