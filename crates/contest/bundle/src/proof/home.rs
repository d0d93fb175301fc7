//! What Cargo's build was told, and a judge's is not: the user's own `cfg`s and variables.

use crate::compiler::rustc::Rustc;
use crate::graph::crates::Crate;
use contest_judge::files;
use contest_judge::process::Program;
use std::collections::BTreeMap;
use std::path::Path;
use walkdir::WalkDir;

/// `text` compiled with those, and their names. `flags` are the user's, and `folder` is the build's.
pub fn compile(
    text: &str,
    edition: u16,
    rustc: &Rustc,
    (flags, folder): (&[String], &Path),
    crates: &[Crate],
) -> Option<(Program, String)> {
    let cfg = flags.iter().enumerate().filter_map(|(at, flag)| match flag.as_str() {
        "--cfg" => flags.get(at + 1).cloned(),
        _ => flag.strip_prefix("--cfg=").map(String::from),
    });
    let cfg: Vec<_> = cfg.collect();
    let local = crates.iter().filter(|krate| krate.local);
    let variables: BTreeMap<_, _> = local.flat_map(|krate| variables(krate, folder)).collect();
    let names = cfg.iter().map(|cfg| format!("`--cfg {cfg}`"));
    let names: Vec<_> = names.chain(variables.keys().map(|name| format!("`{name}`"))).collect();
    if names.is_empty() {
        return None;
    }
    let rustc = Rustc { cfg: [rustc.cfg.clone(), cfg].concat(), variables, ..rustc.clone() };
    Some((rustc.compile(text, edition).ok()?.into_program()?, names.join(" and ")))
}

/// The variables that the crate's code read, as the compiler's newest list for it has them.
fn variables(krate: &Crate, folder: &Path) -> Vec<(String, String)> {
    let lists = WalkDir::new(folder).into_iter().flatten().filter(|entry| {
        let name = entry.file_name().to_string_lossy();
        name.rsplit_once('-').is_some_and(|(stem, end)| stem == krate.name && end.ends_with(".d"))
    });
    let newest = lists.max_by_key(|list| list.metadata().ok().and_then(|it| it.modified().ok()));
    let list = newest.and_then(|list| files::read_text(list.path()).ok()).unwrap_or_default();
    let pairs = list.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
    let unescaped = |value: &str| {
        let parts = value.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\r", "\r"));
        parts.collect::<Vec<_>>().join("\\")
    };
    pairs.map(|(name, value)| (name.into(), unescaped(value))).collect()
}
