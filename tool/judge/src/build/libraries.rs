//! Which libraries a package is built with, as far as manifests and `Cargo.lock` say.
//!
//! Other problems come and go in those files, so their bytes would not do.

use crate::fingerprint;
use crate::problem::metadata::Package;
use crate::problem::workspace::Workspace;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub struct Libraries<'a> {
    members: BTreeMap<&'a str, &'a Package>,
    /// By name, in each version.
    locked: BTreeMap<String, Vec<Locked>>,
    /// The digest of each entry of a list of dependencies.
    known: BTreeMap<String, u64>,
}

#[derive(Clone, Default)]
struct Locked {
    version: String,
    source: String,
    /// `NAME`, or `NAME VERSION` where there are several.
    dependencies: Vec<String>,
}

impl<'a> Libraries<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        let text = fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
        let (mut locked, mut parts) = (BTreeMap::<_, Vec<Locked>>::new(), text.split('"'));
        let mut all: Vec<(&str, Locked)> = Vec::new();
        while let Some((key, value)) = parts.next().zip(parts.next()) {
            match all.last_mut() {
                _ if key.ends_with("name = ") => all.push((value, Locked::default())),
                Some((_, last)) if key.ends_with("version = ") => last.version = value.into(),
                Some((_, last)) if key.ends_with("source = ") => last.source = value.into(),
                Some((_, last)) if !key.ends_with("= ") => last.dependencies.push(value.into()),
                _ => {}
            }
        }
        all.into_iter().for_each(|(name, one)| locked.entry(name.into()).or_default().push(one));
        let members = workspace.packages.iter().map(|package| (&*package.name, &**package));
        Libraries { members: members.collect(), locked, known: BTreeMap::new() }
    }

    /// A hash of a member's features, and of the versions and features of all that it is built with.
    pub fn digest(&mut self, package: &Package) -> u64 {
        let used: Vec<_> = package.dependencies.iter().filter(|it| it.is_normal).collect();
        let own = self.locked.get(&package.name).into_iter().flatten();
        let listed = own.filter(|one| one.source.is_empty()).flat_map(|one| &one.dependencies);
        let is_used = |entry: &&String| used.iter().any(|it| it.name == name_and_version(entry).0);
        let listed: Vec<_> = listed.filter(is_used).cloned().collect();
        let below: Vec<_> = listed.iter().map(|entry| self.of_entry(entry)).collect();
        let asked = used.iter().map(|it| (&it.name, &it.features, it.has_default_features));
        fingerprint((&package.features, asked.collect::<Vec<_>>(), below))
    }

    fn of_entry(&mut self, entry: &str) -> u64 {
        if let Some(&known) = self.known.get(entry) {
            return known;
        }
        // Only a damaged file has a cycle.
        self.known.insert(entry.into(), 0);
        let (name, version) = name_and_version(entry);
        let mut versions = self.locked.get(name).into_iter().flatten();
        let one = versions.find(|one| version.is_none_or(|it| it == one.version));
        let Locked { version, source, dependencies } = one.cloned().unwrap_or_default();
        let digest = match self.members.get(name).filter(|_| source.is_empty()) {
            Some(&member) => self.digest(member),
            None => {
                let below: Vec<_> = dependencies.iter().map(|entry| self.of_entry(entry)).collect();
                fingerprint((name, version, source, below))
            }
        };
        self.known.insert(entry.into(), digest);
        digest
    }

    /// The package's folder, and that of each library in a folder that it is known to be built with.
    pub fn folders(&self, package: &'a Package) -> Vec<&'a Path> {
        let (mut folders, mut pending) = (vec![package.folder()], vec![package]);
        while let Some(package) = pending.pop() {
            for used in package.dependencies.iter().filter(|it| it.is_normal) {
                if let Some(path) = used.path.as_deref().filter(|path| !folders.contains(path)) {
                    folders.push(path);
                    pending.extend(self.members.get(&*used.name));
                }
            }
        }
        folders
    }
}

fn name_and_version(entry: &str) -> (&str, Option<&str>) {
    let mut words = entry.split(' ');
    (words.next().unwrap_or_default(), words.next())
}
