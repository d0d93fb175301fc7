use super::settings::Settings;
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package, Target};
use contest_judge::{cargo, metadata, workspace as engine};
use serde_json::{from_value, to_value, Value};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Workspace {
    pub metadata: Metadata,
    pub(super) engine: engine::Workspace,
}

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub package: Package,
    pub target: Target,
    pub samples: PathBuf,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Self::around(&std::env::current_dir()?)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        let json = cargo::metadata(folder)?;
        Ok(Workspace {
            engine: engine::Workspace::from_metadata(&json, folder)?,
            metadata: from_value(json)?,
        })
    }

    pub fn root(&self) -> &Path {
        self.engine.root()
    }

    pub fn settings(&self) -> &Value {
        &self.engine.home.settings
    }

    pub fn samples(&self, name: &str) -> PathBuf {
        self.engine.samples(name)
    }

    pub fn names(&self) -> Vec<String> {
        self.engine.names()
    }

    pub fn problem(&self, name: Option<&str>) -> Result<Problem> {
        let engine::Problem { name, package, target, samples, home, .. } =
            self.engine.problem(name)?;
        let package = self.metadata.packages.iter().find(|one| one.id.repr == package.id);
        let package = package.context("the package has gone from the metadata")?.clone();
        let target = package.targets.iter().find(|one| one.is_bin() && one.name == target.name);
        let target = target.context("the binary has gone from the metadata")?.clone();
        let (workspace_root, target_folder) = (home.root.clone(), home.target_folder.clone());
        Ok(Problem { name, package, target, samples, workspace_root, target_folder })
    }
}

impl Problem {
    pub(super) fn engine(&self) -> Result<engine::Problem> {
        let (root, target_folder) = (self.workspace_root.clone(), self.target_folder.clone());
        let settings = cargo::metadata(&root)?["metadata"]["contest"].clone();
        Ok(engine::Problem {
            features: Default::default(),
            name: self.name.clone(),
            package: Arc::new(metadata::Package::read(&to_value(&self.package)?)?),
            target: metadata::Target::read(&to_value(&self.target)?)?,
            samples: self.samples.clone(),
            outside: Default::default(),
            home: Arc::new(engine::Home { root, target_folder, settings }),
        })
    }

    pub fn folder(&self) -> &Path {
        self.package.manifest_path.parent().expect("a manifest is in a folder").as_std_path()
    }

    pub fn settings(&self) -> Result<Settings> {
        let entries =
            contest_judge::settings::Settings::read(&self.package.metadata["contest"])?.entries();
        Ok(from_value(entries.into_iter().collect())?)
    }

    pub fn program(&self, name: &str) -> Option<&Target> {
        self.package.targets.iter().find(|t| t.name == name && (t.is_example() || t.is_bin()))
    }

    pub fn can_be_stressed(&self) -> bool {
        self.helper("gen").is_some() && self.helper("brute").is_some()
    }

    pub fn helper(&self, role: &str) -> Option<&Target> {
        self.program(&format!("{}-{role}", self.name))
    }
}
