//! A problem package as an import: its samples for the samples folder, and a copy of the whole.

use crate::formats::packages::tree::check_bytes;
use crate::formats::packages::{Pack, Test};
use crate::formats::{Import, Origin, Sample};
use anyhow::Result;
use contest_judge::build::languages;
use contest_judge::problem::cases;
use contest_judge::{files, text, Note, Remedy};
use std::path::PathBuf;

pub fn check_size(pack: &Pack) -> Result<()> {
    let sizes = copies(pack).into_iter().map(|(_, path)| Ok(path.metadata()?.len()));
    check_bytes(sizes.sum::<Result<u64>>()?)
}

pub fn import(pack: Pack) -> Result<Import> {
    let (tree, contents) = (&pack.tree, &pack.contents);
    let sample = |((test, files), number): ((&Test, [&str; 2]), usize)| {
        let [input, answer] = files.map(|name| files::read(&tree.path(name)?));
        let (name, own) = (format!("sample-{number}"), test.checking.clone());
        Ok(Sample { name, input: input?, answer: Some(answer?), own })
    };
    let samples = contents.tests.iter().filter_map(|test| Some((test, test.as_sample()?)));
    let samples = samples.zip(1..).map(sample).collect::<Result<Vec<_>>>()?;

    let mut notes = contents.notes.clone();
    notes.extend(
        contents
            .settings
            .unsupported
            .iter()
            .map(|why| format!("no verdict can be given: {why}").into()),
    );
    notes.extend(tree.stray_links().next().map(|link| {
        let count = text::count(tree.stray_links().count(), "link");
        format!(
            "left out {count} to outside the package, such as `{link}`; judging does not need them"
        )
        .into()
    }));
    let others = contents.tests.len() - samples.len();
    if others > 0 {
        let is_hidden = !contents.is_brief && !samples.is_empty();
        let text = format!(
            "it has {}, which `cargo test` does not run",
            text::count(others, "other test")
        );
        notes.push(Note { text, remedy: is_hidden.then_some(Remedy::HiddenTests) });
    }
    notes.push("none of the package's code has been run. Judging and stress tests will run it, with your rights".into());
    let label = contents.label.clone().unwrap_or(tree.label.clone());
    Ok(Import {
        code: None,
        is_address: false,
        settings: contents.settings.clone(),
        samples,
        label: Some(label),
        notes,
        pack: Some(pack),
        origin: Some(Origin::Package),
    })
}

/// Each file's name in the copy, and where it is now. An archive may keep testlib above its problems.
pub fn copies(Pack { tree, .. }: &Pack) -> Vec<(String, PathBuf)> {
    let mut copies: Vec<_> =
        tree.names().filter_map(|name| Some((name.to_string(), tree.path(name).ok()?))).collect();
    if let Some(folder) =
        languages::testlib_folder(&tree.root).filter(|folder| !folder.starts_with(&tree.root))
    {
        let headers =
            cases::files_below(&folder, 1).flatten().filter(|(name, _)| name.ends_with(".h"));
        copies.extend(
            headers
                .map(|(name, path)| (format!("common/{name}"), path))
                .filter(|(name, _)| !tree.has(name)),
        );
    }
    copies
}
