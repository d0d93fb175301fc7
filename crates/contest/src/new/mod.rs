//! `contest new`: a problem from the template, and from what a judge hands out.

mod archive;
pub(crate) mod companion;
mod layout;
mod names;
mod pairing;
mod sites;
mod template;

use crate::settings::{Overrides, Settings};
use crate::workspace::{Problem, Workspace};
use crate::{cases, files, process, terminal, text};
use anyhow::{bail, ensure, Context, Result};
use std::path::{Path, PathBuf};
use template::{Package, Template};

/// Make a problem from the template, with its samples and limits if they are given
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  contest new boj-7576 --time-limit 1
  contest new --from problem.json
  contest new boj-7576 --stress

To change the template, edit templates/main.rs and templates/manifest.toml in the workspace.")]
pub struct Args {
    /// Letters, digits, - and _ [default: from the problem's URL or title]
    #[arg(required_unless_present = "from")]
    name: Option<String>,
    /// A Competitive Companion JSON file, or a folder or zip of cases (up to 256 MB)
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// Add a generator and a brute force to fill in; works on an existing problem too
    #[arg(long)]
    stress: bool,
    /// CPU time for each case [default: the imported one, or the template's]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak memory [default: the imported one, or the template's]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<f64>,
}

/// What is known of a problem from outside the workspace.
#[derive(Default)]
pub(crate) struct Import {
    settings: Settings,
    samples: Vec<Sample>,
    /// The name of the folder or zip that the samples came in.
    label: Option<String>,
    notes: Vec<String>,
}

struct Sample {
    name: String,
    input: Vec<u8>,
    answer: Vec<u8>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let import = args.from.as_deref().map(read).transpose()?;
    add(import, args).map(|()| true)
}

fn read(path: &Path) -> Result<Import> {
    let is_zip = || -> Result<bool> {
        let named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
        Ok(named_so || path.is_file() && files::read_start(path, 2)? == b"PK")
    };
    let import = match () {
        _ if path.is_dir() => archive::folder(path),
        _ if is_zip()? => archive::zip(path),
        _ => companion::parse(&files::read_start(path, companion::MAX_BYTES as u64 + 1)?),
    };
    import.with_context(|| format!("cannot import {}", files::show(path)))
}

/// Makes the problem in the workspace around the current folder, or adds to it if it is there.
pub(crate) fn add(import: Option<Import>, args: &Args) -> Result<()> {
    let adds_something = import.is_some() || args.stress;
    let mut import = import.unwrap_or_default();
    let Args { time_limit, memory_limit, .. } = *args;
    import.settings.limits(&Overrides { time_limit, memory_limit, ..Overrides::default() })?;
    import.settings.time_limit = time_limit.or(import.settings.time_limit);
    import.settings.memory_limit = memory_limit.or(import.settings.memory_limit);

    let (workspace, _turn) = layout::take_turn()?;
    let name = match &args.name {
        Some(name) => name.clone(),
        None => names::choose(&workspace, &import)?,
    };
    let exists = workspace.names().contains(&name);
    ensure!(!exists || adds_something, "`{name}` exists already; --from and --stress add to it");
    process::uninterrupted(|| match exists {
        true => extend(&workspace, &workspace.problem(Some(&name))?, &import, args.stress),
        false => create(&workspace, &name, &mut import, args.stress),
    })?;
    import.notes.iter().for_each(terminal::note);
    Ok(())
}

fn create(workspace: &Workspace, name: &str, import: &mut Import, stress: bool) -> Result<()> {
    names::check(workspace, name)?;
    if import.settings.url.is_none() {
        import.settings.judge = sites::judge_by_name(name).map(String::from);
    }
    let template = Template::of(workspace, name)?;
    let mut package = template.problem(&import.settings)?;
    if stress {
        template.add_stress(&mut package)?;
    }
    let folder = layout::create(workspace, name, &package)?;
    // The problem goes first: samples without their binary would fail the tests.
    let added = add_samples(&workspace.samples(name), &import.samples)?;
    let source = files::show(&folder.join("src/main.rs"));
    terminal::print(format_args!("{name}: {source}, {}", text::count(added, "sample")));
    if stress {
        point_at_stress(&folder, &package);
    }
    Ok(())
}

/// Adds what an existing problem lacks, and changes nothing that it has.
fn extend(workspace: &Workspace, problem: &Problem, import: &Import, stress: bool) -> Result<()> {
    let (name, own) = (&problem.name, problem.settings()?);
    if let (Some(theirs), Some(ours)) = (&import.settings.url, &own.url) {
        if sites::are_different_problems(theirs, ours) {
            bail!("`{name}` is another problem, {ours}; give this one a name of its own");
        }
    }
    if stress && problem.can_be_stressed() {
        terminal::note(format_args!("{name} has a generator and a brute force already"));
    } else if stress {
        let template = Template::of(workspace, name)?;
        let mut package = template.existing(problem)?;
        template.add_stress(&mut package)?;
        layout::extend(workspace, problem.folder(), &package)?;
        point_at_stress(problem.folder(), &package);
    }
    if !stress || !import.samples.is_empty() {
        let added = text::count(add_samples(&problem.samples, &import.samples)?, "sample");
        let source = files::show(problem.target.src_path.as_std_path());
        terminal::print(format_args!("{name}: {source} is kept as it is, {added} added"));
    }
    let limits = [
        ("time-limit", import.settings.time_limit, own.time_limit),
        ("memory-limit", import.settings.memory_limit, own.memory_limit),
    ];
    for (key, given, own) in limits {
        if let Some(given) = given.filter(|_| given != own) {
            let manifest = files::show(problem.package.manifest_path.as_std_path());
            terminal::note(format_args!(
                "to take the new limit, put `{key} = {given}` in {manifest}"
            ));
        }
    }
    Ok(())
}

fn point_at_stress(folder: &Path, package: &Package) {
    let folder = files::show(&folder.join(&package.stress_folder));
    terminal::tell(format_args!("fill in gen.rs and brute.rs in {folder}"));
}

/// The `samples` whose input and answer no case in `folder` has.
fn lacking<'a>(folder: &Path, samples: &'a [Sample]) -> Result<Vec<&'a Sample>> {
    let mut lacking: Vec<_> = samples.iter().collect();
    if samples.is_empty() {
        return Ok(lacking);
    }
    for case in cases::find_if_any(folder)? {
        if let Some(answer) = &case.answer {
            let (input, answer) = (files::read(&case.input)?, files::read(answer)?);
            lacking.retain(|sample| sample.input != input || sample.answer != answer);
        }
    }
    Ok(lacking)
}

/// Returns how many were new. One whose name is taken is left out: the user may have mended it.
fn add_samples(folder: &Path, samples: &[Sample]) -> Result<usize> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", files::show(folder)))?;
    let mut added = 0;
    for Sample { name, input, answer } in lacking(folder, samples)? {
        if cases::is_taken(folder, name) {
            terminal::note(format_args!(
                "your `{name}` differs from the imported one, and is kept"
            ));
        } else {
            cases::add(folder, name, input, answer)?;
            added += 1;
        }
    }
    Ok(added)
}
