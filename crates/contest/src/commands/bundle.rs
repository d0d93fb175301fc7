//! `contest bundle`: a solution and the library code that it uses, as one file.

use super::{builder, Status};
use crate::terminal::{self, GREEN};
use crate::{clipboard, flags};
use anyhow::{ensure, Context, Result};
use contest_bundle::{Bundle, Options};
use contest_judge::builder::Mode;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{cases, files, text};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Make one file to submit, with the libraries inlined and pruned, and prove that it works
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest bundle boj-4179 --copy
  contest bundle --judge codeforces --out - > a.rs")]
pub struct Args {
    /// Binaries or contests to bundle [default: the one whose folder you are in, or else the one last edited]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// boj, atcoder, codeforces, kattis, cses, library-checker, dmoj or your own [default: the problem's]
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
    /// Write the file even if it fails a sample or is too big; never if it does not compile
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    features: flags::Features,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace()?;
    let mut names = args.problems.clone();
    names.extend(names.is_empty().then(|| flags::last_edited(&workspace)).flatten());
    let problems = flags::problems(&workspace, &names)?;
    ensure!(
        problems.len() == 1 || args.out.is_none() && !args.copy,
        "--out and --copy take one problem, not {}",
        problems.len()
    );
    let statuses = problems.iter().map(|problem| {
        let bundled = bundle(&workspace, problem, args);
        Status::of(if problems.len() > 1 {
            bundled.with_context(|| problem.name.clone())
        } else {
            bundled
        })
    });
    Ok(statuses.max().unwrap_or(Status::Fine))
}

fn bundle(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<Status> {
    let usual = || workspace.root().join("bundles").join(format!("{}.rs", problem.name));
    let out = args.out.clone().unwrap_or_else(usual);
    let spare = |sources: &[PathBuf]| {
        ensure!(
            !is_source(&out, workspace, sources),
            "{} is a source file or a manifest, and the bundle would replace it",
            files::show(&out)
        );
        Ok(())
    };
    spare(&[])?;

    let options = Options {
        judge: args.judge.clone(),
        minify: args.minify,
        rustc: args.rustc.clone(),
        force: args.force,
    };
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
        sources,
        ..
    } = contest_bundle::make(
        workspace,
        &args.features.apply(problem.clone()),
        &options,
        builder(Mode::Judge),
        &|note| terminal::note(note),
    )?;
    spare(&sources)?;
    if !features.is_empty() {
        let features = features.join(", ");
        terminal::note(format_args!("the solution's own features are turned on: {features}; --features and --no-default-features choose others"));
    }
    cautions.iter().for_each(terminal::warn);
    if out == Path::new("-") {
        std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle")?;
    } else {
        files::replace(&out, text.as_bytes())?;
        terminal::print(files::show(&out));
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
    let layout = if is_dense {
        ", dense"
    } else if minified {
        ", minified"
    } else {
        ""
    };
    let (size, name) = (text.len(), text::safe(&judge.name));
    terminal::tell(format_args!(
        "{GREEN}{size}{limit} bytes{GREEN:#}{layout}; judge {name}, edition {}; {proof}; proved with rustc {compiler}{theirs}",
        judge.edition
    ));
    if args.copy {
        terminal::tell(clipboard::copy(&text)?);
    }
    Ok(Status::Fine)
}

/// Whether `out` is a file that the user wrote. `sources` are those that went into this bundle.
fn is_source(out: &Path, workspace: &Workspace, sources: &[PathBuf]) -> bool {
    let Ok(out) = files::canonical(out) else { return false };
    let real = |path: &Path| files::canonical(path).unwrap_or(path.into());
    let roots: Vec<_> = workspace
        .packages
        .iter()
        .flat_map(|package| &package.targets)
        .map(|target| real(&target.src_path))
        .collect();
    let ending = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let [name, stem] =
        [out.file_name(), out.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
    // A module of another program: some file around it declares it.
    let is_declared = || {
        let folders =
            roots.iter().filter_map(|root| root.parent()).filter(|folder| out.starts_with(folder));
        let files = folders
            .flat_map(|folder| cases::files_below(folder, 6).flatten())
            .filter(|(name, _)| name.ends_with(".rs"));
        let mut texts =
            files.filter(|(_, path)| *path != out).flat_map(|(_, path)| files::read_text(&path));
        texts.any(|text| {
            stem == "mod"
                || text.contains(&format!("mod {stem};"))
                || text.contains(&format!("{name}\""))
        })
    };
    ["toml", "lock", "c", "cpp", "h", "py"].contains(&&*ending)
        || out.starts_with(real(&workspace.root().join("templates")))
        || roots.contains(&out)
        || sources.iter().any(|source| real(source) == out)
        || is_declared()
}
