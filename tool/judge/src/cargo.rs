//! Calls to Cargo.

use crate::{files, process};
use anyhow::{bail, Context, Result};
use serde_json::Value;
use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// The Cargo that started this process, or else the one on the path.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    process::keep_from_ctrl_c_if_busy(&mut cargo);
    cargo
}

/// A copy of a command, for another Cargo if one is given.
pub fn with_program(command: &Command, cargo: Option<&Path>) -> Command {
    let mut other = Command::new(cargo.map_or(command.get_program(), Path::as_os_str));
    other.args(command.get_args()).stdin(Stdio::null());
    other.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    other.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    process::keep_from_ctrl_c_if_busy(&mut other);
    other
}

/// What Cargo prints for these arguments. The network is used only if they fail without it.
pub fn output(folder: &Path, args: &[&str]) -> Result<String> {
    let run = |extra: &[&str]| {
        command(folder).args(args).args(extra).output().context("cannot run cargo")
    };
    let mut output = run(&["--offline"])?;
    if !output.status.success() {
        output = run(&[])?;
    }
    if !output.status.success() {
        bail!("cargo {} failed:\n{}", args[0], String::from_utf8_lossy(&output.stderr).trim_end());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Of the workspace's members, without their dependencies.
pub fn metadata(folder: &Path) -> Result<Value> {
    let json = output(folder, &["metadata", "--format-version", "1", "--no-deps"]);
    let json =
        json.map_err(|error| stray_folder(&error.to_string()).map_or(error, anyhow::Error::msg))?;
    json.parse().context("cannot read cargo's metadata")
}

/// Cargo takes every folder under `crates/*` for a package, and stops at one that is none.
fn stray_folder(complaint: &str) -> Option<String> {
    let (_, rest) = complaint.split_once("for workspace member `")?;
    let folder = Path::new(rest.lines().next()?.strip_suffix('`')?);
    (folder.is_dir() && !folder.join("Cargo.toml").exists()).then(|| {
        format!(
            "{} has no Cargo.toml, but Cargo expects every folder there to be a package. Move or delete \
             it, or list it under `exclude` in the workspace's Cargo.toml",
            files::show(folder)
        )
    })
}

/// 75 for Cargo 1.75.
pub fn minor_version(folder: &Path) -> Option<u32> {
    minor_version_of(&command(folder))
}

/// The same for the Cargo that a command would run.
pub fn minor_version_of(command: &Command) -> Option<u32> {
    let mut cargo = Command::new(command.get_program());
    let said = cargo.current_dir(command.get_current_dir()?).arg("--version").output().ok()?.stdout;
    String::from_utf8_lossy(&said).split('.').nth(1)?.parse().ok()
}

/// Whether the package with this id comes from a folder, and not from a registry or from git.
pub fn is_local(package_id: &str) -> bool {
    package_id.contains("path+file://")
}
