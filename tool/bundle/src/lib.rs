//! The bundler: a solution and all that it reaches, as one file.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns a file and its notes, and prints nothing.
//!
//! In order: [`graph`] learns from Cargo what the solution is built from; [`source`] turns each
//! crate into one text; [`prune`] drops what is not reached; [`editions`] moves the rest to the
//! judge's edition; [`layout`] makes the file; the judge's [`compiler`] compiles it; and [`proof`]
//! runs it beside Cargo's build. All but the first and the last step make the [`draft`], which is kept.
//!
//! A room uses only those before it in this list: [`syntax`], [`graph`], [`layout`], [`compiler`],
//! [`source`], [`explain`], [`prune`], [`editions`], [`proof`].

#![forbid(unsafe_code)]

mod compiler;
mod draft;
mod editions;
mod explain;
mod graph;
mod layout;
mod proof;
mod prune;
mod source;
mod syntax;

pub use layout::mark::is_bundle;

use anyhow::Result;
use compiler::{rustc::Rustc, toolchain};
use contest_judge::build::Builder;
use contest_judge::problem::{workspace::Workspace, Function, Problem};
use contest_judge::{Fault, Remedy};
use draft::{Draft, Plan};
use graph::{crates, judge::Judge};
use layout::Layout;
use proof::{
    home,
    prove::{self, Twins},
};
use source::site;
use std::cell::LazyCell;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Options {
    /// Minify the libraries even if the file is within the judge's limit.
    pub minify: bool,
    /// The compiler to prove it with, in place of the judge's.
    pub rustc: Option<PathBuf>,
    /// Only warn of a failed sample, or of a file that is too big.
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
    /// The version of the compiler that built it.
    pub compiler: String,
    /// Where the judge's compiler is older and was not used: what that leaves unchecked, and the cure.
    pub unchecked: Option<String>,
}

/// `hear` gets each of the bundle's notes as soon as it is known.
pub fn make(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    builder: Builder,
    hear: &dyn Fn(&str),
) -> Result<Bundle> {
    let binary = problem.binary()?;
    let function = problem.rules.function.as_ref();
    let mut judge = Judge::new(problem.judge.clone(), binary.target.edition)?;
    if function.is_some() {
        judge.provide(Function::DRIVER);
    }
    let mut notes = Vec::new();
    let mut note = |text: String| {
        hear(&text);
        notes.push(text);
    };
    if let Some(name) = &judge.stands_in_for {
        note(format!("the judge `{name}` has no profile, so the default is used"));
    }
    let build = builder.prepare(problem, &binary.target, "")?;
    let (flags, folder) = (build.users_flags.clone(), build.folder.clone());
    let (source, built) = build.run()?;
    let mut crates = crates::from_build(&built, &judge)?;
    if function.is_some() {
        crates[0].root = Function::source(binary);
    }

    let path = Rustc::locate(workspace.root())?;
    let variables = home::variables(&crates, &folder);
    let usual = Rustc {
        version: toolchain::version(&path)?,
        path,
        externs: toolchain::externs(&crates),
        cfg: judge.cfg.clone(),
        variables: variables.keys().map(|name| (name.clone(), None)).collect(),
        appendix: function.map(|_| site::stand_in(binary)).transpose()?.unwrap_or_default(),
        cache: problem.cache.clone(),
    };
    let other = |path: &PathBuf| toolchain::other(path, &usual, problem, &judge, builder);
    let mut unchecked = None;
    let prover = match &options.rustc {
        Some(path) => other(path)?,
        // An old Cargo may not read the workspace, and that must not withhold the file.
        None => {
            match toolchain::of_judge(&judge, workspace.root(), &usual.version)?.as_ref().map(other)
            {
                Some(Err(error)) if !error.is::<Fault>() => {
                    note(format!(
                        "the judge's compiler cannot build the judge's crates here: {error:#}"
                    ));
                    unchecked = Some(toolchain::UNUSABLE.into());
                    usual.clone()
                }
                found => found.transpose()?.unwrap_or(usual.clone()),
            }
        }
    };

    let least = if options.minify { Layout::LibrariesMinified } else { Layout::Indented };
    let plan = Plan {
        workspace,
        problem,
        built: &source,
        crates: &crates,
        judge: &judge,
        least,
        prover: &prover,
        usual: &usual,
    };
    let (Draft { text, layout, warnings, notes: drafted, mut cautions, .. }, program) =
        plan.draft()?;
    drafted.into_iter().for_each(&mut note);
    let mut refuse = |refusal: anyhow::Error| match options.force {
        true => {
            cautions.push(refusal.root_cause().to_string());
            Ok(())
        }
        false => Err(refusal),
    };
    if let Some(limit) = judge.max_bytes.filter(|&limit| text.len() > limit) {
        let (size, name) = (text.len(), &judge.name);
        let reason = format!(
            "the bundle is {size} bytes even minified, and the judge `{name}` takes {limit}"
        );
        refuse(prove::refusal(Remedy::Force.of(reason)))?;
    }
    if let Some(clash) =
        function.map(|function| site::clash(&text, function)).transpose()?.flatten()
    {
        refuse(prove::refusal(Remedy::Force.of(clash)))?;
    }
    let at_home = || home::compile(&text, judge.edition, &usual, &flags, &variables);
    let twins = Twins { source: &source, bundle: &program, at_home: LazyCell::new(&at_home) };
    let proof = prove::run(problem, &twins, builder)?;
    proof.refusal.map(refuse).transpose()?;
    proof.notes.into_iter().for_each(note);
    Ok(Bundle {
        text,
        minified: layout >= Layout::LibrariesMinified,
        is_dense: layout == Layout::Dense,
        samples: proof.samples,
        alike: proof.alike,
        warnings,
        notes,
        features: crates[0].features(),
        cautions,
        unchecked: unchecked.or_else(|| toolchain::unchecked(&judge, &prover)),
        judge,
        compiler: prover.version,
    })
}
