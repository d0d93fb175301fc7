//! The bundler: a solution and all that it reaches, as one file.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns a file and its notes, and prints nothing.
//!
//! In order: [`crates`] learns from Cargo what the solution is built from; [`source`] turns each
//! crate into one text; [`prune`] drops what is not reached; [`editions`] moves the rest to the
//! judge's edition; [`prove`] compiles the file and runs the samples on it.

#![forbid(unsafe_code)]

mod cfg;
mod crates;
mod diagnostics;
mod editions;
mod format;
mod judge;
mod licence;
mod manifest;
mod minify;
mod prove;
mod prune;
mod rustc;
mod source;
mod tokens;

pub use crates::products;

use anyhow::{bail, ensure, Context, Result};
use contest_judge::builder::Builder;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::Fault;
use crates::{Crate, Role};
use diagnostics::Finding;
use judge::Judge;
use rustc::Rustc;
use source::Part;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Options {
    /// A profile's name, in place of the problem's own.
    pub judge: Option<String>,
    /// Minify the libraries even if the file is within the judge's limit.
    pub minify: bool,
    /// The compiler to prove it with.
    pub rustc: Option<PathBuf>,
}

/// A file that has compiled and passed the samples.
pub struct Bundle {
    pub text: String,
    pub minified: bool,
    pub samples: usize,
    /// What the compiler said of it.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub judge: Judge,
}

pub fn make(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    builder: Builder,
) -> Result<Bundle> {
    let judge = Judge::new(problem.judge(options.judge.as_deref())?, problem.target.edition)?;
    let unknown = judge.stands_in_for.iter();
    let mut notes: Vec<_> = unknown
        .map(|name| format!("the judge `{name}` has no profile, so the default is used"))
        .collect();
    let (_, built) = builder.prepare(problem, &problem.target, &judge, "")?.run()?;
    let crates = crates::from_build(&built, &judge)?;
    let rustc = Rustc {
        path: Rustc::locate(workspace.root())?,
        externs: externs(&crates),
        cfg: judge.cfg.clone(),
    };
    let prover = options
        .rustc
        .as_deref()
        .map_or(Ok(rustc.clone()), |path| other_compiler(path, &rustc, problem, &judge, builder))?;

    let mut parts = source::gather(&crates, &judge)?;
    prune::prune(&mut parts, &rustc)?;
    parts.iter().try_for_each(prove::check_features)?;
    for library in &mut parts[1..] {
        library.code = format::format(&library.code)?;
    }
    editions::migrate(&mut parts, judge.edition, &rustc, &mut notes)?;

    let members: Vec<_> = workspace.packages.iter().map(|package| package.folder()).collect();
    let notices: Vec<_> =
        parts.iter().map(|part| licence::notice(part.krate, &members, workspace.root())).collect();
    // Cargo never lets a lint fail a dependency, but here the libraries are part of the solution.
    let mut allowed = BTreeSet::from(["warnings".to_string()]);
    loop {
        let (text, minified) = fit(&parts, &notices, &allowed, &judge, options.minify)?;
        let report = prover.compile(&text, judge.edition)?;
        if report.errors().next().is_none() {
            let warnings =
                report.diagnostics.iter().filter_map(|found| found.rendered.clone()).collect();
            return Ok(Bundle {
                samples: prove::run_samples(problem, &report, builder)?,
                notes,
                text,
                minified,
                warnings,
                judge,
            });
        }
        let lints = report.errors().filter(|error| error.is_lint());
        let lints: BTreeSet<_> = lints.map(|lint| lint.code().to_string()).collect();
        let own = &mut parts[0].code;
        let attribute = format!("#![allow({})]\n", Vec::from_iter(lints.clone()).join(", "));
        if report.errors().any(|error| error.code() == "E0453") && own.contains("#![forbid(") {
            *own = own.replace("#![forbid(", "#![deny(");
        } else if !lints.is_subset(&allowed) {
            allowed.extend(lints);
        } else if !lints.is_empty() && !own.contains(&attribute) {
            // Cargo has built the solution, so it is the judge's edition that denies these.
            own.insert_str(0, &attribute);
        } else {
            bail!(prove::explain(&report, &parts, judge.edition));
        }
    }
}

/// The file, as readable as the judge's limit lets it be: the libraries are minified first, and the
/// solution only if that is not enough. Also returns whether anything was.
fn fit(
    parts: &[Part<'_>],
    notices: &[String],
    allowed: &BTreeSet<String>,
    judge: &Judge,
    minify: bool,
) -> Result<(String, bool)> {
    let allow = allowed.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
    let mut size = 0;
    for level in usize::from(minify)..=2 {
        let mut text = if level == 2 {
            minify::minify(&parts[0].code)?
        } else {
            parts[0].code.trim_end().into()
        } + "\n";
        for (library, notice) in parts.iter().zip(notices).skip(1) {
            let code = if level > 0 {
                minify::minify(&library.code)?
            } else {
                library.code.trim_end().into()
            };
            text += &format!("\n{notice}#[allow({allow})]\n{code}\n");
        }
        size = text.len();
        if judge.max_bytes.is_none_or(|limit| size <= limit) {
            return Ok((text, level > 0));
        }
    }
    bail!(Fault(format!(
        "the bundle is {size} bytes even minified, and the judge `{}` takes {}",
        judge.name,
        judge.max_bytes.unwrap_or_default()
    )))
}

/// The arguments that give rustc the crates that the judge has.
fn externs(crates: &[Crate]) -> Vec<OsString> {
    let mut args = Vec::new();
    for krate in crates.iter().filter(|krate| krate.role == Role::Provided) {
        let Some(file) = &krate.compiled else { continue };
        let folder = file.parent().unwrap_or(file);
        args.extend([
            "--extern".into(),
            OsString::from_iter([OsString::from(format!("{}=", krate.name)), file.into()]),
        ]);
        for folder in [folder, &folder.join("deps")] {
            args.extend([
                "-L".into(),
                OsString::from_iter([OsString::from("dependency="), folder.into()]),
            ]);
        }
    }
    args
}

/// `--rustc`. A compiler reads only its own libraries, so the judge's crates are built again.
fn other_compiler(
    path: &Path,
    usual: &Rustc,
    problem: &Problem,
    judge: &Judge,
    builder: Builder,
) -> Result<Rustc> {
    let path = if path.components().count() > 1 { std::path::absolute(path)? } else { path.into() };
    let version = std::process::Command::new(&path).arg("--version").output();
    let version = version.with_context(|| format!("cannot run {}", path.display()))?.stdout;
    ensure!(version.starts_with(b"rustc "), "{} is not a Rust compiler", path.display());
    if usual.externs.is_empty() {
        return Ok(Rustc { path, ..usual.clone() });
    }
    // A newer Cargo may pass flags that this compiler does not know.
    let cargo = Some(path.with_file_name(format!("cargo{}", std::env::consts::EXE_SUFFIX)))
        .filter(|cargo| cargo.is_file());
    let mut build = builder
        .prepare(problem, &problem.target, judge, &path.to_string_lossy())?
        .with_cargo(cargo.as_deref());
    build.command.env("RUSTC", &path);
    Ok(Rustc {
        externs: externs(&crates::from_build(&build.run()?.1, judge)?),
        path,
        ..usual.clone()
    })
}
