//! The files of a problem: from the workspace's `templates/JUDGE/` or `templates/`, or else from
//! those built in.

pub mod function;
pub mod manifest;
mod placeholders;
pub mod sample_test;
pub mod starter;

use crate::formats::function::Signature;
use anyhow::{bail, Context, Result};
use contest_judge::problem::judges::{self, sites, Judge};
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::{Binary, Role, Workspace};
use contest_judge::problem::Function;
use contest_judge::{cargo, files};
use manifest::{add_target, read_toml, table, tables, target_named};
use placeholders::Language;
use serde::Serialize;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use toml_edit::{value, Array, DocumentMut, InlineTable, Item, Table, TableLike};

pub const FOLDER: &str = "templates";
const BUILT_IN_MAIN: &str = include_str!("built_in/main.rs");

/// A package in memory.
pub struct Package {
    pub manifest: DocumentMut,
    /// Each file's path within the package, and its text.
    pub sources: Vec<(String, String)>,
    /// Where the generator and the other helpers go.
    pub stress_folder: String,
    /// Where a problem package goes.
    pub pack_folder: String,
    /// An existing problem's `main.rs` is the template's, and gives way to that of `sources`.
    pub replaces_main: bool,
    /// Libraries that the workspace lacks, and that go beside the package: each folder, and its files.
    pub beside: Vec<(String, Vec<(String, String)>)>,
    /// The problem's binary, if the package has others.
    pub binary: Option<String>,
}

impl Package {
    fn new(manifest: DocumentMut, binary: Option<&str>) -> Self {
        // The binaries of one package each get folders and a table of their own.
        let folder = |top: &str| binary.map_or(top.into(), |name| format!("{top}/{name}"));
        let (stress_folder, pack_folder, binary) =
            (folder("stress"), folder("package"), binary.map(String::from));
        Package {
            manifest,
            sources: Vec::new(),
            stress_folder,
            pack_folder,
            replaces_main: false,
            beside: Vec::new(),
            binary,
        }
    }

    fn settings(&mut self) -> Result<&mut dyn TableLike> {
        let own = self.binary.iter().flat_map(|name| ["bin", name]);
        table(
            &mut self.manifest,
            &["package", "metadata", "contest"].into_iter().chain(own).collect::<Vec<_>>(),
        )
    }

    /// An existing problem's manifest, to add to.
    pub fn of(binary: &Binary) -> Result<Self> {
        Ok(Package::new(read_toml(&binary.package.manifest_path)?, binary_among_others(binary)))
    }

    /// Notes which solution it starts with: a function's file, or else `main.rs`.
    pub fn mark_starter(&mut self) -> Result<()> {
        let find =
            |name: &str| self.sources.iter().find(|(path, _)| *path == format!("src/{name}"));
        let mark = find(Function::SOURCE).or(find("main.rs")).map(|(_, text)| starter::mark(text));
        self.set([("starter", mark.map(Into::into))])
    }

    /// Gives each key its value, or removes it.
    pub fn set(
        &mut self,
        changes: impl IntoIterator<Item = (&'static str, Option<Value>)>,
    ) -> Result<()> {
        for (key, given) in changes {
            // A key may be spelled with `_` too.
            if key.contains('-') {
                self.settings()?.remove(&key.replace('-', "_"));
            }
            let Some(given) = given else {
                self.settings()?.remove(key);
                continue;
            };
            let whole =
                given.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
            let given = whole.map_or(given, |whole| (whole as i64).into());
            self.settings()?
                .insert(key, value(given.serialize(toml_edit::ser::ValueSerializer::new())?));
        }
        Ok(())
    }
}

/// The binary, if its package has other problems or it is a further solution.
pub fn binary_among_others(binary: &Binary) -> Option<&str> {
    let own = &binary.package.metadata["contest"]["bin"];
    let binaries = binary.package.targets.iter().filter(|target| target.kind == Kind::Binary);
    let problems = binaries.filter(|target| own[&target.name]["solves"].is_null());
    let is_alone = binary.package.name == binary.name && problems.count() == 1;
    (!is_alone).then_some(&binary.target.name)
}

pub struct Template<'a> {
    name: &'a str,
    settings: Settings,
    judges_folder: Option<PathBuf>,
    root: PathBuf,
    root_manifest: DocumentMut,
    judge: Judge,
}

impl<'a> Template<'a> {
    pub fn of(workspace: &Workspace, name: &'a str, settings: &Settings) -> Result<Self> {
        let judge = settings.judge.as_deref();
        let root_manifest = read_toml(&workspace.root().join("Cargo.toml"))?;
        Ok(Template {
            name,
            settings: settings.clone(),
            judges_folder: judge.map(|judge| workspace.root().join(FOLDER).join(judge)),
            root: workspace.root().into(),
            root_manifest,
            judge: Judge::choose(None, judge, &workspace.home.settings)?,
        })
    }

