//! The vertices of a directed graph in breadth-first order, neighbours in the order given.
//!
//! A queue hands vertices back in the order they were found, so each distance is finished before
//! the next begins. All edges share one vector: a vertex's neighbours are a slice of it.

use grid_queue::bfs;
use itertools::Itertools;
use judge_input::{number, Input};
use proconio::input;

const MAX_VERTICES: usize = 10_000_000;
const MAX_EDGES: usize = 100_000_000;

/// The neighbours of `vertex` are `targets[offsets[vertex]..offsets[vertex + 1]]`.
struct Graph {
    offsets: Vec<u32>,
    targets: Vec<u32>,
}

fn main() {
    let mut input = judge_input::stdin();
    input.skip_title();
    let mut graph = Graph { offsets: vec![0], targets: Vec::new() };
    let read = if input.at_list() { read_literal } else { read_counted };
    let start = read(&mut input, &mut graph);
    input.answer(visit_order(&graph, start).iter().format("\n"));
}

fn visit_order(graph: &Graph, start: usize) -> Vec<usize> {
    let neighbours = |vertex: usize| {
        let edges = graph.offsets[vertex] as usize..graph.offsets[vertex + 1] as usize;
        graph.targets[edges].iter().map(|&next| next as usize)
    };
    bfs(graph.offsets.len() - 1, [start], neighbours).map(|(vertex, _)| vertex).collect()
}

/// Reads `N S`, then `K v1 … vK` for each vertex. Returns the start.
fn read_counted(input: &mut Input, graph: &mut Graph) -> usize {
    input! {
        from &mut *input,
        vertices: with number("the number of vertices", 1..=MAX_VERTICES),
        start: with number("the start vertex", 0..=vertices - 1),
    }
    for _ in 0..vertices {
        let room = MAX_EDGES - graph.targets.len();
        input! { from &mut *input, edges: with number("a number of neighbours", 0..=room) }
        for _ in 0..edges {
            input! { from &mut *input, next: with number("a vertex", 0..=vertices - 1) }
            graph.targets.push(next as u32);
        }
        graph.offsets.push(graph.targets.len() as u32);
    }
    start
}

/// Reads `[[1, 2], [0], []]` and an optional start. Returns the start.
fn read_literal(input: &mut Input, graph: &mut Graph) -> usize {
    // The vertex count is known only at the end, so remember the highest neighbour and its line.
    let mut highest = (0, 0);
    let vertices = input.list(|input| {
        input.list(|input| {
            let next = input.item(number("a vertex", 0..=MAX_VERTICES - 1));
            highest = highest.max((next, input.line()));
            if graph.targets.len() == MAX_EDGES {
                input.fail(format!("at most {MAX_EDGES} edges"), "more");
            }
            graph.targets.push(next as u32);
        });
        if graph.offsets.len() > MAX_VERTICES {
            input.fail(format!("at most {MAX_VERTICES} vertices"), "more");
        }
        graph.offsets.push(graph.targets.len() as u32);
    });
    let Some(last) = vertices.checked_sub(1) else {
        input.fail("at least one vertex", "an empty list")
    };
    if highest.0 > last {
        input.fail_at(highest.1, format!("a vertex (0 to {last})"), highest.0);
    }
    input.optional(number("the start vertex", 0..=last)).unwrap_or(0)
}
