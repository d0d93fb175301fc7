//! A new problem as one file, in a package that keeps its problems in `src/bin`.

use super::{change, names};
use crate::template::Template;
use anyhow::{ensure, Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::Workspace;
use contest_judge::{files, TOOL};
use std::path::Path;

/// Makes the file `path` from the template, and returns the problem's name. Cargo finds it by itself.
pub fn create(workspace: &Workspace, path: &Path, settings: &Settings) -> Result<String> {
    let folder = path.parent().and_then(|folder| files::canonical(folder).ok());
    let mut packages = workspace.packages.iter();
    let package = packages.find(|it| files::canonical(&it.folder().join("src/bin")).ok() == folder);
    let shown = files::show(path);
    let package = package.filter(|_| folder.is_some()).with_context(|| {
        format!("cannot make {shown}: it is not in a package's src/bin folder; `{TOOL} new NAME` makes a new package")
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    names::check_program(workspace, package, &name, &[])?;
    ensure!(path.symlink_metadata().is_err(), "{shown} is in the way");
    let source = Template::of(workspace, &name, settings)?.main()?;
    let mut made = String::new();
    change::make(&workspace.home, |change| {
        change.write(path, &source)?;
        let problem = workspace.again()?.problem(path.to_str()).ok();
        let problem = problem.filter(|it| it.target.name == name).with_context(|| {
            format!("{shown} would not be a problem; make the file yourself, list it under [[bin]] in Cargo.toml, and run `{TOOL} sample {shown}`")
        })?;
        made = problem.name;
        Ok(())
    })?;
    Ok(made)
}
