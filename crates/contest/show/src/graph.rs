//! Searches over a graph, one after another, as the steps of their queues.

use super::parts::Part;
use super::record::label;
use contest_judge::text;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub struct Graph {
    /// Every vertex that a search reached, in order. Two searches that reach one each have their own.
    pub vertices: Vec<Vertex>,
    pub steps: Vec<Step>,
    /// Edges to vertices already seen, which the recording keeps only for small graphs.
    pub other_edges: Vec<(usize, usize)>,
    /// From a start to the goal, or empty.
    pub path: Vec<usize>,
    /// Each search's first vertex.
    pub firsts: Vec<usize>,
    /// Of the searches' bounds. With hashed states there are none, and each vertex has its `states`.
    pub sides: Vec<usize>,
    pub states: Vec<String>,
    /// Its vertices are known only as they are taken, so there is no queue to show.
    pub is_weighted: bool,
}

pub struct Vertex {
    pub node: u32,
    pub distance: u64,
    pub layer: usize,
    pub parent: Option<usize>,
    pub is_goal: bool,
}

/// A vertex is taken, and its neighbours are queued.
pub struct Step {
    pub taken: usize,
    pub queue: Range<usize>,
}

impl Graph {
    pub fn new(Part { runs, .. }: &Part<'_>) -> Self {
        let (mut vertices, mut steps, mut other_edges) = (Vec::new(), Vec::new(), Vec::new());
        let (mut path, mut firsts, mut states) = (Vec::new(), Vec::new(), Vec::new());
        let sides = runs[0].shape.sides.clone();
        for run in runs {
            let first = vertices.len();
            let place = |visit: u32| first + visit as usize;
            vertices.extend(run.visits.iter().map(|visit| Vertex {
                node: visit.node,
                distance: visit.distance,
                layer: run.layer,
                parent: visit.parent.map(place),
                is_goal: run.goals.contains(&visit.node),
            }));
            states.extend(
                run.visits.iter().filter(|_| sides.is_empty()).map(|visit| run.label(visit.node)),
            );
            let step = |(taken, &end)| Step { taken, queue: taken + 1..place(end) };
            steps.extend((first..).zip(&run.queue_ends).map(step));
            let places: HashMap<_, _> =
                run.visits.iter().take(20_000).map(|visit| visit.node).zip(first..).collect();
            other_edges.extend(
                run.other_edges
                    .iter()
                    .filter_map(|(from, to)| Some((place(*from), *places.get(to)?))),
            );
            if path.is_empty() {
                path = run.path().iter().map(|visit| first + visit).collect();
            }
            firsts.push(first);
        }
        let is_weighted = runs.iter().any(|run| run.is_weighted);
        Graph { vertices, steps, other_edges, path, firsts, sides, states, is_weighted }
    }

    /// The node as the solution knows it.
    pub fn label(&self, vertex: usize) -> String {
        self.states
            .get(vertex)
            .cloned()
            .unwrap_or_else(|| label(self.vertices[vertex].node as usize, &self.sides))
    }

    pub fn farthest(&self) -> u64 {
        self.vertices.iter().map(|vertex| vertex.distance).max().unwrap_or(0)
    }

    /// A sentence on the vertices within the bounds that no search reached, if there are any.
    pub fn unreached(&self, part: &Part<'_>) -> Option<String> {
        const LISTED: usize = 12;
        let reached: HashSet<_> = self.vertices.iter().map(|vertex| vertex.node as usize).collect();
        let first =
            if self.sides.len() == 1 && !reached.contains(&0) { part.first_node } else { 0 };
        let all = first..self.sides.iter().product::<usize>();
        let count = all
            .len()
            .checked_sub(reached.len())
            .filter(|&count| count > 0 && !self.sides.is_empty())?;
        let labels: Vec<_> = all
            .filter(|node| !reached.contains(node))
            .take(LISTED)
            .map(|node| label(node, &self.sides))
            .collect();
        let why = if part.runs.iter().all(|run| run.is_finished()) {
            "out of reach"
        } else {
            "not reached before the search stopped"
        };
        let more =
            if count > LISTED { format!(" and {} more", count - LISTED) } else { String::new() };
        Some(text::safe(&format!("{why}: {}{more}", labels.join(" "))))
    }
}