    /// The first of the judge's folder and the usual one that has the file gives it.
    fn text(&self, file: &str, built_in: &str) -> Result<String> {
        let folders = self.judges_folder.clone().into_iter().chain([self.root.join(FOLDER)]);
        let own = folders.map(|folder| folder.join(file)).find(|path| path.exists());
        let text = own.map_or(Ok(built_in.into()), |own| files::read_text(&own))?;
        Ok(self.fill(&text, Language::Rust))
    }

    fn fill(&self, text: &str, language: Language) -> String {
        let today = humantime::format_rfc3339(SystemTime::now()).to_string();
        let values = [
            ("title", self.settings.title.as_deref()),
            ("url", self.settings.url.as_deref()),
            ("date", today.split('T').next()),
        ];
        // The name has been checked, and may be part of an identifier or a path.
        placeholders::fill(&text.replace("{{name}}", self.name), language, &values)
    }

    /// Whether `[workspace.dependencies]` has this crate.
    fn shares(&self, krate: &str) -> bool {
        let shared = self.root_manifest.get("workspace").and_then(|w| w.get("dependencies"));
        shared.is_some_and(|shared| shared.get(krate).is_some())
    }

    /// The manifest in one of the template's folders.
    fn manifest_in(&self, folder: &Path) -> Result<Option<DocumentMut>> {
        let path = folder.join("manifest.toml");
        if !path.exists() {
            return Ok(None);
        }
        let text = self.fill(&files::read_text(&path)?, Language::Toml);
        text.parse().map(Some).with_context(|| format!("{} is not TOML", files::show(&path)))
    }

    fn built_in_manifest(&self) -> Result<DocumentMut> {
        let text = self.fill(include_str!("built_in/manifest.toml"), Language::Toml);
        let mut manifest: DocumentMut = text.parse()?;
        for krate in ["grid-queue", "itertools", "judge-input", "proconio"] {
            if self.shares(krate) {
                table(&mut manifest, &["dependencies"])?.insert(krate, inherited());
            }
        }
        // The sample test runs a solution's own tests, and lets one that does not compile stop no other.
        if self.shares(sample_test::CRATE) {
            tables(&mut manifest, "bin")?.iter_mut().for_each(|bin| bin["test"] = value(false));
        }
        Ok(manifest)
    }

    pub fn problem(&self) -> Result<Package> {
        let judges =
            self.judges_folder.as_ref().map(|it| self.manifest_in(it)).transpose()?.flatten();
        let names_its_rust =
            judges.as_ref().and_then(|own| own.get("package")).is_some_and(|own| {
                ["edition", "rust-version"].iter().any(|key| own.get(key).is_some_and(Item::is_str))
            });
        let mut manifest = match judges {
            Some(whole) if whole.get("package").is_some_and(|it| it.get("name").is_some()) => whole,
            part => {
                let usual = self.manifest_in(&self.root.join(FOLDER))?;
                let mut usual = usual.map_or_else(|| self.built_in_manifest(), Ok)?;
                part.iter()
                    .for_each(|part| manifest::lay_over(usual.as_table_mut(), part.as_table()));
                usual
            }
        };
        table(&mut manifest, &["package"])?.insert("name", value(self.name));
        self.add_starters(&mut manifest)?;
        if !names_its_rust {
            self.take_judges_rust(&mut manifest)?;
        }

        let mut package = Package::new(manifest, None);
        for (key, limit) in [("time-limit", 2), ("memory-limit", 256)] {
            package.settings()?.entry(key).or_insert(value(limit));
        }
        let main = self.main()?;
        package.sources.push(("src/main.rs".into(), main));
        Ok(package)
    }

    /// The program that a new problem starts with.
    pub fn main(&self) -> Result<String> {
        self.text("main.rs", BUILT_IN_MAIN)
    }

    /// If `source` is what a new problem starts with but for its comments, the comments that it adds.
    pub fn added_to_main(&self, source: &str) -> Result<Option<String>> {
        let main = self.main()?;
        let [(comments, code), (usual, usual_code)] = [source, &main].map(|text| {
            text.lines().map(str::trim).partition::<Vec<_>, _>(|line| line.starts_with("//"))
        });
        let added = comments.into_iter().filter(|line| !usual.contains(line));
        let plain = |line: &str| format!("//{}\n", line.trim_start_matches(['/', '!']));
        Ok((code.concat() == usual_code.concat()).then(|| added.map(plain).collect()))
    }

