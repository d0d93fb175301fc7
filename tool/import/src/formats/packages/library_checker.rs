//! Library Checker's format: `info.toml`, and the `in/` and `out/` that its `generate.py` writes.

use super::{unknown, Contents, Input, Test, Tree};
use anyhow::{Context, Result};
use contest_judge::problem::settings::Settings;
use serde::de::IgnoredAny;
use serde::Deserialize;
use std::collections::BTreeMap;

const KEPT: &str = "title timelimit tests checker verifier";
const HARMLESS: &str = "forum tag solutions params";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: Option<f64>,
    checker: Option<String>,
    verifier: Option<String>,
    #[serde(default)]
    tests: Vec<Source>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Source {
    name: String,
    #[serde(default)]
    number: u32,
}

pub fn read(tree: &Tree) -> Result<Contents> {
    let info: Info =
        toml_edit::de::from_str(&tree.description("info.toml")?).context("in info.toml")?;
    let test = |input: &str| {
        let name = input.strip_prefix("in/")?.strip_suffix(".in")?;
        Some(Test::new(
            name,
            Input::File(input.into()),
            tree.file(&format!("out/{name}.out")),
            name.starts_with("example"),
        ))
    };
    let mut tests: Vec<_> = tree.starting("in/").filter_map(test).collect();
    tests.sort_by_key(|test| !test.is_sample);

    let wanted: u64 = info.tests.iter().map(|source| u64::from(source.number)).sum();
    let note = format!("only {} of its {wanted} tests are generated: run the archive's generate.py on its info.toml first", tests.len());
    // Its generators include this header, which that script writes too.
    let has_parameters = tree.has("params.h");
    let sources = info
        .tests
        .iter()
        .filter(|source| source.name.ends_with(".cpp") && source.number > 0 && has_parameters);
    let generator = |source: &Source| {
        Some((vec![tree.file(&format!("gen/{}", source.name))?], u64::from(source.number)))
    };
    let (generators, generator_seeds) = sources.filter_map(generator).unzip();
    let settings = Settings {
        title: info.title,
        judge: Some("library-checker".into()),
        time_limit: info.timelimit,
        memory_limit: Some(1024.0),
        ..Settings::default()
    };
    Ok(Contents {
        settings,
        checker: info.checker.or(Some("checker.cpp".into())),
        reference: tree.file("sol/correct.cpp"),
        generators,
        generator_seeds,
        input_validators: Vec::from_iter(
            tree.file(info.verifier.as_deref().unwrap_or("verifier.cpp"))
                .filter(|_| has_parameters)
                .map(|name| vec![name]),
        ),
        unsupported: unknown("info.toml", info.others.keys(), &[KEPT, HARMLESS]),
        notes: Vec::from_iter(((tests.len() as u64) < wanted).then(|| note.into())),
        tests,
        ..Contents::default()
    })
}
