//! `contest bundle`: a solution and all that it reaches, as one file.
//!
//! In order: [`crates`] learns from Cargo what the solution is built from; [`source`] turns each
//! crate into one text; [`prune`] drops what is not reached; [`editions`] moves the rest to the
//! judge's edition; [`prove`] compiles the file and runs the samples on it.

mod cfg;
mod clipboard;
mod crates;
mod editions;
mod format;
mod judges;
mod licence;
mod manifest;
mod minify;
mod prove;
mod prune;
mod rustc;
mod source;
mod tokens;

use crate::cargo::{Build, Profile};
use crate::terminal::{self, GREEN};
use crate::workspace::{Problem, Workspace};
use crate::{files, text, Fault};
use anyhow::{bail, ensure, Context, Result};
use crates::{Crate, Role};
use judges::Judge;
use rustc::Rustc;
use source::Part;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Make one file to submit, with the libraries inlined and pruned, and prove that it works
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  contest bundle boj-4179 --copy
  contest bundle --judge codeforces --out - > a.rs")]
pub struct Args {
    /// The binary to bundle [default: the one whose folder you are in]
    pub problem: Option<String>,
    /// boj, atcoder, codeforces, kattis, cses, library-checker or your own [default: the problem's]
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Where to write it; - is stdout [default: bundles/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Minify the libraries even if the file is within the judge's limit
    #[arg(long)]
    pub minify: bool,
    /// Also put it on the clipboard
    #[arg(long)]
    pub copy: bool,
    /// Prove it with this compiler, such as one as old as the judge's
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
}

/// A file that has compiled and passed the samples.
pub struct Bundle {
    pub text: String,
    pub minified: bool,
    pub samples: usize,
    /// What the compiler said of it.
    pub warnings: Vec<String>,
    judge: Judge,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let workspace = Workspace::here()?;
    let problem = workspace.problem(args.problem.as_deref())?;
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| workspace.root().join("bundles").join(format!("{}.rs", problem.name)));
    let mut sources = workspace.metadata.packages.iter().flat_map(|package| &package.targets);
    let is_source = out.canonicalize().is_ok_and(|out| {
        sources.any(|target| target.src_path.canonicalize().is_ok_and(|path| path == out))
    });
    ensure!(!is_source, "{} is a source file, and the bundle would replace it", files::show(&out));

    let Bundle { text, minified, samples, judge, .. } = make(&workspace, &problem, args)?;
    if out == Path::new("-") {
        std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle")?;
    } else {
        files::replace(&out, text.as_bytes())?;
        terminal::print(files::show(&out));
    }
    let limit = judge.max_bytes.map_or(String::new(), |limit| format!(" of {limit}"));
    let proof = match samples {
        0 => "compiled but not run: there is no sample to run".into(),
        count => format!("compiled, and passes {}", text::count(count, "sample")),
    };
    let (size, minified, name) =
        (text.len(), if minified { ", minified" } else { "" }, text::safe(&judge.name));
    terminal::tell(format_args!(
        "{GREEN}{size}{limit} bytes{GREEN:#}{minified}; judge {name}, edition {}; {proof}",
        judge.edition
    ));
    if args.copy {
        terminal::tell(clipboard::copy(&text)?);
    }
    Ok(true)
}

pub fn make(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<Bundle> {
    let edition = problem.target.edition.as_str().parse()?;
    let judge = Judge::choose(
        args.judge.as_deref(),
        problem.settings()?.judge.as_deref(),
        workspace.settings(),
        edition,
    )?;
    let crates =
        crates::from_build(&Build::new(problem, &problem.target, Profile::Release).run()?, &judge)?;
    let rustc = Rustc {
        path: Rustc::locate(workspace.root())?,
        externs: externs(&crates),
        cfg: judge.cfg.clone(),
    };
    let prover = args
        .rustc
        .as_deref()
        .map_or(Ok(rustc.clone()), |path| other_compiler(path, &rustc, problem, &judge))?;

    let mut parts = source::gather(&crates, &judge)?;
    prune::prune(&mut parts, &rustc)?;
    parts.iter().try_for_each(prove::check_features)?;
    for library in &mut parts[1..] {
        library.code = format::format(&library.code)?;
    }
    editions::migrate(&mut parts, judge.edition, &rustc)?;

    let members =
        workspace.metadata.packages.iter().filter_map(|package| package.manifest_path.parent());
    let members: Vec<_> = members.map(|folder| folder.as_std_path()).collect();
    let notices: Vec<_> =
        parts.iter().map(|part| licence::notice(part.krate, &members, workspace.root())).collect();
    // Cargo never lets a lint fail a dependency, but here the libraries are part of the solution.
    let mut allowed = BTreeSet::from(["warnings".to_string()]);
    loop {
        let (text, minified) = fit(&parts, &notices, &allowed, &judge, args.minify)?;
        let report = prover.compile(&text, judge.edition)?;
        if report.errors().next().is_none() {
            let warnings =
                report.diagnostics.iter().filter_map(|found| found.rendered.clone()).collect();
            return Ok(Bundle {
                samples: prove::run_samples(problem, &report)?,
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
fn other_compiler(path: &Path, usual: &Rustc, problem: &Problem, judge: &Judge) -> Result<Rustc> {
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
    let mut build =
        Build::new(problem, &problem.target, Profile::Release).with_cargo(cargo.as_deref());
    build
        .command
        .env("RUSTC", &path)
        .arg("--target-dir")
        .arg(problem.target_folder.join("contest/other-rustc"));
    Ok(Rustc {
        externs: externs(&crates::from_build(&build.run()?, judge)?),
        path,
        ..usual.clone()
    })
}
