//! `contest worst`: the valid input that costs a solution the most time or memory.

use super::{shared, Status};
use crate::flags::{Limits, Search};
use crate::terminal::{self, known, megabytes, milliseconds, DIM, GREEN, RED, YELLOW};
use anyhow::Result;
use contest_judge::problem::cases;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::{Flags, Problem};
use contest_judge::{files, process, text};
use contest_search::worst::{self, Finding, Growth, Worst};
use contest_search::Subject;
use serde_json::json;
use std::path::PathBuf;

/// Find the valid input that takes the most time or memory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest worst boj-4179 --save
  contest worst --command a.cpp --gen gen.py --time-limit 1")]
pub struct Args {
    #[command(flatten)]
    search: Search,
    /// Save the input as a sample. It has no answer, and checks only the limits
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    limits: Limits,
    /// The interactor that talks to the solution [default: the problem's]
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let budget = args.search.budget()?;
    let flags = Flags {
        interactor: args.interactor.clone(),
        compare: Some(Rule::None),
        ..args.limits.flags()
    };
    let problem = &args.search.problem(flags, args.save)?;
    let subject = Subject::of(problem, args.search.builder())?;
    shared::note_small_stack(problem);
    subject.warnings.iter().for_each(terminal::warn);

    let progress = terminal::progress();
    let found = worst::search(&subject, budget, &|runs, slowest| {
        progress.set_message(format!(
            "{}, the slowest {}",
            text::count(runs as usize, "input"),
            milliseconds(slowest.cpu)
        ));
    })?;
    progress.finish_and_clear();
    found.notes.iter().for_each(terminal::note);

    let mut kept = Kept { problem, saves: args.save, files: Vec::new() };
    let file = kept.keep(&found.worst, "slowest")?;
    let hungriest = found
        .hungriest
        .as_ref()
        .map(|other| kept.keep(other, "hungriest").map(|file| (other, file)))
        .transpose()?;
    let panic = found
        .panic
        .as_ref()
        .map(|(panic, other)| kept.keep(other, "overflow").map(|file| (panic, other, file)))
        .transpose()?;
    let ruling = &found.worst.ruling;
    if args.json {
        let overflow = panic.as_ref().map(|found| found.0).filter(|panic| panic.is_overflow());
        terminal::print_json(&json!({
            "runs": found.runs, "verdict": ruling.verdict.code().replace("AC", "OK"), "cpu_ms": known(ruling.cpu.as_micros() as f64 / 1000.0),
            "memory_kb": known(found.hungriest.as_ref().unwrap_or(&found.worst).ruling.memory_kb),
            "input_file": file.to_string_lossy(),
            "growth": found.growth.as_ref().map(|growth| (growth.exponent * 100.0).round() / 100.0),
            "overflow": overflow.zip(problem.binary.as_ref()).map(|(panic, binary)| panic.place(binary.folder())),
        }));
    }
    // With --json, the words go to stderr.
    let say =
        |lines: String| if args.json { terminal::tell(lines) } else { terminal::print(lines) };
    say(headline(&found, &problem.rules.checking.limits));
    say(input(
        if ruling.verdict.is_failure() { "the input" } else { "the slowest input" },
        &found.worst,
        &file,
    ));
    if let Some((other, file)) = &hungriest {
        say(input("the input that takes the most memory", other, file));
    }
    say(found.growth.as_ref().map_or(
        format!("{DIM}growth: not measured, because the runs were too short{DIM:#}"),
        growth,
    ));
    match &panic {
        Some((panic, ..)) if !panic.is_overflow() && ruling.reason().contains(&panic.message) => {}
        Some((panic, other, file)) => {
            say(format!("{YELLOW}with overflow checks on, {}{YELLOW:#}", panic.describe()));
            if other.input.fingerprint != found.worst.input.fingerprint {
                say(input("the input that causes it", other, file));
            }
        }
        None if ruling.verdict.is_failure() => {}
        None => say(format!("{DIM}Every input tried was within the limits. A worse input may exist. The answers were not checked.{DIM:#}")),
    }
    Ok(Status::fault_if(ruling.verdict.is_failure()))
}

/// Writes each different input once.
struct Kept<'a> {
    problem: &'a Problem,
    saves: bool,
    files: Vec<(u64, PathBuf)>,
}

impl Kept<'_> {
    fn keep(&mut self, finding: &Finding, word: &str) -> Result<PathBuf> {
        if let Some((_, path)) =
            self.files.iter().find(|(known, _)| *known == finding.input.fingerprint)
        {
            return Ok(path.clone());
        }
        let input = &finding.input.read()?;
        let path = if self.saves {
            let folder = shared::save_folder(self.problem);
            let is_same = |path: &PathBuf| {
                path.to_string_lossy().ends_with(".limits.in")
                    && files::read(path).is_ok_and(|held| held == *input)
            };
            let known = cases::files_below(folder, 1).flatten().map(|(_, path)| path).find(is_same);
            known.map_or_else(|| cases::save(&finding.input.case, folder, "worst-"), Ok)?
        } else {
            shared::keep_input(self.problem, "worst", word, input)?
        };
        self.files.push((finding.input.fingerprint, path.clone()));
        Ok(path)
    }
}

fn headline(found: &Worst, limits: &process::Limits) -> String {
    let (ruling, hungriest) =
        (&found.worst.ruling, found.hungriest.as_ref().unwrap_or(&found.worst));
    let (style, code) =
        if ruling.verdict.is_failure() { (RED, ruling.verdict.code()) } else { (GREEN, "OK") };
    let reason = if ruling.verdict.is_failure() {
        format!("\n{}", text::indent(&ruling.reason()))
    } else {
        String::new()
    };
    format!(
        "{style}{code}{style:#} after {}: {} of {} s, and {} of {} MB{reason}",
        text::count(found.runs as usize, "input"),
        milliseconds(ruling.cpu),
        limits.time.as_secs_f64(),
        megabytes(hungriest.ruling.memory_kb),
        limits.memory_kb / 1024
    )
}

fn input(title: &str, finding: &Finding, file: &std::path::Path) -> String {
    let lines = text::indent(&finding.description.replace("; ", "\n"));
    format!("{DIM}{title}:{DIM:#} {}, {} bytes\n{lines}", files::show(file), finding.input.bytes)
}

fn growth(Growth { points, exponent }: &Growth) -> String {
    let longest = points.iter().map(|point| point.work).max().unwrap_or_default();
    let rows = points.iter().map(|point| {
        let bar = "#".repeat((point.work.div_duration_f64(longest) * 30.0).ceil() as usize);
        let verdict = if point.verdict.is_failure() { point.verdict.code() } else { "" };
        format!(
            "\n{:>12} bytes {:>9.2} ms  {bar} {verdict}",
            point.bytes,
            point.work.as_secs_f64() * 1000.0
        )
        .trim_end()
        .to_string()
    });
    format!(
        "{DIM}growth:{DIM:#} time is about size^{exponent:.1}, not counting the program's start{}",
        rows.collect::<String>()
    )
}
