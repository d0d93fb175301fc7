//! Saying why printing is slow, where `judge-input`'s buffer is off.

use crate::terminal;
use contest_judge::build::Builder;
use contest_judge::problem::Problem;
use contest_judge::process::Limits;
use contest_judge::ruling::Ruling;
use std::time::Duration;

/// About what a line costs that is written by itself.
const LINE: Duration = Duration::from_micros(1);
/// No system writes one in less than this.
const FASTEST_LINE: Duration = Duration::from_nanos(150);

/// How many lines the run printed, if they may have cost a tenth of its limit; or else 0.
pub fn lines(ruling: &Ruling, limits: &Limits) -> u32 {
    let is_long =
        is_costly(ruling.output.len().try_into().unwrap_or(u32::MAX), Duration::MAX, limits.time);
    let lines =
        is_long.then(|| String::from_utf8_lossy(&ruling.output).matches('\n').count() as u32);
    lines.filter(|&lines| is_costly(lines, ruling.cpu, limits.time)).unwrap_or(0)
}

fn is_costly(lines: u32, cpu: Duration, limit: Duration) -> bool {
    LINE * lines >= limit / 10 && cpu >= FASTEST_LINE * lines
}

/// `builder` is the one that built the solution.
pub fn explain(problem: &Problem, builder: Builder, lines: u32) {
    let is_printed =
        problem.rules.function.is_none() && problem.rules.streams.output_file.is_none();
    if lines == 0 || problem.is_interactive || !is_printed {
        return;
    }
    if let Some(door) = builder.door(problem) {
        terminal::note(format_args!(
            "a case printed {lines} lines, which takes about {} ms where each is written by itself. \
             `println!` has no buffer here because of {door}. See docs/recipes.md#the-buffer",
            (LINE * lines).as_millis()
        ));
    }
}

#[test]
fn lines_are_costly_from_a_tenth_of_the_limit_unless_they_were_too_quick_for_that() {
    let costly = |lines, ms| is_costly(lines, Duration::from_millis(ms), Duration::from_secs(2));
    assert_eq!(
        [costly(200_000, 30), costly(199_999, 900), costly(200_000, 29)],
        [true, false, false]
    );
}
