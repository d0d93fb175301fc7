//! What is imported, and how a samples folder changes to hold its cases.

use crate::formats::packages::Pack;
use crate::history::record::{checksum, Origin, Record};
use anyhow::Result;
use contest_judge::problem::cases::{self, Case};
use contest_judge::problem::settings::Settings;
use contest_judge::{files, Note};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What is known of a problem from outside the workspace.
#[derive(Default)]
pub struct Import {
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The name of the folder or zip that the samples came in.
    pub label: Option<String>,
    pub notes: Vec<Note>,
    pub pack: Option<Pack>,
    /// The solution of a problem that is a function.
    pub(crate) code: Option<String>,
    /// `None` for loose cases, which correct nothing that came before.
    pub(crate) origin: Option<Origin>,
}

#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// How it is checked, if not as the others are.
    pub own: Option<Settings>,
}

impl Sample {
    fn checksum(&self) -> String {
        checksum(&[&self.input, &self.answer])
    }
}

/// How a samples folder is to change.
#[derive(Default)]
pub struct Plan<'a> {
    /// What an earlier import wrote, and this one does not have.
    pub removed: Vec<PathBuf>,
    /// Each new file, with its name there.
    pub files: Vec<(String, &'a [u8])>,
    pub added: usize,
    /// Each sample that the folder will hold, by its name there.
    pub placed: BTreeMap<String, &'a Sample>,
    pub notes: Vec<Note>,
}

/// The whole cases of `folder`, each with its checksum.
fn held(folder: &Path) -> Result<Vec<(Case, String)>> {
    let with_checksum = |case: Case| {
        let answer = files::read(case.answer.as_ref()?);
        Some(answer.and_then(|answer| {
            Ok((case.clone(), checksum(&[&files::read(&case.input)?, &answer])))
        }))
    };
    cases::list_if_any(folder)?.cases.into_iter().filter_map(with_checksum).collect()
}

/// How many of `samples` no case in `folder` has.
pub fn lacking(folder: &Path, samples: &[Sample]) -> Result<usize> {
    let held: HashSet<_> = held(folder)?.into_iter().map(|(_, checksum)| checksum).collect();
    Ok(samples.iter().filter(|sample| !held.contains(&sample.checksum())).count())
}

/// A case whose name the user's own has taken is left out, since that may be the same one mended. One
/// that a killed import left half written is finished.
pub fn plan<'a>(folder: &Path, import: &'a Import, record: &Record) -> Result<Plan<'a>> {
    let (mut taken, mut plan) = (cases::taken_names(folder), Plan::default());
    let is_loose = import.samples.is_empty() && import.origin.is_none();
    let mut held = if is_loose { Vec::new() } else { held(folder)? };
    let mut lacking = Vec::new();
    for sample in &import.samples {
        let checksum = sample.checksum();
        match held.iter().position(|(_, theirs)| *theirs == checksum) {
            Some(at) => drop(plan.placed.insert(held.remove(at).0.name, sample)),
            None => lacking.push(sample),
        }
    }
    let mut imported: HashSet<_> = plan.placed.keys().cloned().collect();
    for (case, checksum) in held {
        let by =
            record.iter().filter(|(_, written)| written.samples.get(&case.name) == Some(&checksum));
        match by.map(|(&origin, _)| origin).collect::<Vec<_>>()[..] {
            [] => {}
            [origin] if import.origin == Some(origin) => {
                taken.remove(&case.name.to_lowercase());
                plan.removed.extend([case.input].into_iter().chain(case.answer));
            }
            _ => drop(imported.insert(case.name)),
        }
    }

    for sample in lacking {
        let mut name = sample.name.clone();
        if imported.contains(&name) {
            let mut others = (2..).map(|number| format!("{name}-{number}"));
            name = others.find(|other| !taken.contains(other)).expect("the numbers never run out");
        }
        let mut halves = vec![
            (format!("{name}.out"), &sample.answer[..]),
            (format!("{name}.in"), &sample.input),
        ];
        if !taken.insert(name.to_lowercase()) {
            halves.retain(|(file, bytes)| {
                !fs::read(folder.join(file)).is_ok_and(|held| held == *bytes)
            });
            let is_there = |file: &str| folder.join(file).exists();
            if halves.len() != 1 || is_there(&halves[0].0) || is_there(&format!("{name}.ans")) {
                plan.notes.push(
                    format!("your `{name}` differs from the imported one, and is kept").into(),
                );
                halves.clear();
            }
        }
        plan.added += usize::from(!halves.is_empty());
        plan.files.extend(halves);
        plan.placed.insert(name, sample);
    }
    Ok(plan)
}

impl Plan<'_> {
    /// The setting `cases`, for the samples that have rules of their own.
    pub fn own_rules(&self) -> Option<serde_json::Map<String, serde_json::Value>> {
        let entry = |(name, sample): (&String, &&Sample)| {
            Some((name.clone(), crate::history::record::entries(sample.own.as_ref()?).into()))
        };
        Some(self.placed.iter().filter_map(entry).collect())
            .filter(|all: &serde_json::Map<_, _>| !all.is_empty())
    }

    pub fn checksums(&self) -> BTreeMap<String, String> {
        self.placed.iter().map(|(name, sample)| (name.clone(), sample.checksum())).collect()
    }
}
