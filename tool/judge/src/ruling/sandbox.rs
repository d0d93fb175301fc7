//! Telling a failure that the judge's sandbox caused from one of the solution's own.

use super::{Ruling, Verdict};
use crate::process::{Limits, Sandbox};
use crate::text;
use anyhow::Result;

/// What the system calls the error with which a thread is refused.
const NO_THREAD: &str = "Resource temporarily unavailable";

/// Adds to a ruling what `judge` refused the solution. `rerun` judges the case in another sandbox.
pub(super) fn explain(
    mut ruling: Ruling,
    judge: &str,
    limits: &Limits,
    mut rerun: impl FnMut(Sandbox) -> Result<Ruling>,
) -> Result<Ruling> {
    if !ruling.verdict.is_failure() || !Sandbox::CAN_REFUSE {
        return Ok(ruling);
    }
    let (sandbox, judge) = (limits.sandbox, text::safe(judge));
    let roomy = Sandbox { counts_reserved: false, ..sandbox };
    let names_refusal = String::from_utf8_lossy(&ruling.stderr).contains(NO_THREAD);
    // A solution may drop the error, and then end without a word.
    let is_mute = ruling.output.is_empty()
        && ruling.stderr.is_empty()
        && ruling.verdict == Verdict::WrongAnswer;
    if sandbox.bans_threads
        && (names_refusal
            || is_mute && !rerun(Sandbox { bans_threads: false, ..roomy })?.output.is_empty())
    {
        ruling.detail += &format!(
            "\nit needs a thread, and {judge} allows none; do the work in `main`, or do it there when `spawn` fails"
        );
    } else if sandbox.counts_reserved && ruling.has_crashed && !rerun(roomy)?.has_crashed {
        ruling.verdict = Verdict::MemoryLimit;
        ruling.detail = format!(
            "it asked for over {} MB, and {judge} counts memory when it is asked for, even if it is never used\n\
             a static array counts in full; a Vec doubles as it grows, unless `with_capacity` gives it its size",
            limits.memory_kb / 1024
        );
    }
    Ok(ruling)
}
