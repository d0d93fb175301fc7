//! A cargo-compete repository as it stands: URLs in the manifest, and a YAML test suite a problem.

use crate::formats::packages::tree::description;
use crate::formats::packages::{unknown, unsupported};
use crate::formats::yaml::{self, Yaml};
use anyhow::{bail, Context, Result};
use contest_judge::problem::cases::{self, Case, Listing, Need};
use contest_judge::problem::judges::sites;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::{rules::Protocol, settings::Settings};
use contest_judge::problem::{workspace::Binary, Outside};
use contest_judge::process::Scratch;
use contest_judge::{files, reads};
use heck::ToKebabCase;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const CONFIG: &str = "compete.toml";
const MAX_SUITE: u64 = 16 << 20;

pub fn config_above(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|up| up.join(CONFIG)).find(|path| path.is_file())
}

/// What cargo-compete knows of the solution's problem, if anything.
pub fn read(solution: &Binary) -> Result<Outside> {
    let problem = solution.problem();
    let Some(path) = suite_file(problem)? else { return Ok(Outside::default()) };
    let (mut outside, url) = (Outside::default(), url(problem));
    reads::note(&path);
    if path.is_file() {
        outside = suite(&path).with_context(|| format!("cannot read {}", files::show(&path)))?;
    }
    outside.settings.judge = url.and_then(sites::judge_by_url).map(String::from);
    outside.settings.url = url.map(String::from);
    Ok(outside)
}

fn url(problem: &Binary) -> Option<&str> {
    let (_, entry) = problem.package.compete_entry(&problem.target)?;
    entry["problem"].as_str().or(entry["problem"]["url"].as_str())
}

/// Where the test suite belongs, if the problem is cargo-compete's.
pub fn suite_file(problem: &Binary) -> Result<Option<PathBuf>> {
    problem.alias().map(|alias| suite_path(problem, alias, url(problem))).transpose()
}

/// By `test-suite` in compete.toml, a template of which only the variables and `kebabcase` are known.
fn suite_path(problem: &Binary, alias: &str, url: Option<&str>) -> Result<PathBuf> {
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

    let (scratch, mut listing) = (Arc::new(Scratch::new()?), Listing::default());
    listing.held.push(scratch.clone());
    let items = |key: &str| suite[key].as_vec().into_iter().flatten();
    for (case, number) in items("cases").zip(1..) {
        let file = |key: &str| {
            yaml::text(&case[key])
                .map(|text| scratch.write(&format!("{number}.{key}"), text))
                .transpose()
        };
        let name =
            yaml::text(&case["name"]).filter(|name| !name.is_empty()).unwrap_or(number.to_string());
        let input = file("in")?.with_context(|| format!("case {number} has no `in`"))?;
        add(&mut listing, Case::new(name, input, file("out")?), case, &settings)?;
    }
    for more in items("extend") {
        let [Some(folder), Some(inputs), Some(answers)] =
            ["path", "in", "out"].map(|key| more[key].as_str())
        else {
            listing.notes.push("cargo-compete's system tests are not fetched".into());
            continue;
        };
        let folder = path.with_file_name(folder);
        let found: Vec<_> = cases::files_below(&folder, 4).flatten().collect();
        let matching = |glob: &str| {
            let named = found
                .iter()
                .filter(|(name, _)| glob_match::glob_match(glob.trim_start_matches('/'), name));
            named
                .filter_map(|(_, path)| Some((path.file_stem()?.to_str()?, path)))
                .collect::<Vec<_>>()
        };
        let answers = matching(answers);
        for (name, input) in matching(inputs) {
            let answer =
                answers.iter().find(|answer| answer.0 == name).map(|answer| answer.1.clone());
            add(&mut listing, Case::new(name.into(), input.clone(), answer), more, &settings)?;
        }
    }
    Ok(Outside { settings, listing, files: Vec::new() })
}

/// `item` is the case's entry in the suite, which may have a limit and a `match` of its own.
fn add(listing: &mut Listing, mut case: Case, item: &Yaml, usual: &Settings) -> Result<()> {
    let mut own = matching(&item["match"])?;
    if own != Settings::default() && own.checker != usual.checker {
        listing.faults.push(format!(
            "the case `{}` has a checker of its own, or none, which is not supported",
            case.name
        ));
        return Ok(());
    }
    own.time_limit = yaml::text(&item["timelimit"]).map(|text| seconds(&text)).transpose()?;
    if case.answer.is_none() && usual.checker.is_none() {
        case = Case::new(case.name + Need::Limits.mark(), case.input, None);
    }
    listing.cases.push(Case { own: Some(own), ..case });
    Ok(())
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
        _ if rule.is_badvalue() || rule.is_null() => Settings::default(),
        _ => bail!("its `match` is none of Exact, Lines, SplitWhitespace, Float and Checker"),
    })
}

fn seconds(text: &str) -> Result<f64> {
    let time = humantime::parse_duration(text)
        .with_context(|| format!("`{text}` is not a time limit, such as `2s 500ms`"))?;
    Ok(time.as_secs_f64())
}