    /// Puts a driver in place of the template's program, with `code` as its solution.
    pub fn make_function(&self, package: &mut Package, code: &str) -> Result<()> {
        let signature = Signature::of(&self.settings)?.context("a function has a signature")?;
        package.sources = vec![
            ("src/main.rs".into(), signature.driver()),
            (format!("src/{}", Function::SOURCE), code.into()),
        ];
        let dependencies = table(&mut package.manifest, &["dependencies"])?;
        for reader in ["judge-input", "proconio"] {
            dependencies.remove(reader);
        }
        for name in self.judge.used_crates(code) {
            dependencies.entry(name).or_insert(value(&self.judge.crates[name].versions));
        }
        let mut driver = inherited();
        if !self.shares(Function::DRIVER) {
            driver = value(InlineTable::from_iter([("path", format!("../{}", Function::DRIVER))]));
            package.beside.push((Function::DRIVER.into(), function::driver_crate()));
        }
        dependencies.insert(Function::DRIVER, driver);
        dependencies.sort_values();
        Ok(())
    }

    /// The judge's edition and Rust version, as far as the user's Cargo knows them.
    fn take_judges_rust(&self, manifest: &mut DocumentMut) -> Result<()> {
        let Some(edition) = self.judge.edition else { return Ok(()) };
        let cargo = cargo::minor_version(&self.root).unwrap_or(0);
        let judge = self.judge.rustc.as_deref().and_then(judges::minor_version);
        let minor = judge.map_or(cargo, |judge| judge.min(cargo));
        let package = table(manifest, &["package"])?;
        // Edition 2024 came with Rust 1.85.
        if edition < 2024 || minor >= 85 {
            package.insert("edition", value(edition.to_string()));
        }
        if minor > 0 && (judge.is_some() || edition >= 2024) {
            package.insert("rust-version", value(format!("1.{minor}")));
        }
        Ok(())
    }

    /// The crates that the judge's users take for granted, at its versions and with its features.
    fn add_starters(&self, manifest: &mut DocumentMut) -> Result<()> {
        for (name, provided) in self
            .judge
            .crates
            .iter()
            .filter(|(name, _)| self.judge.starters.contains(&name.as_str()))
        {
            let entry = table(manifest, &["dependencies"])?
                .entry(name)
                .or_insert(value(&provided.versions));
            let features = Array::from_iter(provided.features.iter().flatten());
            if !features.is_empty() && entry.get("features").is_none() {
                let mut inline = match std::mem::take(entry).into_value() {
                    Ok(toml_edit::Value::InlineTable(inline)) => inline,
                    Ok(version) => InlineTable::from_iter([("version", version)]),
                    Err(_) => bail!("the template's `{name}` is not a dependency"),
                };
                inline.set_dotted(false);
                inline.insert("features", features.into());
                inline.fmt();
                *entry = value(inline);
            }
        }
        Ok(())
    }

    /// The settings that a problem starts with.
    pub fn untouched(&self) -> Result<Settings> {
        let manifest: Value = toml_edit::de::from_document(self.problem()?.manifest)?;
        let named = sites::judge_by_name(self.name).map(String::from);
        let own = Settings::read(&manifest["package"]["metadata"]["contest"]).unwrap_or_default();
        Ok(Settings { judge: named.or(own.judge.clone()), ..own })
    }

    /// Adds each helper as an example, and names a checker or an interactor in the settings.
    pub fn add_helpers(&self, package: &mut Package, roles: &[Role]) -> Result<()> {
        for &role in roles {
            let (word, name) = (role.word(), format!("{}-{}", self.name, role.word()));
            let built_in = match role {
                Role::Generator => include_str!("built_in/gen.rs"),
                Role::Brute => include_str!("built_in/brute.rs"),
                Role::Checker => include_str!("built_in/checker.rs"),
                Role::Interactor => include_str!("built_in/interactor.rs"),
            };
            let mut text = match Signature::of(&self.settings)?.and_then(|it| it.helper(role)) {
                Some(own) => own,
                None => self.text(&format!("{word}.rs"), built_in)?,
            };
            match role {
                Role::Generator if self.shares("stress-gen") => {
                    table(&mut package.manifest, &["dev-dependencies"])?
                        .entry("stress-gen")
                        .or_insert(inherited());
                }
                Role::Generator => {
                    text += "\n#[allow(dead_code)]\nmod stress_gen;\n";
                    let path = format!("{}/stress_gen.rs", package.stress_folder);
                    package.sources.push((path, stress_gen::SOURCE.into()));
                }
                Role::Brute => {}
                Role::Checker | Role::Interactor => {
                    package.settings()?.insert(word, value(&name));
                }
            }
            if target_named(&mut package.manifest, Kind::Example, &name)?.is_none() {
                let path = format!("{}/{word}.rs", package.stress_folder);
                let target = Table::from_iter([("name", &name), ("path", &path)]);
                add_target(&mut package.manifest, Kind::Example, target)?;
                package.sources.push((path, text));
            }
        }
        Ok(())
    }
}

/// `.workspace = true`.
fn inherited() -> Item {
    let mut table = Table::from_iter([("workspace", true)]);
    table.set_dotted(true);
    table.into()
}
