//! Baekjoon 4179, "Fire!": the minutes until J steps off the edge of a burning maze.
//!
//! Fire and runner advance in lockstep over one set of free cells, fire first, and a cell belongs
//! to whoever reaches it first. Fire need not cross the runner's cells: whatever lies beyond them,
//! he is there before it. So no table of times is kept, only two frontiers.

use grid_queue::{BitGrid, Cell, Frontier};
use judge_input::{number, MAX_CELLS};
use proconio::input;

fn main() {
    let mut input = judge_input::stdin();
    input.skip_title();
    input! {
        from &mut input,
        rows: with number("the number of rows", 1..=MAX_CELLS),
        columns: with number("the number of columns", 1..=MAX_CELLS),
    }
    let size = (rows, columns);
    let (mut free, mut fires, mut start) = (BitGrid::new(size), BitGrid::new(size), None);
    input.rows(size, b"#.JF", |input, row, cells| {
        free.insert_row(row, cells, b'.');
        // Most rows have neither letter, and a sweep with no early exit compiles to vector code.
        let has = |symbol| cells.iter().fold(false, |any, &cell| any | (cell == symbol));
        if has(b'F') {
            fires.insert_row(row, cells, b'F');
        }
        if has(b'J') {
            for column in (0..columns).filter(|&column| cells[column] == b'J') {
                if start.replace((row, column)).is_some() {
                    input.fail("one J", "a second");
                }
            }
        }
    });
    let start = start.unwrap_or_else(|| input.fail("one J in the maze", "none"));

    match minutes_to_escape(free, &fires, start) {
        Some(minutes) => input.answer(minutes),
        None => input.answer("IMPOSSIBLE"),
    }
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
