//! Giving the compiler a judge's `--cfg` without losing the user's own flags.
//!
//! Cargo takes its flags from the first of these that has any: the environment, the tables for the
//! target, and `build.rustflags`. So the judge's go into the one that is in use.

use crate::cargo;
use crate::process::Scratch;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BUILD: &str = "CARGO_BUILD_RUSTFLAGS";

/// `root` is the folder that `command` runs in.
pub fn add_cfg(command: &mut Command, root: &Path, cfg: &[String]) -> Result<()> {
    let ours: Vec<_> = cfg.iter().map(|cfg| format!("--cfg={cfg}")).collect();
    if ours.is_empty() {
        return Ok(());
    }
    let encoded = env::var("CARGO_ENCODED_RUSTFLAGS");
    if let Ok(theirs) =
        encoded.or_else(|_| env::var("RUSTFLAGS").map(|flags| flags.replace(' ', "\x1f")))
    {
        let theirs = theirs.split('\x1f').filter(|flag| !flag.is_empty()).map(String::from);
        command.env("CARGO_ENCODED_RUSTFLAGS", theirs.chain(ours).collect::<Vec<_>>().join("\x1f"));
    } else if may_have_flags(root) && uses_build_flags(root)? {
        command.env(BUILD, after_users(&ours.join(" ")));
    } else {
        // A JSON list of strings is TOML too.
        command
            .arg("--config")
            .arg(format!("target.'cfg(all())'.rustflags={}", serde_json::Value::from(ours)));
    }
    Ok(())
}

/// Cargo appends this variable to the `build.rustflags` of its files.
fn after_users(flags: &str) -> String {
    format!("{} {flags}", env::var(BUILD).unwrap_or_default())
}

/// Most users set no flags, and need not wait for [`uses_build_flags`].
fn may_have_flags(root: &Path) -> bool {
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = root.ancestors().map(|up| up.join(".cargo")).chain(home);
    let mut texts = folders
        .flat_map(|up| ["config", "config.toml"].map(|name| fs::read_to_string(up.join(name))))
        .flatten();
    env::var_os(BUILD).is_some()
        || texts.any(|text| text.contains("rustflags") || text.contains("include"))
}

/// Only Cargo knows which tables apply to the target, so it is given a crate that shows the answer.
fn uses_build_flags(root: &Path) -> Result<bool> {
    let probe = Scratch::new()?;
    probe.write(
        "lib.rs",
        "#![allow(warnings)]\n#[cfg(not(contest_probe))]\ncompile_error!(\"\");",
    )?;
    let manifest =
        "[package]\nname = 'probe'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]";
    let mut check = cargo::command(root);
    check.args(["check", "--offline", "--manifest-path"]).arg(probe.write("Cargo.toml", manifest)?);
    check.arg("--target-dir").arg(&*probe).env("CARGO_BUILD_BUILD_DIR", &*probe);
    Ok(check.env(BUILD, after_users("--cfg=contest_probe")).output()?.status.success())
}
