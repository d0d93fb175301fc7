//! Builds a program of the tool's workspace if need be, and starts it with this process's arguments.
//!
//! It uses no library, so the user's workspace holds none of the tool's.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, ExitCode, ExitStatus, Stdio};

/// `cargo contest`, for a program in `target/debug`.
pub fn tool() -> ExitCode {
    let notice = "Building the contest tool. The first time, this takes a minute or so.";
    Part { package: "contest", depth: 2, notice }.start(&[])
}

/// A suite of `tool/harness`, for a test program in `target/debug/deps`.
pub fn tests(suite: &str) -> ExitCode {
    let notice = "Building the program that runs the tests.";
    Part { package: "contest-harness", depth: 3, notice }.start(&[suite])
}

struct Part {
    package: &'static str,
    /// How far this program lies below the target folder. The parts share what is built there.
    depth: usize,
    /// What is said if there is anything to build.
    notice: &'static str,
}

impl Part {
    fn start(&self, first_args: &[&str]) -> ExitCode {
        match self.run(first_args) {
            Ok(status) => ExitCode::from(status.code().map_or(2, |code| code as u8)),
            Err(error) => {
                eprintln!("error: cannot start {}: {error}", self.package);
                ExitCode::from(2)
            }
        }
    }

    fn run(&self, first_args: &[&str]) -> io::Result<ExitStatus> {
        let (built, program) = self.build()?;
        let Some(program) = program.filter(|_| built.success()) else { return Ok(built) };
        let mut program = Command::new(program);
        program.args(first_args).args(env::args_os().skip(1));
        program.env("CONTEST_STARTED_AS", "cargo contest");
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut program));
        #[cfg(not(unix))]
        program.status()
    }

    /// Returns where the program is.
    fn build(&self) -> io::Result<(ExitStatus, Option<PathBuf>)> {
        let this = env::current_exe()?;
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--package", self.package, "--profile=tool", "--color=never"]);
        cargo.arg("--message-format=json-render-diagnostics");
        cargo.arg("--manifest-path").arg(tool_manifest()?);
        cargo.arg("--target-dir").arg(this.ancestors().nth(self.depth).unwrap_or(&this));
        let mut cargo = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (said, notice) = (cargo.stderr.take(), self.notice);
        let passing = std::thread::spawn(move || said.map(|said| pass_on(said, notice)));
        let built = cargo.wait_with_output()?;
        let _ = passing.join();
        Ok((built.status, executable(&String::from_utf8_lossy(&built.stdout))))
    }
}

/// The package that Cargo names now comes first, since a folder may have been copied with its builds.
fn tool_manifest() -> io::Result<PathBuf> {
    let running = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let packages = running.as_deref().into_iter().chain([Path::new(env!("CARGO_MANIFEST_DIR"))]);
    let mut tools = packages.flat_map(Path::ancestors).map(|folder| folder.join("tool"));
    let tool = tools.find(|tool| tool.join("launcher").is_dir());
    Ok(tool.ok_or_else(|| io::Error::other("the folder `tool` is missing"))?.join("Cargo.toml"))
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
fn pass_on(said: ChildStderr, notice: &str) {
    let mut is_building = false;
    for line in BufReader::new(said).lines().map_while(Result::ok) {
        let verb = line.split_whitespace().next().unwrap_or_default();
        if verb == "Compiling" && !std::mem::replace(&mut is_building, true) {
            eprintln!("{notice}");
        }
        if is_building || verb != "Finished" {
            eprintln!("{line}");
        }
    }
}
