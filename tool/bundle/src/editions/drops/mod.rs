//! Whether the move to the judge's edition changes what the program does.
//!
//! The program is compiled twice: with each part in its own edition, and with all in the judge's. The two
//! builds must make the same calls, and drop at the same time each value whose drop can be seen.

mod effects;
mod if_let;
mod order;
#[cfg(test)]
mod tests;
mod twins;

use super::{edit, join, refusal};
use crate::compiler::probe;
use crate::compiler::rustc::{Report, Rustc};
use crate::source::Part;
use anyhow::Result;
use effects::Effects;
use order::{Change, Difference};
use std::collections::BTreeSet;
use twins::Twins;

/// Any change of edition moves a drop in `runs` and in `releases`, and none that can be seen in `frees`.
const PROBE: &str = "macro_rules! moves { ($value:expr) => {{
    let pair = ($value, $value); (|| drop(pair.0))(); drop({ ($value, 0).1 });
}} }
struct Counted(Vec<u8>);
static mut DROPS: u8 = 0;
impl Drop for Counted { fn drop(&mut self) { self.0 = Vec::new(); unsafe { DROPS += 1 } } }
fn runs() { moves!(Box::new(Counted(Vec::new())) as Box<dyn Send>) }
fn releases(cell: std::cell::RefCell<u8>) { moves!(cell.borrow()) }
fn frees() { moves!(Vec::<u8>::new()) }
fn main() { runs(); releases(0.into()); frees() }";

const DROP: &str = "a borrow, a lock or a value with a `Drop` would end at another time";
const CURE: &str = "Take what you need from it in a statement of its own. For a block's last expression, \
    write `let result = …; result`. For an `if let`, write `let found = ….cloned(); if let Some(x) = found`";

/// Refuses a move that changes something, unless a `match` in place of an `if let` mends that.
/// `rustc` is the compiler that Cargo ran, and `prover` the one that will build the bundle.
pub fn check(parts: &mut [Part<'_>], target: u16, rustc: &Rustc, prover: &Rustc) -> Result<()> {
    let editions = Vec::from_iter(parts.iter().map(|part| part.krate.edition.max(2018)));
    let Some(first) = editions.iter().position(|&edition| edition != target) else { return Ok(()) };
    let mut is_readable = true;
    for &edition in BTreeSet::from_iter(&editions).into_iter().filter(|&&it| it != target) {
        is_readable &= is_read_rightly(rustc, edition, target)?;
    }
    loop {
        let joined = join(parts)?;
        let pieces = joined.ranges.iter().cloned().zip(editions.iter().copied()).collect();
        let twins = Twins::new(&joined.text, pieces, target)?;
        let byte =
            |position: Option<_>| position.map_or(joined.ranges[first].start, |it| twins.byte(it));
        let builds = twins.build(rustc)?;
        let keep = |found: Difference<'_>| (found.change, byte(found.position));
        let Some(found) = compare(&builds, keep).filter(|_| is_readable) else {
            // The build of the bundle explains that better.
            if prover.check(&joined.text, target)?.errors().next().is_some() {
                return Ok(());
            }
            let error = builds.iter().flat_map(Report::errors).next();
            let at =
                byte(error.and_then(|it| it.primary()).map(|it| (it.line_start, it.column_start)));
            let why = error.map_or(
                format!("it cannot read the code that rustc {} makes", rustc.version),
                |it| it.message.clone(),
            );
            let change = format!("the tool cannot tell whether it does the same ({why})");
            let cure = format!(
                "Set `edition = \"{target}\"` in its Cargo.toml, or use another version of Rust"
            );
            return Err(refusal(parts, target, &joined, at, &change, &cure));
        };
        let Some(&(change, at)) = found.first() else { return Ok(()) };
        if change == Change::Call {
            let cure = "Name the function in full, as in `Type::method(value)`";
            return Err(refusal(
                parts,
                target,
                &joined,
                at,
                "a call would go to another function",
                cure,
            ));
        }
        let mut matches = if_let::as_matches(&joined.text)?;
        let rises = |part: usize| editions[part] < 2024 && target == 2024;
        matches.retain(|(tested, _)| joined.part_at(tested.start).is_some_and(rises));
        if matches.is_empty() {
            return Err(refusal(parts, target, &joined, at, DROP, CURE));
        }
        // A value that comes from a macro, or has no size, is placed outside the `if let` that holds it.
        let (likely, others): (Vec<_>, _) = matches
            .into_iter()
            .partition(|(tested, _)| found.iter().any(|it| tested.contains(&it.1)));
        let chosen = if likely.is_empty() { others } else { likely };
        edit(parts, &joined, chosen.into_iter().flat_map(|(_, fix)| fix).collect());
    }
}

/// What `keep` makes of each difference, if both builds have code that can be read.
fn compare<T>(builds: &[Report; 2], keep: impl Fn(Difference<'_>) -> T) -> Option<Vec<T>> {
    let (source, moved) = (builds[0].code()?, builds[1].code()?);
    let found = order::differences([&Effects::of(&source)?, &Effects::of(&moved)?]);
    Some(found.into_iter().map(keep).collect())
}

fn is_read_rightly(rustc: &Rustc, edition: u16, target: u16) -> Result<bool> {
    probe::passes(rustc, &format!("{edition} to {target}"), |rustc| {
        let builds = Twins::new(PROBE, vec![(0..PROBE.len(), edition)], target)?.build(rustc)?;
        let found = compare(&builds, |it| (it.change, it.function.to_string())).unwrap_or_default();
        let moves = |name| found.contains(&(Change::Drop, format!("bundle::{name}")));
        Ok(moves("runs") && moves("releases") && !moves("frees"))
    })
}
