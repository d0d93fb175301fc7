//! `contest bundle`: a solution and the library code that it uses, as one file.

pub mod ahead;
mod place;

use super::{builder, Status};
use crate::terminal::{self, GREEN};
use crate::{clipboard, flags};
use anyhow::{ensure, Context, Result};
use contest_bundle::{Bundle, Options};
use contest_import::state::States;
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::judges::Judge;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::Flags;
use contest_judge::{files, reads, text};
use place::Place;
use std::path::PathBuf;

/// Make one file to submit, with the libraries inlined and pruned, and prove that it works
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:
  contest bundle boj-4179 --copy
  contest bundle --judge codeforces --out - > a.rs")]
pub struct Args {
    /// Problems or solutions to bundle, or prefixes such as abc096 [default: the one whose folder you are in, or else the one last edited; never an untouched starter]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// boj, atcoder, codeforces, kattis, cses, library-checker, dmoj, leetcode or your own [default: the problem's]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Where to write it; - is stdout [default: bundles/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Minify the libraries even if the file is within the judge's limit
    #[arg(long)]
    minify: bool,
    /// Also put it on the clipboard
    #[arg(long)]
    copy: bool,
    /// Prove it with this compiler, and not the judge's or Cargo's
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Write the file even if it fails a sample, is too big or replaces another file; never if it does not compile
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    features: flags::Features,
    /// Write no file, and print what `round` needs to write it later
    #[arg(long, hide = true)]
    ahead: bool,
    /// The user has seen the compiler's warnings.
    #[arg(skip)]
    built: bool,
}

impl Args {
    /// For a bundle in its usual place.
    pub fn usual(features: &flags::Features, force: bool, built: bool) -> Self {
        Args { features: features.clone(), force, built, ..Args::default() }
    }
}

/// A bundle that has been proved and written.
pub struct Written {
    pub text: String,
    pub file: PathBuf,
    /// The profile that it was made for.
    pub judge: Judge,
    pub edition: u16,
    /// How many samples it passed.
    pub samples: usize,
}

pub fn run(args: &Args) -> Result<Status> {
    let status = Status::of(bundle_all(args));
    if args.copy && status != Status::Fine {
        terminal::warn(format_args!("nothing was copied, and {}", clipboard::UNCHANGED));
    }
    Ok(status)
}

/// The solution that no name stands for: the last edited of those that the user has written in.
pub fn unnamed(workspace: &Workspace) -> Result<Binary> {
    let (states, mut candidates) = (States::of(workspace), workspace.candidates());
    candidates.sort_by_cached_key(|one| one.saved());
    let Some(last) = candidates.last() else { return workspace.problem(None) };
    let written = candidates.iter().rfind(|one| !states.is_starter(one)).with_context(|| {
        format!("{} is an untouched starter; to take it anyway, give its name", last.name)
    })?;
    if candidates.len() > 1 {
        terminal::note(format_args!("taking {}, which was edited last", written.name));
    }
    Ok((*written).clone())
}

fn bundle_all(args: &Args) -> Result<Status> {
    let workspace = flags::workspace_of(&args.problems)?;
    let problems = match args.problems.is_empty() {
        true => vec![unnamed(&workspace)?],
        false => workspace.select(&args.problems)?,
    };
    ensure!(
        problems.len() == 1 || args.out.is_none() && !args.copy,
        "--out and --copy take one problem, not {}",
        problems.len()
    );
    let statuses = problems.iter().map(|problem| {
        let bundled = match args.ahead {
            true => ahead::report(&workspace, problem, args),
            false => write(&workspace, problem, args).map(drop),
        };
        let bundled = bundled.map(|()| Status::Fine);
        Status::of(if problems.len() > 1 {
            bundled.with_context(|| problem.name.clone())
        } else {
            bundled
        })
    });
    Ok(statuses.max().unwrap_or(Status::Fine))
}

/// Proves the bundle, writes it, and says all that there is to say of it.
pub fn write(workspace: &Workspace, binary: &Binary, args: &Args) -> Result<Written> {
    let place = Place::of(binary, args);
    place.require_spare()?;

    let problem = flags::problem(
        binary,
        args.features.with(Flags { judge: args.judge.clone(), ..Flags::default() }),
    )?;
    let options = Options { minify: args.minify, rustc: args.rustc.clone(), force: args.force };
    let builder = match args.built || args.ahead {
        true => Builder { mode: Mode::Judge, messages: Messages::Kept },
        false => builder(Mode::Judge),
    };
    let (made, read) = reads::during(|| {
        contest_bundle::make(workspace, &problem, &options, builder, &|note| terminal::note(note))
    });
    let Bundle {
        text,
        minified,
        is_dense,
        samples,
        alike,
        judge,
        features,
        cautions,
        compiler,
        unchecked,
        ..
    } = made?;
    // People give --force for a failed sample too, and do not mean this by it.
    let mut sources = read
        .into_keys()
        .filter(|path| !path.starts_with(&binary.samples))
        .chain([workspace.root().join("Cargo.lock")]);
    let out = &place.file;
    let is_source = files::canonical(out)
        .is_ok_and(|out| sources.any(|it| files::canonical(&it).is_ok_and(|it| it == out)));
    ensure!(!is_source, "{} is a source file of this bundle, and would be lost", files::show(out));
    if !features.is_empty() {
        let features = features.join(", ");
        terminal::note(format_args!("the solution's own features are turned on: {features}; --features and --no-default-features choose others"));
    }
    cautions.iter().for_each(terminal::warn);
    if let Some(door) = builder.door(&problem).filter(|_| builder.wants_buffer(&problem)) {
        terminal::note(format_args!("`println!` has no buffer, and is slow, because of {door}"));
    }
    if !args.ahead {
        place.put(&text)?;
    }
    let limit = judge.max_bytes.map_or(String::new(), |limit| format!(" of {limit}"));
    let proof = match (samples, alike) {
        (0, 0) => "compiled but not run: there is no sample to run".into(),
        (0, _) => format!(
            "compiled, and prints what Cargo's build does on {}",
            text::count(alike, "input")
        ),
        (_, 0) => format!("compiled, and passes {}", text::count(samples, "sample")),
        _ => format!(
            "compiled, and passes {}; prints what Cargo's build does on {}",
            text::count(samples, "sample"),
            text::count(alike, "input")
        ),
    };
    let theirs = judge
        .rustc
        .as_ref()
        .filter(|theirs| theirs.starts_with("1.") && !compiler.starts_with(*theirs));
    let theirs = theirs
        .map_or(String::new(), |theirs| format!(", where the judge has {}", text::safe(theirs)));
    let checked = match unchecked {
        Some(gap) => format!("built with rustc {compiler}; {}", text::safe(&gap)),
        None => format!("proved with rustc {compiler}{theirs}"),
    };
    let layout = if is_dense {
        ", dense"
    } else if minified {
        ", minified"
    } else {
        ""
    };
    let (size, name) = (text.len(), text::safe(&judge.name));
    terminal::tell(format_args!(
        "{GREEN}{size}{limit} bytes{GREEN:#}{layout}; judge {name}, edition {}; {proof}; {checked}",
        judge.edition
    ));
    if args.copy {
        terminal::tell(clipboard::copy(&text)?);
    }
    Ok(Written { text, file: place.file, judge: problem.judge, edition: judge.edition, samples })
}
