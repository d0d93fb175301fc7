//! Building a solution while Cargo is still listing the workspace. Both read every member's
//! manifest, which among hundreds of problems takes about as long as compiling one.

use crate::cargo::{Build, Profile};
use crate::files;
use crate::workspace::Problem;
use anyhow::Result;
use std::path::PathBuf;

/// A package with a single binary of its own name, as `contest new` makes them.
pub struct Guess {
    folder: PathBuf,
    name: String,
}

impl Guess {
    /// The package in `crates/NAME`, or with no name the one that the user is in.
    pub fn new(name: Option<&str>) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        let inside = name.map_or(PathBuf::new(), |name| ["crates", name].iter().collect());
        let folder = here
            .ancestors()
            .map(|up| up.join(&inside))
            .find(|folder| folder.join("Cargo.toml").is_file())?;
        let manifest = files::read_toml(&folder.join("Cargo.toml")).ok()?;
        let package = manifest.get("package")?.get("name")?.as_str()?;
        let binary = manifest.get("bin")?.get(0)?.get("name")?.as_str()?;
        let is_alone = manifest["bin"].get(1).is_none() && !folder.join("src/bin").exists();
        (is_alone && binary == package && name.is_none_or(|name| name == package))
            .then(|| Guess { folder, name: package.into() })
    }

    pub fn build(&self) -> Result<PathBuf> {
        Ok(Build::of_binary(&self.folder, &self.name, Profile::Release).run()?.executable)
    }

    pub fn is(&self, problem: &Problem) -> bool {
        problem.folder() == self.folder && problem.target.name == self.name
    }
}
