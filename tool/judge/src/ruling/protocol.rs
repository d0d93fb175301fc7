//! How a checker or an interactor is called, and how it gives its verdict.
//!
//! Interpreters exit with 1 or 2 when a script fails, which are also testlib's "wrong answer" and
//! "presentation error". So a testlib rejection counts only if the helper has shown that it works:
//! a checker must accept the expected answer. Kattis's statuses, 42 and 43, need no such proof.

use super::dialogue::Dialogue;
use crate::problem::rules::Protocol::{self, CargoCompete, Kattis, Testlib, Trimmed};
use crate::problem::workspace::Role;
use crate::process::{self, End, Limits, Outcome, Program};
use crate::{files, text, Remedy};
use anyhow::{bail, ensure, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What a problem's checker and interactor go by.
pub(super) struct Convention<'a> {
    pub protocol: Protocol,
    /// Given after the paths.
    pub args: &'a [String],
    /// An answer may get part of the points, and the tool cannot tell which part is all.
    pub is_scored: bool,
    pub limits: Limits,
}

pub(crate) enum Opinion {
    Accepts,
    Rejects(String),
    Scores(String),
}

/// The files of one case. `notes` is an empty folder, in which testlib's interactor gets `results`.
pub(crate) struct Paths<'a> {
    pub input: &'a Path,
    pub answer: Option<&'a Path>,
    pub notes: &'a Path,
}

