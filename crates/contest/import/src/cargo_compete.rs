//! A cargo-compete repository as it stands: URLs in the manifest, and a YAML test suite a problem.

use crate::packages::tree::description;
use crate::yaml::{self, Yaml};
use anyhow::{bail, Context, Result};
use contest_judge::cache::Cache;
use contest_judge::cases::{self, Case};
use contest_judge::compare::Rule;
use contest_judge::files;
use contest_judge::judges::sites;
use contest_judge::settings::Settings;
use contest_judge::workspace::{Outside, Problem};
use serde_json::Value;
use std::path::{Path, PathBuf};

const CONFIG: &str = "compete.toml";
const MAX_SUITE: u64 = 16 << 20;

pub fn config_above(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|up| up.join(CONFIG)).find(|path| path.is_file())
}

/// The problem's entry in `[package.metadata.cargo-compete.bin]`, and its short name there.
fn entry(problem: &Problem) -> Option<(&str, &Value)> {
    let mut entries = problem.package.metadata["cargo-compete"]["bin"].as_object()?.iter();
    // An older form has the short name as the key.
    let (key, entry) = entries
        .find(|(key, entry)| entry["name"].as_str().unwrap_or(key) == problem.target.name)?;
    Some((entry["alias"].as_str().unwrap_or(key), entry))
}

pub fn alias(problem: &Problem) -> Option<String> {
    entry(problem).map(|(alias, _)| alias.into())
}

/// The problem with what cargo-compete knows of it, if anything.
pub fn complete(problem: Problem) -> Result<Problem> {
    let Some((alias, entry)) = entry(&problem) else { return Ok(problem) };
    let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str());
    let (mut outside, path) = (Outside::default(), suite_path(&problem, alias)?);
    if path.is_file() {
        outside = suite(&path, &Cache::of(Some(&problem.home))?)
            .with_context(|| format!("cannot read {}", files::show(&path)))?;
    }
    outside.settings.judge = url.and_then(sites::judge_by_url).map(String::from);
    outside.settings.url = url.map(String::from);
    Ok(Problem { outside, ..problem })
}

/// By `test-suite` in compete.toml, a template of which only the variables and `kebabcase` are known.
fn suite_path(problem: &Problem, alias: &str) -> Result<PathBuf> {
    let usual = problem.folder().join("testcases").join(format!("{alias}.yml"));
    let Some(config) = config_above(problem.folder()) else { return Ok(usual) };
    let table: toml_edit::DocumentMut =
        files::read_text(&config)?.parse().context("compete.toml is not TOML")?;
    let Some(template) = table.get("test-suite").and_then(|template| template.as_str()) else {
        return Ok(usual);
    };
    let mut parts = template.split("{{");
    let mut path = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (inside, after) = part.split_once("}}").unwrap_or((part, ""));
        let (variable, filter) = inside.split_once('|').unwrap_or((inside, ""));
        let value = match variable.trim() {
            "manifest_dir" => problem.folder().to_string_lossy().into_owned(),
            "contest" => problem.package.name.clone(),
            "bin_name" => problem.target.name.clone(),
            "bin_alias" | "problem" => alias.into(),
            other => bail!("`{other}` in compete.toml's `test-suite` is not supported"),
        };
        path += &if filter.trim() == "kebabcase" {
            value.to_lowercase().replace('_', "-")
        } else {
            value
        };
        path += after;
    }
    Ok(config.with_file_name("").join(path))
}

