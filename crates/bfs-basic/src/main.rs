//! The vertices of a directed graph in breadth-first order, neighbours in the order given.
//!
//! A queue hands vertices back in the order they were found, so each distance is finished before
//! the next begins. O(vertices + edges) time and memory.

mod read;

use grid_queue::{bfs, Graph};
use itertools::Itertools;

fn main() {
    let mut input = judge_input::stdin();
    let (graph, start) = read::graph(&mut input);
    input.answer(visit_order(&graph, start).iter().format("\n"));
}

fn visit_order(graph: &Graph, start: usize) -> Vec<usize> {
    let search = bfs(graph.size(), [start], |vertex| graph.neighbours(vertex));
    search.map(|(vertex, _)| vertex).collect()
}
