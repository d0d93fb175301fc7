//! `contest round`: `listen`, `judge` on every save, and `submit` on a key, in one process.
//!
//! Problems are imported on a thread of their own, so a click never waits for a build. All else
//! takes turns on the main one.

mod bundles;
mod keys;
mod members;
mod saves;
mod warm_up;

use super::listen::{Inbox, Port};
use super::submit::extension::{self, Extension};
use super::submit::{self, Order, Way};
use super::{judge, Status};
use crate::terminal::{self, BOLD, DIM};
use crate::watch::{self, Watch};
use crate::{clipboard, flags, launch};
use anyhow::{bail, ensure, Context, Result};
use bundles::Bundles;
use contest_import::state::States;
use contest_import::Added;
use contest_judge::build::runs::Runs;
use contest_judge::problem::judges::Judge;
use contest_judge::problem::workspace::{Binary, Home, Workspace};
use keys::{Keys, Line};
use members::Members;
use saves::{Save, Saves};
use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

const KEYS: &str =
    "type s and Enter to submit the problem last saved, or c to copy it; `s b` takes problem B";

/// Play a contest: receive its problems, judge each save, and submit with one key
#[derive(clap::Args)]
#[command(after_help = "Example:
  contest round --judge codeforces     then click Competitive Companion's green plus

Type one of these, and press Enter:
  s      submit the problem that you saved last
  c      copy its bundle to the clipboard
  s b    submit problem B; `c b` copies it

To open new problems in your editor, put open = \"code {file}\" in [workspace.metadata.contest].")]
pub struct Args {
    #[command(flatten)]
    port: Port,
    /// First build the libraries for this judge, so that the first problem is quick
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

struct Round {
    saves: Saves,
    keys: Keys,
    /// The names of the problems that the browser has sent.
    arrivals: Receiver<String>,
    members: Members,
    last: Option<Last>,
    bundles: Bundles,
    /// Each solution's name with each of its bundles that has gone to the judge.
    submitted: HashSet<(String, String)>,
}

/// The solution that was saved last.
struct Last {
    name: String,
    status: Status,
    /// What its last run read.
    watch: Watch,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace()?;
    let (home, port) = (workspace.home.clone(), extension::port());
    Judge::choose(args.judge.as_deref(), None, &home.settings)?;
    editor(&home, Path::new(""))?;
    ensure!(
        args.port.number != port || port == 0,
        "port {port} is CPH Submit's; give --port another"
    );
    // A save counts from the moment that the round says it is listening.
    let saves = Saves::of(workspace);
    let is_served = Extension::of(&home).serve().is_ok();
    let inbox = Inbox::open(&args.port)?;
    if !is_served {
        terminal::note(format_args!(
            "another program has CPH Submit's port, {port}, so `s` cannot use that extension"
        ));
    }
    let (sender, arrivals) = mpsc::channel();
    thread::spawn(move || {
        inbox.import_each(|added| {
            let _ = sender.send(added.name.clone());
            open(&added).unwrap_or_else(|error| terminal::warn(format_args!("{error:#}")));
        })
    });
    if let Some(judge) = &args.judge {
        Status::of(warm_up::run(judge).map(|()| Status::Fine));
    }
    terminal::tell(format_args!("{DIM}{KEYS}{DIM:#}"));
    let (members, last, bundles, submitted) = Default::default();
    Round { saves, keys: Keys::new(), arrivals, members, last, bundles, submitted }.play()
}

/// The command that opens `file`, if the workspace names one.
fn editor(home: &Home, file: &Path) -> Result<Option<Command>> {
    let command = |line: &serde_json::Value| {
        let line = line.as_str().context("it must be a string, such as \"code {file}\"")?;
        launch::command(line, &[("{file}", &file.to_string_lossy())], &home.root)
    };
    home.settings
        .get("open")
        .map(command)
        .transpose()
        .context("bad `open` in [workspace.metadata.contest]")
}

fn open(added: &Added) -> Result<()> {
    if !added.is_new {
        return Ok(());
    }
    editor(&Workspace::here()?.home, &added.source)?.map_or(Ok(()), launch::detach)
}

impl Round {
    fn play(&mut self) -> ! {
        loop {
            let line = self.keys.next(self.saves.pause());
            let caught_up = self.catch_up(line.is_some());
            Status::of(caught_up.and_then(|()| line.map_or(Ok(Status::Fine), |it| self.obey(&it))));
        }
    }

    fn has_news(&self) -> bool {
        self.saves.has_news() || self.last.as_ref().is_some_and(|last| last.watch.is_stale())
    }