fn suite(path: &Path, cache: &Cache) -> Result<Outside> {
    let suite = yaml::parse("the test suite", &description(path, MAX_SUITE)?)?;
    let mut settings = matching(&suite["match"])?;
    settings.time_limit = yaml::text(&suite["timelimit"]).map(|text| seconds(&text)).transpose()?;
    // A suite has no memory limit, so this is the most that its judges give.
    settings.memory_limit = Some(1024.0);
    settings.interactive = (suite["type"].as_str() == Some("Interactive")).then_some(true);

    let mut outside =
        Outside { settings, cases: Vec::new(), files: vec![path.into()], ..Outside::default() };
    let mut notes = Vec::new();
    let mut items = |key: &str| {
        let is_plain = |item: &&Yaml| {
            ["timelimit", "match"].iter().all(|&key| {
                matches!(item[key], Yaml::BadValue | Yaml::Null) || item[key] == suite[key]
            })
        };
        let (plain, others): (Vec<_>, Vec<_>) =
            suite[key].as_vec().into_iter().flatten().partition(is_plain);
        if !others.is_empty() {
            notes.push(format!(
                "left out {} of `{key}` in {}: rules of their own are not supported",
                others.len(),
                files::show(path)
            ));
        }
        plain
    };
    let mut add = |name: String, input, answer: Option<PathBuf>| {
        outside.cases.push(Case {
            name: name + if answer.is_some() { "" } else { ".limits" },
            input,
            answer,
        });
    };
    for (case, number) in items("cases").into_iter().zip(1..) {
        let file = |key: &str| {
            yaml::text(&case[key])
                .map(|text| cache.file(&text, || Ok(text.clone().into())))
                .transpose()
        };
        let name =
            yaml::text(&case["name"]).filter(|name| !name.is_empty()).unwrap_or(number.to_string());
        add(name, file("in")?.with_context(|| format!("case {number} has no `in`"))?, file("out")?);
    }
    for more in items("extend") {
        let [Some(folder), Some(inputs), Some(answers)] =
            ["path", "in", "out"].map(|key| more[key].as_str())
        else {
            notes.push("cargo-compete's system tests are not fetched".into());
            continue;
        };
        let folder = path.with_file_name(folder);
        let found: Vec<_> = cases::files_below(&folder, 4).flatten().collect();
        let matching = |glob: &'_ str| {
            let (start, end) = glob.trim_start_matches('/').split_once('*').unwrap_or((glob, ""));
            found
                .iter()
                .filter_map(|(name, path)| {
                    Some((name.strip_prefix(start)?.strip_suffix(end)?, path))
                })
                .collect::<Vec<_>>()
        };
        let answers = matching(answers);
        for (name, input) in matching(inputs) {
            add(
                name.into(),
                input.clone(),
                answers.iter().find(|answer| answer.0 == name).map(|answer| answer.1.clone()),
            );
        }
    }
    outside.notes.extend(notes.into_iter().map(Into::into));
    Ok(outside)
}

fn matching(rule: &Yaml) -> Result<Settings> {
    let compare = |rule| Settings { compare: Some(rule), ..Settings::default() };
    Ok(match (rule.as_str(), &rule["Float"], rule["Checker"]["cmd"].as_str()) {
        (Some("Exact"), ..) => compare(Rule::Exact),
        (Some("Lines"), ..) => compare(Rule::Lines),
        (Some("SplitWhitespace"), ..) => compare(Rule::Tokens),
        (_, errors @ Yaml::Hash(_), _) => Settings {
            float_absolute: yaml::number(errors, "absolute_error")?,
            float_relative: yaml::number(errors, "relative_error")?,
            ..compare(Rule::Tokens)
        },
        (.., Some(script)) => {
            // Any failure rejects, but for a program that is not there.
            let wrapper = r#"INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3 bash -c "$0"; s=$?; exit $((s > 0 && s < 126 ? 1 : s))"#;
            Settings {
                checker: Some(shlex::try_join(["bash", "-c", wrapper, script])?),
                ..Settings::default()
            }
        }
        _ if rule.is_badvalue() => Settings::default(),
        _ => bail!("its `match` is none of Exact, Lines, SplitWhitespace, Float and Checker"),
    })
}

/// As `2s`, `2s 500ms` or `1m`.
fn seconds(text: &str) -> Result<f64> {
    let part = |part: &str| {
        let (number, unit) = part.split_at(part.find(char::is_alphabetic)?);
        let units =
            [("ms", 0.001), ("s", 1.0), ("sec", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
        Some(number.parse::<f64>().ok()? * units.iter().find(|known| known.0 == unit)?.1)
    };
    text.split_whitespace()
        .map(part)
        .sum::<Option<f64>>()
        .with_context(|| format!("`{text}` is no time limit, such as `2s 500ms`"))
}
