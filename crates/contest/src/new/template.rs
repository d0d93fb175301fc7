//! The files of a problem: from the workspace's `templates/`, or else from those built in.
//!
//! Only the name, which has been checked, is put into a template's text. Titles and URLs go into
//! the manifest as TOML values.

use crate::files;
use crate::settings::Settings;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result};
use std::path::PathBuf;
use toml_edit::{value, ArrayOfTables, DocumentMut, Item, Table, TableLike};

/// A package in memory.
pub struct Package {
    pub manifest: DocumentMut,
    /// Each file's path within the package, and its text.
    pub sources: Vec<(String, String)>,
    /// Where the generator and the brute force go.
    pub stress_folder: String,
}

pub struct Template<'a> {
    name: &'a str,
    folder: PathBuf,
    root_manifest: DocumentMut,
}

impl<'a> Template<'a> {
    pub fn of(workspace: &Workspace, name: &'a str) -> Result<Self> {
        let root_manifest = files::read_toml(&workspace.root().join("Cargo.toml"))?;
        Ok(Template { name, folder: workspace.root().join("templates"), root_manifest })
    }

    fn text(&self, file: &str, built_in: &str) -> Result<String> {
        let own = self.folder.join(file);
        let text = if own.exists() { files::read_text(&own)? } else { built_in.into() };
        Ok(text.replace("{{name}}", self.name))
    }

    /// Whether `[workspace.dependencies]` has this crate.
    fn shares(&self, krate: &str) -> bool {
        let shared = self.root_manifest.get("workspace").and_then(|w| w.get("dependencies"));
        shared.is_some_and(|shared| shared.get(krate).is_some())
    }

    pub fn problem(&self, settings: &Settings) -> Result<Package> {
        let own = self.folder.join("manifest.toml");
        let text = self.text("manifest.toml", include_str!("templates/manifest.toml"))?;
        let mut manifest: DocumentMut =
            text.parse().with_context(|| format!("{} is not TOML", files::show(&own)))?;
        for krate in ["grid-queue", "itertools", "judge-input", "proconio"] {
            if !own.exists() && self.shares(krate) {
                table(&mut manifest, &["dependencies"])?.insert(krate, inherited());
            }
        }
        table(&mut manifest, &["package"])?.insert("name", value(self.name));

        let recorded = table(&mut manifest, &["package", "metadata", "contest"])?;
        for (key, limit) in [("time-limit", 2), ("memory-limit", 256)] {
            recorded.entry(key).or_insert(value(limit));
        }
        for (key, item) in toml_edit::ser::to_document(settings)?.iter() {
            let whole = item.as_float().filter(|number| number.fract() == 0.0);
            recorded.insert(key, whole.map_or_else(|| item.clone(), |whole| value(whole as i64)));
        }
        let main = self.text("main.rs", include_str!("templates/main.rs"))?;
        Ok(Package {
            manifest,
            sources: vec![("src/main.rs".into(), main)],
            stress_folder: "stress".into(),
        })
    }

    /// An existing problem's manifest, to add to.
    pub fn existing(&self, problem: &Problem) -> Result<Package> {
        let manifest = files::read_toml(problem.package.manifest_path.as_std_path())?;
        // The binaries of one package each get a folder.
        let is_alone = *problem.package.name == problem.name;
        let stress_folder =
            if is_alone { "stress".into() } else { format!("stress/{}", self.name) };
        Ok(Package { manifest, sources: Vec::new(), stress_folder })
    }

    /// Adds the generator and the brute force that the package lacks.
    pub fn add_stress(&self, package: &mut Package) -> Result<()> {
        let mut generator = self.text("gen.rs", include_str!("templates/gen.rs"))?;
        let brute = self.text("brute.rs", include_str!("templates/brute.rs"))?;
        if self.shares("stress-gen") {
            table(&mut package.manifest, &["dev-dependencies"])?
                .entry("stress-gen")
                .or_insert(inherited());
        } else {
            generator += "\n#[allow(dead_code)]\nmod stress_gen;\n";
            package.sources.push((
                format!("{}/stress_gen.rs", package.stress_folder),
                stress_gen::SOURCE.into(),
            ));
        }
        let examples = package.manifest.entry("example").or_insert(ArrayOfTables::new().into());
        let examples =
            examples.as_array_of_tables_mut().context("`example` must be [[example]] tables")?;
        for (role, text) in [("gen", generator), ("brute", brute)] {
            let path = format!("{}/{role}.rs", package.stress_folder);
            let name = format!("{}-{role}", self.name);
            if !examples
                .iter()
                .any(|example| example.get("name").and_then(Item::as_str) == Some(&name))
            {
                examples.push(Table::from_iter([("name", &name), ("path", &path)]));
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

/// The table at `path`, made if it is missing.
pub fn table<'a>(document: &'a mut DocumentMut, path: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in path {
        let mut missing = Table::new();
        missing.set_implicit(true);
        let item = table.entry(key).or_insert(missing.into());
        table = item.as_table_like_mut().with_context(|| format!("`{key}` must be a table"))?;
    }
    Ok(table)
}
