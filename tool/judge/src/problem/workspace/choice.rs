//! Which problem a user means: by a name, a prefix or a path, or by the folder that they are in.

use super::{Binary, Workspace};
use crate::TOOL;
use crate::{files, text};
use anyhow::{bail, Result};
use std::path::{is_separator, Path};

/// No problem's name has a dot or a separator.
pub fn is_path(name: &str) -> bool {
    name.contains(|c| c == '.' || is_separator(c))
}

impl Workspace {
    /// The problem with this name or this file, or with no name the one whose folder the user is in.
    pub fn problem(&self, name: Option<&str>) -> Result<Binary> {
        let found = match name {
            Some(name) => self.named(name),
            None => {
                let mut nearest = self.candidates();
                if nearest.iter().any(|one| one.first.is_none()) {
                    nearest.retain(|one| one.first.is_none());
                }
                nearest
            }
        };
        match (&found[..], name) {
            ([problem], _) => Ok((*problem).clone()),
            ([], None) => bail!("the workspace has no binary yet; `{TOOL} new NAME` makes one"),
            ([], Some(path)) if is_path(path) => match self.here.join(path).exists() {
                true => bail!("{path} belongs to no problem of {}", files::show(self.root())),
                false => bail!("no problem is named `{path}`, and there is no such file"),
            },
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
        // A file that several problems share is no way to ask for them all.
        if is_path(name) && !self.here.join(name).is_dir() {
            return Ok(vec![self.problem(Some(name))?]);
        }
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

    /// The solutions that a user who names none may mean: those of their folder, or else all.
    pub fn candidates(&self) -> Vec<&Binary> {
        self.nearest(self.all_solutions().collect())
    }

    /// Where the user's folder does not settle which solution is meant, the one whose source was
    /// saved last.
    pub fn last_edited(&self) -> Option<&Binary> {
        let nearest = self.candidates();
        nearest.iter().copied().max_by_key(|one| one.saved()).filter(|_| nearest.len() > 1)
    }

    fn named(&self, name: &str) -> Vec<&Binary> {
        if is_path(name) {
            return self.owners(&self.here.join(name));
        }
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
        let is_named = |one: &Binary| one.names().iter().any(|own| own == name);
        let found = all(&is_named)
            .or_else(|| self.further.iter().find(|one| is_named(one)).map(|one| vec![one]))
            .or_else(|| {
                all(&|one| one.package.name == name || one.package.manifest_path == manifest)
            })
            .or_else(|| {
                all(&|one| one.alias().is_some_and(|alias| alias.eq_ignore_ascii_case(name)))
            })
            .or_else(|| all(&is_neighbour));
        self.nearest(found.unwrap_or_default())
    }

    /// The solutions that a file or a folder belongs to: those with the deepest place that holds it.
    fn owners(&self, path: &Path) -> Vec<&Binary> {
        let Ok(path) = files::canonical(path) else { return Vec::new() };
        let depth = |place: &Path| {
            let place = files::canonical(place).ok().filter(|place| path.starts_with(place))?;
            Some(place.components().count())
        };
        // A library may lie inside the folder of a package of problems.
        let least = self.packages.iter().filter_map(|package| depth(package.folder())).max();
        // A package at the root has the whole repository in its folder.
        let is_code = path.is_dir() || path.extension().is_some_and(|ending| ending == "rs");
        let fit = |one: &Binary| {
            let mut places = vec![one.target.src_path.as_path(), one.sources_place()];
            if one.first.is_none() {
                places.extend(one.helpers().map(|helper| helper.src_path.as_path()));
                places.push(&one.samples);
                places.extend((is_code || one.folder() != self.root()).then_some(one.folder()));
            }
            places.into_iter().filter_map(depth).max().filter(|&depth| Some(depth) >= least)
        };
        let fits =
            Vec::from_iter(self.binaries.iter().chain(&self.further).map(|one| (fit(one), one)));
        let best = fits.iter().filter_map(|(fit, _)| *fit).max();
        fits.into_iter()
            .filter(|(fit, _)| fit.is_some() && *fit == best)
            .map(|(_, one)| one)
            .collect()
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
