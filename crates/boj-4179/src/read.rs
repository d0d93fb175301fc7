//! The maze, straight into sets of cells: its text is never held.

use grid_queue::{BitGrid, Cell};
use judge_input::{number, Input, MAX_CELLS};

/// The free cells, the fires and the runner's start.
pub fn maze(input: &mut Input) -> (BitGrid, BitGrid, Cell) {
    input.skip_title();
    input! {
        rows: with number("the number of rows", 1..=MAX_CELLS),
        columns: with number("the number of columns", 1..=MAX_CELLS),
    }
    let size = (rows, columns);
    let (mut free, mut fires, mut start) = (BitGrid::new(size), BitGrid::new(size), None);
    input.rows(size, b"#.JF", |input, row, cells| {
        free.insert_row(row, cells, b'.');
        fires.insert_row(row, cells, b'F');
        if cells.contains(&b'J') {
            for column in (0..columns).filter(|&column| cells[column] == b'J') {
                if start.replace((row, column)).is_some() {
                    input.fail("one J", "a second");
                }
            }
        }
    });
    (free, fires, start.unwrap_or_else(|| input.fail("one J in the maze", "none")))
}
