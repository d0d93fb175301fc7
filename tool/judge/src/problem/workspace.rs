//! The Cargo workspace around a folder, seen as a list of binaries, each of which is a problem.

pub use super::binary::{Binary, Role};

use super::metadata::{self, Kind, Package, Target};
use crate::{cargo, text};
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
        if !folder.ancestors().any(|up| up.join("Cargo.toml").is_file()) {
            bail!("{} is not inside a Cargo workspace", folder.display());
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
        let all: Vec<_> = all.filter(|(_, target)| target.kind == Kind::Binary).collect();
        let mut namesakes = HashMap::<&str, usize>::new();
        all.iter().for_each(|(_, target)| *namesakes.entry(&target.name).or_default() += 1);
        let problem = |&(package, target): &(&Arc<Package>, &Target)| {
            let name = match namesakes[&*target.name] {
                1 => target.name.clone(),
                _ => format!("{}-{}", package.name, target.name),
            };
            let samples = home.root.join("samples").join(&name);
            Binary {
                name,
                samples,
                package: package.clone(),
                target: target.clone(),
                home: home.clone(),
                alias: None,
                first: None,
            }
        };
        let (binaries, further) = part(all.iter().map(problem).collect());
        Ok(Workspace { packages, home, binaries, further, here: folder.into() })
    }

    /// Lets each problem be found by the short name that `alias` gives it.
    pub fn with_aliases(mut self, alias: impl Fn(&Binary) -> Option<String>) -> Self {
        self.binaries.iter_mut().for_each(|problem| problem.alias = alias(problem));
        self
    }

    pub fn root(&self) -> &Path {
        &self.home.root
    }

    /// The samples folder of the problem so named, whether or not either exists.
    pub fn samples(&self, name: &str) -> PathBuf {
        self.root().join("samples").join(name)
    }

    /// Every binary but those of packages that say `problem = false`.
    pub fn problems(&self) -> impl Iterator<Item = &Binary> {
        self.binaries.iter().filter(|binary| binary.package.metadata["contest"]["problem"] != false)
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

    /// The problem so named, or with no name the one whose folder the user is in.
    pub fn problem(&self, name: Option<&str>) -> Result<Binary> {
        let found = match name {
            Some(name) => self.named(name),
            None => {
                let mut nearest = self.nearest(self.all_solutions().collect());
                if nearest.iter().any(|one| one.first.is_none()) {
                    nearest.retain(|one| one.first.is_none());
                }
                nearest
            }
        };
        match (&found[..], name) {
            ([problem], _) => Ok((*problem).clone()),
            ([], None) => bail!("the workspace has no binary yet; `contest new NAME` makes one"),
            ([], Some(name)) => {
                let hint = text::suggest(name, self.all_solutions().map(|problem| &*problem.name));
                bail!("no problem is named `{name}`; {hint}")
            }
            _ => {
                let names: Vec<_> = found.iter().take(8).map(|problem| &*problem.name).collect();
                let more = if found.len() > 8 { ", …" } else { "" };
                bail!("name one of these problems: {}{more}", names.join(", "))
            }
        }
    }

    /// The problems that these names or prefixes stand for, each once. No name is as for [`problem`](Self::problem).
    pub fn select(&self, names: &[String]) -> Result<Vec<Binary>> {
        let mut all = Vec::from_iter(names.is_empty().then(|| self.problem(None)).transpose()?);
        for name in names {
            let mut more = self.problem_or_prefix(name)?;
            more.retain(|new| all.iter().all(|known| known.name != new.name));
            all.extend(more);
        }
        Ok(all)
    }

    /// The problem so named; or else all of the package, the prefix and the contest, in natural order.
    fn problem_or_prefix(&self, name: &str) -> Result<Vec<Binary>> {
        let mut found = self.named(name);
        let is_package = found.iter().all(|one| one.package.id == found[0].package.id);
        if found.iter().all(|one| one.package.name == name && one.target.name != name) {
            let is_other = |one: &&Binary| one.package.name != name && one.is_of(name);
            found.extend(self.problems().filter(is_other));
        }
        if found.is_empty() || !is_package {
            return Ok(vec![self.problem(Some(name))?]);
        }
        found.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(found.into_iter().cloned().collect())
    }

    /// Where the user's folder does not settle which solution is meant, the one whose source was
    /// saved last.
    pub fn last_edited(&self) -> Option<&Binary> {
        let nearest = self.nearest(self.all_solutions().collect());
        nearest.iter().copied().max_by_key(|one| one.saved()).filter(|_| nearest.len() > 1)
    }

    fn named(&self, name: &str) -> Vec<&Binary> {
        let joined = |problem: &Binary| format!("{}-{}", problem.package.name, problem.target.name);
        // A package's folder, as the shell completes it.
        let manifest = self.here.join(name).join("Cargo.toml");
        let inside: Vec<_> = self.problems().filter(|one| self.depth(one).is_some()).collect();
        let letter = format!("-{}", name.to_lowercase());
        let is_neighbour = |one: &Binary| {
            let contest = one.name.strip_suffix(&letter);
            let is_of =
                |here: &&Binary| here.package.id == one.package.id || here.contest() == contest;
            let folder = self.here.file_name().and_then(|folder| folder.to_str());
            contest.is_some() && (inside.iter().any(is_of) || folder == contest)
        };
        let all = |is_meant: &dyn Fn(&Binary) -> bool| -> Option<Vec<_>> {
            Some(self.binaries.iter().filter(|one| is_meant(one)).collect())
                .filter(|all: &Vec<_>| !all.is_empty())
        };
        let is_named = |one: &Binary| one.target.name == name || joined(one) == name;
        let found = all(&is_named)
            .or_else(|| self.further.iter().find(|one| is_named(one)).map(|one| vec![one]))
            .or_else(|| {
                all(&|one| one.package.name == name || one.package.manifest_path == manifest)
            })
            .or_else(|| {
                all(&|one| one.alias.as_ref().is_some_and(|alias| alias.eq_ignore_ascii_case(name)))
            })
            .or_else(|| all(&is_neighbour));
        self.nearest(found.unwrap_or_default())
    }

    /// Where the user stands settles a tie: in the deepest package, or in a samples folder.
    fn nearest<'a>(&self, mut found: Vec<&'a Binary>) -> Vec<&'a Binary> {
        let deepest = found.iter().map(|one| self.depth(one)).max().flatten();
        found.retain(|one| self.depth(one) == deepest);
        found
    }

    /// How deep the problem's deepest folder lies that the user is in.
    fn depth(&self, problem: &Binary) -> Option<usize> {
        let main = &problem.target.src_path;
        let source = main.parent().filter(|_| main.ends_with("main.rs"));
        let folders = [problem.folder(), &problem.samples].into_iter().chain(source);
        folders.filter(|up| self.here.starts_with(up)).map(|up| up.components().count()).max()
    }
}

/// The binaries that are problems, and those that say which other of their package they solve too.
fn part(all: Vec<Binary>) -> (Vec<Binary>, Vec<Binary>) {
    fn solves(one: &Binary) -> Option<&str> {
        one.package.metadata["contest"]["bin"][&one.target.name]["solves"].as_str()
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
                first: Some(first.into()),
                ..one
            }),
            None => problems.push(one),
        }
    }
    (problems, further)
}
