//! Which names a new problem may have, and choosing one for an import.

use super::{lacking, layout, sites, Import};
use crate::workspace::Workspace;
use anyhow::{bail, Result};
use std::collections::HashSet;

/// Cargo's own folders, the standard crates, and the devices of Windows.
const RESERVED: &str =
    "build deps examples incremental alloc core std test proc-macro self crate super \
    con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// `text` in Latin letters, digits and hyphens, and at most `most` of those.
pub fn slug(text: &str, most: usize) -> String {
    let known: String = text.chars().take(500).filter(|&c| c != '\u{fffd}' && c != '\'').collect();
    let latin = deunicode::deunicode_with_tofu(&known, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    if slug.len() > most {
        slug.truncate(slug[..=most].rfind('-').unwrap_or(most));
    }
    slug
}

/// A slug made fit to name a package.
fn from_slug(slug: &str) -> String {
    match slug.starts_with(char::is_alphabetic) {
        true => slug.into(),
        false => format!("problem-{slug}").trim_end_matches('-').into(),
    }
}

/// The form in which names clash: file systems ignore case, and rustc reads `-` as `_`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Names of members, their targets, their folders and the packages that they depend on.
fn taken(workspace: &Workspace) -> Result<HashSet<String>> {
    let packages = &workspace.metadata.packages;
    let mut names = workspace.names();
    names.extend(RESERVED.split_whitespace().map(String::from));
    names.extend(packages.iter().map(|package| package.name.to_string()));
    let programs =
        packages.iter().flat_map(|p| &p.targets).filter(|t| t.is_bin() || t.is_example());
    names.extend(programs.map(|target| target.name.clone()));
    let folders =
        std::fs::read_dir(layout::parent_folder(workspace)?).into_iter().flatten().flatten();
    names.extend(folders.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    let lock = std::fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
    // A package with no `source` was a member once, and its name is free again.
    let outside = lock.split("[[package]]").filter(|package| package.contains("\nsource = "));
    names.extend(outside.filter_map(|package| package.split('"').nth(1)).map(String::from));
    Ok(names.iter().map(|name| folded(name)).collect())
}

/// Fails unless a new problem can have this name.
pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !plain || name.len() > 64 || !name.starts_with(char::is_alphabetic) {
        bail!(
            "`{name}` cannot name a problem: use up to 64 Latin letters, digits, `-` and `_`, with a letter first, as in `{}`",
            from_slug(&slug(name, 40))
        );
    }
    if taken(workspace)?.contains(&folded(name)) {
        bail!("`{name}` is reserved, or is taken by a package, program or folder of the workspace");
    }
    Ok(())
}

/// The name of the problem that this import has made before, or else a free one.
pub fn choose(workspace: &Workspace, import: &Import) -> Result<String> {
    let url = import.settings.url.as_deref().unwrap_or_default();
    let title = import.settings.title.as_deref().unwrap_or_default();
    let known = sites::known_name(url, title);
    let problems = workspace.names();

    for package in &workspace.metadata.packages {
        let own = |key: &str| package.metadata["contest"][key].as_str().unwrap_or_default();
        let is_same = match &known {
            Some(_) => sites::known_name(own("url"), own("title")) == known,
            None => !url.is_empty() && (own("url"), own("title")) == (url, title),
        };
        if let Some(Ok(problem)) = is_same.then(|| workspace.problem(Some(&package.name))) {
            return Ok(problem.name);
        }
    }

    let words = slug(import.label.as_deref().unwrap_or(title), 40);
    let base = known
        .clone()
        .unwrap_or_else(|| from_slug(&slug(&format!("{} {words}", sites::site(url)), 60)));
    let is_an_id =
        known.is_some() || import.label.is_some() && sites::judge_by_name(&base).is_some();
    if is_an_id && problems.contains(&base) {
        return Ok(base);
    }
    let taken = taken(workspace)?;
    for name in [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}"))) {
        // With no URL to go by, a problem is known again by its cases.
        let has_these_cases = || -> Result<bool> {
            let new = lacking(&workspace.samples(&name), &import.samples)?.len();
            Ok(new * 2 <= import.samples.len())
        };
        if !taken.contains(&name)
            || url.is_empty() && problems.contains(&name) && has_these_cases()?
        {
            return Ok(name);
        }
    }
    unreachable!("the numbers never run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_makes_a_plain_name() {
        for (title, name) in [
            ("토마토", "tomato"),
            ("Ёжик в тумане", "iozhik-v-tumane"),
            ("A - ソーシャル", "a-sosiyaru"),
            ("Sultan's Pearls", "sultans-pearls"),
            ("../../x\"; $(y)", "x-y"),
            ("1000. A+B", "problem-1000-a-b"),
            ("\u{fffd}\u{fffd}", "problem"),
            ("one two three four five six", "one-two-three-four"),
        ] {
            assert_eq!(from_slug(&slug(title, 20)), name);
        }
    }
}
