//! `contest show`: a picture of the searches that a solution really made.
//!
//! [`record`] reads what `grid-queue` wrote during the run. That becomes a [`board`] or a [`graph`],
//! which [`console`], [`svg`] and [`page`] draw.

mod board;
mod console;
mod graph;
mod maze;
mod page;
mod palette;
mod record;
mod svg;

use super::{builder, Status};
use crate::terminal;
use anyhow::{bail, ensure, Context, Result};
use board::Board;
use contest_judge::builder::Mode;
use contest_judge::process::{self, End, Outcome, Scratch};
use contest_judge::settings::Overrides;
use contest_judge::workspace::{Problem, Workspace};
use contest_judge::{cases, files, text, Fault};
use graph::Graph;
use record::Recording;
use std::fs::File;
use std::io::{stdin, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Watch a solution's own breadth-first searches: in the terminal, as a page or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest show boj-4179 --input samples/boj-4179/detour.in
  contest show boj-4179 --out fire.html < maze.txt")]
pub struct Args {
    /// The binary to run, which must search with grid-queue [default: the one whose folder you are in]
    problem: Option<String>,
    /// Its input [default: what is piped in, or else its first sample]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write a page with controls, FILE.html, or a picture, FILE.svg
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// All that is drawn. Its text is safe for a terminal.
struct Picture {
    title: String,
    /// The start of what the program printed.
    answer: String,
    /// How the program ended, if badly.
    failure: Option<String>,
    /// A name for each colour.
    names: Vec<String>,
    scene: Scene,
}

enum Scene {
    Board(Board),
    Graph(Graph),
}

type Draw = fn(&Picture) -> Result<String>;

pub fn run(args: &Args) -> Result<Status> {
    let out =
        args.out.as_deref().map(|path| format_of(path).map(|draw| (path, draw))).transpose()?;
    let workspace = Workspace::here()?;
    let problem = workspace.problem(args.problem.as_deref())?;
    let input = text::decode(&read_input(args.input.as_deref(), &problem)?).into_owned();
    let (outcome, recording) = run_recorded(&workspace, &problem, &input)?;

    let name = &problem.name;
    let failure = (!outcome.succeeded()).then(|| format!("{name} {}", outcome.describe()));
    if recording.runs.is_empty() {
        let nothing = "made no search with grid-queue's `bfs` or `Frontier` on this input";
        match failure {
            None => bail!("{name} {nothing}, so there is nothing to show"),
            // Status 2 is how a solution refuses its input.
            Some(failure) if outcome.end == End::Exited(2) => bail!("{failure}\nIt {nothing}."),
            Some(failure) => bail!(Fault(format!("{failure}\nIt {nothing}."))),
        }
    }
    let (names, scene) = scene(recording, &input)?;
    let answer = text::excerpt(&outcome.stdout, 12);
    let picture = Picture { title: text::safe(name), answer, failure, names, scene };
    match out {
        Some((path, draw)) => {
            files::replace(path, draw(&picture)?.as_bytes())?;
            terminal::print(files::show(path));
        }
        None => console::show(&picture),
    }
    picture.failure.iter().for_each(terminal::note);
    Ok(Status::fault_if(picture.failure.is_some()))
}

fn format_of(path: &Path) -> Result<Draw> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "html" | "htm" => Ok(page::draw),
        "svg" => Ok(svg::draw),
        _ => bail!("--out must end in .html or .svg, unlike {}", files::show(path)),
    }
}

fn read_input(path: Option<&Path>, problem: &Problem) -> Result<Vec<u8>> {
    let is_dash = path == Some(Path::new("-"));
    if let (Some(path), false) = (path, is_dash) {
        return files::read(path);
    }
    let mut piped = Vec::new();
    if is_dash || !stdin().is_terminal() {
        stdin().read_to_end(&mut piped).context("cannot read stdin")?;
    }
    if is_dash || !piped.is_empty() {
        return Ok(piped);
    }
    let samples = cases::find_if_any(&problem.samples)?;
    let sample = &samples.first().context("there is no sample to run; give --input FILE")?.input;
    terminal::note(format_args!("showing {}; --input takes another", files::show(sample)));
    files::read(sample)
}

fn run_recorded(
    workspace: &Workspace,
    problem: &Problem,
    input: &[u8],
) -> Result<(Outcome, Recording)> {
    let mut build =
        builder(Mode::Judge).prepare(problem, &problem.target, &problem.judge(None)?, "show")?;
    let mut dependencies = problem.package.dependencies.iter();
    let direct = dependencies.find(|d| d.name == "grid-queue" && d.is_normal);
    if direct.is_none() {
        let is_member = workspace.packages.iter().any(|package| package.name == "grid-queue");
        ensure!(
            is_member,
            "{} makes no search that can be shown: it does not depend on grid-queue",
            problem.name
        );
        build.command.args(["--package", "grid-queue"]);
    }
    let alias = direct.and_then(|direct| direct.rename.as_deref()).unwrap_or("grid-queue");
    build.command.args(["--features", &format!("{alias}/trace")]);

    let solution = build.program()?;
    let (mut command, scratch) = (solution.command(&[]), Scratch::new()?);
    let trace = scratch.write("trace", "")?;
    command.env("GRID_QUEUE_TRACE", &trace);
    let limits = problem.settings()?.limits(&Overrides::default())?.for_helper();
    let limits = process::Limits { output_bytes: 256 << 20, ..limits };
    let outcome = process::run(command, File::open(scratch.write("input", input)?)?, limits)?;
    Ok((outcome, Recording::read(&files::read(&trace)?)?))
}

/// One picture has room for the searches of one space: that of the largest.
fn scene(mut recording: Recording, input: &[u8]) -> Result<(Vec<String>, Scene)> {
    let mut planes = std::collections::HashMap::new();
    for run in &recording.runs {
        planes.entry(run.bounds.clone()).or_insert_with(|| board::Plane::of(run, input));
    }
    let size = |run: &record::Run| planes[&run.bounds].as_ref().map(|plane| plane.size);
    let largest = recording.runs.iter().rev().max_by_key(|run| run.visits.len());
    let (shown, before) = (largest.and_then(size), recording.runs.len());
    recording.runs.retain(|run| size(run) == shown);
    let names = recording.group(palette::COLOURS.len());
    if recording.runs.len() < before {
        let left_out = before - recording.runs.len();
        terminal::note(format_args!(
            "left out, as of another grid or past the last colour: {left_out} of {before} searches"
        ));
    }
    let scene = match shown {
        Some(size) => Scene::Board(Board::new(size, &recording, &planes, names.len(), input)?),
        None => Scene::Graph(Graph::new(recording.runs)),
    };
    Ok((names, scene))
}
