//! Reading the files of other formats that a problem is loaded from.

use crate::formats::cargo_compete;
use crate::formats::packages::{self, Test};
use crate::history::migrate;
use anyhow::Result;
use contest_judge::problem::cases;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::{Problem, Sources};
use contest_judge::{cargo, files, text, Note};
use std::path::Path;

pub use crate::history::signature::follow;

/// Which cases are wanted.
#[derive(Clone, Copy)]
pub enum Cases<'a> {
    /// The samples alone.
    Samples,
    /// Those, and the other tests of the problem's package if they are few, or all there is.
    Usual,
    /// Those, and all of the package's other tests that can be read.
    Any,
    /// The same, and it is an error if the package cannot be read.
    All,
    /// A folder's or a file's; or a package's, with its rules.
    At(&'a Path),
    /// A package's, with its rules.
    OfPackage(&'a Path),
}

/// The workspace in today's format, with a note on each file that had to change.
pub fn up_to_date(mut workspace: Workspace) -> Result<(Workspace, Vec<Note>)> {
    let mut notes = Vec::from_iter(suit_lock_file_to_cargo(&workspace)?);
    if migrate::is_needed(&workspace) {
        notes.extend(migrate::run(&workspace)?);
        workspace = workspace.again()?;
    }
    Ok((workspace, notes))
}

/// Cargo before 1.78 cannot read version 4 of Cargo.lock. For such a Cargo the file becomes version 3,
/// which differs only in how it writes unusual Git addresses.
fn suit_lock_file_to_cargo(workspace: &Workspace) -> Result<Option<Note>> {
    let path = workspace.root().join("Cargo.lock");
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    let is_version_4 = text.lines().find(|line| line.starts_with("version")) == Some("version = 4");
    let minor = is_version_4.then(|| cargo::minor_version(workspace.root())).flatten();
    let Some(minor) = minor.filter(|&minor| minor < 78) else { return Ok(None) };
    files::replace(&path, text.replacen("version = 4", "version = 3", 1).as_bytes())?;
    let said =
        format!("Cargo.lock now says `version = 3`, because Cargo 1.{minor} cannot read version 4");
    Ok(Some(said.into()))
}

/// They are missed for certain if no other package has a binary of that name.
fn note_stray_samples(solution: &Binary, listing: &mut cases::Listing) {
    let Some(stray) = &solution.stray_samples else { return };
    let (problem, stray, own) =
        (solution.problem(), files::show(stray), files::show(&solution.samples));
    if problem.name == problem.target.name {
        listing.faults.push(format!("the cases in {stray} are not run; move them to {own}"));
    } else {
        let name = &problem.target.name;
        let said = format!("several packages have a binary `{name}`, so {stray} is not used; if its cases are for {}, move them to {own}", problem.name);
        listing.notes.push(said.into());
    }
}

/// Adds to `sources` what its test suite and its package say, and loads the problem.
pub fn problem(mut sources: Sources, cases: Cases<'_>) -> Result<Problem> {
    let mut warning = None;
    if let Some(binary) = &mut sources.binary {
        warning = follow(binary, &[])?;
        sources.suite = cargo_compete::read(binary)?;
        note_stray_samples(binary, &mut sources.suite.listing);
    }
    match (cases, &sources.binary) {
        (Cases::At(path) | Cases::OfPackage(path), _) => match (packages::read(path)?, cases) {
            (Some(pack), _) => {
                sources.package = pack.outside(|_| true)?;
                sources.folder = Some(pack.tree.root.clone());
                sources.given =
                    Some(cases::Listing { folder: Some(path.into()), ..Default::default() });
            }
            (None, Cases::At(_)) => sources.given = Some(cases::list(path)?),
            (None, _) => anyhow::bail!("{} is not a problem package", files::show(path)),
        },
        (Cases::Samples, _) | (_, None) => {}
        (_, Some(binary)) => match (packages::of(binary), cases) {
            (Ok(None), _) => {}
            (Ok(Some(pack)), _) => {
                let is_other = |test: &Test| test.as_sample().is_none();
                let has_samples =
                    || cases::list_if_any(&binary.samples).is_ok_and(|it| !it.cases.is_empty());
                let others = pack.contents.tests.iter().filter(|test| is_other(test)).count();
                if !matches!(cases, Cases::Usual) || pack.contents.is_brief || !has_samples() {
                    sources.package = pack.outside(is_other)?;
                } else if others > 0 {
                    let note = format!(
                        "--all runs the package's {} too",
                        text::count(others, "other test")
                    );
                    sources.package.listing.notes.push(note.into());
                }
            }
            (Err(error), Cases::All) => return Err(error),
            (Err(error), _) => sources.package.listing.notes.push(format!("{error:#}").into()),
        },
    }
    let mut problem = Problem::load(sources)?;
    problem.warnings.extend(warning);
    Ok(problem)
}
