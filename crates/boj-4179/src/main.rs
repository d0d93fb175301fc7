//! Baekjoon 4179, "Fire!": the minutes until J steps off the edge of a burning maze.
//!
//! Fire and runner advance in lockstep over one set of free cells, fire first, and a cell belongs
//! to whoever reaches it first. Fire need not cross the runner's cells: whatever lies beyond them,
//! he is there before it. So no table of times is kept, only two frontiers.
//! O(cells) time, and a few bits a cell.

#[macro_use]
extern crate judge_input;

mod read;

use grid_queue::{BitGrid, Cell, Frontier};

fn main() {
    let mut input = judge_input::stdin();
    let (free, fires, start) = read::maze(&mut input);
    input.answer_or(minutes_to_escape(free, &fires, start), "IMPOSSIBLE");
}

fn minutes_to_escape(mut free: BitGrid, fires: &BitGrid, start: Cell) -> Option<usize> {
    let exits = BitGrid::border(free.size());
    let mut fire = Frontier::from_set(&mut free, fires).named("fire");
    let mut runner = Frontier::new(&mut free, [start]).named("runner");
    let mut minute = 0;
    while !fire.is_empty() && !runner.is_empty() && !runner.touches(&exits) {
        fire.advance(&mut free);
        runner.advance(&mut free);
        minute += 1;
    }
    // If the fire is out he runs on alone. Stepping off the edge takes a minute too.
    Some(minute + runner.steps_to(&exits, &mut free)? + 1)
}
