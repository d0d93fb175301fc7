//! Searches as their queues ran them, one pop after another.

use super::parts::Part;
use super::record::{label, Visit, NEVER};
use super::story::listed;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Graph {
    /// Every vertex that was pushed. Two searches that push one each have their own.
    pub vertices: Vec<Vertex>,
    /// With costs, the pushes whose place a cheaper one took.
    pub passed_over: Vec<Vertex>,
    /// The vertex of each pop.
    pub taken: Vec<usize>,
    /// Edges to vertices already seen, which the recording keeps only for small graphs.
    pub other_edges: Vec<(usize, usize)>,
    /// From a start to the goal, or empty.
    pub path: Vec<usize>,
    /// Of the searches' bounds. With hashed states there are none, and each vertex has its `states`.
    pub sides: Vec<usize>,
    /// Those of the `vertices`, and then of the `passed_over`.
    pub states: Vec<String>,
    pub is_weighted: bool,
}

pub struct Vertex {
    pub node: u32,
    pub distance: u64,
    pub run: usize,
    pub layer: usize,
    pub parent: Option<usize>,
    pub is_goal: bool,
    /// It is in the queue after pop number `from`, and until pop number `until`.
    pub from: usize,
    pub until: Option<usize>,
    /// Its place among those of its cost. A `CostQueue` takes steps of 0 and 1 last in, first out, and
    /// then dearer ones by their nodes.
    pub turn: usize,
}

impl Graph {
    pub fn new(Part { runs, .. }: &Part<'_>) -> Self {
        let pops = runs.iter().flat_map(|run| &run.visits).map(|visit| visit.popped).zip(0..);
        let mut pops: Vec<_> = pops.filter(|pop| pop.0 != NEVER).collect();
        pops.sort_unstable();
        let pops_by = |line: u32| pops.partition_point(|pop| pop.0 <= line);
        // A later start is no work of the pop before it.
        let queued_at = |visit: &Visit| {
            let before = pops_by(visit.pushed);
            before + usize::from(visit.is_start && (1..pops.len()).contains(&before))
        };
        let mut graph = Graph {
            taken: pops.iter().map(|pop| pop.1).collect(),
            sides: runs[0].shape.sides.clone(),
            ..Graph::default()
        };
        for (number, run) in runs.iter().enumerate() {
            let first = graph.vertices.len();
            let before = |it: &Visit| it.parent.map_or(0, |at| run.visits[at as usize].distance);
            let vertex = |visit: &Visit| Vertex {
                node: visit.node,
                distance: visit.distance,
                run: number,
                layer: run.layer,
                parent: visit.parent.map(|parent| first + parent as usize),
                is_goal: run.goals.contains(&visit.node),
                from: queued_at(visit),
                turn: match visit.distance - before(visit) {
                    0 | 1 => (NEVER - visit.pushed) as usize,
                    _ => NEVER as usize + visit.node as usize,
                },
                until: (visit.popped != NEVER).then(|| pops_by(visit.popped)),
            };
            graph.vertices.extend(run.visits.iter().map(vertex));
            graph.passed_over.extend(run.passed_over.iter().map(vertex));
            let places: HashMap<_, _> =
                run.visits.iter().take(20_000).map(|visit| visit.node).zip(first..).collect();
            let edge = |(from, to): &(u32, u32)| Some((first + *from as usize, *places.get(to)?));
            graph.other_edges.extend(run.other_edges.iter().filter_map(edge));
            if graph.path.is_empty() {
                graph.path = run.path().iter().map(|visit| first + visit).collect();
            }
            graph.is_weighted |= run.is_weighted;
        }
        let hashed = graph.entries().filter(|_| graph.sides.is_empty());
        graph.states = hashed.map(|vertex| runs[vertex.run].label(vertex.node)).collect();
        graph
    }

    /// All that was ever in a queue.
    pub fn entries(&self) -> impl Iterator<Item = &Vertex> {
        self.vertices.iter().chain(&self.passed_over)
    }

    /// What waits in a queue with no costs once this vertex has been taken, and its neighbours pushed.
    pub fn queue_after(&self, taken: usize) -> std::ops::Range<usize> {
        let Vertex { run, until, .. } = self.vertices[taken];
        let first = taken + 1;
        let waiting = self.vertices[first..]
            .partition_point(|next| next.run == run && Some(next.from) <= until);
        first..first + waiting
    }

    /// The first `most` vertices of the path.
    pub fn path_lines(&self, most: usize) -> Vec<String> {
        let more = (self.path.len() > most).then(|| format!("… {} more", self.path.len() - most));
        self.path.iter().take(most).map(|&at| self.label(at)).chain(more).collect()
    }

    /// The node as the solution knows it.
    pub fn label(&self, vertex: usize) -> String {
        let numbers = || label(self.vertices[vertex].node as usize, &self.sides);
        self.states.get(vertex).cloned().unwrap_or_else(numbers)
    }

    pub fn farthest(&self) -> u64 {
        self.vertices.iter().map(|vertex| vertex.distance).max().unwrap_or(0)
    }

    /// A sentence on the vertices within the bounds that no search pushed, if there are any.
    pub fn never_pushed(&self, part: &Part<'_>) -> Option<String> {
        let reached: HashSet<_> = self.vertices.iter().map(|vertex| vertex.node as usize).collect();
        let is_numbered = self.sides.len() == 1 && !reached.contains(&0);
        let first = if is_numbered { part.runs[0].input.1 } else { 0 };
        let all = first..self.sides.iter().product();
        let nodes = Vec::from_iter(all.filter(|node| !reached.contains(node)));
        let labels = listed(nodes.iter().map(|&node| label(node, &self.sides)));
        (!nodes.is_empty() && !self.sides.is_empty()).then(|| format!("never pushed: {labels}"))
    }
}
