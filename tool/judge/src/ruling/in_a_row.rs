//! A function's cases one after another in one process, as its site runs them. There a static keeps
//! its value from case to case.

use super::referee::{rule, Files, Finding};
use super::{Referee, Ruling, Verdict};
use crate::problem::cases::{Case, Need};
use crate::process::{self, End, Limits, Program, Scratch};
use anyhow::Result;
use std::process::Stdio;

/// How often a case must pass alone before the cases before it are blamed.
const RERUNS: usize = 10;

/// A case that does not pass when it is run again.
pub struct Relapse {
    pub case: Case,
    /// Its detail says why.
    pub ruling: Ruling,
    /// It passes whenever it has a process of its own.
    pub is_leak: bool,
}

impl Referee {
    /// Runs `cases`, none of which has failed alone. It goes through them twice, so that each follows
    /// all the others and itself.
    pub fn judge_in_a_row(&self, solution: &Program, cases: &[Case]) -> Result<Option<Relapse>> {
        let is_shared = self.rules.function.as_ref().is_some_and(|it| it.shares_process);
        if !is_shared || cases.is_empty() || self.supply.problem.own_solution().is_none() {
            return Ok(None);
        }
        let mut files = cases.iter().map(Files::of).collect::<Result<Vec<_>>>()?;
        let row = Vec::from_iter((0..cases.len()).chain(0..cases.len()));
        let paths = Vec::from_iter(row.iter().map(|&at| files[at].input.to_string_lossy()));
        let scratch = Scratch::new()?;
        let mut command = solution.command(&[]);
        command.env(judge_function::IN_A_ROW, scratch.write("inputs", paths.join("\n"))?);
        let time = row.iter().map(|&at| self.checking(&cases[at]).limits.time).sum();
        let limits = Limits { time, ..self.rules.checking.limits.for_helper() };
        let mut outcome = process::run(command, Stdio::null(), limits)?;

        let printed = String::from_utf8_lossy(&std::mem::take(&mut outcome.stdout)).into_owned();
        let mut results = printed.split_inclusive("\n\n").filter(|it| it.ends_with("\n\n"));
        for (turn, &at) in row.iter().enumerate() {
            let (case, checking) = (&cases[at], self.checking(&cases[at]));
            let mut run = outcome.clone();
            let finding = match results.next() {
                Some(result) => {
                    (run.stdout, run.stderr) = (result[..result.len() - 1].into(), Vec::new());
                    run.end = End::Exited(0);
                    let checker = self.checker.as_ref().filter(|_| case.need != Need::Limits);
                    self.examine(&run.stdout, checker, &mut files[at], &checking)?
                }
                // The driver frees no result, so what all the cases take together shows nothing.
                None if matches!(run.end, End::OverMemory | End::OverOutput) => break,
                None => Finding::Unchecked(None),
            };
            let ruling = rule(run, finding, &limits);
            if turn == 0 && ruling.output.is_empty() {
                // A driver of the user's own may take only one input.
                break;
            }
            if !ruling.verdict.is_pass() {
                let earlier = &cases[row[turn.saturating_sub(1)]];
                if let Some(relapse) = self.explain(solution, [earlier, case], ruling)? {
                    return Ok(Some(relapse));
                }
            }
        }
        Ok(None)
    }

    /// Finds out whether `case` got this ruling for following others. `None` if it is undecided alone too.
    fn explain(
        &self,
        solution: &Program,
        [earlier, case]: [&Case; 2],
        mut ruling: Ruling,
    ) -> Result<Option<Relapse>> {
        let mut is_leak = true;
        for _ in 0..RERUNS {
            let alone = self.judge(solution, case)?;
            if alone.verdict == Verdict::Undecided && ruling.verdict == Verdict::Undecided {
                return Ok(None);
            }
            (ruling.cpu, ruling.memory_kb) = (alone.cpu, alone.memory_kb);
            if alone.verdict.is_failure() {
                (ruling, is_leak) = (alone, false);
                break;
            }
        }
        let why = match is_leak {
            true => format!(
                "`{}` passes alone, but not after `{}` in one process, which is how the site runs its cases\n\
                 a static or a thread_local keeps its value from one case to the next; reset it at the start of each",
                case.name, earlier.name
            ),
            false => format!("`{}` passes on some runs and fails on others", case.name),
        };
        ruling.detail = format!("{}\n{}", crate::text::safe(&why), ruling.detail);
        Ok(Some(Relapse { case: case.clone(), ruling, is_leak }))
    }
}
