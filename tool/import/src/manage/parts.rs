//! Which of a package's programs and files belong to one problem, or to one further solution.

use crate::formats::cargo_compete;
use crate::template::Package;
use crate::write::record;
use anyhow::{bail, ensure, Result};
use contest_judge::files;
use contest_judge::problem::metadata::Target;
use contest_judge::problem::workspace::{Binary, Workspace};
use std::path::{Path, PathBuf};

pub struct Parts<'a> {
    pub binary: &'a Binary,
    /// Its solutions and its helpers.
    pub programs: Vec<&'a Target>,
}

impl<'a> Parts<'a> {
    pub fn of(workspace: &'a Workspace, binary: &'a Binary) -> Self {
        let solutions = workspace.solutions(binary).map(|solution| &solution.target);
        let helpers = binary.helpers().filter(|_| binary.first.is_none());
        Parts { binary, programs: solutions.chain(helpers).collect() }
    }

    /// The package's targets that are not its own.
    pub fn others(&self) -> impl Iterator<Item = &'a Target> + '_ {
        self.binary.package.targets.iter().filter(|target| !self.programs.contains(target))
    }

    /// Whether its package has no other solution or binary, and a folder that can be moved.
    pub fn is_alone(&self) -> bool {
        let (folder, root) = (self.binary.folder(), &self.binary.home.root);
        let has_neighbour = self.others().any(|other| self.binary.package.may_solve(other));
        !has_neighbour && folder.starts_with(root) && folder != root
    }

    /// Whether the package is there for this problem, and not for a contest that has one so far.
    pub fn is_whole_package(&self) -> bool {
        let Binary { name, package, target, .. } = self.binary;
        let is_its_own = package.name == *name
            || package.folder().ends_with(name)
            || target.src_path == package.folder().join("src/main.rs");
        self.is_alone() && is_its_own && self.binary.alias().is_none()
    }

    /// The folder of a program's `main.rs`, if no other program has code there; or else its one file.
    pub fn place_of(&self, program: &'a Target) -> &'a Path {
        let (main, package) = (&program.src_path, &self.binary.package);
        let is_own = |folder: &&Path| {
            let mut others = package.targets.iter().filter(|other| *other != program);
            *folder != package.folder() && !others.any(|other| other.src_path.starts_with(folder))
        };
        main.parent().filter(|_| main.ends_with("main.rs")).filter(is_own).unwrap_or(main)
    }

    /// The folders that the tool made for its helpers and for its imported package.
    pub fn folders(&self) -> Result<Vec<PathBuf>> {
        let Package { stress_folder, pack_folder, .. } = Package::of(self.binary)?;
        let stress = self.binary.folder().join(stress_folder);
        let is_inside = |program: &Target| program.src_path.starts_with(&stress);
        let has_stress =
            self.programs.iter().any(|it| is_inside(it)) && !self.others().any(is_inside);
        let has_pack = self.binary.settings()?.package.as_ref() == Some(&pack_folder);
        let pack = self.binary.folder().join(pack_folder);
        let folders = has_stress.then_some(stress).into_iter().chain(has_pack.then_some(pack));
        Ok(folders.filter(|folder| folder.exists()).collect())
    }

    /// All of its files and folders but the samples. None lies inside another.
    pub fn places(&self) -> Result<Vec<PathBuf>> {
        let mut places = Vec::from_iter(self.programs.iter().map(|it| self.place_of(it).into()));
        if self.binary.first.is_none() {
            places.extend(self.folders()?);
            places.push(record::path(self.binary));
            places.extend(cargo_compete::suite_file(self.binary)?);
        }
        places.retain(|place| place.symlink_metadata().is_ok());
        places.sort();
        places.dedup_by(|inner, outer| inner.starts_with(outer));
        Ok(places)
    }

    /// Fails if the rest of the package needs one of these programs' names, or a file that `moves`.
    pub fn require_unused(&self, moves: impl Fn(&Path) -> bool) -> Result<()> {
        for other in self.others() {
            let text = files::read_text(&other.src_path).unwrap_or_default();
            for Target { name, src_path, .. } in &self.programs {
                let is_run = text.contains(&format!("\"CARGO_BIN_EXE_{name}\""));
                if is_run || moves(src_path) && includes(other, &text, src_path) {
                    bail!("{} uses `{name}`; change that first", files::show(&other.src_path));
                }
            }
        }
        Ok(())
    }

    /// Fails if another package needs the folder of this one.
    pub fn require_no_dependents(&self, workspace: &Workspace) -> Result<()> {
        let (name, folder) = (&self.binary.name, self.binary.folder());
        for other in workspace.packages.iter().filter(|other| other.folder() != folder) {
            let mut paths = other.dependencies.iter().filter_map(|used| used.path.as_ref());
            let mut sources = other.targets.iter().map(|target| files::canonical(&target.src_path));
            ensure!(
                !paths.any(|path| path.starts_with(folder))
                    && !sources.any(|path| path.is_ok_and(|path| path.starts_with(folder))),
                "`{}` depends on `{name}`; change {} first",
                other.name,
                files::show(&other.manifest_path)
            );
        }
        Ok(())
    }
}

/// Whether `file` is the target's own main file, or its `text` has it as a module or by a path.
fn includes(target: &Target, text: &str, file: &Path) -> bool {
    let quoted = text.split('"').filter(|part| part.ends_with(".rs")).map(String::from);
    let modules = text.split("mod ").skip(1).filter_map(|rest| rest.split_once(';'));
    let named = quoted.chain(modules.map(|(name, _)| format!("{}.rs", name.trim())));
    let paths = named.map(|name| target.src_path.with_file_name(name));
    let Ok(file) = files::canonical(file) else { return false };
    paths
        .chain([target.src_path.clone()])
        .flat_map(|path| files::canonical(&path))
        .any(|path| path == file)
}
