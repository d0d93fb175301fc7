use super::workspace::Problem;
use anyhow::Result;
use cargo_metadata::{Artifact, BuildScript, Metadata, Target};
use contest_judge::cargo::{self as engine, Author};
use std::io::{stderr, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use contest_judge::cargo::{command, output};

pub fn metadata(folder: &Path) -> Result<Metadata> {
    Ok(serde_json::from_value(engine::metadata(folder)?)?)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// A `cargo build` into Cargo's usual folder.
pub struct Build<'a> {
    pub command: Command,
    name: &'a str,
    author: Author,
}

#[derive(Default)]
pub struct Built {
    pub executable: PathBuf,
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
}

impl<'a> Build<'a> {
    pub fn new(problem: &Problem, target: &'a Target, profile: Profile) -> Self {
        let kind = if target.is_example() { "--example" } else { "--bin" };
        let mut build = Self::start(&problem.workspace_root, kind, &target.name, profile);
        build.command.args(["--package", &problem.package.id.repr]);
        let is_solution = target.src_path == problem.target.src_path;
        Build { author: if is_solution { Author::Solution } else { Author::Helper }, ..build }
    }

    pub fn of_binary(folder: &Path, name: &'a str, profile: Profile) -> Self {
        let mut build = Self::start(Path::new("."), "--bin", name, profile);
        build.command.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        build
    }

    fn start(folder: &Path, kind: &str, name: &'a str, profile: Profile) -> Self {
        let mut command = command(folder);
        command.args(["build", "--message-format=json-render-diagnostics", kind, name]);
        command.args((profile == Profile::Release).then_some("--release"));
        command.args((!stderr().is_terminal()).then_some("--quiet")).stderr(Stdio::inherit());
        Build { command, name, author: Author::Solution }
    }

    pub fn with_cargo(self, cargo: Option<&Path>) -> Self {
        Build { command: engine::with_program(self.command, cargo), ..self }
    }

    pub fn run(mut self) -> Result<Built> {
        let built = engine::build(&mut self.command, self.name, self.author)?;
        let (artifacts, scripts) = contest_bundle::products(&built)?;
        Ok(Built { executable: built.executable, artifacts, scripts })
    }
}

pub fn release(problem: &Problem, target: &Target) -> Result<PathBuf> {
    Ok(Build::new(problem, target, Profile::Release).run()?.executable)
}
