//! Building a problem's programs.
//!
//! Cargo's builds go to a folder for each set of flags, in the target folder, which workspaces may share.
//! Only the tool builds there, one command at a time, and each takes its own copy of the result before
//! the next may start.

use super::buffering::Buffering;
use super::cache::{self, Entry};
use super::{freshness, languages, rustflags, stack};
use crate::problem::metadata::{Kind, Target};
use crate::problem::workspace::Binary;
use crate::problem::{Form, Function, Helper, Problem};
use crate::process::{self, Program, Scratch};
use crate::{cargo, files, reads, Fault};
use anyhow::{bail, ensure, Context, Result};
use serde_json::Value;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

/// A build is tried again if Cargo has reused old work.
const MAX_ATTEMPTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Optimised and with no checks, as a judge builds.
    Judge,
    /// Optimised, with overflow checks, debug assertions and the lines for a backtrace.
    Checked,
    /// The same, without the `cfg`s that the judge sets.
    Home,
    /// With those checks and no optimising, which is the quickest to build.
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

/// Who is to blame if a program does not compile.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Solution,
    Helper,
}

impl Author {
    pub(super) fn blame(self, said: String) -> anyhow::Error {
        match self {
            Author::Solution => Fault(said).into(),
            Author::Helper => anyhow::Error::msg(said),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Builder {
    pub mode: Mode,
    pub messages: Messages,
}

/// A `cargo` command that builds one program, open to further arguments.
pub struct Build<'a> {
    pub command: Command,
    /// The user's own flags for the compiler.
    pub users_flags: Vec<String>,
    pub folder: PathBuf,
    /// All of the compiler's flags.
    flags: Vec<String>,
    buffering: Option<Buffering<'a>>,
    problem: &'a Problem,
    binary: &'a Binary,
    target: &'a Target,
    messages: Messages,
}

/// What a build made.
pub struct Built {
    pub executable: PathBuf,
    /// Cargo's messages.
    pub messages: Vec<Value>,
}

impl Builder {
    pub fn with(self, mode: Mode) -> Self {
        Builder { mode, ..self }
    }

    /// The command that was given, or else the binary.
    pub fn solution(self, problem: &Problem) -> Result<Program> {
        match &problem.command {
            Some(command) => self.program(problem, command, Author::Solution),
            None => self.prepare(problem, &problem.binary()?.target, "")?.program(),
        }
    }

    pub fn helper(self, problem: &Problem, helper: &Helper) -> Result<Program> {
        self.program(problem, helper, Author::Helper)
    }

    fn program(self, problem: &Problem, helper: &Helper, author: Author) -> Result<Program> {
        let program = match &helper.form {
            Form::Target(target) => self.prepare(problem, target, "")?.program()?,
            Form::Path(path, args) => {
                reads::note(path);
                ensure!(path.exists(), "the package has no {}", files::show(path));
                let program = languages::program(path, problem, author)?;
                args.iter().fold(program, |program, arg| program.with_word(arg))
            }
            Form::Command(command) => command.clone(),
        };
        Ok(helper.folder.iter().fold(program, |program, folder| program.inside(folder)))
    }

    /// The program that runs the `#[test]`s of the problem's binary.
    pub fn unit_tests(self, problem: &Problem) -> Result<Program> {
        let binary = problem.binary()?;
        let build = self.start(&["test", "--no-run"], problem, &binary.target, "")?;
        Ok(build.unbuffered().program()?.inside(binary.folder()))
    }

    /// What kept `judge-input`'s buffer off in the solution's last build, with what to write there.
    pub fn door(self, problem: &Problem) -> Option<String> {
        self.buffering(problem)?.door()
    }

    /// Whether the solution prints with the macros that the buffer would speed up.
    pub fn wants_buffer(self, problem: &Problem) -> bool {
        self.buffering(problem).is_some_and(|buffering| buffering.is_wanted())
    }

    fn buffering(self, problem: &Problem) -> Option<Buffering<'_>> {
        let binary = problem.binary().ok().filter(|_| problem.command.is_none())?;
        Buffering::of(binary, &binary.target, &self.folder(problem, binary, ""))
    }

    fn folder(self, problem: &Problem, binary: &Binary, purpose: &str) -> PathBuf {
        let key = crate::fingerprint((&problem.judge.cfg, self.mode, purpose));
        binary.home.target_folder.join("contest").join(format!("{key:016x}"))
    }

    /// `purpose` tells apart builds that the caller will change, so that none undoes another.
    pub fn prepare<'a>(
        self,
        problem: &'a Problem,
        target: &'a Target,
        purpose: &str,
    ) -> Result<Build<'a>> {
        let verb = if stack::is_set_by_linker() { "rustc" } else { "build" };
        self.start(&[verb], problem, target, purpose)
    }

    fn start<'a>(
        self,
        verb: &[&str],
        problem: &'a Problem,
        target: &'a Target,
        purpose: &str,
    ) -> Result<Build<'a>> {
        let binary = problem.binary()?;
        if problem.rules.function.is_some() {
            Function::mend(binary)?;
        }
        let (home, cfg) = (&binary.home, &problem.judge.cfg);
        let folder = self.folder(problem, binary, purpose);

        let mut command = cargo::command(&home.root);
        command.args(verb).arg("--message-format=json-render-diagnostics");
        command.args(["--package", &binary.package.spec()]).args(&problem.features);
        command
            .args([if target.kind == Kind::Example { "--example" } else { "--bin" }, &target.name]);
        command.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", &home.root);
        command.args((self.messages != Messages::WithProgress).then_some("--quiet"));
        let profile: &[_] = match self.mode {
            Mode::Debug => &[("DEV_DEBUG", "0"), ("DEV_INCREMENTAL", "false")],
            Mode::Checked | Mode::Home => &[("RELEASE_DEBUG", "1"), ("RELEASE_STRIP", "none")],
            Mode::Judge => &[],
        };
        command.envs(profile.iter().map(|(key, value)| (format!("CARGO_PROFILE_{key}"), value)));
        if self.mode != Mode::Debug {
            // No judge aborts on a panic, and a bundle could not link with crates built so, or for LTO.
            let release = [("OPT_LEVEL", "3"), ("PANIC", "unwind"), ("LTO", "false")];
            command
                .envs(release.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)));
            let own = format!("profile.release.package.{:?}.opt-level=3", binary.package.name);
            command.args(["--release", "--config", &own]);
        }

        let users_flags = rustflags::of_user(&home.root, problem.cache.as_deref())?;
        let checks = if self.mode == Mode::Judge { "off" } else { "on" };
        let mut flags = users_flags.clone();
        flags
            .extend(["overflow-checks", "debug-assertions"].map(|key| format!("-C{key}={checks}")));
        for (key, value) in [("opt-level", "3"), ("panic", "unwind")] {
            let is_set = users_flags.iter().any(|flag| flag.contains(&format!("{key}=")));
            flags.extend(is_set.then(|| format!("-C{key}={value}")));
        }
        let set = cfg.iter().filter(|_| self.mode != Mode::Home);
        flags.extend(set.map(|cfg| format!("--cfg={cfg}")));
        let (buffering, messages) = (Buffering::of(binary, target, &folder), self.messages);
        Ok(Build {
            command,
            users_flags,
            folder,
            flags,
            buffering,
            problem,
            binary,
            target,
            messages,
        })
    }
}

