//! `contest new`: a problem from the template, and from what a judge hands out.

use super::{shared, Status};
use crate::{flags, paste};
use anyhow::{ensure, Context, Result};
use contest_import::{address, manage, Import, Request};
use contest_judge::problem::rules::Rule;
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::Role;
use std::path::{Path, PathBuf};

/// Make a problem, or add to one that exists
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest new boj-7576 --time-limit 1
  contest new abc096-a abc096-b abc096-c
  contest new https://codeforces.com/contest/118/problem/A
  contest new src/bin/1001.rs
  contest new --from problem.json
  contest new lc-994 --from -
  contest new boj-7576 --stress
  contest new boj-7576 --solution fast
  contest new lc-49 --compare any-inner-order

To change the template, edit templates/main.rs and templates/manifest.toml in the workspace.")]
pub struct Args {
    /// A name of letters, digits, - and _, a file in src/bin, or the problem's address. The page is not opened [default: from what --from imports]
    #[arg(value_name = "NAME|URL", required_unless_present = "from")]
    names: Vec<String>,
    /// Import a folder or zip of cases, a problem package, Competitive Companion's JSON, or the text of a function's page. With -, paste the text
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// The judge. It also picks the template [default: from the URL or the name]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Add a second solution, NAME-WORD. It starts as a copy, and has the same cases and limits
    #[arg(long, value_name = "WORD", conflicts_with_all = [
        "from", "judge", "stress", "checker", "interactor", "time_limit", "memory_limit", "float", "compare", "one_answer"
    ])]
    solution: Option<String>,
    /// Add a generator and a brute force to fill in
    #[arg(long)]
    stress: bool,
    /// Add a checker to fill in, for a problem with many right answers
    #[arg(long)]
    checker: bool,
    /// Add an interactor to fill in
    #[arg(long)]
    interactor: bool,
    /// CPU time for each case [default: the imported one, or the template's]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak memory [default: the imported one, or the template's]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<f64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS")]
    float: Option<f64>,
    /// How to compare the output with the answer, such as tokens or any-case. A function takes values, any-order, only-inner-order or any-inner-order
    #[arg(long, value_name = "RULE")]
    compare: Option<Rule>,
    /// For a function: only one answer is right, even if its page seems to allow several
    #[arg(long, conflicts_with = "checker")]
    one_answer: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.from.is_none() || args.names.len() < 2,
        "--from makes one problem, so give at most one name"
    );
    let roles = [
        (args.stress, Role::Generator),
        (args.stress, Role::Brute),
        (args.checker, Role::Checker),
        (args.interactor, Role::Interactor),
    ];
    let add = |name: Option<&String>| {
        if let Some((name, word)) = name.zip(args.solution.as_ref()) {
            shared::print_added(&manage::add_solution(&flags::workspace_of(&[name])?, name, word)?);
            return Ok(Status::Fine);
        }
        let url = name.filter(|name| address::is_address(name) && !Path::new(name).is_file());
        ensure!(url.is_none() || args.from.is_none(), "give an address or --from, and not both");
        let request = Request {
            name: name.filter(|_| url.is_none()).cloned(),
            settings: Settings {
                judge: args.judge.clone(),
                time_limit: args.time_limit,
                memory_limit: args.memory_limit,
                float: args.float,
                compare: args.compare,
                many_answers: args.one_answer.then_some(false),
                ..Settings::default()
            },
            helpers: roles
                .iter()
                .filter(|(is_wanted, _)| *is_wanted)
                .map(|&(_, role)| role)
                .collect(),
        };
        let import =
            url.map(|url| address::read(url)).or(args.from.as_deref().map(import)).transpose()?;
        shared::print_added(&contest_import::add(&flags::here()?, import, &request)?);
        Ok(Status::Fine)
    };
    match args.names.iter().map(|name| Status::of(add(Some(name)))).max() {
        Some(status) => Ok(status),
        None => add(None),
    }
}

fn import(from: &Path) -> Result<Import> {
    if let Some(url) = from.to_str().filter(|text| text.contains("://")) {
        return address::read(url);
    }
    if from != Path::new("-") {
        return contest_import::read(from);
    }
    let pasted = paste::read("page's text and the starter code", "--from")?;
    contest_import::parse(&pasted).context("cannot import the paste")
}
