//! The steps that several commands share.

use super::builder;
use crate::terminal;
use anyhow::{bail, Context, Result};
use contest_import::Added;
use contest_judge::builder::{stack_flag, Mode};
use contest_judge::cargo::Author;
use contest_judge::helpers::Helpers;
use contest_judge::process::{self, Program};
use contest_judge::referee::Referee;
use contest_judge::settings::Overrides;
use contest_judge::workspace::Problem;
use contest_judge::{files, text};

/// Builds the problem's checker and interactor, and says what is doubtful about its rules.
pub fn referee(problem: Option<&Problem>, overrides: Overrides) -> Result<(Helpers<'_>, Referee)> {
    let mut helpers = Helpers::new(builder(Mode::Judge), problem, overrides)?;
    let Helpers { settings, overrides, .. } = &mut helpers;
    settings.interactor = settings.interactor.take().or(overrides.interactor.clone());
    if let Some(obstacle) = settings.obstacle() {
        bail!(obstacle);
    }
    let tolerance = overrides.float.or(settings.float);
    let referee = helpers.referee()?;
    if let Some(error) = tolerance.filter(|&error| error >= 1.0 && referee.checker.is_none()) {
        let meant = 1.0 / error.max(10.0);
        terminal::warn(format_args!(
            "a tolerance of {error:e} accepts almost any number; did you mean {meant:e}?"
        ));
    }
    let (wanted, most) = (referee.limits.memory_kb, process::largest_stack_kb());
    if most < wanted && (problem.is_none() || stack_flag(wanted).is_none()) {
        terminal::note(format_args!("this system allows a stack of only {} MB", most >> 10));
    }
    Ok((helpers, referee))
}

/// The `command` that was given, or else the problem's solution.
pub fn solution(helpers: &Helpers<'_>, command: Option<&str>, has_checks: bool) -> Result<Program> {
    let mode = if has_checks { Mode::Checked } else { Mode::Judge };
    match command {
        Some(line) => helpers.flagged(line, Author::Solution),
        None => helpers.builder.with(mode).solution(helpers.problem.context("name a problem")?),
    }
}

pub fn print_added(Added { name, source, is_new, samples, helpers, notes }: &Added) {
    let (source, samples) =
        (files::show(source), samples.map(|count| text::count(count, "sample")));
    match samples {
        Some(samples) if *is_new => terminal::print(format_args!("{name}: {source}, {samples}")),
        Some(samples) => {
            terminal::print(format_args!("{name}: {source} is kept as it is, {samples} added"))
        }
        None => {}
    }
    if let Some(folder) = helpers.first().and_then(|file| file.parent()) {
        let names: Vec<_> = helpers.iter().flat_map(|file| file.file_name()?.to_str()).collect();
        terminal::tell(format_args!("fill in {} in {}", names.join(" and "), files::show(folder)));
    }
    notes.iter().for_each(terminal::advise);
}
