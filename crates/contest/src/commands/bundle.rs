//! `contest bundle`: a solution and all that it reaches, as one file.

use super::{builder, Status};
use crate::terminal::{self, GREEN};
use crate::{clipboard, flags};
use anyhow::{ensure, Context, Result};
use contest_bundle::{Bundle, Options};
use contest_judge::builder::Mode;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{files, text};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Make one file to submit, with the libraries inlined and pruned, and prove that it works
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest bundle boj-4179 --copy
  contest bundle --judge codeforces --out - > a.rs")]
pub struct Args {
    /// Binaries or contests to bundle [default: the one whose folder you are in]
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
    /// Prove it with this compiler, such as one as old as the judge's
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::here()?;
    let problems = flags::problems(&workspace, &args.problems)?;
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
    let mut sources = workspace.packages.iter().flat_map(|package| &package.targets);
    let is_source = out.canonicalize().is_ok_and(|out| {
        sources.any(|target| target.src_path.canonicalize().is_ok_and(|path| path == out))
    });
    ensure!(!is_source, "{} is a source file, and the bundle would replace it", files::show(&out));

    let options =
        Options { judge: args.judge.clone(), minify: args.minify, rustc: args.rustc.clone() };
    let Bundle { text, minified, samples, judge, notes, .. } =
        contest_bundle::make(workspace, problem, &options, builder(Mode::Judge))?;
    notes.iter().for_each(terminal::note);
    if out == Path::new("-") {
        std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle")?;
    } else {
        files::replace(&out, text.as_bytes())?;
        terminal::print(files::show(&out));
    }
    let limit = judge.max_bytes.map_or(String::new(), |limit| format!(" of {limit}"));
    let proof = match samples {
        0 => "compiled but not run: there is no sample to run".into(),
        count => format!("compiled, and passes {}", text::count(count, "sample")),
    };
    let (size, minified, name) =
        (text.len(), if minified { ", minified" } else { "" }, text::safe(&judge.name));
    terminal::tell(format_args!(
        "{GREEN}{size}{limit} bytes{GREEN:#}{minified}; judge {name}, edition {}; {proof}",
        judge.edition
    ));
    if args.copy {
        terminal::tell(clipboard::copy(&text)?);
    }
    Ok(Status::Fine)
}
