//! What is imported, and which of its cases a samples folder lacks.

use crate::packages::Pack;
use anyhow::Result;
use contest_judge::settings::Settings;
use contest_judge::{cases, files, Note};
use std::fs;
use std::path::Path;

/// What is known of a problem from outside the workspace.
#[derive(Default)]
pub struct Import {
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The name of the folder or zip that the samples came in.
    pub label: Option<String>,
    pub notes: Vec<Note>,
    pub pack: Option<Pack>,
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

/// The files to add to a samples folder.
#[derive(Default)]
pub struct Additions<'a> {
    pub files: Vec<(String, &'a [u8])>,
    pub cases: usize,
    pub notes: Vec<Note>,
}

/// The `samples` whose input and answer no case in `folder` has.
pub fn lacking<'a>(folder: &Path, samples: &'a [Sample]) -> Result<Vec<&'a Sample>> {
    let mut lacking: Vec<_> = samples.iter().collect();
    if samples.is_empty() {
        return Ok(lacking);
    }
    for case in cases::find_if_any(folder)? {
        if let Some(answer) = &case.answer {
            let (input, answer) = (files::read(&case.input)?, files::read(answer)?);
            lacking.retain(|sample| sample.input != input || sample.answer != answer);
        }
    }
    Ok(lacking)
}

/// A case whose name is taken is left out, since the user may have mended it. One that a killed
/// import left half written is finished.
pub fn additions<'a>(folder: &Path, import: &'a Import) -> Result<Additions<'a>> {
    let (taken, mut additions) = (cases::taken_names(folder), Additions::default());
    for Sample { name, input, answer } in lacking(folder, &import.samples)? {
        let mut halves = vec![(format!("{name}.out"), &answer[..]), (format!("{name}.in"), input)];
        if taken.contains(&name.to_lowercase()) {
            halves.retain(|(file, bytes)| {
                !fs::read(folder.join(file)).is_ok_and(|held| held == *bytes)
            });
            let is_there = |file: &str| folder.join(file).exists();
            if halves.len() != 1 || is_there(&halves[0].0) || is_there(&format!("{name}.ans")) {
                additions.notes.push(
                    format!("your `{name}` differs from the imported one, and is kept").into(),
                );
                continue;
            }
        }
        additions.files.extend(halves);
        additions.cases += 1;
    }
    Ok(additions)
}
