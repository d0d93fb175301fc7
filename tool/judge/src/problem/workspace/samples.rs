//! Which folder has a problem's samples. It must stay the same when a package with a binary of the same
//! name comes or goes, as next week's contest has an `a` too.

use super::Binary;
use std::collections::{HashMap, HashSet};
use std::path::Path;

pub const FOLDER: &str = "samples";

/// Gives each binary `samples/BINARY` or `samples/PACKAGE-BINARY`, whichever exists and is clearly its own.
pub fn assign(all: &mut [Binary], root: &Path) {
    let top = root.join(FOLDER);
    let entries = std::fs::read_dir(&top).into_iter().flatten().flatten();
    let existing: HashSet<_> = entries.flat_map(|entry| entry.file_name().into_string()).collect();
    // For each name, how many binaries have it, and how many of those need no more.
    let mut counts = HashMap::<String, (usize, usize)>::new();
    for one in all.iter() {
        let (namesakes, distinct) = counts.entry(one.target.name.clone()).or_default();
        *namesakes += 1;
        *distinct += usize::from(is_distinct(one));
    }
    for one in all.iter_mut() {
        let [short, long] = one.names();
        let (namesakes, distinct) = counts[&short];
        let has_short = match is_distinct(one) {
            true => distinct == 1,
            false => namesakes == 1 && existing.contains(&short),
        };
        // Another binary may have that as its own name.
        let is_long_taken = counts.contains_key(&long);
        let is_short = match is_long_taken {
            true => has_short || namesakes == 1,
            false => has_short && !existing.contains(&long),
        };
        one.samples = top.join(if is_short { short } else { long });
    }
    let used: HashSet<_> = all.iter().map(|one| one.samples.clone()).collect();
    for one in all.iter_mut().filter(|one| existing.contains(&one.target.name)) {
        one.stray_samples = Some(top.join(&one.target.name)).filter(|it| !used.contains(it));
    }
}

/// Whether the binary's name says which package it is of, or the package is the workspace's root.
fn is_distinct(one: &Binary) -> bool {
    let rest = one.target.name.strip_prefix(&one.package.name);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '_']))
        || one.folder() == one.home.root
}
