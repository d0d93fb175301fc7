//! The bundle's text and its compiled program, before they are proved.
//!
//! A draft is kept, and is used again for as long as all that it was made from is unchanged.

use crate::compiler::rustc::{Report, Rustc};
use crate::compiler::toolchain;
use crate::graph::crates::{Crate, Role};
use crate::graph::judge::Judge;
use crate::graph::licence;
use crate::layout::{self, format, mark, Layout};
use crate::source::{self, site, Part};
use crate::{editions, explain, prune};
use anyhow::{Context, Result};
use contest_judge::build::cache::{self, Entry};
use contest_judge::files;
use contest_judge::problem::{workspace::Workspace, Problem};
use contest_judge::process::{self, Program, Scratch};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    pub layout: Layout,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub cautions: Vec<String>,
    /// Those that were read, and those that were looked for and not found.
    pub files: Vec<PathBuf>,
}

/// All that a draft is made from, other than source files.
pub struct Plan<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    /// Cargo's build. It shows changes that no source file does, such as in a variable for `env!`.
    pub built: &'a Program,
    pub crates: &'a [Crate],
    pub judge: &'a Judge,
    pub least: Layout,
    /// The judge's compiler, or the one that stands in for it.
    pub prover: &'a Rustc,
    /// The one that Cargo ran.
    pub usual: &'a Rustc,
}

impl Plan<'_> {
    pub fn draft(&self) -> Result<(Draft, Program)> {
        let Plan { problem, crates, judge, prover, usual, .. } = *self;
        let notices: Vec<_> = crates.iter().map(|krate| self.notice(krate)).collect();
        let compilers = (prover, usual, prover.clippy().exists());
        let basis = (
            self.built.contents_hash(),
            crates,
            notices,
            format!("{:?}", **judge),
            compilers,
            *cache::TOOL,
        );
        let name = (
            "bundle",
            &problem.binary()?.target.src_path,
            &judge.name,
            self.least as u8,
            &prover.path,
        );
        let entry = Entry::open(problem.cache.as_deref(), name, basis);
        let kept = match entry.read() {
            Some(kept) => kept,
            None => {
                let (draft, report) = self.make()?;
                let kept =
                    [serde_json::to_vec(&draft)?, files::read(&report.executable())?].join(&b'\n');
                let provided =
                    crates.iter().filter(|krate| krate.role == Role::Provided && krate.local);
                let others = provided
                    .filter_map(|krate| krate.compiled.first().cloned())
                    .chain([prover.path.clone(), usual.path.clone()]);
                entry.write(&draft.files.into_iter().chain(others).collect::<Vec<_>>(), &kept);
                kept
            }
        };
        let (json, executable) = kept.split_at(
            kept.iter().position(|&byte| byte == b'\n').context("a draft has two parts")?,
        );
        let scratch = Scratch::new()?;
        let path = scratch.join("bundle").with_extension(std::env::consts::EXE_EXTENSION);
        process::write_executable(&path, &executable[1..])?;
        Ok((serde_json::from_slice(json)?, Program::executable(path).holding(scratch)))
    }

    fn notice(&self, krate: &Crate) -> String {
        let members: Vec<_> =
            self.workspace.packages.iter().map(|package| package.folder()).collect();
        licence::notice(krate, &members, self.workspace.root())
    }

    fn make(&self) -> Result<(Draft, Report)> {
        let Plan { crates, judge, prover, usual, .. } = *self;
        let mut parts = source::gather(crates, judge)?;
        let files = BTreeSet::from_iter(parts.iter().flat_map(|part| part.read.files.clone()));
        if let Some(function) = &self.problem.rules.function {
            parts[0].code = site::without_marker(&parts[0].code, function)?;
        }
        source::names::settle(&mut parts, usual)?;
        let other = (prover.path != usual.path).then_some(prover);
        let mut shortfall = prune::prune(&mut parts, usual, other)?;
        parts.iter().try_for_each(explain::check_features)?;
        editions::migrate(&mut parts, judge.edition, usual)?;
        // No one edition may have taken all the parts before they were moved.
        if shortfall.is_some() {
            shortfall = prune::prune(&mut parts, usual, other)?;
        }
        editions::check(&mut parts, judge.edition, usual, prover)?;
        for library in &mut parts[1..] {
            library.code = format::format(&library.code)?;
        }
        let mut notes: Vec<_> = parts.iter().filter_map(|part| part.krate.remark()).collect();
        notes.extend(
            shortfall.map(|why| format!("unused library code is left in the file, because {why}")),
        );
        let Compiled { text, layout, report, cautions } = self.compile(&mut parts)?;
        let warnings =
            report.diagnostics.iter().filter_map(|found| found.rendered.clone()).collect();
        Ok((
            Draft { text, layout, warnings, notes, cautions, files: Vec::from_iter(files) },
            report,
        ))
    }

    /// Lays the file out and compiles it, allowing whichever lints stand in the way.
    fn compile(&self, parts: &mut [Part<'_>]) -> Result<Compiled> {
        let Plan { judge, least, prover, usual, .. } = *self;
        let notices: Vec<_> = parts[1..].iter().map(|part| self.notice(part.krate)).collect();
        // Cargo never lets a lint fail a dependency, but here the libraries are part of the solution.
        let room = judge.max_bytes.map(|most| most.saturating_sub(mark::BYTES));
        let mut allowed = BTreeSet::from(["warnings".to_string()]);
        loop {
            let allow = Vec::from_iter(allowed.clone()).join(", ");
            let libraries = notices.iter().zip(&parts[1..]);
            let libraries: Vec<_> = libraries
                .map(|(notice, part)| (format!("{notice}#[allow({allow})]\n"), &*part.code))
                .collect();
            let (text, layout) = layout::fit(&parts[0].code, &libraries, room, least)?;
            let text = mark::add(&text, judge.edition);
            let place = |at| explain::place::of(&text, at, parts);
            let (report, cautions) = std::thread::scope(|scope| {
                let cautions = scope.spawn(|| toolchain::too_new(&text, judge, prover, place));
                (
                    prover.compile(&text, judge.edition),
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
                return Err(explain::failure(&text, &report, parts, judge, [prover, usual]));
            }
        }
    }
}

struct Compiled {
    text: String,
    layout: Layout,
    report: Report,
    cautions: Vec<String>,
}
