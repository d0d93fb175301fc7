//! Which names a new problem may have, and choosing one for an import.

use super::layout;
use super::samples::lacking;
use super::slug::{from_slug, slug};
use crate::formats::Import;
use anyhow::{bail, Result};
use contest_judge::problem::judges::sites;
use contest_judge::problem::metadata::{Kind, Package, Target};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, TOOL};
use std::collections::HashSet;
use std::path::Path;

/// Cargo's own folders, the standard crates, and the devices of Windows.
const RESERVED: &str =
    "build deps examples incremental alloc core std test proc-macro self crate super \
    con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// The form in which names clash: file systems ignore case, and rustc reads `-` as `_`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Names of members, their targets, their folders and the packages that they depend on.
fn taken(workspace: &Workspace, but: Option<&Binary>) -> Result<HashSet<String>> {
    let is_other = |folder: &Path| but.is_none_or(|own| own.folder() != folder);
    let packages: Vec<_> = workspace.packages.iter().filter(|it| is_other(it.folder())).collect();
    let problems = workspace.problems().filter(|problem| is_other(problem.folder()));
    let mut names: Vec<_> = problems.flat_map(Binary::names).collect();
    names.extend(RESERVED.split_whitespace().map(String::from));
    names.extend(packages.iter().map(|package| package.name.clone()));
    let programs = packages.iter().flat_map(|p| &p.targets).filter(|t| t.kind != Kind::Other);
    names.extend(programs.map(|target| target.name.clone()));
    let folders =
        std::fs::read_dir(layout::parent_folder(workspace)?).into_iter().flatten().flatten();
    let folders = folders.filter(|entry| is_other(&entry.path()));
    names.extend(folders.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    if let Ok(lock) = crate::template::manifest::read_toml(&workspace.root().join("Cargo.lock")) {
        let packages =
            lock.get("package").and_then(|all| all.as_array_of_tables()).into_iter().flatten();
        // A package with no `source` was a member once, and its name is free again.
        let outside = packages.filter(|package| package.contains_key("source"));
        names.extend(outside.filter_map(|package| package.get("name")?.as_str()).map(String::from));
    }
    Ok(names.iter().map(|name| folded(name)).collect())
}

/// Fails unless a new problem can have this name.
pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let folders = workspace.problems().filter_map(|problem| problem.target.src_path.parent());
    let folder = folders.filter(|folder| folder.ends_with("src/bin")).last();
    let is_number = is_plain(name) && name.starts_with(char::is_numeric);
    if let Some(folder) = folder.filter(|_| is_number) {
        bail!(
            "`{name}` cannot name a package, which needs a letter first; `{TOOL} new {}` makes it a file beside your other problems",
            files::show(&folder.join(format!("{name}.rs")))
        );
    }
    check_for(workspace, name, None)
}

/// The same for a problem that is being `renamed`, which takes no name from itself.
pub fn check_for(workspace: &Workspace, name: &str, renamed: Option<&Binary>) -> Result<()> {
    if !is_plain(name) || !name.starts_with(char::is_alphabetic) {
        bail!(
            "`{name}` cannot name a problem: use up to 64 Latin letters, digits, `-` and `_`, with a letter first, as in `{}`",
            from_slug(&slug(name, 40))
        );
    }
    require_free(name, &taken(workspace, renamed)?)
}

/// Fails unless a program of `package` can have this name, once those that are `renamed` have lost theirs.
/// It may start with a digit, and be one that several other packages use.
pub fn check_program(
    workspace: &Workspace,
    package: &Package,
    name: &str,
    renamed: &[&Target],
) -> Result<()> {
    if !is_plain(name) || !name.starts_with(char::is_alphanumeric) {
        bail!("`{name}` cannot name a solution: use up to 64 Latin letters, digits, `-` and `_`");
    }
    let siblings =
        package.targets.iter().filter(|it| it.kind != Kind::Other && !renamed.contains(it));
    let mut names = Vec::from_iter(siblings.map(|target| target.name.clone()));
    let others = workspace.all_solutions().filter(|other| other.package.id != package.id);
    names.extend(
        others.flat_map(|other| [other.name.clone(), other.package.qualified(&other.target)]),
    );
    names.extend(
        workspace.packages.iter().filter(|it| it.id != package.id).map(|it| it.name.clone()),
    );
    names.extend(RESERVED.split_whitespace().map(String::from));
    require_free(name, &names.iter().map(|name| folded(name)).collect())
}

fn is_plain(name: &str) -> bool {
    name.len() <= 64 && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn require_free(name: &str, taken: &HashSet<String>) -> Result<()> {
    if taken.contains(&folded(name)) {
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

    for problem in workspace.problems() {
        let own = problem.settings().unwrap_or_default();
        let (own_url, own_title) = (own.url.unwrap_or_default(), own.title.unwrap_or_default());
        let is_same = match &known {
            // One of the two came by its address alone.
            _ if (title.is_empty() || own_title.is_empty())
                && sites::are_the_same(url, &own_url) =>
            {
                true
            }
            Some(_) => sites::known_name(&own_url, &own_title) == known,
            None => !url.is_empty() && (&*own_url, &*own_title) == (url, title),
        };
        if is_same {
            return Ok(problem.name.clone());
        }
    }

    let words = slug(import.label.as_deref().unwrap_or(title), 40);
    let base = known.clone().unwrap_or_else(|| {
        from_slug(&slug(&format!("{} {words}", slug(&sites::site(url), 16)), 60))
    });
    let is_an_id =
        known.is_some() || import.label.is_some() && sites::judge_by_name(&base).is_some();
    // The binary `c` of a package `abc100` is the problem `abc100-c`.
    let named = workspace.problems().find(|problem| problem.names().contains(&base));
    if let Some(problem) = named.filter(|_| is_an_id) {
        return Ok(problem.name.clone());
    }
    let taken = taken(workspace, None)?;
    for name in [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}"))) {
        // With no URL to go by, a problem is known again by its cases.
        let has_these_cases = || -> Result<bool> {
            let new = lacking(&workspace.samples(&name), &import.samples)?;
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
