//! The map, as rows of digits under its size or as a literal.

use grid_queue::Grid;
use judge_input::{number, Input, MAX_CELLS};

pub fn map(input: &mut Input) -> Grid<u8> {
    input.skip_title();
    if input.at_list() {
        return input.grid_literal(1);
    }
    input! {
        rows: with number("the number of rows", 1..=MAX_CELLS),
        columns: with number("the number of columns", 1..=MAX_CELLS),
    }
    input.grid((rows, columns), b"01")
}
