//! `contest judge`: a verdict for each case.

mod report;
mod slow_output;
mod times;

use super::{builder, bundle, shared, Status};
use crate::flags::{self, Rules};
use crate::terminal::{self, DIM};
use crate::watch::{self, Watch};
use anyhow::{bail, Result};
use contest_import::load::Cases;
use contest_judge::build::runs::{self, Runs};
use contest_judge::build::Mode;
use contest_judge::problem::cases::Case;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::{Flags, Problem, Sources};
use contest_judge::ruling::{panics::Checked, Referee, Relapse};
use contest_judge::{files, reads, text, Fault, TOOL};
use report::Report;
use std::path::PathBuf;

/// Run a solution on its samples, and give each a verdict, a time and a peak memory
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:
  contest judge boj-4179 --watch
  contest judge abc096                 every problem whose name starts with abc096-
  contest judge --cases tests --command 'python3 a.py' --time-limit 3")]
pub struct Args {
    /// Problems or solutions to judge, or prefixes such as abc096 [default: the one whose folder you are in, or else the one last edited]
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
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Judge again on every save, and get the bundle ready when every case passes
    #[arg(long)]
    watch: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Whether it judges the solution as it stands: on all its cases, and by its own rules.
    fn is_whole(&self) -> bool {
        let flags =
            self.features.with(Flags { command: self.command.clone(), ..self.rules.flags() });
        self.cases.is_none() && self.picked.is_empty() && !self.debug && flags == Flags::default()
    }
}

/// What one run judges. With a command and cases of its own, it needs no binary, nor even a workspace.
struct Chosen {
    workspace: Option<Workspace>,
    binaries: Vec<Binary>,
}

pub fn run(args: &Args) -> Result<Status> {
    let is_alone = args.problems.is_empty() && args.command.is_some() && args.cases.is_some();
    let mut names = None;
    let mut select = || {
        if is_alone {
            return Ok(Chosen { workspace: Workspace::here().ok(), binaries: Vec::new() });
        }
        let workspace = flags::workspace_of(&args.problems)?;
        let names = names.get_or_insert_with(|| flags::or_last_edited(&workspace, &args.problems));
        let mut binaries = Vec::<Binary>::new();
        for chosen in &workspace.select(names)? {
            let chosen = if args.problems.is_empty() { chosen.problem() } else { chosen };
            // A command stands in for all of a problem's solutions.
            let most = if args.command.is_some() { 1 } else { usize::MAX };
            for solution in workspace.solutions(chosen).take(most) {
                if binaries.iter().all(|known| known.name != solution.name) {
                    binaries.push(solution.clone());
                }
            }
        }
        anyhow::Ok(Chosen { binaries, workspace: Some(workspace) })
    };
    let mut chosen = select()?;
    if !args.watch {
        return Ok(judge_all(args, chosen.workspace.as_ref(), &chosen.binaries));
    }
    let output = chosen.workspace.as_ref().map(|workspace| workspace.home.target_folder.clone());
    let mut earlier: Option<Watch> = None;
    loop {
        let (status, mut watch) = Watch::over(output.as_deref(), || {
            let selected = earlier.as_ref().map_or(Ok(()), |_| select().map(|next| chosen = next));
            if selected.is_err() {
                chosen.workspace.iter().for_each(watch::note_all_sources);
            }
            Status::of(
                selected.map(|()| judge_all(args, chosen.workspace.as_ref(), &chosen.binaries)),
            )
        });
        earlier
            .take()
            .filter(|_| status != Status::Fine)
            .into_iter()
            .for_each(|old| watch.keep_on_with(old));
        terminal::tell(format_args!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}\n"));
        if status == Status::Fine && args.command.is_none() {
            for binary in chosen.binaries.iter().take_while(|_| !watch.is_stale()) {
                if let Err(error) = prepare_bundle(args, &binary.name, &watch) {
                    terminal::warn(format_args!("{error:#}"));
                }
            }
        }
        earlier.insert(watch).wait();
    }
}

/// What `contest judge SOLUTION` does, without the problem's other solutions.
pub fn alone(workspace: &Workspace, solution: &Binary) -> Status {
    judge_all(&Args::default(), Some(workspace), std::slice::from_ref(solution))
}

fn prepare_bundle(args: &Args, name: &str, watch: &Watch) -> Result<()> {
    if bundle::ahead::prove(name, &args.features, || watch.is_stale())?.is_ok() {
        terminal::tell(format_args!("{DIM}the bundle is ready: `{TOOL} submit {name}`{DIM:#}\n"));
    } else if !watch.is_stale() {
        terminal::warn(format_args!("{name} cannot be bundled; `{TOOL} bundle {name}` says why"));
    }
    Ok(())
}

/// One problem's trouble does not keep the others from being judged.
fn judge_all(args: &Args, workspace: Option<&Workspace>, binaries: &[Binary]) -> Status {
    let subjects =
        if binaries.is_empty() { vec![None] } else { binaries.iter().map(Some).collect() };
    let load = |&binary: &Option<&Binary>| {
        let (problem, reads) = reads::during(|| load(args, binary, workspace));
        (problem, reads, binary.map(runs::begin))
    };
    let problems: Vec<_> = subjects.iter().map(load).collect();
    let loaded = problems.iter().flat_map(|(problem, ..)| problem);
    let cases = loaded.flat_map(|problem| &problem.listing.cases);
    let mut report = Report::new(binaries, cases.map(|case| &*case.name), args.json);
    let mut status = Status::Fine;
    for (binary, (problem, mut read, started)) in subjects.into_iter().zip(problems) {
        let judged = problem.and_then(|problem| {
            let Some((workspace, started)) = workspace.zip(started).filter(|_| args.is_whole())
            else {
                return judge(args, &problem, &mut report);
            };
            let (judged, more) =
                reads::during(|| judge_whole(args, &problem, workspace, &mut report));
            read.extend(more);
            if let Some(has_passed) = has_passed(&judged) {
                Runs::of(workspace).keep(problem.binary()?, started, read, has_passed);
            }
            judged
        });
        if args.watch && judged.is_err() {
            workspace.into_iter().for_each(watch::note_all_sources);
        }
        report.end_problem(binary, judged.as_ref().err());
        status = status.max(Status::of(judged));
        if args.fail_fast && status == Status::Fault {
            break;
        }
    }
    report.finish();
    status
}

