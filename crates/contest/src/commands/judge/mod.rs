//! `contest judge`: a verdict for each case.

mod report;
mod suite;
mod watch;

use super::{shared, Status};
use crate::flags::{self, Rules};
use crate::terminal::{self, Progress, DIM};
use anyhow::Result;
use contest_import::packages::supply::Supply;
use contest_judge::panics::Checked;
use contest_judge::process::{self, Limits};
use contest_judge::workspace::{Problem, Workspace};
use report::Report;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use suite::{Entry, Suite};

/// Run a solution on its samples, and give each a verdict, a time and a peak memory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest judge boj-4179 --watch
  contest judge abc096                 every problem of that contest
  contest judge --cases tests --command 'python3 a.py' --time-limit 3")]
pub struct Args {
    /// Binaries or contests to judge [default: the one whose folder you are in, or else the one last edited]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Use a problem package, the cases in and below a folder, or the one that a file belongs to [default: the samples]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// Judge the hidden tests of the problem's package too
    #[arg(long, conflicts_with = "cases")]
    all: bool,
    /// Judge only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    picked: Vec<String>,
    /// Judge this command or source file, in any language, in place of the solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    features: flags::Features,
    /// Build with overflow checks and debug assertions
    #[arg(long, conflicts_with = "command")]
    debug: bool,
    /// Judge again on every save, and get the bundle ready when every case passes
    #[arg(long)]
    watch: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    // With a command and cases of its own, a run needs no problem, nor even a workspace.
    let is_alone = args.problems.is_empty() && args.command.is_some() && args.cases.is_some();
    let load = || (!is_alone).then(flags::workspace).transpose();
    let workspace = load()?;
    let mut names = args.problems.clone();
    if let (Some(workspace), []) = (&workspace, &names[..]) {
        names.extend(flags::last_edited(workspace));
    }
    let problems = |workspace: Option<&Workspace>| {
        let found = workspace.map_or(Ok(Vec::new()), |all| flags::problems(all, &names))?;
        anyhow::Ok(
            found.into_iter().map(|problem| args.features.apply(problem)).collect::<Vec<_>>(),
        )
    };
    let first = problems(workspace.as_ref())?;
    if !args.watch {
        return judge_all(args, &first);
    }
    let lines = [&args.command, &args.rules.checker, &args.rules.interactor];
    let watched = watch::Watched::new(workspace.as_ref(), &first, args.cases.as_deref(), &lines)?;
    watched.forever(|is_stale| {
        let mut judged = Vec::new();
        let status = Status::of(load().and_then(|workspace| {
            judged = problems(workspace.as_ref())?;
            judge_all(args, &judged)
        }));
        terminal::tell(format_args!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}\n"));
        if status == Status::Fine && args.command.is_none() {
            for problem in judged.iter().take_while(|_| !is_stale()) {
                prepare_bundle(problem, is_stale)
                    .err()
                    .inspect(|error| terminal::warn(format_args!("{error:#}")));
            }
        }
    })
}

/// Has `bundle` do its work ahead of time. It is another process, so that a save can stop it at once.
fn prepare_bundle(problem: &Problem, is_stale: watch::IsStale<'_>) -> Result<()> {
    let (name, features) = (&problem.name, &problem.features);
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["bundle", name, "--out", "-"])
        .args(features.no_default.then_some("--no-default-features"));
    command.args(features.more.iter().map(|feature| format!("--features={feature}")));
    let limits = Limits::new(Duration::from_secs(600), 4 << 20);
    let outcome = process::start(command, Stdio::null(), None, limits)?.finish_unless(is_stale)?;
    if outcome.succeeded() {
        terminal::tell(format_args!(
            "{DIM}the bundle is ready: `contest bundle {name} --copy`{DIM:#}\n"
        ));
    } else if !is_stale() {
        terminal::warn(format_args!("{name} cannot be bundled; `contest bundle {name}` says why"));
    }
    Ok(())
}

/// One problem's trouble does not keep the others from being judged.
fn judge_all(args: &Args, problems: &[Problem]) -> Result<Status> {
    let subjects =
        if problems.is_empty() { vec![None] } else { problems.iter().map(Some).collect() };
    let suites: Vec<_> = subjects.iter().map(|&problem| Suite::of(args, problem)).collect();
    let names = suites.iter().flatten().flat_map(|suite| &suite.entries).map(Entry::name);
    let mut report = Report::new(problems, names, args.json);
    let mut status = Status::Fine;
    for (problem, suite) in subjects.into_iter().zip(suites) {
        let judged = suite.and_then(|suite| judge(args, problem, &suite, &mut report));
        report.end_problem(problem, judged.as_ref().err());
        status = status.max(Status::of(judged));
    }
    report.finish();
    Ok(status)
}

fn judge(
    args: &Args,
    problem: Option<&Problem>,
    suite: &Suite,
    report: &mut Report,
) -> Result<Status> {
    let overrides = args.rules.overrides(suite.pack.as_ref().filter(|_| args.cases.is_some()))?;
    let (helpers, referee) = shared::referee(problem, overrides)?;
    let own = problem.filter(|_| args.command.is_none());
    let solution = shared::solution(&helpers, args.command.as_deref(), args.debug)?;
    let mut supply = suite.pack.as_ref().map(|pack| Supply::new(pack, &helpers)).transpose()?;
    let (progress, mut checked) = (Progress::new(), None);
    let (mut status, mut faults) = (Status::Fine, suite.faults.clone());
    for (done, entry) in suite.entries.iter().enumerate() {
        progress.show(format_args!("judging case {} of {}", done + 1, suite.entries.len()));
        let (case, rules) = match entry.prepare(supply.as_mut(), &referee, &helpers.overrides) {
            Ok(prepared) => prepared,
            Err(error) => {
                faults.push(format!("{error:#}"));
                continue;
            }
        };
        let lacking = rules.require_files(&case).err();
        let is_for_limits = lacking.is_some() || case.is_for_limits() && case.answer.is_none();
        let rules = if is_for_limits { rules.for_limits_alone() } else { rules };
        let ruling = rules.judge(&solution, &case)?;
        progress.clear();
        let is_shown = report.add(problem, &case, &ruling, &rules, lacking.is_some())?;
        faults.extend(lacking.map(|error| error.to_string()));
        status = status.max(Status::fault_if(ruling.verdict.is_failure()));

        if let (Some(problem), true) = (own, is_shown && ruling.verdict.is_failure()) {
            // The verdict stands whatever becomes of this second look.
            let checked = checked.get_or_insert_with(|| Checked::build(problem)).as_ref().ok();
            if let Some(Ok(Some(panic))) = checked.map(|checked| checked.panic_on(&case, &rules)) {
                report.add_panic(&panic, &ruling);
            }
        }
    }
    progress.clear();
    suite.notes.iter().for_each(terminal::advise);
    faults.dedup();
    faults.iter().for_each(terminal::error);
    Ok(if faults.is_empty() { status } else { Status::Error })
}