impl Convention<'_> {
    fn command(&self, helper: &Program, paths: &[&Path]) -> Command {
        let args =
            paths.iter().map(|path| path.as_os_str()).chain(self.args.iter().map(AsRef::as_ref));
        helper.command(&args.collect::<Vec<_>>())
    }

    /// The helper's own failure is an error.
    fn opinion(&self, role: Role, outcome: &Outcome, notes: &Path) -> Result<Opinion> {
        let note = |name: &str| files::read_start(&notes.join(name), 1 << 14).ok();
        let said = [
            note("judgemessage.txt").unwrap_or_default(),
            outcome.stderr.clone(),
            outcome.stdout.clone(),
        ];
        let (role, said) = (role.word(), text::excerpt(&said.concat(), 6));
        let score = |points: &str| {
            Opinion::Scores(format!("scores are not supported; the {role} gives it {points}"))
        };
        let points = note("score.txt").or(note("score_multiplier.txt")).filter(|_| self.is_scored);
        let rejection = || {
            Opinion::Rejects(match said.is_empty() {
                true => format!("the {role} rejects it"),
                false => format!("the {role} says: {said}"),
            })
        };
        // testlib's `_pc(N)` exits with N, or with 50 more, so only its words tell it from the rest.
        let is_partial = outcome
            .stderr
            .split(|&byte| byte == b'\n')
            .any(|line| line.starts_with(b"partially correct"));
        Ok(match (self.protocol, &outcome.end) {
            (Testlib | Trimmed, End::Exited(_)) if is_partial && self.is_scored => score(&said),
            (Testlib | Trimmed, End::Exited(_)) if is_partial => rejection(),
            (Testlib | Trimmed | CargoCompete, End::Exited(0)) => Opinion::Accepts,
            // The shell exits with 126 or 127 when it cannot start a program.
            (CargoCompete, End::Exited(1..126)) => rejection(),
            (Testlib | Trimmed, End::Exited(7)) if self.is_scored => score(&said),
            (Kattis, End::Exited(42)) => {
                points.map_or(Opinion::Accepts, |points| score(&text::excerpt(&points, 1)))
            }
            // Wrong answer, presentation error, extra output, partial points, early end of file.
            (Testlib | Trimmed, End::Exited(1 | 2 | 4 | 7 | 8)) | (Kattis, End::Exited(43)) => {
                rejection()
            }
            (Testlib | Trimmed, End::Exited(42 | 43)) => {
                let ending = outcome.ending();
                bail!(Remedy::KattisProtocol.of(format!(
                    "the {role} failed: it {ending}, which is a verdict only on Kattis"
                )))
            }
            _ => bail!("the {role} failed: it {}", outcome.describe()),
        })
    }

    /// With no answer, the checker gets the output in its place.
    pub(crate) fn check(
        &self,
        checker: &Program,
        output: &Path,
        paths: &Paths<'_>,
    ) -> Result<Opinion> {
        let (input, answer) = (paths.input, paths.answer.unwrap_or(output));
        let ask = |output: &Path| {
            let (command, stdin) = match self.protocol {
                Testlib => (self.command(checker, &[input, output, answer]), Stdio::null()),
                Trimmed => {
                    let output = write_trimmed(output, paths.notes.join("output"))?;
                    let answer = write_trimmed(answer, paths.notes.join("answer"))?;
                    (self.command(checker, &[input, &output, &answer]), Stdio::null())
                }
                CargoCompete => {
                    let mut command = self.command(checker, &[]);
                    command.env("INPUT", input).env("ACTUAL_OUTPUT", output);
                    command.envs(paths.answer.map(|answer| ("EXPECTED_OUTPUT", answer)));
                    (command, Stdio::null())
                }
                Kattis => (
                    self.command(checker, &[input, answer, &paths.notes.join("")]),
                    File::open(output)?.into(),
                ),
            };
            self.opinion(Role::Checker, &process::run(command, stdin, self.limits)?, paths.notes)
        };
        let opinion = ask(output)?;
        if let (Opinion::Rejects(_), Some(answer), Testlib | Trimmed) =
            (&opinion, paths.answer, self.protocol)
        {
            if let Opinion::Rejects(objection) = ask(answer)? {
                bail!("the checker failed: it rejects the expected answer too\n{objection}");
            }
        }
        Ok(opinion)
    }

    pub(crate) fn interactor(&self, interactor: &Program, paths: &Paths<'_>) -> Result<Command> {
        let results = paths.notes.join("results");
        fs::write(&results, "")?;
        Ok(match self.protocol {
            Testlib | Trimmed | CargoCompete => self.command(
                interactor,
                &[paths.input, &results].into_iter().chain(paths.answer).collect::<Vec<_>>(),
            ),
            Kattis => self.command(
                interactor,
                &[paths.input, paths.answer.unwrap_or(&results), &paths.notes.join("")],
            ),
        })
    }

    pub(crate) fn interactor_accepts(&self, interactor: &Outcome, notes: &Path) -> bool {
        matches!(
            self.opinion(Role::Interactor, interactor, notes),
            Ok(Opinion::Accepts | Opinion::Scores(_))
        )
    }

    /// What the interactor makes of the solution. It has heard all that the solution said, so which of
    /// them ended first does not count. If it wanted more from one that failed, that failure stands.
    pub(crate) fn hear(&self, dialogue: &Dialogue, notes: &Path) -> Result<Opinion> {
        let Dialogue { interactor, solution, .. } = dialogue;
        if dialogue.was_cut_short && !solution.succeeded() {
            return Ok(Opinion::Accepts);
        }
        match self.opinion(Role::Interactor, interactor, notes) {
            Ok(Opinion::Rejects(objection)) if dialogue.was_cut_short => {
                Ok(Opinion::Rejects(format!("the solution has ended, and {objection}")))
            }
            Err(_) if dialogue.was_cut_short => Ok(Opinion::Rejects(format!(
                "the solution ended while the interactor still waited for it, which then {}",
                interactor.describe()
            ))),
            Ok(Opinion::Rejects(objection)) => {
                ensure!(
                    dialogue.was_heard || self.protocol == Kattis,
                    "the interactor failed: it {}\nIt ended before it had read anything from the solution.",
                    interactor.describe()
                );
                Ok(Opinion::Rejects(objection))
            }
            other => other,
        }
    }
}

fn write_trimmed(source: &Path, target: PathBuf) -> Result<PathBuf> {
    let text = files::read(source)?;
    let lines: Vec<_> = text::lines(&text).collect();
    fs::write(&target, lines.join(&b'\n'))?;
    Ok(target)
}
