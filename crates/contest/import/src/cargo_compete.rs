//! A cargo-compete repository as it stands: URLs in the manifest, and a YAML test suite a problem.

use crate::packages::tree::description;
use crate::packages::{unknown, unsupported};
use crate::yaml::{self, Yaml};
use anyhow::{bail, Context, Result};
use contest_judge::cases::{self, Case};
use contest_judge::compare::Rule;
use contest_judge::files;
use contest_judge::judges::sites;
use contest_judge::process::Scratch;
use contest_judge::settings::{Protocol, Settings};
use contest_judge::workspace::{Outside, Problem};
use heck::ToKebabCase;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    let (mut outside, path) = (Outside::default(), suite_path(&problem, alias, url)?);
    if path.is_file() {
        outside = suite(&path).with_context(|| format!("cannot read {}", files::show(&path)))?;
    }
    outside.settings.judge = url.and_then(sites::judge_by_url).map(String::from);
    outside.settings.url = url.map(String::from);
    outside.alias = Some(alias.into());
    Ok(Problem { outside, ..problem })
}

/// By `test-suite` in compete.toml, a template of which only the variables and `kebabcase` are known.
fn suite_path(problem: &Problem, alias: &str, url: Option<&str>) -> Result<PathBuf> {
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
            "contest" => url.and_then(contest_of).unwrap_or(&problem.package.name).into(),
            "bin_name" => problem.target.name.clone(),
            "bin_alias" | "problem" => alias.into(),
            other => bail!("`{other}` in compete.toml's `test-suite` is not supported"),
        };
        path += &match filter.trim() {
            "" => value,
            "kebabcase" => value.to_kebab_case(),
            other => bail!("the filter `{other}` in compete.toml's `test-suite` is not supported"),
        };
        path += after;
    }
    Ok(files::native(&problem.home.root.join(path)))
}

/// The contest's id in a problem's address on AtCoder or Codeforces.
fn contest_of(url: &str) -> Option<&str> {
    url.split('/').skip_while(|part| !["contests", "contest"].contains(part)).nth(1)
}

fn suite(path: &Path) -> Result<Outside> {
    let suite = yaml::parse("the test suite", &description(path, MAX_SUITE)?)?;
    let mut settings = matching(&suite["match"])?;
    settings.time_limit = yaml::text(&suite["timelimit"]).map(|text| seconds(&text)).transpose()?;
    // A suite has no memory limit, so this is the most that its judges give.
    settings.memory_limit = Some(1024.0);
    settings.interactive = (suite["type"].as_str() == Some("Interactive")).then_some(true);

    settings.protocol = Some(Protocol::CargoCompete);
    let keys =
        unknown("the test suite", yaml::keys(&suite), &["type timelimit match cases extend"]);
    let kind =
        unknown("the test suite", suite["type"].as_str(), &["Batch Interactive Unsubmittable"]);
    let shell = unknown("`Checker`", suite["match"]["Checker"]["shell"].as_str(), &["Bash"]);
    settings.unsupported = unsupported(&[keys, kind, shell].concat());

    let (scratch, has_checker) = (Arc::new(Scratch::new()?), settings.checker.is_some());
    let mut outside = Outside {
        settings,
        files: vec![path.into()],
        scratch: Some(scratch.clone()),
        ..Outside::default()
    };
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
            name: name + if answer.is_some() || has_checker { "" } else { ".limits" },
            input,
            answer,
        });
    };
    for (case, number) in items("cases").into_iter().zip(1..) {
        let file = |key: &str| {
            yaml::text(&case[key])
                .map(|text| scratch.write(&format!("{number}.{key}"), text))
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
                    name.strip_prefix(start)?.strip_suffix(end)?;
                    Some((path.file_stem()?.to_str()?, path))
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
            ..compare(Rule::LineTokens)
        },
        (.., Some(script)) => Settings {
            checker: Some(shlex::try_join(["bash", "-c", script])?),
            ..Settings::default()
        },
        _ if rule.is_badvalue() => Settings::default(),
        _ => bail!("its `match` is none of Exact, Lines, SplitWhitespace, Float and Checker"),
    })
}

fn seconds(text: &str) -> Result<f64> {
    let time = humantime::parse_duration(text)
        .with_context(|| format!("`{text}` is not a time limit, such as `2s 500ms`"))?;
    Ok(time.as_secs_f64())
}
