//! Programmers 1844: the cells on a shortest path from a map's top left to its bottom right.
//!
//! Every step costs the same, so a breadth-first search first sees the goal by a shortest path and
//! can stop there. Walls are filtered out before they are queued.

use grid_queue::{bfs, Grid};
use judge_input::{number, MAX_CELLS};
use proconio::input;

const OPEN: u8 = b'1';

fn main() {
    let mut input = judge_input::stdin();
    input.skip_title();
    let map = if input.at_list() {
        input.grid_literal(1)
    } else {
        input! {
            from &mut input,
            rows: with number("the number of rows", 1..=MAX_CELLS),
            columns: with number("the number of columns", 1..=MAX_CELLS),
        }
        input.grid((rows, columns), b"01")
    };

    match cells_on_shortest_path(&map) {
        Some(cells) => input.answer(cells),
        None => input.answer(-1),
    }
}

fn cells_on_shortest_path(map: &Grid<u8>) -> Option<usize> {
    let (rows, columns) = map.size();
    let (start, goal) = ((0, 0), (rows - 1, columns - 1));
    if map[start] != OPEN || map[goal] != OPEN {
        return None;
    }
    let moves = |cell| map.neighbours(cell).filter(|&next| map[next] == OPEN);
    let steps = bfs(map.size(), [start], moves).distance_to(goal)?;
    Some(steps + 1)
}
