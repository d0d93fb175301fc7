//! The problems of a round: those that arrived or were saved, and the others of their contests.

use crate::commands::list;
use crate::terminal::{self, padded, width};
use crate::watch::Watch;
use anyhow::{bail, Result};
use contest_import::state::{State, States};
use contest_judge::problem::workspace::{Binary, Workspace};
use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub struct Members {
    named: BTreeSet<String>,
    /// Those whose last run was undecided, with what it read. `list` keeps no such run.
    undecided: HashMap<String, Watch>,
}

impl Members {
    pub fn add(&mut self, problem: String) {
        self.named.insert(problem);
    }

    pub fn mark_undecided(&mut self, problem: String, run: Watch) {
        self.undecided.insert(problem, run);
    }

    pub fn problems<'a>(&self, workspace: &'a Workspace) -> Vec<&'a Binary> {
        let is_named = |problem: &&Binary| self.named.contains(&problem.name);
        let contests: Vec<_> =
            workspace.problems().filter(is_named).flat_map(Binary::contest).collect();
        let is_beside =
            |problem: &Binary| problem.contest().is_some_and(|it| contests.contains(&it));
        let mut problems =
            Vec::from_iter(workspace.problems().filter(|it| is_named(it) || is_beside(it)));
        problems.sort_by_key(|problem| &problem.name);
        problems
    }

    /// The solution that `b` in `s b` stands for. Of a letter's solutions, it is the one saved last.
    pub fn named(&self, workspace: &Workspace, word: &str) -> Result<Binary> {
        let mut found = self.problems(workspace);
        found.retain(|problem| has_letter(problem, word));
        match found[..] {
            [] if word.len() <= 2 => bail!("this round has no problem {word}; give the whole name"),
            [] => workspace.problem(Some(word)),
            [problem] => Ok(workspace
                .solutions(problem)
                .max_by_key(|one| one.saved())
                .unwrap_or(problem)
                .clone()),
            _ => {
                let names: Vec<_> = found.iter().map(|problem| &*problem.name).collect();
                bail!("`{word}` could be {}; give the whole name", names.join(" or "))
            }
        }
    }

    /// A line for each problem but that of the solution `shown`.
    pub fn print_others(&self, workspace: &Workspace, shown: &Binary) {
        let (mut states, mut others) = (States::of(workspace), self.problems(workspace));
        others.retain(|other| other.name != shown.problem().name);
        let columns = others.iter().map(|other| width(&other.name) + 2).max().unwrap_or(0);
        for other in others {
            let state = other.settings().and_then(|settings| states.state(other, &settings));
            let state = state.unwrap_or(State::Edited);
            let (name, style) = (padded(&other.name, columns), list::style(state));
            let is_undecided = self.undecided.get(&other.name).is_some_and(|run| !run.is_stale());
            // A round judges every edit, so something else has kept this one from a result.
            let word = match state {
                State::Edited if is_undecided => "undecided",
                State::Edited => "not judged",
                _ => state.name(),
            };
            terminal::print(format_args!("{name}{style}{word}{style:#}"));
        }
    }
}

/// Whether its name is the `letter` or ends with it, or its title starts with it, as `B. Title` does.
fn has_letter(problem: &Binary, letter: &str) -> bool {
    let title = problem.settings().ok().and_then(|settings| settings.title).unwrap_or_default();
    let of_title = [". ", " - "].into_iter().filter_map(|mark| Some(title.split_once(mark)?.0));
    let mut letters = problem.name.rsplit('-').take(1).chain(problem.alias()).chain(of_title);
    letters.any(|own| own.eq_ignore_ascii_case(letter))
}