impl Build<'_> {
    /// Uses another Cargo, if one is given.
    pub fn with_cargo(self, cargo: Option<&Path>) -> Self {
        Build { command: cargo::with_program(&self.command, cargo), ..self }
    }

    /// Leaves printing to std, as for a terminal or a test.
    pub fn unbuffered(self) -> Self {
        Build { buffering: None, ..self }
    }

    /// The caller's own copy of the program. If no one would see the compiler's warnings, and all that
    /// the last build read is unchanged, Cargo is not even asked.
    pub fn program(self) -> Result<Program> {
        let (_turn, entry) = (self.take_turn()?, self.entry());
        let kept = entry.read().filter(|_| self.messages == Messages::Kept);
        let executable = match kept.map(String::from_utf8) {
            Some(Ok(path)) => path.into(),
            _ => self.build(&entry)?.executable,
        };
        Program::copy_of(&executable, &self.folder)
    }

    /// The caller's own copy of the program, and what Cargo said of the build.
    pub fn run(self) -> Result<(Program, Built)> {
        let (_turn, entry) = (self.take_turn()?, self.entry());
        let built = self.build(&entry)?;
        Ok((Program::copy_of(&built.executable, &self.folder)?, built))
    }

    fn take_turn(&self) -> Result<File> {
        files::lock(&self.folder.join("turn"))
    }

    /// Where the path of this command's program is kept.
    fn entry(&self) -> Entry {
        // Other problems come and go in the lock file, and change nothing here.
        let lock = fs::read_to_string(self.binary.home.root.join("Cargo.lock")).unwrap_or_default();
        let own = format!("name = \"{}\"", self.binary.package.name);
        let mut packages: Vec<_> = lock.split("[[package]]").map(str::trim).collect();
        packages.retain(|package| package.contains("source = ") || package.starts_with(&own));
        let memory_kb = self.problem.rules.checking.limits.memory_kb;
        let basis = (packages, rustflags::variables(), memory_kb, *cache::TOOL);
        let name = (format!("{:?}", self.command), &self.flags, self.buffering.is_some());
        Entry::open(Some(&self.folder.join("stamps")), name, basis).made_in(&self.folder)
    }

    fn build(&self, entry: &Entry) -> Result<Built> {
        let (output, messages) = self.settle_buffer()?;
        let ours = messages.iter().filter(|message| message["target"]["name"] == *self.target.name);
        let executable = ours.rev().find_map(|message| message["executable"].as_str());
        let Some(executable) = executable.filter(|_| output.status.success()) else {
            return Err(self.failure(&output, &messages));
        };
        if let Some(inputs) = self.inputs(&messages) {
            entry.write(&[inputs, vec![executable.into()]].concat(), executable.as_bytes());
        }
        Ok(Built { executable: executable.into(), messages })
    }

    /// Builds with the buffer where that is safe and compiles, and otherwise without. The user sees what the
    /// compiler says of one attempt: the last, or at a terminal the first, as it comes.
    fn settle_buffer(&self) -> Result<(Output, Vec<Value>)> {
        let mut is_buffered = self.buffering.as_ref().is_some_and(Buffering::guess);
        let (mut is_shown, mut has_failed) = (self.messages == Messages::WithProgress, false);
        let mut has_shown_errors = false;
        loop {
            let mut command = self.whole_command(is_buffered);
            command.stderr(if is_shown { Stdio::inherit() } else { Stdio::piped() });
            let (mut output, messages) = self.up_to_date(&mut command)?;
            let is_built = output.status.success();
            has_failed |= !is_built;
            has_shown_errors |= std::mem::take(&mut is_shown) && !is_built;
            let buffering = self.buffering.as_ref().filter(|_| is_built);
            if buffering.is_some_and(|it| it.decide(&messages, has_failed)) != is_buffered {
                is_buffered = !is_buffered;
                continue;
            }
            if self.messages == Messages::Passed {
                let _ = io::stderr().write_all(&std::mem::take(&mut output.stderr));
            } else if has_shown_errors {
                output.stderr.clear();
                if is_built {
                    eprintln!("It compiles without the output buffer, so that is off.");
                }
            }
            return Ok((output, messages));
        }
    }

    fn whole_command(&self, is_buffered: bool) -> Command {
        let mut command = cargo::with_program(&self.command, None);
        let mut flags = self.flags.clone();
        // Before 1.80 no `cfg` is unexpected, and the flag is.
        if cargo::minor_version_of(&command) >= Some(80) {
            flags.push(rustflags::expecting(&self.problem.judge.cfg));
        }
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join(rustflags::SEPARATOR));
        if let Some(buffering) = self.buffering.as_ref().filter(|_| is_buffered) {
            command.args(["--features", &buffering.feature]);
        }
        if command.get_args().next().is_some_and(|verb| verb == "rustc") {
            command.arg("--").args(stack::rustc_flag(self.problem.rules.checking.limits.memory_kb));
        }
        command
    }

    /// Builds; and if Cargo has reused something that is out of date, builds the user's packages anew.
    fn up_to_date(&self, command: &mut Command) -> Result<(Output, Vec<Value>)> {
        let root = &self.binary.home.root;
        for attempt in 1..=MAX_ATTEMPTS {
            let started = SystemTime::now();
            let output = process::output(command).context("cannot run cargo")?;
            let said = String::from_utf8_lossy(&output.stdout);
            let messages: Vec<Value> = said.lines().flat_map(str::parse).collect();
            let units = freshness::units(&messages, root);
            if units.iter().filter(|unit| !unit.holds(&self.folder, started)).count() == 0 {
                return Ok((output, messages));
            }
            let mut clean = Command::new(self.command.get_program());
            clean.current_dir(root).arg("clean").arg("--target-dir").arg(&self.folder);
            clean.args(self.command.get_args().filter(|&arg| arg == "--release"));
            clean.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
            clean.args(units.iter().flat_map(|unit| ["--package", unit.package()]));
            // Cargo cannot clean a package whose name a registry has too, and may miss a target's
            // folder. Then everything goes.
            if attempt > 1 || !clean.output().is_ok_and(|cleaned| cleaned.status.success()) {
                let built = fs::read_dir(&self.folder)?.flatten();
                let built = built.filter(|entry| !Scratch::holds(Path::new(&entry.file_name())));
                built.for_each(|entry| drop(fs::remove_dir_all(entry.path())));
            }
        }
        bail!("the files of {} keep changing while it is built", self.target.name)
    }

    /// Every file that the build depends on, unless a build script, a variable or an unknown file has a say.
    fn inputs(&self, messages: &[Value]) -> Option<Vec<PathBuf>> {
        let root = &self.binary.home.root;
        let (units, mut inputs) =
            (freshness::units(messages, root), rustflags::configuration(root));
        inputs.push(root.join("Cargo.toml"));
        for unit in &units {
            let manifest = unit.manifest();
            inputs.extend(["build.rs", "src/lib.rs"].map(|name| manifest.with_file_name(name)));
            // A package inherits from its workspace's root, which Cargo looks for above it.
            let above = manifest.ancestors().skip(1).take_while(|up| up != root);
            inputs.extend(above.map(|up| up.join("Cargo.toml")));
        }
        inputs.sort();
        inputs.dedup();
        inputs.iter().for_each(|input| reads::note(input));
        for unit in &units {
            (!unit.names_its_workspace()).then_some(())?;
            let sources = unit.sources.as_ref().filter(|_| !unit.is_build_script())?;
            let mut texts = sources.iter().flat_map(|source| files::read_text(source));
            inputs.extend(sources.iter().cloned());
            (!texts.any(|text| text.contains("env!"))).then_some(())?;
        }
        (!rustflags::includes_more(root)).then_some(inputs)
    }

    fn failure(&self, output: &Output, messages: &[Value]) -> anyhow::Error {
        let (name, said) = (&self.target.name, String::from_utf8_lossy(&output.stderr));
        let said = said.trim_end();
        if !messages.iter().any(|message| message["reason"] == "build-finished") {
            return anyhow::anyhow!("cargo could not start building {name}\n{said}");
        }
        let is_solution = *self.target == self.binary.target;
        let author = if is_solution { Author::Solution } else { Author::Helper };
        let cure = is_solution.then(|| self.cure(messages)).flatten().unwrap_or_default();
        author.blame(format!("{}{cure}", format!("{name} does not compile\n{said}").trim_end()))
    }

    fn cure(&self, messages: &[Value]) -> Option<String> {
        let (judge, package) = (&self.problem.judge, &self.binary.package);
        let source: String =
            self.binary.sources().flat_map(|path| files::read_text(&path)).collect();
        // A module of the user's own library may have a crate's name.
        let units = freshness::units(messages, &self.binary.home.root);
        let paths = units.iter().flat_map(|unit| &unit.sources).flatten();
        let libraries: String = paths.flat_map(|path| files::read_text(path)).collect();
        let has = |name: &str| {
            package.dependencies.iter().any(|used| used.name == name)
                || [" {", ";"].iter().any(|end| libraries.contains(&format!("pub mod {name}{end}")))
        };
        let missing = judge.missing_crates(&source, has);
        (!missing.is_empty()).then(|| {
            format!(
                "\nThe solution uses a crate that {} has. To add it here, run: cargo add --package {} {}",
                judge.name,
                package.name,
                missing.join(" ")
            )
        })
    }
}
