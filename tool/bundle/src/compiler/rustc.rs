//! Running the bare compiler on a bundle.

use crate::compiler::code::{Calls, Code, MARKER};
use crate::compiler::diagnostics::{Diagnostic, FILE};
use anyhow::{ensure, Context, Result};
use contest_judge::process::{Program, Scratch};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Compilers differ in how they mangle symbols unasked, and every one has v0.
const WITH_CODE: [&str; 4] =
    ["--emit=llvm-ir", "-Cdebuginfo=1", "-Cno-prepopulate-passes", "-Csymbol-mangling-version=v0"];
const ONLY_LINTS: [&str; 3] = ["--emit=metadata", "--cap-lints=allow", "--force-warn"];

#[derive(Clone, Default, Hash)]
pub struct Rustc {
    pub path: PathBuf,
    pub version: String,
    /// `--extern` and `-L` for the crates that the judge has.
    pub externs: Vec<OsString>,
    /// What the judge passes to `--cfg`.
    pub cfg: Vec<String>,
    /// Those that the code asks for with `env!`. A judge sets none of them.
    pub variables: BTreeMap<String, Option<String>>,
    /// What the judge puts after the file.
    pub appendix: String,
    /// Where the probes that it has passed are noted.
    pub cache: Option<PathBuf>,
}

pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// The functions that the program can call, if that was asked for.
    pub calls: Option<Calls>,
    folder: Scratch,
}

impl Report {
    pub fn code(&self) -> Option<Code> {
        Code::read(fs::read_to_string(self.folder.join("bundle.ll")).ok()?)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    pub fn into_program(self) -> Option<Program> {
        let path = Some(self.executable()).filter(|path| path.exists())?;
        Some(Program::executable(path).holding(self.folder))
    }

    /// What [`Rustc::library`] made.
    pub fn library(&self) -> PathBuf {
        self.folder.join("libmacros.rmeta")
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(FILE).with_extension(env::consts::EXE_EXTENSION)
    }
}

impl Rustc {
    /// The compiler that Cargo uses in `folder`, whatever folder it is later run in.
    pub fn locate(folder: &Path) -> Result<PathBuf> {
        let named = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let output = Command::new(&named)
            .args(["--print", "sysroot"])
            .current_dir(folder)
            .output()
            .context("cannot run rustc")?;
        let direct = Path::new(String::from_utf8_lossy(&output.stdout).trim())
            .join("bin/rustc")
            .with_extension(env::consts::EXE_EXTENSION);
        Ok(if direct.is_file() { direct } else { named })
    }

    /// Checks `text` for what is unused, with the `cfg`s that are `on`. All of the solution counts as
    /// used, since it stays. `with_code` also finds the functions that the program can call.
    pub fn analyse(
        &self,
        text: &str,
        edition: u16,
        on: &[&str],
        with_code: bool,
    ) -> Result<Report> {
        let mut args = vec!["--cap-lints=warn", "-Adead_code"];
        args.push(if on.contains(&"debug_assertions") {
            "-Cdebug-assertions=on"
        } else {
            "-Cdebug-assertions=off"
        });
        let names = on.iter().filter(|&&name| name != "debug_assertions");
        args.extend(names.flat_map(|name| ["--cfg", name]));
        match with_code {
            true => args.extend(WITH_CODE),
            false => args.push("--emit=metadata"),
        }
        let mut report = self.run(text, edition, &args)?;
        report.calls = report.code().map(|code| code.calls());
        Ok(report)
    }

    /// Makes the [code](Report::code) of the functions that the judge would, without that for unwinding.
    pub fn code(&self, text: &str, edition: u16) -> Result<Report> {
        let args = ["--cap-lints=allow", "-Cdebug-assertions=off", "-Cpanic=abort"];
        self.as_judge(&[text, MARKER].concat(), edition, &[&WITH_CODE[..], &args].concat())
    }

    /// Compiles a crate that has only macros.
    pub fn library(&self, text: &str, edition: u16, name: &str) -> Result<Report> {
        let args = ["--emit=metadata=libmacros.rmeta", "--crate-type=lib", "--crate-name", name];
        self.run(text, edition, &args)
    }

    /// Checks `text` with one group of lints, and no other.
    pub fn lint(&self, text: &str, edition: u16, group: &str) -> Result<Report> {
        self.as_judge(text, edition, &[&ONLY_LINTS[..], &[group]].concat())
    }

    /// Whether `text` would compile.
    pub fn check(&self, text: &str, edition: u16) -> Result<Report> {
        self.as_judge(text, edition, &["--emit=metadata", "--cap-lints=allow"])
    }

    /// Whether the names in `text` lead anywhere. It stops before types, which take most of the time.
    pub fn resolve(&self, text: &str, edition: u16) -> Result<Report> {
        self.as_judge(text, edition, &["--emit=dep-info", "--cap-lints=allow"])
    }

    pub fn clippy(&self) -> PathBuf {
        self.path.with_file_name("clippy-driver").with_extension(env::consts::EXE_EXTENSION)
    }

    /// Has this compiler's clippy name the calls that Rust `version` lacks.
    pub fn clippy_for(&self, version: &str, text: &str, edition: u16) -> Result<Report> {
        let clippy = Rustc { path: self.clippy(), version: version.into(), ..self.clone() };
        clippy.lint(text, edition, "clippy::incompatible_msrv")
    }

    /// Compiles `text` as the judge does.
    pub fn compile(&self, text: &str, edition: u16) -> Result<Report> {
        self.as_judge(text, edition, &["-O"])
    }

    fn as_judge(&self, text: &str, edition: u16, args: &[&str]) -> Result<Report> {
        let cfg = self.cfg.iter().flat_map(|cfg| ["--cfg", cfg]);
        self.run(text, edition, &args.iter().copied().chain(cfg).collect::<Vec<_>>())
    }

    fn run(&self, text: &str, edition: u16, args: &[&str]) -> Result<Report> {
        let folder = Scratch::new()?;
        folder.write(FILE, [text, &self.appendix].concat())?;
        let mut rustc = Command::new(&self.path);
        rustc
            .current_dir(&*folder)
            .args([FILE, "--error-format=json", &format!("--edition={edition}")])
            .args(args)
            .args(&self.externs);
        // Under `cargo run` these describe the tool, and a judge sets none of them.
        for (name, _) in env::vars_os() {
            if name.to_str().is_some_and(|name| {
                name == "OUT_DIR" || name.starts_with("CARGO_") && name != "CARGO_HOME"
            }) {
                rustc.env_remove(name);
            }
        }
        for (name, value) in &self.variables {
            match value {
                Some(value) => rustc.env(name, value),
                None => rustc.env_remove(name),
            };
        }
        if args.contains(&"clippy::incompatible_msrv") {
            rustc.env("CARGO_PKG_RUST_VERSION", &self.version);
        }
        let output =
            rustc.output().with_context(|| format!("cannot run {}", self.path.display()))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let diagnostics =
            stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let report = Report { diagnostics, calls: None, folder };
        ensure!(
            output.status.success() || report.errors().next().is_some(),
            "{} failed:\n{stderr}",
            self.path.display()
        );
        Ok(report)
    }
}
