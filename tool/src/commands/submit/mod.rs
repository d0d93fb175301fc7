//! `contest submit`: the proved bundle, handed over once and only on the user's word.

mod address;
pub mod extension;
mod ways;

pub use ways::{hand_over, Way};

use super::bundle::{self, Written};
use super::Status;
use crate::terminal::{self, YELLOW};
use crate::{clipboard, flags};
use anyhow::{ensure, Result};
use contest_import::state::States;
use contest_judge::build::runs;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, text, Note, Remedy, TOOL};
use extension::Extension;
use std::io::{stdin, IsTerminal};
use std::time::SystemTime;

/// Bundle a solution, and hand it to your own command, to CPH Submit, or to the clipboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest submit cf-118-a
  contest submit crates/cf-118-a/src/main.rs

It takes the first way that applies:
  1. the command in the judge's profile, such as submit = \"oj submit {url} {file}\"
  2. the CPH Submit browser extension, for Codeforces and CSES
  3. the clipboard, with the judge's page opened in your browser

It never logs in, and it does not learn the verdict.")]
pub struct Args {
    /// A problem, a solution or one of its files [default: it names the one last edited, and asks]
    problem: Option<String>,
    /// Submit it even if it fails a sample or is too big
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    features: flags::Features,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace_of(args.problem.as_slice())?;
    let binary = match &args.problem {
        Some(name) => workspace.problem(Some(name))?,
        None => confirmed(bundle::unnamed(&workspace)?)?,
    };
    let order = Order {
        workspace: &workspace,
        binary: &binary,
        verb: "Submit",
        given: runs::begin(&binary),
        bundle: &|is_overruled| {
            let args =
                bundle::Args::usual(&args.features, args.force || is_overruled, is_overruled);
            bundle::write(&workspace, &binary, &args)
        },
    };
    let bundle = match order.prove(&mut |question| args.force || ask(question)) {
        Ok(bundle) => bundle,
        Err(status) => return Ok(give_up(status)),
    };
    hand_over(&binary, &bundle, || {
        let extension = Extension::of(&workspace.home);
        if extension.serve().is_err() && extension.due().is_none() {
            let port = extension::port();
            terminal::note(format_args!(
                "CPH Submit has not asked, and its port, {port}, is in use"
            ));
        }
        extension
    })?;
    Ok(Status::Fine)
}

fn confirmed(binary: Binary) -> Result<Binary> {
    let name = &binary.name;
    ensure!(
        stdin().is_terminal(),
        "there is no terminal to ask at, so give the name: `{TOOL} submit {name}`"
    );
    let title = binary.settings()?.title.map_or(String::new(), |title| format!(" ({title})"));
    ensure!(ask(&format!("Submit {name}{title}?")), "nothing was submitted");
    Ok(binary)
}

/// With no terminal, the answer is no.
fn ask(question: &str) -> bool {
    let mut answer = String::new();
    stdin().is_terminal() && {
        put(question);
        stdin().read_line(&mut answer).is_ok() && is_yes(&answer)
    }
}

/// Says that nothing has gone out.
pub fn give_up(status: Status) -> Status {
    terminal::warn(format_args!("nothing was submitted, and {}", clipboard::UNCHANGED));
    status
}

pub fn put(question: &str) {
    terminal::tell(format_args!("{YELLOW}{} [y/N]{YELLOW:#}", text::safe(question)));
}

pub fn is_yes(answer: &str) -> bool {
    ["y", "yes"].contains(&&*answer.trim().to_lowercase())
}

/// The user's word to submit or copy a solution.
pub struct Order<'a> {
    pub workspace: &'a Workspace,
    pub binary: &'a Binary,
    /// `Submit` or `Copy`.
    pub verb: &'a str,
    /// It holds for the solution as that was at this time.
    pub given: SystemTime,
    /// Writes the bundle. It is told whether the user has overruled a refusal.
    pub bundle: &'a dyn Fn(bool) -> Result<Written>,
}

impl Order<'_> {
    /// The bundle, if it is fit to go or the user says so. Otherwise it has said why not.
    pub fn prove(&self, ask: &mut dyn FnMut(&str) -> bool) -> Result<Written, Status> {
        let Order { workspace, binary, verb, given, bundle: write } = *self;
        let (name, report) = (&binary.name, |error| Status::of(Err(error)));
        let bundle = match write(false) {
            Ok(bundle) if bundle.samples == 0 && States::of(workspace).is_starter(binary) => {
                terminal::warn(format_args!(
                    "{name} is an untouched starter, and has passed no sample"
                ));
                ask(&format!("{verb} {name} anyway?")).then_some(bundle).ok_or(Status::Fault)?
            }
            Ok(bundle) => bundle,
            Err(error) => {
                let (may_be_overruled, status) = (is_overruled_by_force(&error), report(error));
                if !(may_be_overruled && ask(&format!("{verb} {name} anyway?"))) {
                    return Err(status);
                }
                write(true).map_err(report)?
            }
        };
        if binary.sources().any(|source| files::has_changed_since(&source, given)) {
            terminal::error(format_args!("{name} was saved after you asked for this; ask again"));
            return Err(Status::Error);
        }
        Ok(bundle)
    }
}

fn is_overruled_by_force(error: &anyhow::Error) -> bool {
    let remedy = error.downcast_ref::<Note>().and_then(|note| note.remedy.as_ref());
    matches!(remedy, Some(Remedy::Force | Remedy::ForceOrChecker(_)))
}
