//! Whether a program gets `judge-input`'s buffer: only if no crate in it has a [door](super::doors).
//!
//! Only a build tells which files a program has. So a build starts on a guess, and is made again if
//! that was wrong, or if it failed with the buffer. Each builds one package, so no problem gets the buffer for another's sake.

use super::cache::{self, Entry};
use super::doors::{self, Survey};
use super::freshness;
use crate::problem::metadata::Target;
use crate::problem::workspace::Binary;
use crate::{cargo, files, fingerprint};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Their ways to stdin are known, and show in the code that takes them.
const KNOWN: [&str; 2] = ["judge_input", "proconio"];

const UNFIT: &str =
    "code that does not compile with it; look for a `*` that imports another `println!`";

pub struct Buffering<'a> {
    binary: &'a Binary,
    target: &'a Target,
    stamps: PathBuf,
    /// `judge-input` is in a folder, so it is known to have the feature.
    is_local: bool,
    /// As `--features` takes it.
    pub feature: String,
}

impl<'a> Buffering<'a> {
    /// `None` unless the package depends on `judge-input`. `folder` is the build's.
    pub fn of(binary: &'a Binary, target: &'a Target, folder: &Path) -> Option<Self> {
        let mut dependencies = binary.package.dependencies.iter();
        let used = dependencies.find(|used| used.name == "judge-input" && used.is_normal)?;
        // A copy from an earlier release has a buffer that is always on.
        if used.path.as_ref().is_some_and(|path| !has_feature(&path.join("Cargo.toml"))) {
            return None;
        }
        let feature = format!("{}/buffered", used.rename.as_ref().unwrap_or(&used.name));
        Some(Buffering {
            binary,
            target,
            stamps: folder.join("stamps"),
            is_local: used.path.is_some(),
            feature,
        })
    }

    /// The door that the last build had.
    pub fn door(&self) -> Option<String> {
        fs::read_to_string(self.stamp()).ok().filter(|door| !door.is_empty())
    }

    pub fn guess(&self) -> bool {
        let main = &self.target.src_path;
        // A door in the main file is looked for again here; any other is taken to be there still.
        let was_open = match self.door() {
            Some(door) => !door.contains(&files::show(main)),
            None => !self.is_local && !self.stamp().exists(),
        };
        !was_open && doors::survey(std::slice::from_ref(main)).door.is_none()
    }

    /// Whether the solution's own code prints with `judge-input`'s macros.
    pub fn is_wanted(&self) -> bool {
        doors::survey(&Vec::from_iter(self.binary.sources())).prints
    }

    /// Whether the program that Cargo told of in these `messages` may have the buffer. `has_failed` says
    /// that it did not compile with it.
    pub fn decide(&self, messages: &[Value], has_failed: bool) -> bool {
        let door = self.find_door(messages).or(has_failed.then(|| UNFIT.into()));
        let _ = files::replace(&self.stamp(), door.as_deref().unwrap_or_default().as_bytes());
        door.is_none()
    }

    fn stamp(&self) -> PathBuf {
        self.stamps.join(format!("door-{:016x}", fingerprint(&self.target.src_path)))
    }

    /// A crate is linked only if one that is linked names it.
    fn find_door(&self, messages: &[Value]) -> Option<String> {
        let is_kind = |message: &Value, kind: &str| message["target"]["kind"][0] == kind;
        let artifacts = messages.iter().filter(|message| message["reason"] == "compiler-artifact");
        let (program, mut libraries): (Vec<_>, Vec<_>) = artifacts
            .filter(|artifact| !is_kind(artifact, "custom-build"))
            .partition(|artifact| artifact["executable"].is_string());
        let Some(program) = program.first() else {
            return Some("a build that Cargo did not describe".into());
        };
        let mut ours = libraries.iter().filter(|library| name(library) == KNOWN[0]);
        if !ours.all(|library| has_feature(manifest(library))) {
            return Some("a `judge-input` that has no feature `buffered`".into());
        }

        // A program's list has the files of its local libraries too.
        let local = libraries.iter().filter(|library| is_local(library));
        let theirs: BTreeSet<_> = local.flat_map(|library| self.sources(library)).collect();
        let mut own = self.sources(program);
        own.retain(|file| !theirs.contains(file) && !file.ends_with("build.rs"));
        let mut pending = vec![(*program, self.survey(program, own))];
        libraries.retain(|library| !KNOWN.contains(&&*name(library)));
        let root = files::read_text(&self.binary.home.root.join("Cargo.toml")).unwrap_or_default();
        while let Some((user, survey)) = pending.pop() {
            if survey.door.is_some() {
                return survey.door;
            }
            // A crate that a manifest renames may be named in any way.
            let renames = files::read_text(manifest(user)).unwrap_or_default() + &root;
            let renames = renames.replace([' ', '"', '\''], "").replace('-', "_");
            let is_named = |library: &mut &Value| {
                let mut lines = renames.split("package=").skip(1);
                survey.crates.contains(&name(library))
                    || lines.any(|rest| rest.starts_with(&name(library)))
            };
            for library in libraries.extract_if(.., is_named) {
                if is_kind(library, "proc-macro") {
                    return Some(format!("the procedural macros of `{}`", name(library)));
                }
                pending.push((library, self.survey(library, self.sources(library))));
            }
        }
        None
    }

    fn sources(&self, artifact: &Value) -> Vec<PathBuf> {
        let output = artifact["executable"].as_str().or(artifact["filenames"][0].as_str());
        let listed = freshness::sources(Path::new(output.unwrap_or_default()));
        listed.iter().map(|source| self.binary.home.root.join(source)).collect()
    }

    /// It is kept. The files of a crate from a registry or from git do not change, so they are not read again.
    fn survey(&self, artifact: &Value, sources: Vec<PathBuf>) -> Survey {
        if sources.is_empty() {
            let door = Some(format!("`{}`, whose files are not known", name(artifact)));
            return Survey { door, ..Survey::default() };
        }
        // A place is written as from the present folder.
        let here = std::env::current_dir().ok().filter(|_| is_local(artifact));
        let entry = Entry::open(Some(&self.stamps), ("doors", &sources), (*cache::TOOL, here));
        if let Some((door, crates)) =
            entry.read().and_then(|kept| serde_json::from_slice(&kept).ok())
        {
            return Survey { door, crates, ..Survey::default() };
        }
        let survey = doors::survey(&sources);
        let inputs = if is_local(artifact) { &sources[..] } else { &[] };
        entry.write(
            inputs,
            &serde_json::to_vec(&(&survey.door, &survey.crates)).unwrap_or_default(),
        );
        survey
    }
}

fn has_feature(manifest: &Path) -> bool {
    files::read_text(manifest).is_ok_and(|text| text.contains("\nbuffered = "))
}

fn name(artifact: &Value) -> String {
    artifact["target"]["name"].as_str().unwrap_or_default().replace('-', "_")
}

fn manifest(artifact: &Value) -> &Path {
    Path::new(artifact["manifest_path"].as_str().unwrap_or_default())
}

fn is_local(artifact: &Value) -> bool {
    artifact["package_id"].as_str().is_some_and(cargo::is_local)
}
