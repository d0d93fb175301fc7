//! The sentence on how a layer's searches ended. It says only what the recording shows.

use super::parts::Part;
use super::record::{Run, Visit};

/// `verb` says how the solution failed.
pub fn ending(part: &Part<'_>, layer: usize, verb: &str) -> String {
    let (runs, name) = (part.runs_of(layer), &part.names[layer]);
    let rounds: Vec<_> = runs.iter().flat_map(|run| run.rounds()).collect();
    let unit = if runs[0].is_weighted { "cost" } else { "step" };
    let place = |run: &Run, visit: &Visit| (visit.distance, run.label(visit.node));
    let found = runs.iter().flat_map(|run| run.found()).count();
    let not_found: Vec<_> = runs.iter().flat_map(|run| run.not_found()).collect();
    let ends = runs.iter().filter_map(|run| Some(place(run, &run.visits[run.end()?])));
    let farthest = ends.max_by_key(|end| end.0).filter(|_| found > 0);
    let (missed, all) = (listed(not_found.iter().cloned()), found + not_found.len());
    let goals = match (farthest, not_found.len()) {
        (None, 0) => runs.iter().any(|run| !run.goals.is_empty()).then(|| "reached no goal".into()),
        (Some((far, goal)), 0) if all == 1 => {
            Some(format!("reached its goal {goal} at {unit} {far}"))
        }
        (Some((far, goal)), 0) => {
            Some(format!("reached all {all} goals, the farthest {goal} at {unit} {far}"))
        }
        _ if all == 1 => Some(format!("did not reach its goal {missed}")),
        _ => Some(format!("reached {found} of the {all} goals asked for, and not {missed}")),
    };

    let and_goals = goals.as_ref().map_or(String::new(), |goals| format!(", and {goals}"));
    let last = rounds.iter().flat_map(|round| round.last()).map(|visit| visit.distance).max();
    let stop = runs.iter().rev().find_map(|run| Some(place(run, &run.visits[run.stop()?])));
    let starts = rounds.iter().flat_map(|round| *round).filter(|visit| visit.is_start).count();
    let starts = if starts > 1 { format!(", from {starts} starts") } else { String::new() };
    let is_interrupted = runs.iter().any(|run| run.is_interrupted && !run.is_finished());
    if part.is_cut && (is_interrupted || last.is_none()) {
        return format!("{name} had got to {unit} {} where the recording ends", last.unwrap_or(0));
    }
    let Some(last) = last else { return format!("{name} had no start") + &and_goals };
    let at =
        stop.map_or(format!("{unit} {last}"), |(far, node)| format!("{node}, at {unit} {far}"));
    let how = match &goals {
        _ if is_interrupted => format!("{name} had got to {at} when the solution {verb}"),
        _ if rounds.len() > 1 => {
            let is_in_turn = rounds.windows(2).all(|pair| is_over_before(pair[0], pair[1]));
            let order = if is_in_turn { " one after another" } else { "" };
            let is_named = runs[0].name.is_some() || part.names.len() > 1;
            let own = if is_named { format!("{name}: ") } else { String::new() };
            format!("{own}{} searches ran{order}; the farthest went to {unit} {last}", rounds.len())
        }
        Some(goals) if found > 0 && found == all => return format!("{name} {goals}{starts}"),
        _ if runs.iter().all(|run| run.is_finished()) => {
            format!("{name} had nowhere to go after {unit} {last}{starts}")
        }
        _ => format!("{name} was stopped by the solution at {at}{starts}"),
    };
    how + &and_goals
}

/// The first few labels, and how many more there are.
pub fn listed(labels: impl ExactSizeIterator<Item = String>) -> String {
    const LISTED: usize = 20;
    let more = (labels.len() > LISTED).then(|| format!("… {} more", labels.len() - LISTED));
    Vec::from_iter(labels.take(LISTED).chain(more)).join(" ")
}

/// Whether one search made its last push before the next made its first.
pub fn is_over_before(one: &[Visit], next: &[Visit]) -> bool {
    one.iter().all(|visit| visit.pushed < next[0].pushed)
}
