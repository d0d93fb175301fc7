//! How far each problem has come, from its files as they are now.

use crate::template::starter::{self, Starters};
use anyhow::Result;
use contest_judge::build::runs::Runs;
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::{Binary, Workspace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// The solution is still what it started as.
    New,
    /// It has had no whole run since it, its libraries, its cases or its rules changed.
    Edited,
    Failing,
    Passing,
    /// The user has said that the real judge accepted it.
    Done,
}

impl State {
    pub const ALL: [State; 5] =
        [State::New, State::Edited, State::Failing, State::Passing, State::Done];

    pub fn name(self) -> &'static str {
        match self {
            State::New => "new",
            State::Edited => "edited",
            State::Failing => "failing",
            State::Passing => "passing",
            State::Done => "done",
        }
    }
}

pub struct States<'a> {
    workspace: &'a Workspace,
    starters: Starters,
    runs: Runs<'a>,
}

impl<'a> States<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        States { workspace, starters: Starters::of(workspace), runs: Runs::of(workspace) }
    }

    /// `settings` are the problem's. With several solutions, it is passing only if all are.
    pub fn state(&mut self, problem: &Binary, settings: &Settings) -> Result<State> {
        if settings.done == Some(true) {
            return Ok(State::Done);
        }
        let mut all = vec![self.of_solution(problem, settings)];
        for further in self.workspace.solutions(problem).skip(1) {
            all.push(self.of_solution(further, &further.settings()?));
        }
        if all.iter().all(|&(is_new, _)| is_new) {
            return Ok(State::New);
        }
        Ok(match all.into_iter().map(|(_, run)| run).min().flatten() {
            None => State::Edited,
            Some(false) => State::Failing,
            Some(true) => State::Passing,
        })
    }

    /// Whether nothing has been written in it yet. A function may have been pasted with its solution.
    pub fn is_starter(&self, solution: &Binary) -> bool {
        solution.settings().is_ok_and(|settings| {
            let source = self.starters.untouched(solution, &settings);
            source.is_some_and(|it| settings.function.is_none() || starter::is_unfilled(&it))
        })
    }

    /// Whether it is new, and whether its last whole run passed, if that still holds.
    fn of_solution(&mut self, binary: &Binary, settings: &Settings) -> (bool, Option<bool>) {
        let run = self.runs.last(binary, settings).map(|run| run.has_passed);
        // A function may have been pasted with its whole solution, which is new only until it is judged.
        let is_new = |source: String| {
            run.is_none() || settings.function.is_none() || starter::is_unfilled(&source)
        };
        (self.starters.untouched(binary, settings).is_some_and(is_new), run)
    }
}
