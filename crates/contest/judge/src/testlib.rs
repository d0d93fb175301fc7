//! Checkers and interactors, by testlib's conventions.
//!
//! Interpreters exit with 1 or 2 when a script fails, which are also testlib's "wrong answer" and
//! "presentation error". So a rejection is believed only from a helper that shows that it works.

use crate::dialogue::Dialogue;
use crate::process::{self, End, Limits, Outcome, Program};
use crate::text;
use crate::workspace::Role;
use anyhow::{bail, ensure, Result};
use std::path::Path;
use std::process::Stdio;

/// Why the checker or interactor rejects the solution, if it does. Its own failure is an error.
fn rejection(role: Role, outcome: &Outcome) -> Result<Option<String>> {
    let (role, said) = (role.word(), [&outcome.stderr[..], &outcome.stdout].concat());
    match outcome.end {
        End::Exited(0) => Ok(None),
        // Wrong answer, presentation error, extra output, partial points, early end of file.
        End::Exited(1 | 2 | 4 | 7 | 8) => Ok(Some(match text::excerpt(&said, 6) {
            said if said.is_empty() => format!("the {role} rejects it"),
            said => format!("the {role} says: {said}"),
        })),
        _ => bail!("the {role} failed: it {}", outcome.describe()),
    }
}

/// Runs `checker INPUT OUTPUT ANSWER`. Where the answer `is_known` to be right, a checker that
/// rejects the output must accept the answer in its place.
pub fn check(
    checker: &Program,
    [input, output, answer]: [&Path; 3],
    is_known: bool,
    limits: Limits,
) -> Result<Option<String>> {
    let ask = |output: &Path| {
        let command = checker.command(&[input, output, answer].map(Path::as_os_str));
        rejection(Role::Checker, &process::run(command, Stdio::null(), limits.for_helper())?)
    };
    let objection = ask(output)?;
    if objection.is_some() && is_known {
        if let Some(objection) = ask(answer)? {
            bail!("the checker failed: it rejects the expected answer too\n{objection}");
        }
    }
    Ok(objection)
}

/// What the interactor holds against the solution.
pub fn objection(dialogue: &Dialogue) -> Result<Option<String>> {
    let Dialogue { interactor, solution, .. } = dialogue;
    if !dialogue.interactor_ended_first && !solution.succeeded() {
        return Ok(None);
    }
    match rejection(Role::Interactor, interactor) {
        Ok(Some(objection)) if dialogue.was_cut_short => {
            Ok(Some(format!("the solution has ended, and {objection}")))
        }
        Err(_) if dialogue.was_cut_short => Ok(Some(format!(
            "the solution ended while the interactor still waited for it, which then {}",
            interactor.describe()
        ))),
        Ok(Some(objection)) => {
            ensure!(
                dialogue.was_heard,
                "the interactor failed: it {}\nIt had read nothing from the solution.",
                interactor.describe()
            );
            Ok(Some(objection))
        }
        other => other,
    }
}
