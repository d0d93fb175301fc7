//! Calls to Cargo.

use crate::workspace::Problem;
use crate::Fault;
use anyhow::{bail, Context, Result};
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, Target};
use std::env;
use std::io::{stderr, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The Cargo that started this process, or else the one on the path.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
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
pub fn metadata(folder: &Path) -> Result<Metadata> {
    let json = output(folder, &["metadata", "--format-version", "1", "--no-deps"])?;
    serde_json::from_str(&json).context("cannot read cargo's metadata")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// A `cargo build` of one target of a problem's package, open to further arguments.
pub struct Build<'a> {
    pub command: Command,
    name: &'a str,
    is_solution: bool,
}

/// What a build made.
#[derive(Default)]
pub struct Built {
    pub executable: PathBuf,
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
}

impl<'a> Build<'a> {
    pub fn new(problem: &Problem, target: &'a Target, profile: Profile) -> Self {
        let kind = if target.is_example() { "--example" } else { "--bin" };
        let selection = ["--package", &problem.package.id.repr, kind, &target.name];
        let command = build(&problem.workspace_root, &selection, profile);
        Build {
            command,
            name: &target.name,
            is_solution: target.src_path == problem.target.src_path,
        }
    }

    /// A solution of the package in `folder`, with no need of the workspace's metadata.
    pub fn of_binary(folder: &Path, name: &'a str, profile: Profile) -> Self {
        let mut command = build(Path::new("."), &["--bin", name], profile);
        command.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        Build { command, name, is_solution: true }
    }

    /// Uses another Cargo, if one is given.
    pub fn with_cargo(mut self, cargo: Option<&Path>) -> Self {
        if let (Some(cargo), Some(folder)) = (cargo, self.command.get_current_dir()) {
            let mut command = Command::new(cargo);
            command.args(self.command.get_args()).current_dir(folder).stderr(Stdio::inherit());
            self.command = command;
        }
        self
    }

    /// The compiler's messages go to stderr, or into the error if stderr was set to a pipe.
    pub fn run(mut self) -> Result<Built> {
        let output = self.command.output().context("cannot run cargo")?;
        let (mut built, mut compiled) = (Built::default(), false);
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    if let (Some(path), true) =
                        (&artifact.executable, artifact.target.name == self.name)
                    {
                        built.executable = path.into();
                    }
                    built.artifacts.push(artifact);
                }
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                Message::BuildFinished(_) => compiled = true,
                _ => {}
            }
        }
        if output.status.success() {
            return Ok(built);
        }
        let messages = String::from_utf8_lossy(&output.stderr);
        let (name, messages) = (self.name, messages.trim_end());
        match (compiled, self.is_solution) {
            (true, true) => Err(Fault(format!("{name} does not compile\n{messages}")).into()),
            (true, false) => bail!("{name} does not compile\n{messages}"),
            (false, _) => bail!("cargo could not start building {name}\n{messages}"),
        }
    }
}

fn build(folder: &Path, selection: &[&str], profile: Profile) -> Command {
    let mut command = command(folder);
    command.args(["build", "--message-format=json-render-diagnostics"]).args(selection);
    command.args((profile == Profile::Release).then_some("--release"));
    command.args((!stderr().is_terminal()).then_some("--quiet"));
    command.stderr(Stdio::inherit());
    command
}

/// Builds `target` in release mode and returns the executable.
pub fn release(problem: &Problem, target: &Target) -> Result<PathBuf> {
    Ok(Build::new(problem, target, Profile::Release).run()?.executable)
}
