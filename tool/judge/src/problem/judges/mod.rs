//! Judges: their profiles, built in or a workspace's own, and what their URLs say.

mod known;
pub mod sites;

use super::keys::Keys;
use super::rules::{Dialect, Reading, Rule};
use super::settings::output_bytes;
use super::workspace::Binary;
use crate::process::Sandbox;
use crate::{files, text};
use anyhow::{bail, ensure, Context, Result};
use known::{Profile, KNOWN};
use serde_json::Value;
use std::collections::BTreeMap;

const DEFAULT: &str = "default";

/// 75 for `1.75` and `1.75.0`; none for a path.
pub fn minor_version(version: &str) -> Option<u32> {
    version.strip_prefix("1.")?.split(['.', '-']).next()?.parse().ok()
}

/// What a judge compiles, how it runs a solution, and how it compares answers.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    pub name: String,
    /// Its compiler's version, or the path of a compiler that stands in for it.
    pub rustc: Option<String>,
    /// `None` takes the solution's.
    pub edition: Option<u16>,
    pub max_bytes: Option<usize>,
    pub crates: BTreeMap<String, Provided>,
    /// Those of its crates that a new problem starts with.
    pub starters: &'static [&'static str],
    /// What it passes to `--cfg`.
    pub cfg: Vec<String>,
    pub compare: Rule,
    pub dialect: Dialect,
    pub reading: Reading,
    /// Many of its problems take YES and NO in any letter case.
    pub loose_yes_no: bool,
    /// In MB.
    pub output_limit: Option<f64>,
    pub sandbox: Sandbox,
    /// The user's own command that submits, with `{url}` and `{file}` in it.
    pub submit: Option<String>,
    /// The problem names this judge, which has no profile, so the default stands in.
    pub stands_in_for: Option<String>,
}

/// A crate that a judge has.
#[derive(Clone, Debug)]
pub struct Provided {
    /// As Cargo writes a requirement.
    pub versions: String,
    /// The very version, where that is known.
    pub pinned: Option<String>,
    /// Those beyond the default ones. `None` if they are not known, and any will do.
    pub features: Option<Vec<String>>,
}

impl Judge {
    /// The profile that was `asked` for; or else the problem's `own`; or else `default`.
    ///
    /// `settings` is `[workspace.metadata.contest]`, whose keys replace the built-in ones.
    pub fn choose(asked: Option<&str>, own: Option<&str>, settings: &Value) -> Result<Self> {
        let theirs = &settings["judges"];
        let built_in =
            || KNOWN.iter().filter_map(|known| Some((known.name, known.profile.as_ref()?)));
        let listed = theirs.as_object().into_iter().flat_map(|all| all.keys()).map(String::as_str);
        let names: Vec<_> =
            built_in().map(|(name, _)| name).chain(listed).chain([DEFAULT]).collect();
        if let Some(name) = asked.filter(|name| !names.contains(name)) {
            bail!("no judge is named `{name}`; {}", text::suggest(name, names.into_iter()));
        }
        let wanted = asked.or(own).unwrap_or(DEFAULT);
        let name = if names.contains(&wanted) { wanted } else { DEFAULT };
        let mut judge = match built_in().find(|(known, _)| *known == name) {
            Some((_, profile)) => Judge::from(profile),
            None => Judge { max_bytes: Some(64_000), ..Judge::default() },
        };
        (judge.name, judge.stands_in_for) = (name.into(), (name != wanted).then(|| wanted.into()));
        judge.amend(&theirs[name]).with_context(|| format!("bad judge profile `{name}`"))?;
        Ok(judge)
    }

    /// What holds of it for a package, which has rules of its own wherever its problem is sent.
    pub(super) fn for_package(&self) -> Self {
        Judge { sandbox: self.sandbox, ..Judge::default() }
    }

    /// A warning for a solution that may need a thread, on a system that cannot refuse it one.
    pub(super) fn untested_ban(&self, solution: &Binary) -> Option<String> {
        let may_start_one = |code: String| {
            ["thread::spawn", "thread::scope", "Builder::new()"].iter().any(|it| code.contains(it))
        };
        let is_untested = self.sandbox.bans_threads && !Sandbox::CAN_REFUSE;
        (is_untested && files::read_text(&solution.target.src_path).is_ok_and(may_start_one)).then(|| {
            format!(
                "{} allows no thread, and only Linux can test that; the solution must work when `spawn` fails",
                text::safe(&self.name)
            )
        })
    }

