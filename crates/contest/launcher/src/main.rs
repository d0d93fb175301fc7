//! `cargo contest`. An alias for `cargo run --quiet` would build in silence for a minute, and one
//! without `--quiet` would add two lines to every command.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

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
    let built = build()?;
    if !built.success() {
        return Ok(built);
    }
    let tool = env::current_exe()?.with_file_name("contest");
    let mut tool = Command::new(tool.with_extension(env::consts::EXE_EXTENSION));
    tool.args(env::args_os().skip(1));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut tool));
    #[cfg(not(unix))]
    tool.status()
}

/// Passes on what Cargo says, unless it only says that it has finished.
fn build() -> io::Result<ExitStatus> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--profile", "tool", "--package", "contest", "--color", "never"]);
    let mut cargo = cargo.stderr(Stdio::piped()).spawn()?;
    let said = cargo.stderr.take().into_iter().flat_map(|said| BufReader::new(said).lines());
    let mut is_building = false;
    for line in said.map_while(Result::ok) {
        let verb = line.split_whitespace().next().unwrap_or_default();
        if verb == "Compiling" && !std::mem::replace(&mut is_building, true) {
            eprintln!("Building the contest tool. The first time, this takes a minute or so.");
        }
        if is_building || verb != "Finished" {
            eprintln!("{line}");
        }
    }
    cargo.wait()
}
