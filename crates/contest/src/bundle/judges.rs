//! Judge profiles: the built-in ones, and a workspace's own.

use crate::{terminal, text};
use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::semver::{Version, VersionReq};
use serde::Deserialize;
use serde_json::{json, Map, Value};
use std::collections::BTreeMap;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Judge {
    #[serde(skip)]
    pub name: String,
    pub edition: u16,
    pub max_bytes: Option<usize>,
    /// The crates that the judge has, and in which versions.
    #[serde(default)]
    crates: BTreeMap<String, VersionReq>,
    /// What the judge passes to `--cfg`.
    #[serde(default)]
    pub cfg: Vec<String>,
}

impl Judge {
    /// The profile that was `asked` for; or else the problem's `own`; or else `default`.
    ///
    /// `settings` is `[workspace.metadata.contest]`, whose keys replace the built-in ones. What
    /// neither sets is the solution's `edition` and, for a new profile, 64,000 bytes.
    pub fn choose(
        asked: Option<&str>,
        own: Option<&str>,
        settings: &Value,
        edition: u16,
    ) -> Result<Self> {
        let mut profiles: BTreeMap<String, Map<String, Value>> =
            toml_edit::de::from_str(include_str!("judges.toml"))?;
        let plain = || Map::from_iter([("max-bytes".into(), json!(64_000))]);
        profiles.insert("default".into(), plain());
        for (name, keys) in settings["judges"].as_object().into_iter().flatten() {
            let keys = keys
                .as_object()
                .with_context(|| format!("the judge profile `{name}` is not a table"))?;
            profiles.entry(name.clone()).or_insert_with(plain).extend(keys.clone());
        }
        let name = match (asked, own) {
            (Some(name), _) if !profiles.contains_key(name) => {
                bail!(
                    "no judge is named `{name}`; {}",
                    text::suggest(name, profiles.keys().map(String::as_str))
                )
            }
            (None, Some(name)) if !profiles.contains_key(name) => {
                terminal::note(format_args!(
                    "the judge `{name}` has no profile, so the default is used"
                ));
                "default"
            }
            _ => asked.or(own).unwrap_or("default"),
        };

        let mut keys = profiles.remove(name).unwrap_or_default();
        // Cargo writes editions as strings, and a plain list of crates takes any version.
        let year = keys.entry("edition").or_insert(json!(edition.max(2018)));
        if let Some(number) = year.as_str().and_then(|year| year.parse::<u16>().ok()) {
            *year = json!(number);
        }
        if let Some(Value::Array(names)) = keys.get("crates") {
            let any: Map<_, _> = names
                .iter()
                .filter_map(Value::as_str)
                .map(|name| (name.into(), json!("*")))
                .collect();
            keys["crates"] = any.into();
        }
        let judge: Judge = serde_json::from_value(keys.into())
            .with_context(|| format!("bad judge profile `{name}`"))?;
        ensure!(
            [2018, 2021, 2024].contains(&judge.edition),
            "the edition of the judge `{name}` must be 2018, 2021 or 2024"
        );
        Ok(Judge { name: name.into(), ..judge })
    }

    pub fn provides(&self, package: &str, version: &Version) -> bool {
        self.crates.get(package).is_some_and(|versions| versions.matches(version))
    }
}
