//! Programmers 1844: the cells on a shortest path from a map's top left to its bottom right.
//!
//! Every step costs the same, so a breadth-first search first reaches the goal by a shortest path and
//! can stop there. Walls are never pushed. O(cells) time and memory.

#[macro_use]
extern crate judge_input;

mod read;

use grid_queue::{BfsQueue, Grid};

const OPEN: u8 = b'1';

fn main() {
    let mut input = judge_input::stdin();
    let map = read::map(&mut input);
    input.answer_or(cells_on_shortest_path(&map), -1);
}

fn cells_on_shortest_path(map: &Grid<u8>) -> Option<usize> {
    let (rows, columns) = map.size();
    let (start, goal) = ((0, 0), (rows - 1, columns - 1));
    if map[start] != OPEN || map[goal] != OPEN {
        return None;
    }
    let mut queue = BfsQueue::new(map.size(), [start]);
    while let Some((cell, _)) = queue.pop() {
        if cell == goal {
            return queue.path(goal).map(|cells| cells.len());
        }
        for next in map.neighbours(cell) {
            if map[next] == OPEN {
                queue.push(next);
            }
        }
    }
    None
}
