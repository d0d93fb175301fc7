//! One binary of a workspace: a problem's solution, with its sources, its settings and its helpers.

use super::cases;
use super::judges::sites;
use super::metadata::{Kind, Package, Target};
use super::settings::Settings;
use super::workspace::Home;
use crate::{files, reads};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// A binary of the workspace.
#[derive(Clone)]
pub struct Binary {
    /// The binary's name; with its package's in front, where several packages have one so named.
    pub name: String,
    pub package: Arc<Package>,
    pub target: Target,
    pub samples: PathBuf,
    /// A folder of samples that has this binary's name, and that no problem uses.
    pub stray_samples: Option<PathBuf>,
    pub home: Arc<Home>,
    /// The problem's first solution, if this is a further one.
    pub first: Option<Arc<Binary>>,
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
    pub const ALL: [Role; 4] = [Role::Generator, Role::Brute, Role::Checker, Role::Interactor];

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

impl Binary {
    /// The binary that the problem is named for: this one, unless it is a further solution.
    pub fn problem(&self) -> &Binary {
        self.first.as_deref().unwrap_or(self)
    }

    pub fn folder(&self) -> &Path {
        self.package.folder()
    }

    /// Its name alone, and after its package's.
    pub fn names(&self) -> [String; 2] {
        [self.target.name.clone(), self.package.qualified(&self.target)]
    }

    /// The short name that cargo-compete has for it.
    pub fn alias(&self) -> Option<&str> {
        let (key, entry) = self.package.compete_entry(&self.target)?;
        Some(entry["alias"].as_str().unwrap_or(key))
    }

    /// Whether it is no problem: its settings say `problem = false`, or it is the usual `xtask`.
    pub fn is_tool(&self) -> bool {
        let table = &self.package.metadata["contest"];
        let said = table["bin"][&self.target.name].get("problem").or(table.get("problem"));
        said.map_or(self.package.name == "xtask", |said| *said == false)
    }

    /// The folder of a `main.rs`, or else the binary's one file.
    pub fn sources_place(&self) -> &Path {
        let main = &self.target.src_path;
        main.parent().filter(|up| main.ends_with("main.rs") && *up != self.folder()).unwrap_or(main)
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

    /// When one of those was last saved.
    pub fn saved(&self) -> Option<SystemTime> {
        self.sources().flat_map(|path| path.metadata()?.modified()).max()
    }

    /// Whether it has a `#[test]` that Cargo passes over. A solution's manifest says `test = false`, so
    /// that one which does not compile stops no other's tests.
    pub fn has_skipped_tests(&self) -> bool {
        !self.target.is_tested && self.has_tests()
    }

    pub fn has_tests(&self) -> bool {
        self.texts().any(|text| text.contains("#[test]") || text.contains("cfg(test)"))
    }

    /// Whether its source has this text.
    pub fn mentions(&self, word: &str) -> bool {
        self.texts().any(|text| text.contains(word))
    }

    fn texts(&self) -> impl Iterator<Item = String> + '_ {
        self.sources().flat_map(|path| files::read_text(&path))
    }

    /// Whether its name starts with `prefix` and a `-`, or its address puts it in a contest so named.
    pub(super) fn is_of(&self, prefix: &str) -> bool {
        let (prefix, url) =
            (prefix.strip_suffix('-').unwrap_or(prefix), || self.settings().ok()?.url);
        self.name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('-'))
            || url().and_then(|url| sites::contest(&url)).is_some_and(|own| own == prefix)
    }

    /// `abc096` for `abc096-a`, and `cf-118` for `cf-118-e2`. A site's name is no contest.
    pub fn contest(&self) -> Option<&str> {
        let (contest, letter) = self.name.rsplit_once('-')?;
        let is_letter = letter.len() <= 3 && letter.starts_with(|c: char| c.is_ascii_alphabetic());
        (is_letter || letter.len() <= 2).then_some(contest)
    }

    /// The package's, under those that `bin.NAME` gives its problem, and then this one binary.
    pub fn settings(&self) -> Result<Settings> {
        reads::note(&self.package.manifest_path);
        let table = &self.package.metadata["contest"];
        let all = || {
            let mut settings = Settings::read_without(table, &["problem", "bin"])?;
            for binary in self.first.as_deref().into_iter().chain([self]) {
                if let Some(own) = table["bin"].get(&binary.target.name) {
                    settings = Settings::read_without(own, &["problem"])?.or(settings);
                }
            }
            anyhow::Ok(settings)
        };
        let manifest = || files::show(&self.package.manifest_path);
        all().with_context(|| format!("bad [package.metadata.contest] in {}", manifest()))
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
        let names = self.problem().names();
        names.iter().find_map(|name| self.program(&format!("{name}-{}", role.word())))
    }

    /// Those of every role.
    pub fn helpers(&self) -> impl Iterator<Item = &Target> {
        Role::ALL.into_iter().filter_map(|role| self.helper(role))
    }
}
