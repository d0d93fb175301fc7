//! The compiler's flags: the user's own, and after them the judge's, which so outrank every profile.

use super::cache::Entry;
use crate::process::Scratch;
use crate::{cargo, files};
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};

/// Cargo parts flags with this.
pub const SEPARATOR: &str = "\x1f";

/// The flag that keeps the compiler from warning of a judge's `cfg`: a built-in one, or one of `own`.
pub fn expecting(own: &[String]) -> String {
    let own = own.iter().filter_map(|cfg| cfg.split('=').next());
    let names = Vec::from_iter(["ONLINE_JUDGE", "atcoder"].into_iter().chain(own));
    format!("--check-cfg=cfg({}, values(any()))", names.join(", "))
}

/// Every file that Cargo and rustup may read their configuration from in `root`.
pub fn configuration(root: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = root.ancestors().map(|up| up.join(".cargo")).chain(home);
    let files = folders.flat_map(|up| ["config", "config.toml"].map(|name| up.join(name)));
    files.chain(["rust-toolchain", "rust-toolchain.toml"].map(|name| root.join(name))).collect()
}

/// The variables that configure them.
pub fn variables() -> Vec<(String, String)> {
    let all = env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()));
    let mut ours: Vec<(String, String)> = all.collect();
    ours.retain(|(name, _)| name.starts_with("CARGO") || name.starts_with("RUST"));
    ours.sort();
    ours
}

/// Whether the configuration may go on in files that it names.
pub fn includes_more(root: &Path) -> bool {
    mentions(root, "include")
}

fn mentions(root: &Path, word: &str) -> bool {
    configuration(root)
        .iter()
        .flat_map(|path| files::read_text(path))
        .any(|text| text.contains(word))
}

/// The flags that Cargo would pass in `root`.
pub fn of_user(root: &Path, cache: Option<&Path>) -> Result<Vec<String>> {
    let spaced = |flags: String| flags.replace(' ', SEPARATOR);
    let is_set = variables().iter().any(|(name, _)| name.ends_with("RUSTFLAGS"));
    let flags = match env::var("CARGO_ENCODED_RUSTFLAGS").or(env::var("RUSTFLAGS").map(spaced)) {
        Ok(flags) => flags,
        Err(_) if includes_more(root) => ask_cargo(root)?,
        Err(_) if is_set || mentions(root, "rustflags") => {
            let entry = Entry::open(cache, ("flags", root), variables());
            let flags = entry
                .read()
                .map_or_else(|| ask_cargo(root), |kept| Ok(String::from_utf8(kept)?))?;
            entry.write(&configuration(root), flags.as_bytes());
            flags
        }
        Err(_) => String::new(),
    };
    Ok(flags.split(SEPARATOR).filter(|flag| !flag.is_empty()).map(String::from).collect())
}

/// Only Cargo knows which of its tables apply to the target, and it tells a build script.
fn ask_cargo(root: &Path) -> Result<String> {
    let probe = Scratch::new()?;
    let script = r#"#![allow(warnings)]
        fn main() { std::fs::write("flags", std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap()).unwrap() }"#;
    probe.write("build.rs", script)?;
    probe.write("lib.rs", "#![allow(warnings)]")?;
    let manifest =
        "[package]\nname = 'probe'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]";
    let mut check = cargo::command(root);
    check.args(["check", "--offline", "--manifest-path"]).arg(probe.write("Cargo.toml", manifest)?);
    let checked =
        check.arg("--target-dir").arg(&*probe).env("CARGO_BUILD_BUILD_DIR", &*probe).output()?;
    files::read_text(&probe.join("flags")).with_context(|| {
        format!(
            "cargo cannot build with its `rustflags`:\n{}",
            String::from_utf8_lossy(&checked.stderr)
        )
    })
}
