//! `contest show`: a picture of the searches that a solution really made.

use super::{builder, Status};
use crate::{flags, terminal};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::build::Mode;
use contest_judge::problem::{workspace::Workspace, Flags, Problem};
use contest_judge::process::{self, End, Outcome, Scratch};
use contest_judge::{files, text};
use contest_show::{console, page, svg, Drawn, Failure, Show};
use std::io::{stdin, stdout, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Draw a solution's searches in the terminal, as a web page or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest show boj-4179 --case detour
  contest show boj-4179 --out fire.html < maze.txt")]
pub struct Args {
    /// The problem. Its solution must search with grid-queue [default: the one whose folder you are in]
    problem: Option<String>,
    /// Take the input from this file [default: stdin if it is piped, or else the official sample]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the input from this sample
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    case: Option<String>,
    /// Which test case to show, if the input has several [default: the one that failed, or else the first]
    #[arg(long, value_name = "N")]
    part: Option<usize>,
    /// Write a web page (FILE.html) or a picture (FILE.svg)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

type Draw = fn(&Show<'_>) -> Result<Drawn>;

pub fn run(args: &Args) -> Result<Status> {
    let out =
        args.out.as_deref().map(|path| format_of(path).map(|draw| (path, draw))).transpose()?;
    let workspace = flags::workspace_of(args.problem.as_slice())?;
    let binary = workspace.problem(args.problem.as_deref())?;
    let problem = flags::problem(&binary, Flags::default())?;
    let input = text::decode(&read_input(args, &problem)?).into_owned();
    let (outcome, trace) = run_recorded(&workspace, &problem, &input)?;

    let show =
        Show::new(&binary.name, [&trace, &input, &outcome.stdout], failure(&outcome), args.part)?;
    // Status 2 is how a solution refuses its input.
    let has_searched = show.parts.iter().any(|part| !part.runs.is_empty());
    ensure!(
        has_searched || outcome.end != End::Exited(2),
        "{} {}",
        binary.name,
        outcome.describe()
    );
    if show.parts.len() > 1 {
        let (part, parts) = (show.chosen + 1, show.count());
        terminal::note(format_args!("showing part {part} of {parts}; for another, use --part"));
    }
    let drawn = match out {
        Some((path, draw)) => {
            let drawn = draw(&show)?;
            files::replace(path, drawn.text.as_bytes())?;
            terminal::print(files::show(path));
            drawn
        }
        None => {
            let (drawn, frames) = console::draw(&show, window())?;
            play(&frames);
            terminal::print(drawn.text.trim_end());
            drawn
        }
    };
    drawn.notes.iter().for_each(terminal::note);
    if let Some(Failure { verb, last_words }) = failure(&outcome).filter(|_| out.is_some()) {
        terminal::note(format!("{} {verb}\n{last_words}", binary.name).trim_end());
    }
    Ok(Status::fault_if(!outcome.succeeded()))
}

fn failure(outcome: &Outcome) -> Option<Failure> {
    let words = process::last_words(&outcome.stderr);
    let verb = match outcome.end {
        End::Exited(0) => return None,
        End::Exited(_) if words.contains("panicked at") => "panicked".into(),
        End::Exited(_) | End::Crashed(_) => outcome.ending(),
        _ => format!("{} and did not end", outcome.ending()),
    };
    let lines = words.lines().take_while(|line| !line.contains("backtrace"));
    Some(Failure { verb, last_words: Vec::from_iter(lines).join("\n") })
}

/// The terminal's columns and rows, if stdout is one that can redraw.
fn window() -> Option<(usize, usize)> {
    let is_live =
        stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    is_live
        .then(|| terminal_size::terminal_size().map_or((80, 24), |(w, h)| (w.0.into(), h.0.into())))
}

/// Shows the frames in one place, in a few seconds at most, and then wipes them.
fn play(frames: &[String]) {
    // Straight to the terminal: under NO_COLOR the usual way drops every escape.
    let control =
        |code: &str| drop(stdout().write_all(code.as_bytes()).and_then(|()| stdout().flush()));
    for frame in frames {
        terminal::print(frame);
        std::thread::sleep(
            (Duration::from_secs(4) / frames.len() as u32).min(Duration::from_millis(350)),
        );
        control(&format!("\x1b[{}A", frame.split('\n').count()));
    }
    if !frames.is_empty() {
        control("\x1b[J");
    }
}

fn format_of(path: &Path) -> Result<Draw> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "html" | "htm" => Ok(page::draw),
        "svg" => Ok(svg::draw),
        _ => bail!("--out must end in .html or .svg, but it is {}", files::show(path)),
    }
}

fn read_input(args: &Args, problem: &Problem) -> Result<Vec<u8>> {
    if let Some(name) = &args.case {
        return files::read(&problem.listing.named(name)?.input);
    }
    let path = args.input.as_deref();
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
    let samples = &problem.listing.cases;
    let named = |start: &&str| samples.iter().find(|case| case.name.starts_with(start));
    let sample = ["official", "sample", "example"].iter().find_map(named).or(samples.first());
    let sample = &sample.context("there is no sample to run; give --input FILE")?.input;
    terminal::note(format_args!(
        "showing {}; for another input, use --case or --input",
        files::show(sample)
    ));
    files::read(sample)
}

fn run_recorded(
    workspace: &Workspace,
    problem: &Problem,
    input: &[u8],
) -> Result<(Outcome, Vec<u8>)> {
    let binary = problem.binary()?;
    let mut build = builder(Mode::Judge).prepare(problem, &binary.target, "show")?;
    let mut dependencies = binary.package.dependencies.iter();
    let direct = dependencies.find(|d| d.name == "grid-queue" && d.is_normal);
    if direct.is_none() {
        let is_member = workspace.packages.iter().any(|package| package.name == "grid-queue");
        ensure!(
            is_member,
            "cannot show the searches of {}: it does not depend on grid-queue",
            binary.name
        );
        build.command.args(["--package", "grid-queue"]);
    }
    let alias = direct.and_then(|direct| direct.rename.as_deref()).unwrap_or("grid-queue");
    build.command.args(["--features", &format!("{alias}/trace")]);

    let scratch = Scratch::new()?;
    let trace = scratch.write("trace", "")?;
    let solution = build.program()?.with_variable("GRID_QUEUE_TRACE", &trace);
    let limits = problem.rules.checking.limits.for_helper();
    let limits = process::Limits { output_bytes: 256 << 20, ..limits };
    let outcome = problem.rules.streams.run(&solution, &scratch.write("input", input)?, limits)?;
    Ok((outcome, files::read(&trace)?))
}
