//! `contest stress`: the solution against a brute force or a checker, on generated inputs.

use super::{shared, Status};
use crate::flags::{Rules, Search};
use crate::terminal::{self, DIM, GREEN, RED};
use anyhow::Result;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::{cases, Flags, Problem};
use contest_judge::process::Scratch;
use contest_judge::ruling::panics::Panic;
use contest_judge::{files, text};
use contest_search::stress::{self, Failure, Trial};
use contest_search::Subject;
use serde_json::json;
use std::time::{Duration, Instant};

/// Find a small input on which a solution and a brute force disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest stress boj-4179 --save
  contest stress --command ./a.out --gen 'python3 gen.py' --brute 'python3 slow.py'")]
pub struct Args {
    #[command(flatten)]
    search: Search,
    /// The brute force [default: the package's reference, or the problem's stress/brute.rs]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// How many seconds to spend on making a failing input smaller
    #[arg(long, value_name = "N", default_value_t = 20)]
    shrink_seconds: u64,
    /// Save the failing input as a sample. With no problem, it goes to the current folder
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    rules: Rules,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let budget = args.search.budget()?;
    let problem = args
        .search
        .problem(Flags { brute: args.brute.clone(), ..args.rules.flags() }, args.save)?;
    let trial = Trial::of(&problem, args.search.builder())?;
    shared::note_small_stack(&problem);
    trial.subject.warnings.iter().for_each(terminal::warn);
    if problem.has_reference {
        let count = text::count(problem.generators.len(), "generator");
        terminal::note(format_args!(
            "using the package's reference solution as the brute force, and {count}"
        ));
    }
    let scope = scope(&trial);
    scope.iter().for_each(terminal::note);

    let (started, progress) = (Instant::now(), terminal::progress());
    let rate = |runs: u64| {
        format!(
            "{}, {:.0} a second",
            text::count(runs as usize, "run"),
            runs as f64 / started.elapsed().as_secs_f64()
        )
    };
    let found = stress::search(&trial, budget, &|runs| progress.set_message(rate(runs)))?;
    let pace = rate(found.runs);
    let shrink = |failure| {
        stress::shrink(&trial, failure, Duration::from_secs(args.shrink_seconds), &|bytes| {
            progress.set_message(format!("shrinking: {bytes} bytes"))
        })
    };
    let failure = found.failure.map(|failure| with_panic(&trial, shrink(failure)?)).transpose()?;
    let overflow = found.overflow.filter(|_| failure.is_none()).map(shrink).transpose()?;
    progress.finish_and_clear();

    let distinct = text::count(found.distinct as usize, "distinct input");
    if args.json {
        let lossy = String::from_utf8_lossy;
        let failure = failure.as_ref().map(|f| {
            json!({"seed": f.seed, "input": lossy(&f.input), "expected": f.expected.as_deref().map(lossy),
                   "actual": lossy(&f.ruling.output), "verdict": f.ruling.verdict.code()})
        });
        terminal::tell(format_args!("{pace}, on {distinct}"));
        terminal::print_json(&json!({"runs": found.runs, "failure": failure}));
    } else if let Some(failure) = &failure {
        print_failure(&problem, failure, &pace);
    } else {
        let what = if scope.is_some() { "failure" } else { "difference" };
        terminal::print(format_args!("{GREEN}no {what}{GREEN:#} in {pace}, on {distinct}"));
    }
    if failure.is_none() && found.runs >= 5 && found.distinct <= (found.runs / 10).clamp(1, 4) {
        terminal::warn(format_args!("the generator gave only {distinct}, so little was tested. It should use its first argument as a random seed."));
    }
    if let Some(panic) = failure.as_ref().and_then(|failure| failure.panic.as_ref()) {
        terminal::note(format_args!("with overflow checks on, {}", panic.describe()));
    }
    if let Some(Failure { panic: Some(panic), input, .. }) = &overflow {
        terminal::warn(format_args!(
            "{}\non this input:\n{}\nThe solution still passes. To treat an overflow as a failure, add --debug.",
            panic.describe(),
            text::excerpt(&problem.shown(input), 40)
        ));
    }
    if found.too_large > 0 {
        terminal::warn(format_args!(
            "the brute force ran out of time or memory, so the answer was not checked on {}. Use `random.limit` in the generator to give `stress` smaller inputs.",
            text::count(found.too_large as usize, "large input")
        ));
    }
    match &failure {
        Some(failure) if args.save => {
            let scratch = Scratch::new()?;
            let path = cases::save(
                &failure.case(&trial, &scratch)?,
                shared::save_folder(&problem),
                "stress-",
            )?;
            terminal::tell(format_args!("saved as {}", files::show(&path)));
        }
        Some(Failure { seed, input, .. }) if !args.json => {
            let path = files::show(&shared::keep_input(&problem, "stress", "failure", input)?);
            terminal::tell(format_args!("{DIM}the whole input is in {path}\nto keep it as a sample, run again with --save --seed {seed}{DIM:#}"));
        }
        _ => {}
    }
    Ok(failure.map_or(Status::Fine, |failure| Status::of_verdict(failure.ruling.verdict)))
}

/// What is being checked, unless that is the output against a brute force's.
fn scope(Trial { subject: Subject { referee, .. }, brute }: &Trial) -> Option<&'static str> {
    match (&referee.interactor, &referee.checker, brute) {
        (Some(_), ..) => Some("checking each generated input through the interactor"),
        (None, Some(_), Some(_)) => Some("checking each output with the checker, against the brute force's answer"),
        (None, Some(_), None) => Some("checking each output with the checker. There is no brute force, so the checker also gets that output as the answer"),
        _ if referee.rules.checking.comparison.rule == Rule::None => Some("no output is compared, so checking only for crashes and time-outs"),
        (None, None, None) => Some("there is no brute force, so checking only for crashes and time-outs"),
        (None, None, Some(_)) => None,
    }
}

/// Looks for an overflow behind a failure.
fn with_panic(trial: &Trial, failure: Failure) -> Result<Failure> {
    let (Subject { checked, referee, .. }, scratch) = (&trial.subject, Scratch::new()?);
    let Some(checked) = checked else { return Ok(failure) };
    let panic = checked.panic_on(&failure.case(trial, &scratch)?, referee).ok().flatten();
    Ok(Failure { panic: panic.filter(Panic::is_overflow), ..failure })
}

fn print_failure(problem: &Problem, failure: &Failure, pace: &str) {
    let Failure { seed, ruling, .. } = failure;
    terminal::print(format_args!(
        "{RED}{}{RED:#} on seed {seed}, after {pace}",
        ruling.verdict.code()
    ));
    let input = match failure.original_bytes {
        bytes if bytes > failure.input.len() => format!("input, shrunk from {bytes} bytes"),
        _ => "input".into(),
    };
    let excerpt = |bytes: &Vec<u8>| text::excerpt(bytes, 40);
    for (title, text) in [
        (&*input, Some(excerpt(&problem.shown(&failure.input)))),
        ("brute force", failure.expected.as_ref().map(excerpt)),
        ("solution", ruling.dialogue.is_none().then(|| excerpt(&ruling.output))),
        ("dialogue", ruling.dialogue.clone()),
        ("verdict", Some(ruling.reason())),
    ] {
        text.inspect(|text| terminal::print(format_args!("{DIM}{title}:{DIM:#}\n{text}")));
    }
}
