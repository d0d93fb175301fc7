//! A graph and a start, as counted lists or as a literal.

use grid_queue::Graph;
use judge_input::{number, Input};

const MAX_VERTICES: usize = 10_000_000;
const MAX_EDGES: usize = 100_000_000;

pub fn graph(input: &mut Input) -> (Graph, usize) {
    input.skip_title();
    let mut graph = Graph::new();
    let read = if input.at_list() { literal } else { counted };
    let start = read(input, &mut graph);
    (graph, start)
}

/// Reads `N S`, then `K v1 … vK` for each vertex.
fn counted(input: &mut Input, graph: &mut Graph) -> usize {
    input! {
        vertices: with number("the number of vertices", 1..=MAX_VERTICES),
        start: with number("the start vertex", 0..=vertices - 1),
    }
    let mut neighbours = Vec::new();
    for _ in 0..vertices {
        let count = number("a number of neighbours", 0..=MAX_EDGES - graph.edge_count());
        input.read_list(&mut neighbours, count, number("a vertex", 0..=vertices - 1));
        neighbours.iter().for_each(|&next| graph.add_neighbour(next));
        graph.end_vertex();
    }
    start
}

/// Reads `[[1, 2], [0], []]` and an optional start.
fn literal(input: &mut Input, graph: &mut Graph) -> usize {
    // The count comes only at the end, so keep the highest neighbour and its line.
    let mut highest = (0, 0);
    let vertices = input.list(|input| {
        input.list(|input| {
            let next = input.item(number("a vertex", 0..=MAX_VERTICES - 1));
            highest = highest.max((next, input.line()));
            if graph.edge_count() == MAX_EDGES {
                input.fail(format!("at most {MAX_EDGES} edges"), "more");
            }
            graph.add_neighbour(next);
        });
        if graph.size() == MAX_VERTICES {
            input.fail(format!("at most {MAX_VERTICES} vertices"), "more");
        }
        graph.end_vertex();
    });
    let Some(last) = vertices.checked_sub(1) else {
        input.fail("at least one vertex", "an empty list")
    };
    if highest.0 > last {
        input.fail_at(highest.1, format!("a vertex (0 to {last})"), highest.0);
    }
    input.optional(number("the start vertex", 0..=last)).unwrap_or(0)
}
