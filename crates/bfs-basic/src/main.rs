//! The vertices of a directed graph in breadth-first order, neighbours in the order given.
//!
//! The queue finishes each distance before the next. O(vertices + edges) time and memory.

mod read;

use grid_queue::bfs;
use itertools::Itertools;

fn main() {
    let mut input = judge_input::stdin();
    let (graph, start) = read::graph(&mut input);
    let mut order = Vec::new();
    let search = bfs(graph.size(), [start], |from| graph.neighbours(from));
    search.for_each(|(vertex, _)| order.push(vertex));
    input.answer(order.iter().format("\n"));
}
