//! The Cargo workspace around a folder, seen as a list of binaries, each of which is a problem.

mod choice;
mod samples;

pub use super::binary::{Binary, Role};
pub use choice::is_path;

use super::metadata::{self, Package, Target};
use crate::{cargo, files};
use anyhow::{bail, Context, Result};
use serde_json::Value;
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Workspace {
    /// The members alone, without their dependencies.
    pub packages: Vec<Arc<Package>>,
    pub home: Arc<Home>,
    /// Every binary but those of `further`, in packages that are no problem too.
    binaries: Vec<Binary>,
    /// The solutions that are not their problem's first.
    further: Vec<Binary>,
    /// The folder that the user is in.
    here: PathBuf,
}

/// What all the problems of a workspace share.
pub struct Home {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// `[workspace.metadata.contest]`.
    pub settings: Value,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Self::around(&env::current_dir().context("cannot tell the current folder")?)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        Self::read(folder, folder)
    }

    /// The workspace that a user who is `here` means by these names of problems. A path may lead into
    /// another, as in a repository with a package for each contest.
    pub fn meant(here: &Path, names: &[impl AsRef<str>]) -> Result<Self> {
        let is_outside = !is_in_a_workspace(here);
        let place = |name: &str| {
            let path = here.join(name);
            let folder = if path.is_file() { path.parent()? } else { &path };
            files::canonical(folder).ok().filter(|_| is_outside || is_path(name))
        };
        let folder = names.iter().find_map(|name| place(name.as_ref()));
        Self::read(folder.as_deref().unwrap_or(here), here)
    }

    /// The same workspace, as its files are now.
    pub fn again(&self) -> Result<Self> {
        Self::read(self.root(), &self.here)
    }

    fn read(folder: &Path, here: &Path) -> Result<Self> {
        if !is_in_a_workspace(folder) {
            let folder = folder.display();
            bail!("{folder} is not inside a Cargo workspace; go into a package's folder, or give a solution's path");
        }
        let mut json = cargo::metadata(folder)?;
        // The tool's own workspace lies inside the user's.
        if json["metadata"]["contest"]["problem"] == false {
            let root = PathBuf::from(metadata::string(&json, "workspace_root")?);
            json = cargo::metadata(root.parent().unwrap_or(&root))?;
        }
        let json = &json;
        let packages = metadata::list(json, "packages", |json| Package::read(json).map(Arc::new))?;
        let home = Arc::new(Home {
            root: metadata::string(json, "workspace_root")?.into(),
            target_folder: metadata::string(json, "target_directory")?.into(),
            settings: json["metadata"]["contest"].clone(),
        });
        let all =
            packages.iter().flat_map(|package| package.targets.iter().map(move |t| (package, t)));
        let all: Vec<_> = all.filter(|(package, target)| package.may_solve(target)).collect();
        let mut namesakes = HashMap::<&str, usize>::new();
        all.iter().for_each(|(_, target)| *namesakes.entry(&target.name).or_default() += 1);
        let problem = |&(package, target): &(&Arc<Package>, &Target)| {
            let name = match namesakes[&*target.name] {
                1 => target.name.clone(),
                _ => package.qualified(target),
            };
            Binary {
                name,
                samples: PathBuf::new(),
                stray_samples: None,
                package: package.clone(),
                target: target.clone(),
                home: home.clone(),
                first: None,
            }
        };
        let mut all: Vec<_> = all.iter().map(problem).collect();
        samples::assign(&mut all, &home.root);
        let (binaries, further) = part(all);
        Ok(Workspace { packages, home, binaries, further, here: here.into() })
    }

    pub fn root(&self) -> &Path {
        &self.home.root
    }

    /// The samples folder of a new problem so named.
    pub fn samples(&self, name: &str) -> PathBuf {
        self.root().join(samples::FOLDER).join(name)
    }

    /// Every binary but the tools.
    pub fn problems(&self) -> impl Iterator<Item = &Binary> {
        self.binaries.iter().filter(|binary| !binary.is_tool())
    }

    /// A problem's first solution and then its further ones; or a further one alone.
    pub fn solutions<'a>(&'a self, binary: &'a Binary) -> impl Iterator<Item = &'a Binary> {
        let further = self.further.iter().filter(|one| one.problem().name == binary.name);
        std::iter::once(binary).chain(further)
    }

    pub fn all_solutions(&self) -> impl Iterator<Item = &Binary> {
        self.problems().chain(&self.further)
    }

    pub fn names(&self) -> Vec<String> {
        self.problems().map(|problem| problem.name.clone()).collect()
    }
}

pub fn is_in_a_workspace(folder: &Path) -> bool {
    folder.ancestors().any(|up| up.join("Cargo.toml").is_file())
}

/// The binaries that are problems, and those that say which other of their package they solve too.
fn part(all: Vec<Binary>) -> (Vec<Binary>, Vec<Binary>) {
    fn solves(one: &Binary) -> Option<&str> {
        one.package.solves(&one.target)
    }
    let (rest, mut problems): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| solves(it).is_some());
    let mut further = Vec::new();
    for one in rest {
        let is_first = |first: &&Binary| {
            Arc::ptr_eq(&first.package, &one.package) && solves(&one) == Some(&first.target.name)
        };
        match problems.iter().find(is_first).cloned() {
            Some(first) => further.push(Binary {
                samples: first.samples.clone(),
                stray_samples: first.stray_samples.clone(),
                first: Some(first.into()),
                ..one
            }),
            None => problems.push(one),
        }
    }
    (problems, further)
}
