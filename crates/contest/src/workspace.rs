//! The Cargo workspace around a folder, seen as a list of problems.

use crate::settings::Settings;
use crate::{cargo, files, text};
use anyhow::{bail, Context, Result};
use cargo_metadata::{Metadata, Package, Target};
use std::env;
use std::path::{Path, PathBuf};

pub struct Workspace {
    /// The members alone, without their dependencies.
    pub metadata: Metadata,
    /// The folder that the user is in.
    here: PathBuf,
}

/// A binary of the workspace.
#[derive(Clone)]
pub struct Problem {
    /// The binary's name; with its package's in front, where several packages have one so named.
    pub name: String,
    pub package: Package,
    pub target: Target,
    pub samples: PathBuf,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Self::around(&env::current_dir().context("cannot tell the current folder")?)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        if !folder.ancestors().any(|up| up.join("Cargo.toml").is_file()) {
            bail!("{} is not inside a Cargo workspace", folder.display());
        }
        Ok(Workspace { metadata: cargo::metadata(folder)?, here: folder.into() })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// `[workspace.metadata.contest]`.
    pub fn settings(&self) -> &serde_json::Value {
        &self.metadata.workspace_metadata["contest"]
    }

    /// The samples folder of the problem so named, whether or not either exists.
    pub fn samples(&self, name: &str) -> PathBuf {
        self.root().join("samples").join(name)
    }

    /// The names of all problems.
    pub fn names(&self) -> Vec<String> {
        self.binaries().map(|(package, target)| self.name_of(package, target)).collect()
    }

    /// The problem so named, or with no name the one whose folder the user is in.
    pub fn problem(&self, name: Option<&str>) -> Result<Problem> {
        let mut found: Vec<_> = match name {
            Some(name) => self.named(name)?,
            None => self.binaries().collect(),
        };
        // Where the user stands settles a tie: in the deepest package, or in a samples folder.
        let depth = |(package, target): &(&Package, &Target)| {
            let source = target.src_path.parent().filter(|_| target.src_path.ends_with("main.rs"));
            let samples = self.samples(&target.name);
            let folders =
                [package.manifest_path.parent(), source].map(|up| Some(up?.as_std_path()));
            let inside = folders.into_iter().flatten().chain([&*samples]);
            inside.filter(|up| self.here.starts_with(up)).map(|up| up.components().count()).max()
        };
        let deepest = found.iter().map(depth).max().flatten();
        found.retain(|binary| depth(binary) == deepest);

        let [(package, target)] = found[..] else {
            let names: Vec<_> = found.iter().take(8).map(|(p, t)| self.name_of(p, t)).collect();
            if names.is_empty() {
                bail!("the workspace has no binary yet; `contest new NAME` makes one");
            }
            bail!(
                "say which problem: {}{}",
                names.join(", "),
                if found.len() > 8 { ", …" } else { "" }
            );
        };
        let name = self.name_of(package, target);
        Ok(Problem {
            samples: self.samples(&name),
            name,
            package: package.clone(),
            target: target.clone(),
            workspace_root: self.root().into(),
            target_folder: self.metadata.target_directory.clone().into(),
        })
    }

    fn named(&self, name: &str) -> Result<Vec<(&Package, &Target)>> {
        let by_binary = |(package, target): &(&Package, &Target)| {
            target.name == name || format!("{}-{}", package.name, target.name) == name
        };
        let mut found: Vec<_> = self.binaries().filter(by_binary).collect();
        if found.is_empty() {
            // A package's name, or its folder as the shell completes it.
            let manifest = self.here.join(name).join("Cargo.toml");
            found.extend(
                self.binaries().filter(|(p, _)| *p.name == name || p.manifest_path == manifest),
            );
        }
        if found.is_empty() {
            let hint = text::suggest(name, self.names().iter().map(String::as_str));
            bail!("no problem is named `{name}`; {hint}");
        }
        Ok(found)
    }

    fn binaries(&self) -> impl Iterator<Item = (&Package, &Target)> {
        self.metadata.packages.iter().flat_map(|package| {
            package.targets.iter().filter(|t| t.is_bin()).map(move |target| (package, target))
        })
    }

    fn name_of(&self, package: &Package, target: &Target) -> String {
        match self.binaries().filter(|(_, other)| other.name == target.name).count() {
            1 => target.name.clone(),
            _ => format!("{}-{}", package.name, target.name),
        }
    }
}

impl Problem {
    pub fn folder(&self) -> &Path {
        self.package.manifest_path.parent().expect("a manifest is in a folder").as_std_path()
    }

    pub fn settings(&self) -> Result<Settings> {
        let Some(table) = self.package.metadata.get("contest") else {
            return Ok(Settings::default());
        };
        let manifest = files::show(self.package.manifest_path.as_std_path());
        serde_json::from_value(table.clone())
            .with_context(|| format!("bad [package.metadata.contest] in {manifest}"))
    }

    /// An example or binary of the problem's package.
    pub fn program(&self, name: &str) -> Option<&Target> {
        self.package.targets.iter().find(|t| t.name == name && (t.is_example() || t.is_bin()))
    }

    /// Whether it has both a generator and a brute force.
    pub fn can_be_stressed(&self) -> bool {
        self.helper("gen").is_some() && self.helper("brute").is_some()
    }

    /// The program `PROBLEM-role`, such as the generator or the brute force.
    pub fn helper(&self, role: &str) -> Option<&Target> {
        self.program(&format!("{}-{role}", self.name))
    }
}
