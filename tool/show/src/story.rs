//! The sentences on a layer's searches. They say what was recorded and never why a search stopped:
//! a goal that is popped last and a counted loop that runs dry leave the same recording.

use super::parts::Part;
use super::record::{Run, Visit};
use contest_judge::text;

/// How far the searches got, the last node that they took, and what still waited.
pub fn ending(part: &Part<'_>, layer: usize) -> String {
    let (runs, name) = (part.runs_of(layer), &part.names[layer]);
    let (unit, visits) = (runs[0].unit(), || runs.iter().flat_map(|run| &run.visits));
    let farthest = visits().filter(|visit| visit.is_final).map(|visit| visit.distance).max();
    if part.is_cut && runs.iter().any(|run| !run.is_dropped) {
        return format!("{name}: the recording ends at {unit} {}", farthest.unwrap_or(0));
    }
    let rounds: Vec<_> = runs.iter().flat_map(|run| run.rounds()).collect();
    let mut facts = Vec::new();
    match (rounds.len(), visits().filter(|visit| visit.is_start).count()) {
        (0, _) => return format!("{name} had no start"),
        (1, 1) => {}
        (1, starts) => facts.push(format!("{starts} starts")),
        (count, _) if rounds.windows(2).all(|pair| is_over_before(pair[0], pair[1])) => {
            facts.push(format!("{count} searches ran one after another"))
        }
        (count, _) => facts.push(format!("{count} searches ran")),
    }
    let most = if runs[0].is_weighted { "highest final" } else { "farthest" };
    facts.extend(farthest.map(|far| format!("the {most} {unit} was {far}")));
    facts.extend(runs.iter().rev().find_map(|run| {
        Some(format!("the last node taken was {}", place(run, run.last_taken()?)))
    }));
    facts.push(waiting(&runs));
    format!("{name}: {}", facts.join("; "))
}

fn place(run: &Run, at: usize) -> String {
    let Visit { node, distance, .. } = run.visits[at];
    format!("{} at {} {distance}", run.label(node), run.unit())
}

fn waiting(runs: &[&Run]) -> String {
    let waiting = runs.iter().flat_map(|&run| run.waiting().map(move |at| (run, at)));
    let waiting = Vec::from_iter(waiting);
    let labels = waiting.iter().map(|&(run, at)| match run.is_weighted {
        true => place(run, at),
        false => run.label(run.visits[at].node),
    });
    // Hashed states are long.
    let most = if runs[0].states.is_empty() { 5 } else { 2 };
    match (runs[0].is_flood, waiting.len()) {
        (true, 0) => "the frontier was empty".into(),
        (true, count) => format!("the frontier still had {}", text::count(count, "cell")),
        (false, 0) => "the queue was empty".into(),
        (false, count) => {
            format!(
                "{} still waited: {}",
                text::count(count, "node"),
                first_few(labels, most, ", ")
            )
        }
    }
}

/// Which goals the searches reached, if they were asked for any.
pub fn goals(part: &Part<'_>, layer: usize) -> Option<String> {
    let runs = part.runs_of(layer);
    let found = Vec::from_iter(runs.iter().flat_map(|&run| run.found().map(move |at| (run, at))));
    let farthest = found.iter().max_by_key(|(run, at)| run.visits[*at].distance);
    let not_found: Vec<_> = runs.iter().flat_map(|run| run.not_found()).collect();
    let (all, missed) = (found.len() + not_found.len(), listed(not_found.into_iter()));
    let told = match farthest.map(|&(run, at)| place(run, at)).filter(|_| found.len() == all) {
        Some(goal) if all == 1 => format!("reached its goal {goal}"),
        Some(goal) => format!("reached all {all} goals, the farthest {goal}"),
        None if all == 1 => format!("did not reach its goal {missed}"),
        None if all > 1 => {
            format!("reached {} of the {all} goals asked for, and not {missed}", found.len())
        }
        None if !part.is_cut && runs.iter().any(|run| run.has_goals()) => "reached no goal".into(),
        None => return None,
    };
    Some(format!("{} {told}", part.names[layer]))
}

/// The first few labels, and how many more there are.
pub fn listed(labels: impl ExactSizeIterator<Item = String>) -> String {
    first_few(labels, 20, " ")
}

fn first_few(labels: impl ExactSizeIterator<Item = String>, most: usize, gap: &str) -> String {
    let more = (labels.len() > most).then(|| format!("… {} more", labels.len() - most));
    Vec::from_iter(labels.take(most).chain(more)).join(gap)
}

/// Whether one search made its last push before the next made its first.
pub fn is_over_before(one: &[Visit], next: &[Visit]) -> bool {
    one.iter().all(|visit| visit.pushed < next[0].pushed)
}
