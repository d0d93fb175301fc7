//! The crates that Cargo built the solution from, with the features that it resolved.

use crate::graph::judge::Judge;
use crate::graph::manifest::Manifest;
use anyhow::{Context, Result};
use contest_judge::{build::Built, cargo};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Role {
    Solution,
    Library,
    /// The judge has it.
    Provided,
    ProcMacro,
}

#[derive(Hash)]
pub struct Crate {
    pub role: Role,
    /// As rustc knows it, with `_` for `-`.
    pub name: String,
    pub manifest: Manifest,
    pub root: PathBuf,
    pub edition: u16,
    /// From a path, and so the user's to edit.
    pub local: bool,
    /// What is set for this crate alone: `feature="std"`, and whatever its build script adds.
    pub cfg: BTreeSet<String>,
    /// What its build script sets for `env!`.
    pub variables: BTreeMap<String, String>,
    pub links_native_code: bool,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, usize>,
    /// Its code, and then its metadata if that has a file of its own.
    pub compiled: Vec<PathBuf>,
    /// Why the judge's copy of it will not do, if the judge has one.
    pub misfit: Option<String>,
}

/// Cargo's message on a thing that it compiled.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    target: Target,
    profile: Profile,
    features: Vec<String>,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    edition: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

/// Cargo's message on what a build script said.
#[derive(Deserialize)]
struct BuildScript {
    package_id: String,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
    linked_libs: Vec<String>,
}

impl Artifact {
    fn is(&self, kind: &str) -> bool {
        self.target.kind.iter().any(|own| own == kind)
    }
}

fn messages<'a, T: Deserialize<'a>>(built: &'a Built, reason: &str) -> Result<Vec<T>> {
    let wanted = built.messages.iter().filter(|message| message["reason"] == reason);
    wanted.map(|message| T::deserialize(message).context("cannot read cargo's messages")).collect()
}

/// The solution is the first. Some of the rest may be unused.
pub fn from_build(built: &Built, judge: &Judge) -> Result<Vec<Crate>> {
    let artifacts: Vec<Artifact> = messages(built, "compiler-artifact")?;
    let scripts = messages(built, "build-script-executed")?;
    let solution = artifacts.iter().find(|artifact| {
        artifact.executable.as_ref().is_some_and(|path| *path == built.executable)
    });
    let mut libraries: Vec<_> =
        artifacts.iter().filter(|a| !a.is("bin") && !a.is("custom-build")).collect();
    // A library that a build script uses too is built twice, and only ours is optimised.
    libraries.sort_by_key(|artifact| {
        (&artifact.package_id, artifact.profile.opt_level == "0", &artifact.features)
    });
    libraries.dedup_by_key(|artifact| &artifact.package_id);

    let artifacts =
        std::iter::once(solution.context("cargo built no executable")?).chain(libraries);
    let mut crates = artifacts
        .map(|artifact| describe(artifact, &scripts, judge))
        .collect::<Result<Vec<_>>>()?;
    for at in 0..crates.len() {
        crates[at].dependencies = dependencies_of(&crates[at], &crates);
    }
    // A crate that must be inlined after all asks things of its own dependencies.
    while let Some(at) = (0..crates.len())
        .find(|&at| crates[at].role == Role::Provided && misfit(at, &crates, judge).is_some())
    {
        crates[at].role =
            if crates[at].manifest.is_proc_macro() { Role::ProcMacro } else { Role::Library };
    }
    for at in 0..crates.len() {
        crates[at].misfit = misfit(at, &crates, judge);
    }
    Ok(crates)
}

