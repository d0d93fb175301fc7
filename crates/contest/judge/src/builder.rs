//! Building a problem's programs with Cargo.
//!
//! Builds go to a folder that belongs to one workspace and one set of flags, since Cargo confuses
//! packages that have the same name in two workspaces. Only the tool builds there, one command at
//! a time, and each takes its own copy of the result before the next may start.

use crate::cargo::{self, Author, Built};
use crate::metadata::{Kind, Target};
use crate::process::{Program, Scratch};
use crate::settings::Overrides;
use crate::workspace::Problem;
use crate::{files, freshness, judges::Judge, rustflags, stack, Fault};
use anyhow::{bail, Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

/// A build is tried again if Cargo has reused old work, or a file was saved while it ran.
const MAX_ATTEMPTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Optimised and with no checks, as a judge builds.
    Judge,
    /// Optimised, with overflow checks, debug assertions and the lines for a backtrace.
    Checked,
    /// Cargo's `dev` profile, which is the quickest to build.
    Debug,
}

/// Where the compiler's words go.
#[derive(Clone, Copy, PartialEq)]
pub enum Messages {
    /// Into the error, if the build fails.
    Kept,
    /// To the process's stderr.
    Passed,
    /// There too, with Cargo's progress.
    WithProgress,
}

#[derive(Clone, Copy)]
pub struct Builder {
    pub mode: Mode,
    pub messages: Messages,
}

/// A `cargo` command that builds one program, open to further arguments.
pub struct Build {
    pub command: Command,
    name: String,
    author: Author,
    messages: Messages,
    folder: PathBuf,
    /// For the linker.
    last_args: Vec<String>,
    /// For the hint at a crate that the judge has and the package lacks.
    subject: (Problem, Judge),
}

impl Builder {
    pub fn with(self, mode: Mode) -> Self {
        Builder { mode, ..self }
    }

    /// `purpose` tells apart builds that the caller will change, so that none undoes another.
    pub fn prepare(
        self,
        problem: &Problem,
        target: &Target,
        judge: &Judge,
        purpose: &str,
    ) -> Result<Build> {
        let home = &problem.home;
        let author = if *target == problem.target { Author::Solution } else { Author::Helper };
        let key = crate::fingerprint((&home.root, &judge.cfg, self.mode, purpose));
        let folder = home.target_folder.join("contest").join(format!("{key:016x}"));
        let settings = problem.settings()?;
        let stack = stack::rustc_flag(settings.limits(&Overrides::default())?.memory_kb);

        let mut command = cargo::command(&home.root);
        command.arg(if stack.is_some() { "rustc" } else { "build" });
        command.args([
            "--message-format=json-render-diagnostics",
            "--package",
            &problem.package.spec(),
        ]);
        command
            .args([if target.kind == Kind::Example { "--example" } else { "--bin" }, &target.name]);
        command.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
        if self.mode != Mode::Debug {
            let checks = (self.mode == Mode::Checked).to_string();
            // No judge aborts on a panic, and a bundle could not link with crates built so, or for LTO.
            command
                .arg("--release")
                .env("CARGO_PROFILE_RELEASE_PANIC", "unwind")
                .env("CARGO_PROFILE_RELEASE_LTO", "false");
            command.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", &checks);
            command.env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", &checks);
        }
        if self.mode == Mode::Checked {
            command
                .env("CARGO_PROFILE_RELEASE_DEBUG", "1")
                .env("CARGO_PROFILE_RELEASE_STRIP", "none");
        }
        for feature in settings.features.iter().flatten().chain(&problem.features.more) {
            command.arg(format!("--features={feature}"));
        }
        command.args(
            (problem.features.no_default || settings.default_features == Some(false))
                .then_some("--no-default-features"),
        );
        rustflags::add_cfg(&mut command, &home.root, &judge.cfg)?;
        command.args((self.messages != Messages::WithProgress).then_some("--quiet"));
        let last_args = stack.map(|flag| vec!["--".into(), flag]).unwrap_or_default();
        Ok(Build {
            command,
            name: target.name.clone(),
            author,
            messages: self.messages,
            folder,
            last_args,
            subject: (problem.clone(), judge.clone()),
        })
    }

    /// Any program of the problem's package, with the `cfg` of the problem's judge.
    pub fn program(self, problem: &Problem, target: &Target) -> Result<Program> {
        self.prepare(problem, target, &problem.judge(None)?, "")?.program()
    }

    pub fn solution(self, problem: &Problem) -> Result<Program> {
        self.program(problem, &problem.target)
    }
}

impl Build {
    /// Uses another Cargo, if one is given.
    pub fn with_cargo(self, cargo: Option<&Path>) -> Self {
        Build { command: cargo::with_program(self.command, cargo), ..self }
    }

    pub fn program(self) -> Result<Program> {
        self.run().map(|(program, _)| program)
    }

    /// The caller's own copy of the program, and what Cargo said of the build.
    pub fn run(mut self) -> Result<(Program, Built)> {
        let turn =
            fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join("turn")));
        let turn =
            turn.with_context(|| format!("cannot write in {}", files::show(&self.folder)))?;
        // Some network file systems have no locks; the build goes ahead there anyway.
        let _ = turn.lock();
        self.command.stderr(if self.messages == Messages::Kept {
            Stdio::piped()
        } else {
            Stdio::inherit()
        });
        self.command.args(&self.last_args);
        let built = cargo::result(self.up_to_date()?, &self.name, self.author);
        let built = built.map_err(|error| match (error.downcast::<Fault>(), self.cure()) {
            (Ok(Fault(said)), cure) => {
                Fault(format!("{}{}", said.trim_end(), cure.unwrap_or_default())).into()
            }
            (Err(error), _) => error,
        })?;
        Ok((Program::copy_of(&built.executable, &self.folder)?, built))
    }

    /// Builds; and if Cargo has reused something that is out of date, builds the user's packages anew.
    fn up_to_date(&mut self) -> Result<Output> {
        let root = &self.subject.0.home.root;
        for _ in 0..MAX_ATTEMPTS {
            let started = SystemTime::now();
            let output = self.command.output().context("cannot run cargo")?;
            let messages = cargo::messages(&output);
            if freshness::check(&messages, root, &self.folder, started) {
                return Ok(output);
            }
            let mut clean = Command::new(self.command.get_program());
            clean.current_dir(root).arg("clean").arg("--target-dir").arg(&self.folder);
            clean.args(self.command.get_args().filter(|&arg| arg == "--release"));
            clean.envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
            clean.args(
                freshness::local_packages(&messages).iter().flat_map(|name| ["--package", name]),
            );
            if !clean.output().is_ok_and(|cleaned| cleaned.status.success()) {
                // As when a registry has a package of the same name. Then everything goes.
                let built = fs::read_dir(&self.folder)?
                    .flatten()
                    .filter(|entry| !Scratch::holds(Path::new(&entry.file_name())));
                built.for_each(|entry| drop(fs::remove_dir_all(entry.path())));
            }
        }
        bail!("cargo reuses an old build of {}; delete {}", self.name, files::show(&self.folder))
    }

    fn cure(&self) -> Option<String> {
        let (problem, judge) = &self.subject;
        let source: String = problem.sources().flat_map(|path| files::read_text(&path)).collect();
        let missing = judge.missing_crates(&source, |name| {
            problem.package.dependencies.iter().any(|used| used.name == name)
        });
        let (judge, package) = (&judge.name, &problem.package.name);
        (!missing.is_empty()).then(|| {
            format!(
                "\nThe solution uses a crate that {judge} has. To add it here, run: cargo add --package {package} {}",
                missing.join(" ")
            )
        })
    }
}
