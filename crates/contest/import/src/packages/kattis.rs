//! The Kattis and ICPC format, legacy and current: `problem.yaml` and `data/`.

use super::{best_source, Contents, Input, Test, Tree};
use crate::yaml::{self, Yaml};
use anyhow::{bail, Context, Result};
use contest_judge::compare::Rule;
use contest_judge::settings::{Protocol, Settings};
use std::collections::BTreeSet;

pub fn read(tree: &Tree) -> Result<Contents> {
    let problem = table(tree, "problem.yaml")?;
    let kinds: Vec<_> = ["type", "validation"]
        .iter()
        .flat_map(|&key| yaml::words(&problem[key]))
        .flatten()
        .collect();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    let is_legacy = yaml::text(&problem["problem_format_version"])
        .is_none_or(|version| version.starts_with("legacy"));

    // The legacy folder holds programs, and the current one is a program, or in drafts holds one.
    let programs = |folder: &str| -> BTreeSet<_> {
        tree.starting(folder)
            .map(|name| name.splitn(3, '/').take(2).collect::<Vec<_>>().join("/"))
            .collect()
    };
    let mut validators = programs("output_validator/");
    if validators.iter().any(|name| tree.file(name).is_some()) {
        validators = ["output_validator".into()].into();
    }
    if !is_legacy || is("custom") {
        validators.extend(programs("output_validators/"));
    }
    if validators.is_empty() && (is("custom") || is("interactive")) {
        bail!("it needs an output validator, and has none");
    }

    let is_custom = !validators.is_empty();
    let checking = |name: &str| {
        checking(tree, &problem, name, is_custom).with_context(|| format!("for {name}"))
    };
    let mut tests = Vec::new();
    for input in tree.starting("data/sample/").chain(tree.starting("data/secret/")) {
        if let Some(name) = input.strip_suffix(".in").filter(|name| !name.contains(".files/")) {
            let test = Test::new(
                name,
                Input::File(input.into()),
                tree.file(&format!("{name}.ans")),
                name.starts_with("data/sample/"),
            );
            tests.push(Test { checking: Some(checking(name)?), ..test });
        }
    }
    let usual = checking(tests.first().map_or("data/secret/1", |test| &test.name))?;
    tests.iter_mut().for_each(|test| drop(test.checking.take_if(|own| *own == usual)));

    let unsupported = [
        (is("multi-pass"), "multi-pass problems are not supported"),
        (is("submit-answer"), "submit-answer problems are not supported"),
        (validators.len() > 1, "several output validators are not supported"),
        (tree.has("include"), "files that are included with a submission are not supported"),
        (
            tree.starting("data/").any(|name| name.contains(".files/")),
            "tests with files of their own are not supported",
        ),
        (
            !problem["constants"].is_badvalue() && is_custom && uses_constants(tree),
            "constants in a validator are not supported",
        ),
    ];
    let name = &problem["name"];
    let first_name = || name.as_hash()?.values().find_map(yaml::text);
    let validator = validators.pop_first();
    let settings = Settings {
        title: yaml::text(name).or(yaml::text(&name["en"])).or_else(first_name),
        time_limit: yaml::number(&problem["limits"], "time_limit")?.or(tree
            .description(".timelimit")?
            .trim()
            .parse()
            .ok()),
        // The specification's typical default.
        memory_limit: yaml::number(&problem["limits"], "memory")?.or(Some(2048.0)),
        protocol: is_custom.then_some(Protocol::Kattis),
        interactive: is("interactive").then_some(true),
        scored: is("scoring").then_some(true),
        unsupported: unsupported.iter().find(|(holds, _)| *holds).map(|(_, why)| why.to_string()),
        ..usual
    };
    Ok(Contents {
        settings,
        checker: validator.clone().filter(|_| !is("interactive")),
        interactor: validator.filter(|_| is("interactive")),
        reference: best_source(
            tree.starting("submissions/accepted/").filter(|name| name.split('/').count() == 3),
        ),
        tests,
        ..Contents::default()
    })
}

fn table(tree: &Tree, name: &str) -> Result<Yaml> {
    yaml::parse(name, &tree.description(name)?)
}

fn uses_constants(tree: &Tree) -> bool {
    let is_name = |rest: &str| {
        rest.split_once("}}").is_some_and(|(name, _)| {
            name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
                && name.starts_with(char::is_alphabetic)
        })
    };
    tree.starting("output_validator")
        .flat_map(|name| tree.description(name))
        .any(|text| text.split("{{").skip(1).any(is_name))
}

/// How the test so named is checked: by the problem's flags, and its own or its nearest group's.
fn checking(tree: &Tree, problem: &Yaml, test: &str, is_custom: bool) -> Result<Settings> {
    let groups = test.rmatch_indices('/').flat_map(|(at, _)| {
        ["test_group", "testdata"].map(|file| format!("{}/{file}.yaml", &test[..at]))
    });
    let mut args = yaml::words(&problem["validator_flags"]).unwrap_or_default();
    for file in [format!("{test}.yaml")].into_iter().chain(groups).filter(|file| tree.has(file)) {
        let table = table(tree, &file)?;
        let legacy = &table["output_validator_flags"];
        let own = [&table["output_validator_args"], legacy, &legacy["flags"]]
            .into_iter()
            .find_map(yaml::words);
        if let Some(own) = own {
            args.extend(own);
            break;
        }
    }
    if is_custom {
        return Ok(Settings {
            validator_args: Some(args).filter(|args| !args.is_empty()),
            ..Settings::default()
        });
    }

    let (mut settings, mut minds) = (Settings::default(), (false, false));
    let mut args = args.iter();
    while let Some(flag) = args.next() {
        let mut error = || {
            args.next()
                .and_then(|error| error.parse().ok())
                .with_context(|| format!("`{flag}` needs a number"))
        };
        match flag.as_str() {
            "case_sensitive" => minds.0 = true,
            "space_change_sensitive" => minds.1 = true,
            "float_tolerance" => settings.float = Some(error()?),
            "float_absolute_tolerance" => settings.float_absolute = Some(error()?),
            "float_relative_tolerance" => settings.float_relative = Some(error()?),
            _ => bail!("`{flag}` is no flag of the default validator"),
        }
    }
    let compare = match minds {
        (false, false) => Rule::AnyCase,
        (true, false) => Rule::Tokens,
        (false, true) => Rule::ExactSpacing,
        (true, true) => Rule::Exact,
    };
    Ok(Settings { compare: Some(compare), ..settings })
}
