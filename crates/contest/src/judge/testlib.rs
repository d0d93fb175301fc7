//! Checkers and interactors, by testlib's conventions.

use crate::process::{self, End, Limits, Outcome, Program};
use crate::text;
use anyhow::{bail, Result};
use std::io::pipe;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Instant;

/// Interpreters exit with 1 or 2 when a script fails, which are also testlib's "wrong answer" and
/// "presentation error". Their own words tell the two apart.
const CRASH_MARKS: [&str; 9] = [
    "Traceback (most recent call last)",
    "SyntaxError",
    "IndentationError",
    "can't open file",
    "Exception in thread",
    "Could not find or load main class",
    "\nNode.js v",
    "Syntax error",
    "cannot open",
];

/// Why the checker or interactor rejects the solution, if it does. Its own failure is an error.
pub fn rejection(role: &str, outcome: &Outcome) -> Result<Option<String>> {
    let said = [&outcome.stderr[..], &outcome.stdout].concat();
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    // An interactor in Python ends so when the solution stops talking too early.
    let cut_short = role == "interactor" && stderr.contains("\nEOFError");
    let crashed = !cut_short && CRASH_MARKS.iter().any(|mark| stderr.contains(mark));
    match outcome.end {
        End::Exited(0) => Ok(None),
        // Wrong answer, presentation error, extra output, partial points, early end of file.
        End::Exited(1 | 2 | 4 | 7 | 8) if !crashed => Ok(Some(match text::excerpt(&said, 6) {
            said if said.is_empty() => format!("the {role} rejects it"),
            said => format!("the {role} says: {said}"),
        })),
        _ => bail!("the {role} failed: it {}", outcome.describe()),
    }
}

/// Runs `checker INPUT OUTPUT ANSWER`.
pub fn check(checker: &Program, files: [&Path; 3], limits: Limits) -> Result<Option<String>> {
    let command = checker.command(&files.map(Path::as_os_str));
    rejection("checker", &process::run(command, Stdio::null(), limits.for_helper())?)
}

pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// Whoever ends second may only have failed because the other had gone.
    pub interactor_ended_first: bool,
}

/// Runs `interactor INPUT OUTPUT [ANSWER]`, with its stdin and stdout joined to the solution's.
pub fn interact(
    solution: &Program,
    interactor: &Program,
    files: &[&Path],
    limits: Limits,
) -> Result<Dialogue> {
    let limits = Limits { may_wait: true, ..limits };
    let (questions, answers) = (pipe()?, pipe()?);
    // The tool keeps a copy of every end. So no side dies of a broken pipe, and neither sees the
    // end of its input until the other's exit has been timed.
    let args: Vec<_> = files.iter().map(|path| path.as_os_str()).collect();
    let (stdin, stdout) = (questions.0.try_clone()?.into(), answers.1.try_clone()?.into());
    let judging =
        process::start(interactor.command(&args), stdin, Some(stdout), limits.for_helper())?;
    let (stdin, stdout) = (answers.0.try_clone()?.into(), questions.1.try_clone()?.into());
    let solving = process::start(solution.command(&[]), stdin, Some(stdout), limits)?;

    let finish = |running: process::Running, its_output: std::io::PipeWriter, mut its_input| {
        let outcome = running.finish();
        let ended = Instant::now();
        drop(its_output);
        // Whatever the other side still writes must not block it.
        let _ = std::io::copy::<std::io::PipeReader, _>(&mut its_input, &mut std::io::sink());
        outcome.map(|outcome| (outcome, ended))
    };
    let (interactor, solution) = thread::scope(|scope| {
        let interactor = scope.spawn(|| finish(judging, answers.1, questions.0));
        let solution = finish(solving, questions.1, answers.0);
        (interactor.join().expect("waiting does not panic"), solution)
    });
    let (interactor, solution) = (interactor?, solution?);
    Ok(Dialogue {
        interactor_ended_first: interactor.1 < solution.1,
        solution: solution.0,
        interactor: interactor.0,
    })
}
