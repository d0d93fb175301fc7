//! What earlier imports wrote for a problem, so that the next can tell that from the user's changes.

use crate::formats::Origin;
use crate::template::binary_among_others;
use anyhow::{Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::Binary;
use contest_judge::{files, Note};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub type Record = BTreeMap<Origin, Written>;

/// Names, each with the `checksum` of what was written under it.
pub type Checksums = BTreeMap<String, String>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Written {
    /// A key whose value the user chose has `null`.
    pub settings: Map<String, Value>,
    pub samples: Checksums,
    /// Those of the copy of a package. Format 4 did not record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<Checksums>,
}

/// How every sample that is recorded is named.
pub const SAMPLE: &str = "sample-";

/// It is the same on every system and in every release.
pub fn checksum(files: &[&[u8]]) -> String {
    files.iter().map(|bytes| format!("{:08x}", crc32fast::hash(bytes))).collect()
}

/// The file's name in the problem's folder. `binary` is given if the package has several.
pub fn file_name(binary: Option<&str>) -> String {
    binary.map_or(".imported.json".into(), |name| format!(".imported-{name}.json"))
}

/// That of a problem that is there.
pub fn path(problem: &Binary) -> PathBuf {
    problem.folder().join(file_name(binary_among_others(problem)))
}

pub fn text(record: &Record) -> Result<String> {
    Ok(serde_json::to_string_pretty(record)? + "\n")
}

pub fn read(path: &Path) -> Result<Record> {
    if !path.exists() {
        return Ok(Record::new());
    }
    let mut record: Record = serde_json::from_str(&files::read_text(path)?).with_context(|| {
        format!("{} is damaged; delete it, and import again", files::show(path))
    })?;
    // Format 4 also listed a paste's examples, and any sample of the user's that an import had too.
    for written in record.values_mut() {
        written.samples.retain(|name, _| name.starts_with(SAMPLE));
    }
    Ok(record)
}

pub fn entries(settings: &Settings) -> Map<String, Value> {
    settings.entries().into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// How a problem's settings change with an import.
#[derive(Default)]
pub struct Update {
    /// Each key with its new value, or with none if it goes.
    pub changes: Vec<(&'static str, Option<Value>)>,
    /// The keys for which the user's value stays, each with the import's, if it has one.
    pub kept: Vec<(&'static str, Option<Value>)>,
    /// What is to be recorded.
    pub written: Map<String, Value>,
}

/// `untouched` has the values that a problem starts with, and `asked` those that the user gives now.
pub fn update(
    [own, untouched, asked]: [&Settings; 3],
    import: &Settings,
    origin: Option<Origin>,
    record: &Record,
) -> Update {
    let [had, untouched, asked, wanted] = [own, untouched, asked, import].map(entries);
    let last = origin.and_then(|origin| record.get(&origin));
    let mut update = Update {
        written: last.map(|last| last.settings.clone()).unwrap_or_default(),
        ..Update::default()
    };
    let writers = |key: &'static str| {
        record.iter().filter_map(move |(&by, written)| Some((by, written.settings.get(key)?)))
    };
    let is_ours = |key: &'static str, held: &Value| match writers(key).next() {
        Some(_) => origin.is_some() && writers(key).any(|(_, wrote)| wrote == held),
        None => untouched.get(key) == Some(held),
    };
    for (key, value) in import.entries().into_iter().filter(|(key, _)| !asked.contains_key(*key)) {
        let may_write = had.get(key).is_none_or(|held| is_ours(key, held));
        let written = update.written.entry(key).or_insert(Value::Null);
        if may_write {
            *written = value.clone();
        }
        if had.get(key) != Some(&value) {
            let list = if may_write { &mut update.changes } else { &mut update.kept };
            list.push((key, Some(value)));
        }
    }
    for (key, held) in own.entries() {
        if wanted.contains_key(key) || asked.contains_key(key) {
            continue;
        }
        let is_needed = writers(key).any(|(by, wrote)| Some(by) != origin && !wrote.is_null());
        if update.written.get(key) == Some(&held) && !is_needed {
            update.written.remove(key);
            update.changes.push((key, None));
        } else if origin == Some(Origin::Package) && RULES.split(' ').any(|rule| rule == key) {
            // A package brings all of its rules, so any other would be judged differently in place.
            update.kept.push((key, None));
        }
    }
    update
}

const RULES: &str =
    "compare float float-absolute float-relative checker interactor interactive protocol \
    validator-args cases input-file output-file output-limit unsupported";

impl Update {
    /// What has changed among the problem's `own` settings, and what differs still.
    pub fn notes(&self, own: &Settings, manifest: &Path) -> Vec<Note> {
        let (had, manifest) = (entries(own), files::show(manifest));
        let shown = |key: &str, value: &Value| match value.as_f64() {
            Some(number) => format!("`{key} = {number}`"),
            None => format!("`{key} = {value}`"),
        };
        let changed = self.changes.iter().filter_map(|(key, value)| match (had.get(*key), value) {
            (Some(old), Some(new)) => {
                Some(format!("{} replaces {}", shown(key, new), shown(key, old)))
            }
            (Some(old), None) => {
                Some(format!("{} is removed, since the import has it no more", shown(key, old)))
            }
            (None, _) => None,
        });
        let kept = self.kept.iter().map(|(key, value)| {
            let cure = value
                .as_ref()
                .map_or("remove it from".into(), |new| format!("put {} in", shown(key, new)));
            format!(
                "your {} is kept; to follow the import, {cure} {manifest}",
                shown(key, &had[*key])
            )
        });
        changed.chain(kept).map(Note::from).collect()
    }
}
