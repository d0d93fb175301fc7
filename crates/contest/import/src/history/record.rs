//! What earlier imports wrote for a problem, so that the next can tell that from the user's changes.

use anyhow::{Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::{files, Note};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::Path;

/// Where an import came from. One of either kind corrects only the last of the same kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Page,
    Package,
}

pub type Record = BTreeMap<Origin, Written>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Written {
    pub settings: Map<String, Value>,
    /// Each sample's name, and its `checksum`.
    pub samples: BTreeMap<String, String>,
}

/// It is the same on every system and in every release.
pub fn checksum(files: &[&[u8]]) -> String {
    files.iter().map(|bytes| format!("{:08x}", crc32fast::hash(bytes))).collect()
}

/// The file's name in the problem's folder. `binary` is given if the package has several.
pub fn file_name(binary: Option<&str>) -> String {
    binary.map_or(".imported.json".into(), |name| format!(".imported-{name}.json"))
}

pub fn read(path: &Path) -> Result<Record> {
    if !path.exists() {
        return Ok(Record::new());
    }
    serde_json::from_str(&files::read_text(path)?)
        .with_context(|| format!("{} is damaged; delete it, and import again", files::show(path)))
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
}

/// `untouched` has the values that a problem starts with.
pub fn update(
    own: &Settings,
    import: &Settings,
    origin: Origin,
    record: &Record,
    untouched: &Settings,
) -> Update {
    let (mut update, had, untouched) = (Update::default(), entries(own), entries(untouched));
    let last = record.get(&origin).map(|written| &written.settings);
    for (key, value) in import.entries() {
        let is_ours = |held: &Value| {
            let mut written =
                record.values().filter_map(|written| written.settings.get(key)).peekable();
            match written.peek() {
                Some(_) => written.any(|wrote| wrote == held),
                None => untouched.get(key) == Some(held),
            }
        };
        match had.get(key) {
            Some(held) if *held == value => {}
            Some(held) if !is_ours(held) => update.kept.push((key, Some(value))),
            _ => update.changes.push((key, Some(value))),
        }
    }
    let wanted = entries(import);
    for (key, held) in own.entries().into_iter().filter(|(key, _)| !wanted.contains_key(*key)) {
        let of_others = record
            .iter()
            .any(|(other, written)| *other != origin && written.settings.contains_key(key));
        match last.and_then(|last| last.get(key)) {
            Some(wrote) if *wrote == held && !of_others => update.changes.push((key, None)),
            // A package brings all of its rules, so any other would be judged differently in place.
            _ if origin == Origin::Package && RULES.split(' ').any(|rule| rule == key) => {
                update.kept.push((key, None))
            }
            _ => {}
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
