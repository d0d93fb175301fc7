//! The few things that a bundle needs from a dependency's `Cargo.toml`.
//!
//! `cargo metadata` would say the same, but only after downloading every dependency of every
//! member, and so not offline.

use anyhow::{Context, Result};
use contest_judge::files;
use semver::{Version, VersionReq};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Hash)]
pub struct Manifest {
    pub folder: PathBuf,
    own: Value,
    /// The `[workspace]` table that this one inherits from, and its folder.
    workspace: (Value, PathBuf),
}

pub struct Dependency {
    pub package: String,
    /// The name that the code uses, if the manifest renames it.
    pub rename: Option<String>,
    pub versions: VersionReq,
    pub folder: Option<PathBuf>,
    /// Those that it names, or that the features which are on pass to it.
    pub features: Vec<String>,
}

fn parse(path: &Path) -> Result<Value> {
    toml_edit::de::from_str(&files::read_text(path)?)
        .with_context(|| format!("cannot parse {}", files::show(path)))
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let (own, folder) = (parse(path)?, path.parent().context("a manifest is in a folder")?);
        let named = own["package"]["workspace"].as_str().map(|root| folder.join(root));
        let roots = named.into_iter().chain(folder.ancestors().map(PathBuf::from));
        let mut tables = roots.filter_map(|root| {
            Some((parse(&root.join("Cargo.toml")).ok()?.get("workspace")?.clone(), root))
        });
        Ok(Manifest { workspace: tables.next().unwrap_or_default(), own, folder: folder.into() })
    }

    /// A key of `[package]`, with a list's items joined by `separator`. Empty if it is not set.
    pub fn field(&self, key: &str, separator: &str) -> String {
        let own = &self.own["package"][key];
        match if own["workspace"] == true { &self.workspace.0["package"][key] } else { own } {
            Value::Array(items) => {
                items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(separator)
            }
            value => value.as_str().unwrap_or_default().into(),
        }
    }

    pub fn name(&self) -> String {
        self.field("name", "")
    }

    pub fn version(&self) -> Version {
        self.field("version", "").parse().unwrap_or(Version::new(0, 0, 0))
    }

    /// Whether `name` can be a feature: it is listed as one, or is a dependency that may be optional.
    pub fn declares_feature(&self, name: &str) -> bool {
        self.own["features"].get(name).is_some()
            || self.tables().any(|table| table.contains_key(name))
    }

    /// Whether the package wants this feature in Cargo's build alone.
    pub fn is_local_feature(&self, name: &str) -> bool {
        strings(&self.own["package"]["metadata"]["contest"]["local-features"]).any(|it| it == name)
    }

    pub fn is_proc_macro(&self) -> bool {
        self.own["lib"]["proc-macro"] == true
    }

    /// The default features and `more`, with all that they turn on.
    pub fn features_from(&self, more: &[String]) -> BTreeSet<String> {
        let (mut all, mut pending) = (BTreeSet::new(), [more, &["default".into()]].concat());
        while let Some(name) = pending.pop() {
            // `dependency/feature` turns the dependency on.
            let name = name.split('/').next().unwrap_or_default();
            if all.insert(name.to_string()) {
                pending.extend(strings(&self.own["features"][name]).map(String::from));
            }
        }
        all
    }

    /// Normal dependencies, optional ones and those for any target included, under this `cfg`.
    pub fn dependencies(&self, cfg: &BTreeSet<String>) -> Vec<Dependency> {
        let on = || {
            cfg.iter()
                .filter_map(|cfg| cfg.strip_prefix("feature="))
                .map(|name| name.trim_matches('"'))
        };
        let read = |(key, own): (&String, &Value)| {
            let passed = on()
                .flat_map(|name| strings(&self.own["features"][name]))
                .filter_map(|entry| entry.split_once('/'));
            let passed = passed
                .filter(|(name, _)| name.trim_end_matches('?') == key)
                .map(|(_, feature)| feature);
            let (entry, base) = match own["workspace"] == true {
                true => (&self.workspace.0["dependencies"][key], &self.workspace.1),
                false => (own, &self.folder),
            };
            let package = entry["package"].as_str();
            let versions = entry.as_str().or(entry["version"].as_str());
            Dependency {
                package: package.unwrap_or(key).into(),
                rename: package.map(|_| key.replace('-', "_")),
                versions: versions.and_then(|versions| versions.parse().ok()).unwrap_or_default(),
                folder: entry["path"]
                    .as_str()
                    .and_then(|path| contest_judge::files::canonical(&base.join(path)).ok()),
                features: strings(&own["features"])
                    .chain(strings(&entry["features"]))
                    .chain(passed)
                    .map(String::from)
                    .collect(),
            }
        };
        self.tables().flatten().map(read).collect()
    }

    fn tables(&self) -> impl Iterator<Item = &serde_json::Map<String, Value>> {
        let targets =
            self.own["target"].as_object().into_iter().flat_map(|targets| targets.values());
        std::iter::once(&self.own)
            .chain(targets)
            .filter_map(|scope| scope["dependencies"].as_object())
    }
}
