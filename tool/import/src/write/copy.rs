//! How a problem's copy of its package changes to hold an import's files.

use super::record::{checksum, Checksums};
use anyhow::Result;
use contest_judge::problem::cases;
use contest_judge::process::is_executable;
use contest_judge::{files, Note};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Every name is a path within the copy.
#[derive(Default)]
pub struct Plan {
    /// What an earlier import wrote, and this one lacks or replaces.
    pub removed: Vec<String>,
    /// Each new file, and where it is now.
    pub files: Vec<(String, PathBuf)>,
    /// The files of the copy that an import wrote.
    pub written: Checksums,
    pub notes: Vec<Note>,
}

/// Each file's checksum. A link has none, since no import writes one.
fn held(folder: &Path) -> Result<BTreeMap<String, Option<String>>> {
    let mut held = BTreeMap::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            let bytes = entry.file_type().is_file().then(|| files::read(entry.path()));
            let sum = bytes.transpose()?.map(|bytes| checksum(&[&bytes]));
            held.insert(files::name_below(folder, entry.path())?, sum);
        }
    }
    Ok(held)
}

/// What a test's input and answer have in common. They stay or go together.
fn unit(name: &str) -> &str {
    let name = ["in/", "out/"].iter().find_map(|up| name.strip_prefix(up)).unwrap_or(name);
    [".in", ".ans", ".out", ".a"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
}

/// `wanted` has the import's files. `earlier` is `None` for a copy whose files were not recorded: there,
/// only a file that is the same as the import's is taken for an import's.
pub fn plan(
    folder: Option<&Path>,
    wanted: Vec<(String, PathBuf)>,
    earlier: Option<&Checksums>,
) -> Result<Plan> {
    let mut plan = Plan::default();
    let with_sum =
        |(name, path): (String, PathBuf)| Ok((name, (checksum(&[&files::read(&path)?]), path)));
    let wanted: BTreeMap<_, _> = wanted.into_iter().map(with_sum).collect::<Result<_>>()?;
    let Some(folder) = folder.filter(|folder| folder.exists()) else {
        let halves = |(name, (sum, path)): (String, _)| ((name.clone(), sum), (name, path));
        (plan.written, plan.files) = wanted.into_iter().map(halves).unzip();
        return Ok(plan);
    };
    let held = held(folder)?;
    let had = |name: &str| held.get(name).and_then(Option::as_ref);
    let is_same = |name: &str| had(name).is_some() && had(name) == wanted.get(name).map(|it| &it.0);
    let is_ours = |name: &str| match earlier {
        Some(earlier) => had(name).is_some() && had(name) == earlier.get(name),
        None => is_same(name),
    };
    let users = held.keys().filter(|name| !is_ours(name) && !is_same(name));
    let (mut differing, mut extra): (BTreeSet<_>, BTreeSet<_>) =
        users.partition(|&name| wanted.contains_key(name));
    let kept: BTreeSet<_> = differing.iter().chain(&extra).map(|name| unit(name)).collect();

    for name in held.keys().filter(|name| is_ours(name)) {
        let has_mode = || is_executable(&folder.join(name)) == is_executable(&wanted[name].1);
        match is_same(name) && has_mode() || kept.contains(unit(name)) {
            true => plan.written.extend(had(name).map(|sum| (name.clone(), sum.clone()))),
            false => plan.removed.push(name.clone()),
        }
    }
    let is_removed = |name: &str| plan.removed.binary_search_by(|it| (**it).cmp(name)).is_ok();
    for (name, (sum, path)) in &wanted {
        let mut above = name.match_indices('/').map(|(at, _)| &name[..at]);
        let is_blocked = above.any(|up| held.contains_key(up) && !is_removed(up))
            || folder.join(name).symlink_metadata().is_ok() && !is_removed(name)
            || kept.contains(unit(name)) && earlier.is_none_or(|it| it.get(name) != Some(sum));
        if !is_blocked {
            plan.files.push((name.clone(), path.clone()));
            plan.written.insert(name.clone(), sum.clone());
        } else if !is_same(name) {
            differing.insert(name);
        }
    }

    extra.retain(|name| !name.split('/').any(cases::is_hidden));
    let place = files::show(folder);
    plan.notes.extend(listed(&differing).map(|names| {
        format!("{place} differs from the import in {names}, and yours are kept; to follow the import, delete them and import again").into()
    }));
    plan.notes.extend(
        listed(&extra).map(|names| {
            format!("{place} has {names}, which the import lacks; they are kept").into()
        }),
    );
    Ok(plan)
}

fn listed(names: &BTreeSet<&String>) -> Option<String> {
    const SHOWN: usize = 10;
    let mut words: Vec<_> = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
    words.extend((names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN)));
    (!words.is_empty()).then(|| words.join(", "))
}
