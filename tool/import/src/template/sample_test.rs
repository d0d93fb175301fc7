//! The target that makes `cargo test -p NAME` run a problem's samples.
//!
//! It is an example, since for a `[[test]]` Cargo would build every solution first, and one that does
//! not compile would stop all tests.

use super::inherited;
use super::manifest::{above_dependencies, add_target, table};
use anyhow::Result;
use contest_judge::problem::metadata::{Kind, Package};
use contest_judge::problem::workspace::Workspace;
use std::path::Path;
use toml_edit::{value, DocumentMut, Table};

/// The member that has its code.
pub const CRATE: &str = "problem-test";

/// That member, in a workspace that has it.
pub fn home(workspace: &Workspace) -> Option<&Package> {
    workspace.packages.iter().find(|package| package.name == CRATE).map(|package| &**package)
}

pub fn is_in(package: &Package) -> bool {
    package.dependencies.iter().any(|used| used.name == CRATE)
}

/// Gives it to the package in `folder`, under the name `NAME-samples`.
pub fn add(manifest: &mut DocumentMut, name: &str, folder: &Path, home: &Package) -> Result<()> {
    // A template may have been copied from a problem.
    if table(manifest, &["dev-dependencies"])?.insert(CRATE, inherited()).is_some() {
        return Ok(());
    }
    let shared = folder.iter().zip(home.folder()).take_while(|(one, other)| one == other).count();
    let down = home.folder().iter().skip(shared).map(|part| part.to_string_lossy() + "/");
    let path = "../".repeat(folder.iter().count() - shared) + &String::from_iter(down) + "main.rs";
    let mut target = Table::from_iter([("name", format!("{name}-samples")), ("path", path)]);
    target.extend([("test", value(true)), ("harness", value(false))]);
    let above = above_dependencies(manifest);
    let own = manifest["dev-dependencies"].as_table_mut().filter(|all| all.position().is_none());
    own.into_iter().chain([&mut target]).for_each(|table| table.set_position(above));
    add_target(manifest, Kind::Example, target)
}