/// Why the judge's copy of this crate cannot serve the bundle.
fn misfit(at: usize, crates: &[Crate], judge: &Judge) -> Option<String> {
    let (manifest, name) = (&crates[at].manifest, crates[at].manifest.name());
    let provided = judge.crates.get(&name)?;
    let theirs = provided.features.as_ref().map(|features| manifest.features_from(features));
    let users = crates.iter().filter(|user| {
        user.role != Role::Provided && user.dependencies.values().any(|&used| used == at)
    });
    let mut asked = users
        .flat_map(|user| user.manifest.dependencies(&user.cfg))
        .filter(|wanted| wanted.package == name);
    asked.find_map(|wanted| {
        let pinned = provided.pinned.as_ref().and_then(|version| version.parse().ok());
        let is_too_old = !judge.provides(&name, &manifest.version())
            || pinned.is_some_and(|pinned| !wanted.versions.matches(&pinned));
        if is_too_old {
            return Some(format!(
                "the judge has {name} {}",
                provided.pinned.as_ref().unwrap_or(&provided.versions)
            ));
        }
        let lacking = wanted
            .features
            .iter()
            .find(|feature| theirs.as_ref().is_some_and(|theirs| !theirs.contains(*feature)))?;
        Some(format!("the judge's {name} lacks the feature `{lacking}`"))
    })
}

impl Crate {
    /// Those that are on, other than `default`.
    pub fn features(&self) -> Vec<String> {
        let names =
            self.cfg.iter().filter_map(|cfg| Some(cfg.strip_prefix("feature=")?.trim_matches('"')));
        names.filter(|&name| name != "default").map(String::from).collect()
    }

    /// The note for a crate in the file that the judge has too.
    pub fn remark(&self) -> Option<String> {
        let (name, version) = (self.manifest.name(), self.manifest.version());
        Some(format!("`{name}` {version} must go into the file, because {}", self.misfit.as_ref()?))
    }
}

fn describe(artifact: &Artifact, scripts: &[BuildScript], judge: &Judge) -> Result<Crate> {
    let manifest = Manifest::read(&artifact.manifest_path)?;
    let local = cargo::is_local(&artifact.package_id);
    let script = scripts.iter().find(|script| script.package_id == artifact.package_id);
    let features = artifact.features.iter().filter(|name| !manifest.is_local_feature(name));
    let features = features.map(|name| format!("feature={name:?}"));
    let role = match () {
        _ if artifact.is("bin") => Role::Solution,
        _ if judge.provides(&manifest.name(), &manifest.version()) => Role::Provided,
        _ if artifact.is("proc-macro") => Role::ProcMacro,
        _ => Role::Library,
    };
    let mut compiled = artifact.filenames.clone();
    let is_metadata = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "rmeta");
    compiled.sort_by_key(is_metadata);
    compiled.dedup_by_key(|file| is_metadata(file));
    Ok(Crate {
        role,
        name: artifact.target.name.replace('-', "_"),
        root: artifact.target.src_path.clone(),
        edition: artifact.target.edition.parse()?,
        local,
        cfg: features.chain(script.into_iter().flat_map(|script| script.cfgs.clone())).collect(),
        variables: script.into_iter().flat_map(|script| script.env.clone()).collect(),
        links_native_code: !manifest.field("links", "").is_empty()
            || script.is_some_and(|s| !s.linked_libs.is_empty()),
        dependencies: BTreeMap::new(),
        compiled,
        misfit: None,
        manifest,
    })
}

fn dependencies_of(user: &Crate, crates: &[Crate]) -> BTreeMap<String, usize> {
    let libraries = || crates.iter().enumerate().skip(1);
    let mut found = BTreeMap::new();
    for wanted in user.manifest.dependencies(&user.cfg) {
        // Where two versions were built, the path or the version says which is meant.
        let fit = |(_, other): &(usize, &Crate)| {
            let same_path = wanted.folder.is_some()
                && contest_judge::files::canonical(&other.manifest.folder).ok() == wanted.folder;
            (
                same_path,
                wanted.versions.matches(&other.manifest.version()),
                !other.local,
                other.manifest.version(),
            )
        };
        let named = libraries().filter(|(_, other)| {
            other.manifest.name() == wanted.package && other.root != user.root
        });
        if let Some((at, library)) = named.max_by_key(fit) {
            found.insert(wanted.rename.clone().unwrap_or_else(|| library.name.clone()), at);
        }
    }
    let own = libraries().filter(|(_, other)| {
        user.role == Role::Solution && other.manifest.folder == user.manifest.folder
    });
    found.extend(own.map(|(at, library)| (library.name.clone(), at)));
    found
}
