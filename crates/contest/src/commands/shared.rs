//! The steps that several commands share.

use super::builder;
use crate::terminal;
use anyhow::{bail, ensure, Context, Result};
use contest_import::Added;
use contest_judge::builder::Mode;
use contest_judge::cargo::Author;
use contest_judge::generator::Generator;
use contest_judge::helpers::Helpers;
use contest_judge::process::{self, Program};
use contest_judge::referee::Referee;
use contest_judge::settings::Overrides;
use contest_judge::workspace::Problem;
use contest_judge::{cases, files, stack, text};
use std::path::{Path, PathBuf};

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
    if most < wanted && (problem.is_none() || stack::rustc_flag(wanted).is_none()) {
        terminal::note(format_args!("this system allows a stack of only {} MB", most >> 10));
    }
    Ok((helpers, referee))
}

/// The `command` that was given, or else the problem's solution.
pub fn solution(helpers: &Helpers<'_>, command: Option<&str>, has_checks: bool) -> Result<Program> {
    let mode = if has_checks { Mode::Checked } else { Mode::Judge };
    let words = command.and_then(shlex::split).unwrap_or_default();
    for ending in helpers.settings.unsupported_for.iter().flatten() {
        ensure!(
            !words.iter().any(|word| Path::new(word).extension().is_some_and(|own| own == &**ending)),
            "no verdict can be given: the package adds its own files to a .{ending} solution, which is not supported"
        );
    }
    match command {
        Some(line) => helpers.flagged(line, Author::Solution),
        None => helpers.builder.with(mode).solution(helpers.problem.context("name a problem")?),
    }
}

/// The generator that was given, or else the problem's, with its input validators.
pub fn generators(helpers: &Helpers<'_>, given: Option<&str>) -> Result<Vec<Generator>> {
    let mut warnings = Vec::new();
    let generators = helpers.all_generators(given, &mut warnings)?;
    warnings.iter().for_each(terminal::warn);
    Ok(generators)
}

/// Where `--save` puts a case: with the problem's samples, or with no problem in the current folder.
pub fn save_folder(problem: Option<&Problem>) -> &Path {
    problem.map_or(Path::new("."), |problem| &problem.samples)
}

/// Writes an input that has no file of its own where the user can open it. `word` says what it is.
pub fn keep_input(
    problem: Option<&Problem>,
    command: &str,
    word: &str,
    input: &[u8],
) -> Result<PathBuf> {
    let word = word.replace(|c: char| !c.is_alphanumeric(), "-");
    let Some(Problem { home, name, .. }) = problem else {
        let folder = std::env::temp_dir();
        let path = folder.join(cases::free_name(&folder, &format!("contest-{word}-")) + ".in");
        return files::create(&path, input).map(|()| path);
    };
    let path = home.target_folder.join("contest").join(command).join(format!("{name}-{word}.in"));
    files::replace(&path, input).map(|()| path)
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
