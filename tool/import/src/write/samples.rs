//! How a samples folder changes to hold an import's cases.

use super::record::{self, checksum, Checksums, Record};
use crate::formats::{Import, Sample};
use anyhow::Result;
use contest_judge::problem::cases::{self, Case, Need};
use contest_judge::{files, Note};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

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
    /// Those of them that an import wrote.
    pub written: Checksums,
    pub notes: Vec<Note>,
}

impl Sample {
    /// Its input's, and then its answer's.
    pub fn checksum(&self) -> String {
        checksum(&[&self.input]) + &checksum(self.answer.as_deref().as_slice())
    }

    /// Its files, were it so named. The input is last, since an input alone would be a case.
    fn files(&self, name: &str) -> Vec<(String, &[u8])> {
        match &self.answer {
            Some(answer) => {
                vec![(format!("{name}.out"), answer), (format!("{name}.in"), &self.input)]
            }
            None => vec![(format!("{name}{}.in", Need::Limits.mark()), &self.input)],
        }
    }

    /// What `folder` lacks of it, if that is one half, as after an import that was killed.
    fn missing_half(&self, folder: &Path, name: &str) -> Option<(String, &[u8])> {
        let mut halves = self.files(name);
        halves.retain(|(file, bytes)| !fs::read(folder.join(file)).is_ok_and(|it| it == *bytes));
        let [half] = halves.try_into().ok().filter(|_| self.answer.is_some())?;
        let is_there = |file: &String| folder.join(file).exists();
        (!is_there(&half.0) && !is_there(&format!("{name}.ans"))).then_some(half)
    }
}

/// The whole cases of `folder`, each with its checksum.
fn held(folder: &Path) -> Result<Vec<(Case, String)>> {
    let with_checksum = |case: Case| {
        let answer = case.answer.as_deref().map(files::read).transpose()?;
        let sample = Sample { input: files::read(&case.input)?, answer, ..Sample::default() };
        Ok((case, sample.checksum()))
    };
    let cases = cases::list_if_any(folder)?.cases.into_iter();
    cases.filter(|it| it.answer.is_some() || it.need == Need::Limits).map(with_checksum).collect()
}

/// How many of `samples` no case in `folder` has.
pub fn lacking(folder: &Path, samples: &[Sample]) -> Result<usize> {
    let held: HashSet<_> = held(folder)?.into_iter().map(|(_, checksum)| checksum).collect();
    Ok(samples.iter().filter(|sample| !held.contains(&sample.checksum())).count())
}

/// A sample that the user may have mended is left out. It is known by its name; or in a paste, whose
/// examples are numbered anew each time, by its input.
pub fn plan<'a>(folder: &Path, import: &'a Import, record: &Record) -> Result<Plan<'a>> {
    let (mut taken, mut plan) = (cases::taken_names(folder), Plan::default());
    let is_loose = import.samples.is_empty() && import.origin.is_none();
    let mut held = if is_loose { Vec::new() } else { held(folder)? };
    let writers = |name: &String, checksum: &String| {
        let by = record.iter().filter(|(_, written)| written.samples.get(name) == Some(checksum));
        by.map(|(&origin, _)| origin).collect::<Vec<_>>()
    };
    let mut lacking = Vec::new();
    for sample in &import.samples {
        let checksum = sample.checksum();
        let same = (0..held.len()).filter(|&at| held[at].1 == checksum);
        let Some(at) = same.min_by_key(|&at| writers(&held[at].0.name, &checksum).is_empty())
        else {
            lacking.push(sample);
            continue;
        };
        let name = held.remove(at).0.name;
        if !writers(&name, &checksum).is_empty() {
            plan.written.insert(name.clone(), checksum);
        }
        plan.placed.insert(name, sample);
    }
    let mut imported: HashSet<_> = plan.placed.keys().cloned().collect();
    for (case, checksum) in &held {
        match writers(&case.name, checksum)[..] {
            [] => {}
            [origin] if import.origin == Some(origin) => {
                taken.remove(&case.name.to_lowercase());
                plan.removed.extend([&case.input].into_iter().chain(&case.answer).cloned());
            }
            _ => drop(imported.insert(case.name.clone())),
        }
    }

    for sample in lacking {
        let is_taken = |name: &str| {
            let name = name.to_lowercase();
            taken.contains(&name) || taken.contains(&(name + Need::Limits.mark()))
        };
        let free = |stem: &str| {
            let mut names = (2..).map(|number| format!("{stem}-{number}"));
            names.find(|name| !is_taken(name)).expect("the numbers never run out")
        };
        let input = checksum(&[&sample.input]);
        let has_input = |(case, theirs): &&(Case, String)| {
            import.code.is_some() && case.answer.is_some() && theirs.starts_with(&input)
        };
        let own = &sample.name;
        let (name, files) = match (held.iter().find(has_input), sample.missing_half(folder, own)) {
            (Some((mended, _)), _) => (mended.name.clone(), Vec::new()),
            _ if !is_taken(own) => (own.clone(), sample.files(own)),
            (_, Some(half)) => (own.clone(), vec![half]),
            _ if import.code.is_some() => (free("example"), sample.files(&free("example"))),
            _ if imported.contains(own) => (free(own), sample.files(&free(own))),
            _ => (own.clone(), Vec::new()),
        };
        if files.is_empty() {
            plan.notes
                .push(format!("your `{name}` differs from the imported one, and is kept").into());
            let earlier = import.origin.and_then(|origin| record.get(&origin)?.samples.get(&name));
            plan.written.extend(earlier.map(|checksum| (name.clone(), checksum.clone())));
        } else if taken.insert(name.to_lowercase()) {
            plan.written.insert(name.clone(), sample.checksum());
        }
        plan.added += usize::from(!files.is_empty());
        plan.files.extend(files);
        plan.placed.insert(name, sample);
    }
    Ok(plan)
}

impl Plan<'_> {
    /// The setting `cases`, for the samples that have rules of their own.
    pub fn own_rules(&self) -> Option<serde_json::Map<String, serde_json::Value>> {
        let entry = |(name, sample): (&String, &&Sample)| {
            Some((name.clone(), record::entries(sample.own.as_ref()?).into()))
        };
        Some(self.placed.iter().filter_map(entry).collect())
            .filter(|all: &serde_json::Map<_, _>| !all.is_empty())
    }
}