    /// Takes in the problems that have come, and judges what has been saved. Before a key is obeyed,
    /// it tries again what has failed.
    fn catch_up(&mut self, is_before_key: bool) -> Result<()> {
        self.arrivals.try_iter().for_each(|name| self.members.add(name));
        if !(self.has_news() || is_before_key && self.saves.is_behind()) {
            return Ok(());
        }
        thread::sleep(watch::PAUSE);
        let outdated = self.last.as_mut().filter(|last| last.watch.is_stale()).map(|last| {
            last.watch.start_afresh();
            last.name.clone()
        });
        let (mut written, saves) = (Vec::new(), self.saves.take()?);
        let (workspace, states) = (&self.saves.workspace, States::of(&self.saves.workspace));
        for Save { solution, is_new } in saves {
            if !states.is_starter(&solution) {
                written.push(solution);
            } else if is_new {
                self.members.add(solution.problem().name.clone());
            } else {
                terminal::note(format_args!(
                    "{} is still the unchanged template, so it is not judged",
                    solution.name
                ));
            }
        }
        let latest = written.pop().or_else(|| workspace.problem(Some(&outdated?)).ok());
        latest.iter().for_each(|it| self.members.add(it.problem().name.clone()));
        // A switch of git's branch may touch hundreds of solutions, which are not of this round.
        let members = self.members.problems(workspace);
        written.retain(|one| members.iter().any(|member| member.name == one.problem().name));
        written.iter().chain(&latest).for_each(|solution| self.judge(solution));
        Ok(())
    }

    fn judge(&mut self, solution: &Binary) {
        let (workspace, name) = (&self.saves.workspace, solution.name.clone());
        self.bundles.stop();
        let earlier = match self.last.take() {
            Some(last) if last.name == name => Some(last.watch),
            Some(Last { name, status: Status::Undecided, watch }) => {
                self.members.mark_undecided(name, watch);
                None
            }
            _ => None,
        };
        terminal::print(format_args!("\n{BOLD}{name}{BOLD:#}"));
        let output = Some(&*workspace.home.target_folder);
        let (status, mut watch) = Watch::over(output, || judge::alone(workspace, solution));
        if let Some(earlier) = earlier.filter(|_| status != Status::Fine) {
            watch.keep_on_with(earlier);
        }
        self.members.print_others(workspace, solution);
        terminal::tell(format_args!("{DIM}s submits {name}, and c copies it{DIM:#}"));
        if status != Status::Fault {
            self.bundles.start(name.clone());
        }
        self.last = Some(Last { name, status, watch });
    }

    fn obey(&mut self, Line { text, typed }: &Line) -> Result<Status> {
        let (key, word) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let is_copy = match &*key.to_lowercase() {
            "s" | "submit" => false,
            "c" | "copy" => true,
            _ => {
                self.keys.skip_paste();
                terminal::tell(KEYS);
                return Ok(Status::Fine);
            }
        };
        let verb = if is_copy { "Copy" } else { "Submit" };
        let solution = match self.meant(word.trim()) {
            Ok(solution) => solution,
            Err(error) => return Ok(submit::give_up(Status::of(Err(error)))),
        };
        self.bundles.wait_for(&solution);

        let Round { saves, keys, bundles, submitted, .. } = self;
        let mut ask = |question: &str| ask(question, keys, saves);
        let (workspace, binary) = (&saves.workspace, &solution);
        // What is known already is asked about at once, and not after a bundle has been refused.
        let run = Runs::of(workspace).last(binary, &binary.settings()?);
        let (has_failed, name) = (run.is_some_and(|run| !run.has_passed), &binary.name);
        if has_failed && !ask(&format!("Its last run failed. {verb} {name} anyway?")) {
            return Ok(submit::give_up(Status::Fault));
        }
        let bundle = &|is_overruled| bundles.write(workspace, binary, has_failed || is_overruled);
        let order = Order { workspace, binary, verb, given: *typed, bundle };
        let bundle = match order.prove(&mut ask) {
            Ok(bundle) => bundle,
            Err(status) => return Ok(submit::give_up(status)),
        };
        if is_copy {
            terminal::print(format_args!(
                "{} is {}",
                solution.name,
                clipboard::copy(&bundle.text)?
            ));
            return Ok(Status::Fine);
        }
        let submission = (solution.name.clone(), bundle.text.clone());
        let again =
            format!("You have submitted this very text for {}. Submit it again?", solution.name);
        if submitted.contains(&submission) && !ask(&again) {
            return Ok(submit::give_up(Status::Fine));
        }
        let way = submit::hand_over(&solution, &bundle, || Extension::of(&solution.home))?;
        submitted.extend((way != Way::Clipboard).then_some(submission));
        Ok(Status::Fine)
    }

    /// The solution that the `word` after a key names; or with none, the one saved last.
    fn meant(&self, word: &str) -> Result<Binary> {
        let workspace = &self.saves.workspace;
        match &self.last {
            _ if !word.is_empty() => self.members.named(workspace, word),
            Some(last) => workspace.problem(Some(&last.name)),
            None => bail!(
                "no solution has been saved in this round; save one, or name it after the key"
            ),
        }
    }
}

/// A save withdraws the question, so that a later yes cannot send what was there before.
fn ask(question: &str, keys: &mut Keys, saves: &Saves) -> bool {
    submit::put(question);
    loop {
        match keys.next(saves.pause()) {
            _ if saves.has_news() => return false,
            Some(line) => return submit::is_yes(&line.text),
            None => {}
        }
    }
}
