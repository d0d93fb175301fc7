//! Proving a bundle before it is asked for. That is done by another process, so that a save can stop
//! it at once.

use super::{place::Place, Args, Written};
use crate::watch::Watch;
use crate::{flags, terminal};
use anyhow::{Context, Result};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::Flags;
use contest_judge::process::{self, Limits};
use contest_judge::reads::{self, Reads};
use std::process::{Command, Stdio};
use std::time::Duration;

/// What the other process prints: the text, its edition, how many samples it passed, and what was read.
type Report = (String, u16, usize, Option<Reads>);

/// A bundle that has been proved, and not yet written.
pub struct Ready {
    /// All that `bundle` said of it.
    pub said: String,
    text: String,
    edition: u16,
    samples: usize,
    /// `None` if a file was saved during the proof.
    watch: Option<Watch>,
}

/// Gives the bundle, or else what `bundle` said. It stops as soon as the bundle `is_unwanted`.
pub fn prove(
    name: &str,
    flags::Features { features, no_default_features }: &flags::Features,
    is_unwanted: impl Fn() -> bool + Send,
) -> Result<Result<Ready, String>> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["bundle", name, "--ahead", "--out", "-"]);
    command.args(no_default_features.then_some("--no-default-features"));
    command.args(features.iter().map(|feature| format!("--features={feature}")));
    let limits = Limits::new(Duration::from_secs(600), 4 << 20);
    let outcome =
        process::start(command, Stdio::null(), None, limits)?.finish_unless(is_unwanted)?;
    let said = String::from_utf8_lossy(&outcome.stderr).trim_end().into();
    if !outcome.succeeded() {
        return Ok(Err(said));
    }
    let (text, edition, samples, reads): Report =
        serde_json::from_slice(&outcome.stdout).context("cannot read the bundle that was made")?;
    Ok(Ok(Ready { said, text, edition, samples, watch: reads.map(Watch::of) }))
}

/// The other process's side of [`prove`].
pub(super) fn report(workspace: &Workspace, binary: &Binary, args: &Args) -> Result<()> {
    let (written, watch) = Watch::over(Some(&workspace.home.target_folder), || {
        ["Cargo.toml", "Cargo.lock"]
            .iter()
            .for_each(|name| reads::note(&workspace.root().join(name)));
        super::write(workspace, binary, args)
    });
    let Written { text, edition, samples, .. } = written?;
    let report: Report = (text, edition, samples, watch.into_reads());
    terminal::print_json(&serde_json::to_value(report)?);
    Ok(())
}

impl Ready {
    /// Whether every file that the bundle and its proof came from is still as it was.
    pub fn holds(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| !watch.is_stale())
    }

    /// Writes it, and says again what `bundle` said.
    pub fn write(&self, binary: &Binary, args: &Args) -> Result<Written> {
        let (place, judge) =
            (Place::of(binary, args), flags::problem(binary, Flags::default())?.judge);
        place.put(&self.text)?;
        terminal::tell(&self.said);
        let Ready { edition, samples, .. } = *self;
        Ok(Written { text: self.text.clone(), file: place.file, judge, edition, samples })
    }
}
