//! The Cargo workspace around a folder, seen as a list of binaries, each of which is a problem.

use super::cases;
use super::judges::sites;
use super::metadata::{self, Kind, Package, Target};
use super::settings::Settings;
use crate::{cargo, files, reads, text};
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
    /// Every binary, those of packages that are no problem too.
    binaries: Vec<Binary>,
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

/// A binary of the workspace.
#[derive(Clone)]
pub struct Binary {
    /// The binary's name; with its package's in front, where several packages have one so named.
    pub name: String,
    pub package: Arc<Package>,
    pub target: Target,
    pub samples: PathBuf,
    pub home: Arc<Home>,
    /// A short name that another tool has for it.
    pub alias: Option<String>,
}

/// A program that serves a problem's solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Generator,
    Brute,
    Checker,
    Interactor,
}

impl Role {
    /// As in `stress/gen.rs`, `PROBLEM-gen` and `--gen`.
    pub fn word(self) -> &'static str {
        match self {
            Role::Generator => "gen",
            Role::Brute => "brute",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Role::Generator => "a generator",
            Role::Brute => "a brute force",
            Role::Checker => "a checker",
            Role::Interactor => "an interactor",
        }
    }
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Self::around(&env::current_dir().context("cannot tell the current folder")?)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        if !folder.ancestors().any(|up| up.join("Cargo.toml").is_file()) {
            bail!("{} is not inside a Cargo workspace", folder.display());
        }
        let json = &cargo::metadata(folder)?;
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
            }
        };
        let binaries = all.iter().map(problem).collect();
        Ok(Workspace { packages, home, binaries, here: folder.into() })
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

    pub fn names(&self) -> Vec<String> {
        self.problems().map(|problem| problem.name.clone()).collect()
    }

    /// The problem so named, or with no name the one whose folder the user is in.
    pub fn problem(&self, name: Option<&str>) -> Result<Binary> {
        let found = match name {
            Some(name) => self.named(name),
            None => self.nearest(self.problems().collect()),
        };
        match (&found[..], name) {
            ([problem], _) => Ok((*problem).clone()),
            ([], None) => bail!("the workspace has no binary yet; `contest new NAME` makes one"),
            ([], Some(name)) => {
                let hint = text::suggest(name, self.problems().map(|problem| &*problem.name));
                bail!("no problem is named `{name}`; {hint}")
            }
            _ => {
                let names: Vec<_> = found.iter().take(8).map(|problem| &*problem.name).collect();
                let more = if found.len() > 8 { ", …" } else { "" };
                bail!("name one of these problems: {}{more}", names.join(", "))
            }
        }
    }

    /// The problems and the contests so named, each problem once. No name is as for [`problem`](Self::problem).
    pub fn select(&self, names: &[String]) -> Result<Vec<Binary>> {
        let mut all = Vec::from_iter(names.is_empty().then(|| self.problem(None)).transpose()?);
        for name in names {
            let mut more = self.problem_or_contest(name)?;
            more.retain(|new| all.iter().all(|known| known.name != new.name));
            all.extend(more);
        }
        Ok(all)
    }

    /// The problem so named; or else those of the contest so named, in natural order.
    fn problem_or_contest(&self, name: &str) -> Result<Vec<Binary>> {
        let mut found = self.named(name);
        let is_package = found.iter().all(|one| one.package.id == found[0].package.id);
        if found.is_empty() {
            found.extend(self.problems().filter(|problem| problem.is_of(name)));
        }
        if found.is_empty() || !is_package {
            return Ok(vec![self.problem(Some(name))?]);
        }
        found.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(found.into_iter().cloned().collect())
    }

    /// Where the user's folder does not settle which problem is meant, the one whose source was
    /// saved last.
    pub fn last_edited(&self) -> Option<&Binary> {
        let nearest = self.nearest(self.problems().collect());
        let saved = |problem: &&Binary| {
            problem.sources().flat_map(|path| path.metadata()?.modified()).max()
        };
        nearest.iter().copied().max_by_key(saved).filter(|_| nearest.len() > 1)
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
        let found = all(&|one| one.target.name == name || joined(one) == name)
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

impl Binary {
    pub fn folder(&self) -> &Path {
        self.package.folder()
    }

    /// The solution's own files.
    pub fn sources(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let main = &self.target.src_path;
        let folder = main.parent().filter(|_| main.ends_with("main.rs"));
        let files = folder.into_iter().flat_map(|folder| cases::files_below(folder, 3).flatten());
        let modules = files.filter(|(name, _)| {
            name.ends_with(".rs") && name != "main.rs" && !name.starts_with("bin/")
        });
        modules.map(|(_, path)| path).chain([main.clone()])
    }

    /// Whether it has a `#[test]` that Cargo passes over. A solution's manifest says `test = false`, so
    /// that one which does not compile stops no other's tests.
    pub fn has_skipped_tests(&self) -> bool {
        let mut texts = self.sources().flat_map(|path| files::read_text(&path));
        !self.target.is_tested
            && texts.any(|text| text.contains("#[test]") || text.contains("cfg(test)"))
    }

    /// Whether its name or its address puts it in this contest.
    fn is_of(&self, contest: &str) -> bool {
        let url = || self.settings().ok()?.url;
        self.contest() == Some(contest)
            || url().and_then(|url| sites::contest(&url)).is_some_and(|own| own == contest)
    }

    /// `abc096` for `abc096-a`, and `cf-118` for `cf-118-e2`. A site's name is no contest.
    fn contest(&self) -> Option<&str> {
        let (contest, letter) = self.name.rsplit_once('-')?;
        let is_letter = letter.len() <= 3 && letter.starts_with(|c: char| c.is_ascii_alphabetic());
        (is_letter || letter.len() <= 2).then_some(contest)
    }

    /// The package's, under those that `bin.NAME` gives this one of its binaries.
    pub fn settings(&self) -> Result<Settings> {
        reads::note(&self.package.manifest_path);
        let mut table = self.package.metadata["contest"].clone();
        let own = table["bin"][&self.target.name].clone();
        if let Some(table) = table.as_object_mut() {
            table.retain(|key, _| key != "problem" && key != "bin");
        }
        let both = || anyhow::Ok(Settings::read(&own)?.or(Settings::read(&table)?));
        let manifest = || files::show(&self.package.manifest_path);
        both().with_context(|| format!("bad [package.metadata.contest] in {}", manifest()))
    }

    /// An example or binary of the problem's package.
    pub fn program(&self, name: &str) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.name == name && target.kind != Kind::Other)
    }

    /// Whether it has both a generator and a brute force.
    pub fn can_be_stressed(&self) -> bool {
        self.helper(Role::Generator).is_some() && self.helper(Role::Brute).is_some()
    }

    /// The program `PROBLEM-gen`, and the like.
    pub fn helper(&self, role: Role) -> Option<&Target> {
        self.program(&format!("{}-{}", self.name, role.word()))
    }
}
