//! The sentence on how a layer's searches ended. It says only what the recording shows.

use super::parts::Part;
use super::record::{Run, Visit};

pub fn ending(part: &Part<'_>, layer: usize) -> String {
    let (runs, name) = (part.runs_of(layer), &part.names[layer]);
    let rounds: Vec<_> = runs.iter().flat_map(|run| run.rounds()).collect();
    let unit = match () {
        _ if runs[0].is_weighted => "cost",
        _ if part.plane.is_some() => "step",
        _ => "distance",
    };
    let place = |run: &Run, visit: &Visit| (visit.distance, run.label(visit.node));
    let found: Vec<_> =
        runs.iter().flat_map(|run| run.found().map(|at| place(run, &run.visits[at]))).collect();
    let not_found: Vec<_> = runs.iter().flat_map(|run| run.not_found()).collect();
    let goals = match (found.iter().max(), not_found.first(), found.len() + not_found.len()) {
        (Some((far, goal)), None, 1) => Some(format!("reached its goal {goal} at {unit} {far}")),
        (Some((far, goal)), None, all) => {
            Some(format!("reached all {all} goals, the farthest {goal} at {unit} {far}"))
        }
        (_, Some(goal), 1) => Some(format!("did not reach its goal {goal}")),
        (_, Some(goal), all) => {
            Some(format!("reached {} of {all} goals, and not {goal}", found.len()))
        }
        (None, None, _) => {
            runs.iter().any(|run| !run.goals.is_empty()).then(|| "reached no goal".into())
        }
    };

    let last = rounds.iter().flat_map(|round| round.last()).map(|visit| visit.distance).max();
    let stop = runs.iter().find_map(|run| Some(place(run, &run.visits[run.stop()?])));
    let starts = rounds.iter().flat_map(|round| *round).filter(|visit| visit.is_start()).count();
    let starts = if starts > 1 { format!(", from {starts} starts") } else { String::new() };
    let how = match (last, stop, &goals) {
        (None, ..) => format!("{name} had no start"),
        (Some(last), ..) if rounds.len() > 1 => {
            let is_in_turn = rounds.windows(2).all(|pair| is_over_before(pair[0], pair[1]));
            let order = if is_in_turn { " one after another" } else { "" };
            let own = if runs[0].name.is_some() || part.names.len() > 1 {
                format!("{name}: ")
            } else {
                String::new()
            };
            format!("{own}{} searches ran{order}; the farthest went to {unit} {last}", rounds.len())
        }
        (.., Some(goals)) if !found.is_empty() && not_found.is_empty() => {
            return format!("{name} {goals}{starts}")
        }
        (Some(last), ..) if runs.iter().all(|run| run.is_finished()) => {
            format!("{name} had nowhere to go after {unit} {last}{starts}")
        }
        (_, Some((far, node)), _) => {
            format!("{name} was stopped by the solution at {node}, at {unit} {far}{starts}")
        }
        (Some(last), None, _) => {
            format!("{name} was stopped by the solution at {unit} {last}{starts}")
        }
    };
    goals.map_or(how.clone(), |goals| format!("{how}, and {goals}"))
}

/// Whether one search made its last push before the next made its first.
pub fn is_over_before(one: &[Visit], next: &[Visit]) -> bool {
    one.iter().all(|visit| visit.pushed < next[0].pushed)
}
