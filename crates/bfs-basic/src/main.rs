//! The vertices of a directed graph in breadth-first order, neighbours in the order given.
//!
//! The queue lets each vertex in once, and finishes each distance before the next.
//! O(vertices + edges) time and memory.

#[macro_use]
extern crate judge_input;

mod read;

use grid_queue::BfsQueue;
use itertools::Itertools;

fn main() {
    let mut input = judge_input::stdin();
    let (graph, start) = read::graph(&mut input);
    let mut order = Vec::new();
    let mut queue = BfsQueue::new(graph.size(), [start]);
    while let Some((vertex, _)) = queue.pop() {
        order.push(vertex);
        for next in graph.neighbours(vertex) {
            queue.push(next);
        }
    }
    input.answer(order.iter().format("\n"));
}
