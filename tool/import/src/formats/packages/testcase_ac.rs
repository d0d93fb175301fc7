//! The format of testcase.ac: one flat folder, in which a file's name gives its role.

use super::{best_source, unknown, Contents, Input, Test, Top, Tree};
use crate::formats::yaml;
use anyhow::Result;
use contest_judge::problem::judges::sites;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::{rules::Protocol, settings::Settings};

const KEPT: &str = "title externalLink timeLimitMs memoryLimitMb isSpecialJudge outputOnly";
const HARMLESS: &str = "authors codes";

/// Its `metadata.yaml` is optional.
pub fn is_marked(top: &Top) -> bool {
    let own = ["correct*", "generator*", "singlegen*", "sample_*", "testcase_*", "validator.cpp"];
    // An import may have put `testlib.h` in `common`.
    let is_own = top.0.iter().all(|name| ["metadata.yaml", "common"].contains(&&**name))
        || own.into_iter().any(|name| top.has(name));
    top.has("metadata.yaml") && is_own || top.has("correct*") && top.has("validator.cpp")
}

pub fn read(tree: &Tree) -> Result<Contents> {
    let metadata = yaml::parse("metadata.yaml", &tree.description("metadata.yaml")?)?;
    let is = |key: &str| metadata[key].as_bool() == Some(true);
    let files = || tree.names().filter(|name| !name.contains('/') && !name.contains(".out"));
    let named = |start: &'static str| files().filter(move |name| name.starts_with(start));

    let mut tests =
        Vec::from_iter(is("outputOnly").then(|| Test::new("no-input", Input::Empty, None, false)));
    for file in files() {
        let name = file.split('.').next().unwrap_or(file);
        if file.starts_with("singlegen") {
            tests.push(Test::new(
                name,
                Input::Printed(file.into()),
                tree.file(&format!("{file}.out")),
                false,
            ));
        } else if file.starts_with("testcase") || file.contains(".in") {
            let answer =
                tree.file(&file.replacen(".in", ".out", 1)).filter(|answer| answer != file);
            tests.push(Test::new(
                name,
                Input::File(file.into()),
                answer,
                file.starts_with("sample"),
            ));
        }
    }
    tests.sort_by_key(|test| !test.is_sample);

    let (url, checker) = (
        yaml::text(&metadata["externalLink"]).filter(|url| !url.is_empty()),
        tree.file("checker.cpp"),
    );
    let is_unchecked = is("isSpecialJudge") && checker.is_none();
    let settings = Settings {
        title: yaml::text(&metadata["title"]),
        judge: url.as_deref().and_then(sites::judge_by_url).map(String::from),
        url,
        time_limit: yaml::number(&metadata, "timeLimitMs")?
            .filter(|&ms| ms != 0.0)
            .map(|ms| ms / 1000.0),
        memory_limit: yaml::number(&metadata, "memoryLimitMb")?
            .filter(|&megabytes| megabytes != 0.0),
        protocol: checker.is_some().then_some(Protocol::Trimmed),
        compare: checker.is_none().then_some(if is_unchecked {
            Rule::None
        } else {
            Rule::LineBreaks
        }),
        ..Settings::default()
    };
    Ok(Contents {
        settings,
        checker,
        reference: best_source(named("correct")),
        generators: named("generator").map(|name| vec![name.into()]).collect(),
        input_validators: Vec::from_iter(tree.file("validator.cpp").map(|name| vec![name])),
        tests,
        unsupported: [
            unknown("metadata.yaml", yaml::keys(&metadata), &[KEPT, HARMLESS]),
            unknown("the package", named("checker").chain(named("interactor")), &["checker.cpp"]),
        ]
        .concat(),
        is_brief: true,
        notes: Vec::from_iter(
            is_unchecked.then(|| {
                "it has many right answers and no checker, so no output is compared".into()
            }),
        ),
        ..Contents::default()
    })
}
