//! The steps that several commands share.

use crate::terminal;
use anyhow::Result;
use contest_import::{manage, Added};
use contest_judge::build::stack;
use contest_judge::problem::workspace::{Binary, Home};
use contest_judge::problem::{cases, Problem};
use contest_judge::{files, process, text};
use std::path::{Path, PathBuf};

/// Says so if the solution cannot be given the judge's stack.
pub fn note_small_stack(problem: &Problem) {
    let (wanted, most) = (problem.rules.checking.limits.memory_kb, process::largest_stack_kb());
    if most < wanted && (problem.binary.is_none() || !stack::is_set_by_linker()) {
        terminal::note(format_args!("this system allows a stack of only {} MB", most >> 10));
    }
}

/// Where `--save` puts a case: with the problem's samples, or with no problem in the current folder.
pub fn save_folder(problem: &Problem) -> &Path {
    let Some(binary) = &problem.binary else { return Path::new(".") };
    reserve_folders(&binary.home);
    &binary.samples
}

/// Comes before a write to `samples/` or `bundles/`. A failure is no reason to lose what is to be written.
pub fn reserve_folders(home: &Home) {
    if let Err(error) = manage::reserve_folders(home) {
        terminal::warn(format_args!("{error:#}"));
    }
}

/// Writes an input that has no file of its own where the user can open it. `word` says what it is.
pub fn keep_input(problem: &Problem, command: &str, word: &str, input: &[u8]) -> Result<PathBuf> {
    let word = word.replace(|c: char| !c.is_alphanumeric(), "-");
    let Some(Binary { home, name, .. }) = &problem.binary else {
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
        None if *is_new => terminal::print(format_args!("{name}: {source}")),
        None => {}
    }
    if let Some(folder) = helpers.first().and_then(|file| file.parent()) {
        let names: Vec<_> = helpers.iter().flat_map(|file| file.file_name()?.to_str()).collect();
        terminal::tell(format_args!("fill in {} in {}", names.join(" and "), files::show(folder)));
    }
    notes.iter().for_each(terminal::advise);
}
