//! What Cargo's build was told, and a judge's is not: the user's own `cfg`s and variables.

use crate::compiler::rustc::Rustc;
use crate::graph::crates::Crate;
use contest_judge::files;
use contest_judge::process::Program;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use walkdir::WalkDir;

/// Each variable that the code asks for, with its value if it has one.
pub type Variables = BTreeMap<String, Option<String>>;

/// `text` compiled with those, and their names. `flags` are the user's.
pub fn compile(
    text: &str,
    edition: u16,
    rustc: &Rustc,
    flags: &[String],
    variables: &Variables,
) -> Option<(Program, String)> {
    let cfg = flags.iter().enumerate().filter_map(|(at, flag)| match flag.as_str() {
        "--cfg" => flags.get(at + 1).cloned(),
        _ => flag.strip_prefix("--cfg=").map(String::from),
    });
    let cfg: Vec<_> = cfg.collect();
    let set = variables.iter().filter(|(_, value)| value.is_some());
    let names = cfg.iter().map(|cfg| format!("`--cfg {cfg}`"));
    let names: Vec<_> = names.chain(set.map(|(name, _)| format!("`{name}`"))).collect();
    if names.is_empty() {
        return None;
    }
    let rustc = Rustc {
        cfg: [rustc.cfg.clone(), cfg].concat(),
        variables: variables.clone(),
        ..rustc.clone()
    };
    Some((rustc.compile(text, edition).ok()?.into_program()?, names.join(" and ")))
}

/// As the compiler's newest list for each crate has them. `folder` is the build's.
pub fn variables(crates: &[Crate], folder: &Path) -> Variables {
    let is_open = |entry: &walkdir::DirEntry| entry.file_name() != ".fingerprint";
    let lists =
        WalkDir::new(folder).into_iter().filter_entry(is_open).flatten().filter_map(|entry| {
            let (name, _hash) = entry.file_name().to_str()?.strip_suffix(".d")?.rsplit_once('-')?;
            let krate = crates.iter().position(|krate| krate.name == name)?;
            Some((krate, entry.metadata().ok()?.modified().ok()?, entry.into_path()))
        });
    // Of each crate's lists, a later one replaces an earlier.
    let newest = BTreeSet::from_iter(lists).into_iter().map(|(krate, _, list)| (krate, list));
    let newest = BTreeMap::from_iter(newest);
    let lists: String = newest.values().flat_map(|list| files::read_text(list)).collect();
    let unescaped = |value: &str| {
        let parts = value.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\r", "\r"));
        parts.collect::<Vec<_>>().join("\\")
    };
    let variable = |line: &str| match line.split_once('=') {
        Some((name, value)) => (name.into(), Some(unescaped(value))),
        None => (line.into(), None),
    };
    lists.lines().filter_map(|line| line.strip_prefix("# env-dep:")).map(variable).collect()
}
