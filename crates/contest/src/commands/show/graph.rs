//! Searches over a graph, one after another, as the steps of their queues.

use super::record::Run;
use std::collections::HashMap;
use std::ops::Range;

pub struct Graph {
    /// Every vertex that a search reached, in order. Two searches that reach one each have their own.
    pub vertices: Vec<Vertex>,
    pub steps: Vec<Step>,
    /// Edges to vertices already seen, which the recording keeps only for small graphs.
    pub other_edges: Vec<(usize, usize)>,
    /// From a start to the goal, or empty.
    pub path: Vec<usize>,
    /// Each search's first vertex and its dimensions.
    pub shapes: Vec<(usize, Vec<usize>)>,
}

pub struct Vertex {
    pub node: u32,
    pub distance: u32,
    pub layer: usize,
    pub parent: Option<usize>,
}

/// A vertex is taken, and its neighbours are queued.
pub struct Step {
    pub taken: usize,
    pub queue: Range<usize>,
}

impl Graph {
    pub fn new(runs: Vec<Run>) -> Self {
        let (mut vertices, mut steps, mut other_edges) = (Vec::new(), Vec::new(), Vec::new());
        let (mut path, mut shapes) = (Vec::new(), Vec::new());
        for run in runs {
            let first = vertices.len();
            let place = |visit: u32| first + visit as usize;
            vertices.extend(run.visits.iter().map(|visit| Vertex {
                node: visit.node,
                distance: visit.distance,
                layer: run.layer,
                parent: visit.parent.map(place),
            }));
            let step = |(taken, &end)| Step { taken, queue: taken + 1..place(end) };
            steps.extend((first..).zip(&run.queue_ends).map(step));
            let early = run.visits.iter().take(20_000).map(|visit| visit.node);
            let places: HashMap<_, _> = early.zip(first..).collect();
            other_edges.extend(
                run.other_edges
                    .iter()
                    .filter_map(|(from, to)| Some((place(*from), *places.get(to)?))),
            );
            if path.is_empty() {
                path = run.path().iter().map(|visit| first + visit).collect();
            }
            shapes.push((first, run.dimensions));
        }
        Graph { vertices, steps, other_edges, path, shapes }
    }

    /// The node as the solution knows it: `7`, or `(7, 1)`.
    pub fn label(&self, vertex: usize) -> String {
        let (_, dimensions) =
            &self.shapes[self.shapes.partition_point(|shape| shape.0 <= vertex) - 1];
        let (mut rest, mut parts) = (self.vertices[vertex].node as usize, Vec::new());
        for size in dimensions.iter().rev() {
            parts.insert(0, (rest % size).to_string());
            rest /= size;
        }
        if parts.len() == 1 {
            parts.remove(0)
        } else {
            format!("({})", parts.join(", "))
        }
    }

    pub fn farthest(&self) -> u32 {
        self.vertices.iter().map(|vertex| vertex.distance).max().unwrap_or(0)
    }
}
