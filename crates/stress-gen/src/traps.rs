//! Graphs that slow a careless search down, for `contest worst` to choose among.
//!
//! Vertex 0 is the start. The edges are in an order that does the most harm if their costs fall.

type Edges = Vec<(usize, usize)>;
type Shape = fn(usize, usize) -> Edges;

/// Each gets at least 4 vertices, and how many edges it may have beyond a tree's. Only the last
/// repeats an edge.
pub const TRAPS: [(&str, Shape); 4] = [
    ("a hub", hub),
    ("a long path", long_path),
    ("a grid", grid),
    ("parallel edges into a hub", parallel),
];

/// Many ways lead to vertex 1, each cheaper than the one before, and many edges leave it.
fn hub(vertices: usize, spare: usize) -> Edges {
    let ways = 2..2 + (spare + 1).min(vertices / 2 - 1);
    let mut edges = Vec::new();
    for (at, leaf) in (ways.end..vertices).enumerate() {
        edges.extend(ways.clone().nth(at).map(|way| (way, 1)));
        edges.push((1, leaf));
    }
    edges.extend(ways.rev().map(|way| (0, way)));
    edges
}

/// With short cuts that skip only a few vertices.
fn long_path(vertices: usize, spare: usize) -> Edges {
    let jumps =
        (1..vertices).flat_map(|length| (length..vertices).map(move |to| (to - length, to)));
    jumps.take(vertices - 1 + spare).collect()
}

fn grid(vertices: usize, spare: usize) -> Edges {
    let width = (vertices as f64).sqrt() as usize;
    let tree = (1..vertices).map(|to| (if to % width == 0 { to - width } else { to - 1 }, to));
    let down = (width..vertices).filter(|to| to % width != 0).map(|to| (to - width, to));
    tree.chain(down.take(spare)).collect()
}

fn parallel(vertices: usize, spare: usize) -> Edges {
    (0..=spare).map(|_| (0, 1)).chain((2..vertices).map(|leaf| (1, leaf))).collect()
}
