//! The bundler: a solution and all that it reaches, as one file.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns a file and its notes, and prints nothing.
//!
//! In order: [`crates`] learns from Cargo what the solution is built from; [`source`] turns each
//! crate into one text; [`prune`] drops what is not reached; [`editions`] moves the rest to the
//! judge's edition; [`layout`] makes the file; the judge's [`toolchain`] compiles it; and [`prove`]
//! runs it beside Cargo's build.

#![forbid(unsafe_code)]

mod calls;
mod cfg;
mod crates;
mod diagnostics;
mod editions;
mod expand;
mod explain;
mod format;
mod judge;
mod layout;
mod licence;
mod manifest;
mod minify;
mod prove;
mod prune;
mod rustc;
mod source;
mod tighten;
mod tokens;
mod toolchain;
mod unlinted;

pub use crates::products;

use anyhow::{bail, Error, Result};
use contest_judge::builder::Builder;
use contest_judge::process::Program;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{Fault, Remedy};
use diagnostics::Finding;
use judge::Judge;
use layout::Layout;
use rustc::{Report, Rustc};
use source::Part;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Options {
    /// A profile's name, in place of the problem's own.
    pub judge: Option<String>,
    /// Minify the libraries even if the file is within the judge's limit.
    pub minify: bool,
    /// The compiler to prove it with, in place of the judge's.
    pub rustc: Option<PathBuf>,
    /// Make a caution of a failed sample, or of a file that is too big.
    pub force: bool,
}

/// A file that has compiled, and has done what Cargo's build does.
pub struct Bundle {
    pub text: String,
    pub minified: bool,
    /// The libraries have a statement a line, and no indentation.
    pub is_dense: bool,
    /// How many samples it passed.
    pub samples: usize,
    /// On how many inputs it printed what Cargo's build prints.
    pub alike: usize,
    /// What the compiler said of it.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// The solution's own features that went in.
    pub features: Vec<String>,
    /// Reasons why the judge may not accept it.
    pub cautions: Vec<String>,
    pub judge: Judge,
    /// The version of the compiler that proved it.
    pub compiler: String,
    /// Every file that went into it.
    pub sources: Vec<PathBuf>,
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
    let (source, built) = builder.prepare(problem, &problem.target, &judge, "")?.run()?;
    let crates = crates::from_build(&built, &judge)?;
    notes.extend(crates::remarks(&crates, &judge));

    let path = Rustc::locate(workspace.root())?;
    let usual = Rustc {
        version: toolchain::version(&path)?,
        path,
        externs: toolchain::externs(&crates),
        cfg: judge.cfg.clone(),
    };
    let other = |path: &PathBuf| toolchain::other(path, &usual, problem, &judge, builder);
    let prover = match &options.rustc {
        Some(path) => other(path)?,
        // An old Cargo may not read the workspace, and that must not withhold the file.
        None => {
            match toolchain::of_judge(&judge, workspace.root(), &usual.version)?.as_ref().map(other)
            {
                Some(Err(error)) if !error.is::<Fault>() => {
                    notes.push(format!(
                        "the judge's compiler cannot build the judge's crates here: {error:#}"
                    ));
                    usual.clone()
                }
                found => found.transpose()?.unwrap_or(usual.clone()),
            }
        }
    };

    let mut parts = source::gather(&crates, &judge)?;
    let sources = parts.iter().flat_map(|part| part.files.clone()).collect();
    prune::prune(&mut parts, &usual, (prover.path != usual.path).then_some(&prover))?;
    parts.iter().try_for_each(explain::check_features)?;
    for library in &mut parts[1..] {
        library.code = format::format(&library.code)?;
    }
    editions::migrate(&mut parts, judge.edition, &usual, &mut notes)?;

    let least = if options.minify { Layout::LibrariesMinified } else { Layout::Indented };
    let Compiled { text, layout, report, mut cautions } =
        compile(&mut parts, workspace, &judge, least, [&prover, &usual])?;
    let mut refuse = |reason: String, remedy: Remedy| match options.force {
        true => {
            cautions.push(reason);
            Ok(())
        }
        false => Err(Error::new(remedy.of(reason)).context(Fault("no file was written".into()))),
    };
    if let Some(limit) = judge.max_bytes.filter(|&limit| text.len() > limit) {
        let reason = format!(
            "the bundle is {} bytes even minified, and the judge `{}` takes {limit}",
            text.len(),
            judge.name
        );
        refuse(reason, Remedy::Force)?;
    }
    let proof =
        prove::run(problem, [&source, &Program::executable(report.executable())], &parts, builder)?;
    if let Some(failure) = proof.failure {
        refuse(failure, Remedy::ForceOrChecker(problem.name.clone()))?;
    }
    notes.extend(proof.notes);
    Ok(Bundle {
        text,
        minified: layout >= Layout::LibrariesMinified,
        is_dense: layout == Layout::Dense,
        samples: proof.samples,
        alike: proof.alike,
        warnings: report.diagnostics.iter().filter_map(|found| found.rendered.clone()).collect(),
        notes,
        features: crates[0].features(),
        cautions,
        judge,
        compiler: prover.version,
        sources,
    })
}

struct Compiled {
    text: String,
    layout: Layout,
    report: Report,
    cautions: Vec<String>,
}

/// Lays the file out and compiles it, allowing whichever lints stand in the way.
fn compile(
    parts: &mut [Part<'_>],
    workspace: &Workspace,
    judge: &Judge,
    least: Layout,
    compilers: [&Rustc; 2],
) -> Result<Compiled> {
    let members: Vec<_> = workspace.packages.iter().map(|package| package.folder()).collect();
    let notices: Vec<_> = parts[1..]
        .iter()
        .map(|part| licence::notice(part.krate, &members, workspace.root()))
        .collect();
    // Cargo never lets a lint fail a dependency, but here the libraries are part of the solution.
    let mut allowed = BTreeSet::from(["warnings".to_string()]);
    loop {
        let allow = Vec::from_iter(allowed.clone()).join(", ");
        let prefixes: Vec<_> =
            notices.iter().map(|notice| format!("{notice}#[allow({allow})]\n")).collect();
        let (text, layout) = layout::fit(parts, &prefixes, judge.max_bytes, least)?;
        let (report, cautions) = std::thread::scope(|scope| {
            let cautions = scope.spawn(|| toolchain::too_new(&text, judge, compilers[0]));
            (
                compilers[0].compile(&text, judge.edition),
                cautions.join().expect("running clippy does not panic"),
            )
        });
        let report = report?;
        if report.errors().next().is_none() {
            return Ok(Compiled { text, layout, report, cautions });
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
            bail!(explain::failure(&text, &report, parts, judge, compilers));
        }
    }
}
