//! `cargo contest`. An alias for `cargo run --quiet` would build in silence for a minute, and one
//! without `--quiet` would add two lines to every command.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, ExitCode, ExitStatus, Stdio};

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
    let (built, tool) = build()?;
    let Some(tool) = tool.filter(|_| built.success()) else { return Ok(built) };
    let mut tool = Command::new(tool);
    tool.args(env::args_os().skip(1)).env("CONTEST_STARTED_AS", "cargo contest");
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut tool));
    #[cfg(not(unix))]
    tool.status()
}

/// Builds the tool beside this program, and returns where it is.
fn build() -> io::Result<(ExitStatus, Option<PathBuf>)> {
    let above = |path: &Path| path.ancestors().nth(2).unwrap_or(path).to_owned();
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--profile=tool", "--color=never"]);
    cargo.arg("--message-format=json-render-diagnostics");
    cargo.arg("--manifest-path").arg(above(package.as_ref()).join("tool").join("Cargo.toml"));
    cargo.arg("--target-dir").arg(above(&env::current_exe()?));
    let mut cargo = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let said = cargo.stderr.take();
    let passing = std::thread::spawn(|| said.map(pass_on));
    let built = cargo.wait_with_output()?;
    let _ = passing.join();
    Ok((built.status, executable(&String::from_utf8_lossy(&built.stdout))))
}

/// The program that Cargo's messages name. A JSON library would add to every user's first wait.
fn executable(messages: &str) -> Option<PathBuf> {
    let (_, rest) = messages.rsplit_once(r#""executable":""#)?;
    let (mut path, mut chars) = (String::new(), rest.chars());
    loop {
        match chars.next()? {
            '"' => return Some(path.into()),
            '\\' => path.push(chars.next()?),
            other => path.push(other),
        }
    }
}

/// Passes on what Cargo says, unless it only says that it has finished.
fn pass_on(said: ChildStderr) {
    let mut is_building = false;
    for line in BufReader::new(said).lines().map_while(Result::ok) {
        let verb = line.split_whitespace().next().unwrap_or_default();
        if verb == "Compiling" && !std::mem::replace(&mut is_building, true) {
            eprintln!("Building the contest tool. The first time, this takes a minute or so.");
        }
        if is_building || verb != "Finished" {
            eprintln!("{line}");
        }
    }
}