    /// Those of its crates that `source` uses.
    pub fn used_crates(&self, source: &str) -> Vec<&String> {
        let is_used = |package: &str| {
            let name = package.trim_end_matches("-rs").replace('-', "_");
            let is_path = |(at, _): (usize, &str)| {
                !source[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c))
            };
            source.match_indices(&format!("{name}::")).any(is_path)
                && !source.contains(&format!("mod {name}"))
        };
        self.crates.keys().filter(|name| is_used(name)).collect()
    }

    /// The arguments of `cargo add` for those of them that `has` denies.
    pub fn missing_crates(&self, source: &str, has: impl Fn(&str) -> bool) -> Vec<String> {
        let missing = self.used_crates(source).into_iter().filter(|name| !has(name));
        let missing = missing.map(|name| (name, &self.crates[name]));
        let (mut crates, mut features) = (Vec::new(), Vec::new());
        for (name, provided) in missing {
            let version = provided.pinned.as_ref().unwrap_or(&provided.versions);
            crates.push(if version == "*" { name.clone() } else { format!("{name}@{version}") });
            features.extend(
                provided.features.iter().flatten().map(|feature| format!("{name}/{feature}")),
            );
        }
        crates.extend((!features.is_empty()).then(|| format!("--features {}", features.join(","))));
        crates
    }

    fn amend(&mut self, table: &Value) -> Result<()> {
        let mut keys = Keys::of(table)?;
        self.rustc = keys.take("rustc")?.or(self.rustc.take());
        self.edition = keys.take_with("edition", edition)?.or(self.edition);
        self.max_bytes = keys.take("max-bytes")?.or(self.max_bytes);
        if let Some(crates) = keys.take_with("crates", crates)? {
            self.crates = crates;
        }
        self.crates.extend(keys.take_with("more-crates", crates)?.into_iter().flatten());
        self.cfg = keys.take("cfg")?.unwrap_or(std::mem::take(&mut self.cfg));
        self.compare = keys.parse("compare")?.unwrap_or(self.compare);
        self.output_limit = keys.take_with("output-limit", megabytes)?.or(self.output_limit);
        let stderr = keys.take_with("stderr-limit", |value| output_bytes(megabytes(value)?))?;
        self.sandbox.stderr_bytes = stderr.or(self.sandbox.stderr_bytes);
        for (key, switch) in [
            ("counts-reserved-memory", &mut self.sandbox.counts_reserved),
            ("bans-threads", &mut self.sandbox.bans_threads),
            ("bom-is-text", &mut self.reading.mark_is_text),
            ("cr-ends-line", &mut self.reading.cr_ends_line),
            ("loose-yes-no", &mut self.loose_yes_no),
        ] {
            *switch = keys.take(key)?.unwrap_or(*switch);
        }
        self.submit = keys.take("submit")?;
        keys.finish()
    }
}

impl From<&Profile> for Judge {
    fn from(profile: &Profile) -> Self {
        let provided = |entry: &str| {
            let mut words = entry.split_whitespace().map(String::from);
            let (name, versions) = (words.next()?, words.next()?);
            // Cargo may have resolved a later or an earlier release of the same series.
            let series = versions
                .split('.')
                .take(if versions.starts_with("0.") { 2 } else { 1 })
                .collect::<Vec<_>>()
                .join(".");
            let pinned = (versions.matches('.').count() == 2).then_some(versions);
            Some((name, Provided { versions: series, pinned, features: Some(words.collect()) }))
        };
        Judge {
            rustc: Some(profile.rustc.into()),
            edition: Some(profile.edition),
            max_bytes: profile.max_bytes,
            crates: profile.crates.split(';').filter_map(provided).collect(),
            cfg: profile.cfg.iter().map(|&cfg| cfg.into()).collect(),
            compare: profile.compare,
            dialect: profile.dialect,
            reading: profile.reading,
            loose_yes_no: profile.loose_yes_no,
            output_limit: profile.output_limit,
            sandbox: profile.sandbox,
            starters: profile.starters,
            ..Judge::default()
        }
    }
}

fn megabytes(value: Value) -> Result<f64> {
    let megabytes = serde_json::from_value(value)?;
    output_bytes(megabytes).map(|_| megabytes)
}

/// Cargo writes editions as strings, and people as numbers.
fn edition(value: Value) -> Result<u16> {
    let year = value.as_str().map_or(value.to_string(), String::from).parse().unwrap_or(0);
    ensure!([2018, 2021, 2024].contains(&year), "it must be 2018, 2021 or 2024");
    Ok(year)
}

/// A table as of Cargo's dependencies; or a list of names, which takes any version.
fn crates(value: Value) -> Result<BTreeMap<String, Provided>> {
    let any = || Provided { versions: "*".into(), pinned: None, features: None };
    let Value::Object(table) = value else {
        let names: Vec<String> = serde_json::from_value(value)?;
        return Ok(names.into_iter().map(|name| (name, any())).collect());
    };
    let provided = |(name, entry): (String, Value)| {
        if let Value::String(versions) = entry {
            return Ok((name, Provided { versions, ..any() }));
        }
        let mut keys = Keys::of(&entry)?;
        let versions = keys.take("version")?.unwrap_or(any().versions);
        let features = keys.take("features")?;
        keys.finish().map(|()| (name, Provided { versions, pinned: None, features }))
    };
    table.into_iter().map(provided).collect()
}
