//! The fields that the engine needs from `cargo metadata`. The `cargo_metadata` crate would double a
//! newcomer's first `cargo test`.

use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    /// `[features]`.
    pub features: Value,
    /// `[package.metadata]`.
    pub metadata: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub name: String,
    pub kind: Kind,
    pub src_path: PathBuf,
    pub edition: u16,
    /// `cargo test` runs its `#[test]`s.
    pub is_tested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Binary,
    Example,
    Other,
}

#[derive(Clone, Debug, Hash)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// Neither for tests nor for a build script.
    pub is_normal: bool,
    pub path: Option<PathBuf>,
    pub features: Value,
    pub has_default_features: bool,
}

pub(crate) fn string(table: &Value, key: &str) -> Result<String> {
    Ok(table[key].as_str().with_context(|| format!("cargo's metadata has no `{key}`"))?.into())
}

pub(crate) fn list<T>(table: &Value, key: &str, read: fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    table[key].as_array().into_iter().flatten().map(read).collect()
}

impl Package {
    pub fn read(json: &Value) -> Result<Self> {
        Ok(Package {
            id: string(json, "id")?,
            name: string(json, "name")?,
            version: string(json, "version")?,
            manifest_path: string(json, "manifest_path")?.into(),
            targets: list(json, "targets", Target::read)?,
            dependencies: list(json, "dependencies", Dependency::read)?,
            features: json["features"].clone(),
            metadata: json["metadata"].clone(),
        })
    }

    /// Its name for `--package`, in a form that every Cargo takes. The form of `id` changed in 1.77.
    pub fn spec(&self) -> String {
        let url = self.id.split_once("path+").map(|(before, url)| match before {
            "" => url.rsplit_once('#').map_or(url, |(url, _)| url),
            _ => url.strip_suffix(')').unwrap_or(url),
        });
        url.map_or(self.id.clone(), |url| format!("{url}#{}@{}", self.name, self.version))
    }

    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }

    /// `PACKAGE-TARGET`.
    pub fn qualified(&self, target: &Target) -> String {
        format!("{}-{}", self.name, target.name)
    }

    /// Whether it is a binary, or an example that is listed as a solution.
    pub fn may_solve(&self, target: &Target) -> bool {
        let is_listed = || self.compete_entry(target).is_some() || self.solves(target).is_some();
        target.kind == Kind::Binary || target.kind == Kind::Example && is_listed()
    }

    /// For a further solution, the name of the first.
    pub fn solves(&self, target: &Target) -> Option<&str> {
        self.metadata["contest"]["bin"][&target.name]["solves"].as_str()
    }

    /// Its key and its entry in `[package.metadata.cargo-compete]`.
    pub fn compete_entry(&self, target: &Target) -> Option<(&str, &Value)> {
        let mut entries = self.metadata["cargo-compete"][target.kind.key()].as_object()?.iter();
        // An older form has the short name as the key.
        let found =
            entries.find(|(key, entry)| entry["name"].as_str().unwrap_or(key) == target.name);
        found.map(|(key, entry)| (key.as_str(), entry))
    }
}

impl Kind {
    /// The name of the manifest's tables for such a program.
    pub fn key(self) -> &'static str {
        if self == Kind::Example {
            "example"
        } else {
            "bin"
        }
    }
}

impl Target {
    pub fn read(json: &Value) -> Result<Self> {
        Ok(Target {
            name: string(json, "name")?,
            kind: match json["kind"][0].as_str() {
                Some("bin") => Kind::Binary,
                Some("example") => Kind::Example,
                _ => Kind::Other,
            },
            src_path: string(json, "src_path")?.into(),
            edition: string(json, "edition")?.parse()?,
            is_tested: json["test"] != false,
        })
    }
}

impl Dependency {
    fn read(json: &Value) -> Result<Self> {
        Ok(Dependency {
            name: string(json, "name")?,
            rename: json["rename"].as_str().map(String::from),
            is_normal: json["kind"].as_str().is_none_or(|kind| kind == "normal"),
            path: json["path"].as_str().map(PathBuf::from),
            features: json["features"].clone(),
            has_default_features: json["uses_default_features"] != false,
        })
    }
}