/// As [`judge`], and notes the files that a run which ends early has not come to read.
fn judge_whole(
    args: &Args,
    problem: &Problem,
    workspace: &Workspace,
    report: &mut Report,
) -> Result<Status> {
    let cases = problem.listing.cases.iter();
    cases.flat_map(|case| case.answer.iter().chain([&case.input])).for_each(|it| reads::note(it));
    let binary = problem.binary()?;
    judge(args, problem, report).inspect_err(|_| Runs::note_sources(workspace, binary))
}

/// `None` if the run has shown neither.
fn has_passed(judged: &Result<Status>) -> Option<bool> {
    match judged {
        Ok(Status::Fine) => Some(true),
        Ok(Status::Fault) => Some(false),
        Ok(Status::Undecided | Status::Error) => None,
        Err(error) => error.is::<Fault>().then_some(false),
    }
}

fn load(args: &Args, binary: Option<&Binary>, workspace: Option<&Workspace>) -> Result<Problem> {
    let cases = match &args.cases {
        Some(path) => Cases::At(path),
        None if args.all => Cases::All,
        None if args.picked.is_empty() => Cases::Usual,
        None => Cases::Any,
    };
    let flags = args.features.with(Flags { command: args.command.clone(), ..args.rules.flags() });
    let home = workspace.map(|workspace| workspace.home.clone());
    let mut problem =
        flags::load(Sources { binary: binary.cloned(), home, flags, ..Sources::default() }, cases)?;
    let listing = &mut problem.listing;
    if listing.cases.is_empty() {
        let usual = match args.cases {
            Some(_) => "cases are files such as 1.in and 1.out",
            None => &format!("`{TOOL} sample` adds one"),
        };
        let said = listing.faults.first().or(listing.notes.first().map(|note| &note.text));
        let folder = files::show(&listing.folder.clone().unwrap_or_default());
        bail!("there is no case in {folder}; {}", said.map_or(usual, |said| said));
    }
    if !args.picked.is_empty() {
        let picked = args.picked.iter().map(|name| listing.named(name).cloned());
        (listing.cases, listing.faults, listing.notes) =
            (picked.collect::<Result<_>>()?, Vec::new(), Vec::new());
    }
    Ok(problem)
}

fn judge(args: &Args, problem: &Problem, report: &mut Report) -> Result<Status> {
    let referee = Referee::of(problem, builder(Mode::Judge))?;
    shared::note_small_stack(problem);
    let builder = builder(if args.debug { Mode::Checked } else { Mode::Judge });
    let solution = builder.solution(problem)?;
    let (cases, mut faults) = (&problem.listing.cases, problem.listing.faults.clone());
    let (progress, mut checked, mut status) = (terminal::progress(), None, Status::Fine);
    let (mut judged, mut slow_lines) = (Vec::new(), 0);
    for (done, case) in cases.iter().enumerate() {
        progress.set_message(format!("judging case {} of {}", done + 1, cases.len()));
        let supplied = referee.supply(case).inspect_err(|error| faults.push(format!("{error:#}")));
        let Ok(case) = supplied else { continue };
        // A case that cannot be checked is still run, to show what the solution prints.
        let lacking = referee.require_files(&case).err();
        let case = if lacking.is_some() { case.for_limits_alone() } else { case };
        let ruling = referee.judge(&solution, &case)?;
        let is_shown = progress.suspend(|| {
            report.add(problem, &case, &ruling, (&referee, &solution), lacking.is_some())
        })?;
        faults.extend(lacking.map(|error| error.to_string()));
        slow_lines = slow_lines.max(slow_output::lines(&ruling, &referee.checking(&case).limits));
        status = status.max(Status::of_verdict(ruling.verdict));
        if !ruling.verdict.is_failure() {
            judged.push(case);
            continue;
        }
        if is_shown && problem.own_solution().is_some() {
            // The verdict stands whatever becomes of this second look.
            let checked = checked.get_or_insert_with(|| Checked::build(problem)).as_ref().ok();
            if let Some(Ok(Some(panic))) = checked.map(|checked| checked.panic_on(&case, &referee))
            {
                progress.suspend(|| report.add_panic(&panic, &ruling));
            }
        }
        if args.fail_fast {
            let left = text::count(cases.len() - done - 1, "case");
            progress.suspend(|| {
                terminal::note(format_args!("stopped at the first failure, with {left} not run"))
            });
            break;
        }
    }
    progress.finish_and_clear();
    if status != Status::Fault {
        if let Some(Relapse { case, ruling, .. }) = referee.judge_in_a_row(&solution, &judged)? {
            report.add(
                problem,
                &Case { name: Report::ALL.into(), ..case },
                &ruling,
                (&referee, &solution),
                false,
            )?;
            status = Status::of_verdict(ruling.verdict);
        }
    }
    slow_output::explain(problem, builder, slow_lines);
    problem.listing.notes.iter().for_each(terminal::advise);
    faults.dedup();
    faults.iter().for_each(terminal::error);
    Ok(if faults.is_empty() { status } else { Status::Error })
}
