//! `cargo contest`. An alias for `cargo run --quiet` would build in silence for a minute, and one
//! without `--quiet` would add two lines to every command.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::{env, fs, io};

fn main() -> ExitCode {
    match launch() {
        Ok(status) => ExitCode::from(status.code().map_or(2, |code| code as u8)),
        Err(error) => {
            eprintln!("error: cannot start the tool: {error}");
            ExitCode::from(2)
        }
    }
}

fn launch() -> io::Result<ExitStatus> {
    let tool =
        env::current_exe()?.with_file_name("contest").with_extension(env::consts::EXE_EXTENSION);
    let built_with = tool.with_extension("manifests");
    if is_fresh(&tool) != Some(true) || fs::read_to_string(&built_with).ok() != Some(manifests()) {
        eprintln!("Building the contest tool. The first time, this takes a minute or so.");
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--profile", "tool", "--package", "contest"]);
        let built = cargo.status()?;
        if !built.success() {
            return Ok(built);
        }
        fs::write(built_with, manifests())?;
    }
    let mut tool = Command::new(tool);
    tool.args(env::args_os().skip(1));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut tool));
    #[cfg(not(unix))]
    tool.status()
}

/// The tool's manifests, and the versions of the outside crates in Cargo.lock. A new problem changes
/// none of that.
fn manifests() -> String {
    let tool = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read = |path: &str| fs::read_to_string(tool.join(path)).unwrap_or_default();
    let folders =
        ["../..", ".", "bundle", "import", "judge", "show", "../grid-queue", "../stress-gen"];
    let lock = read("../../Cargo.lock");
    let checksums = lock.lines().filter(|line| line.starts_with("checksum"));
    folders.map(|folder| read(&format!("{folder}/Cargo.toml"))).concat()
        + &checksums.collect::<String>()
}

/// Goes by the list of sources that Cargo leaves beside a program for other build systems.
fn is_fresh(tool: &Path) -> Option<bool> {
    let saved = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let (built, list) = (saved(tool)?, fs::read_to_string(tool.with_extension("d")).ok()?);
    Some(sources(&list)?.iter().all(|source| saved(source).is_some_and(|time| time <= built)))
}

/// The list is a rule for `make`, in which a backslash keeps a space within a path.
fn sources(list: &str) -> Option<Vec<PathBuf>> {
    let paths = list.lines().next()?.split_once(": ")?.1.replace("\\ ", "\0");
    Some(paths.split(' ').map(|path| path.replace('\0', " ").into()).collect())
}

#[test]
fn a_path_may_hold_spaces() {
    let found = sources("/my\\ work/contest: /my\\ work/a.rs C:\\b.rs\n").unwrap();
    assert_eq!(found, ["/my work/a.rs", "C:\\b.rs"].map(PathBuf::from));
}
