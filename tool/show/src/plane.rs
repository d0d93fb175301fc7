//! How a search's nodes lie on the page: as a grid, or as several sheets of one.

use super::maze;
use super::record::{label, Run};
use std::cmp::Reverse;

pub const MAX_CELLS: usize = 4_000_000;

/// A cell's number counts sheet by sheet, and then row by row.
#[derive(Clone)]
pub struct Plane {
    pub rows: usize,
    pub columns: usize,
    /// The search's sides. The row's is the one at `axis`, and all but it and the next pick a sheet.
    pub sides: Vec<usize>,
    pub axis: usize,
    /// The input has every sheet, one below another, where otherwise they are states of one grid.
    is_box: bool,
}

impl Plane {
    /// A grid that the solution `made` or the input has; or else a pair large enough not to be a vertex and a flag.
    pub fn of(run: &Run, input: &[u8], made: &[Option<(usize, usize)>]) -> Option<Plane> {
        let sides = &run.shape.sides;
        let plane = |axis: usize, is_box| Plane {
            rows: sides[axis],
            columns: sides[axis + 1],
            sides: sides.clone(),
            axis,
            is_box,
        };
        let mut planes: Vec<_> =
            (0..sides.len().saturating_sub(1)).map(|axis| plane(axis, false)).collect();
        let is_pair = |plane: &Plane| run.shape.tuple == Some((plane.axis, 2));
        planes.sort_by_key(|plane| Reverse((is_pair(plane), plane.rows.min(plane.columns))));
        if sides.len() == 3 && run.shape.tuple.is_none_or(|(_, axes)| axes == 3) {
            planes.insert(0, plane(1, true));
        }
        planes.retain(|plane| plane.cells() > 0);
        let is_in_input = |plane: &&Plane| {
            run.is_flood
                || made.contains(&Some(plane.size_in_input()))
                || plane.area() <= MAX_CELLS && !maze::find(input, plane.size_in_input()).is_empty()
        };
        let is_wide = |plane: &&Plane| !plane.is_box && plane.rows.min(plane.columns) > 2;
        planes.iter().find(is_in_input).or(planes.iter().find(is_wide)).cloned()
    }

    /// Whether its cells are drawn one by one, with their numbers.
    pub fn is_small(&self) -> bool {
        self.extent().0.max(self.extent().1) <= 40
    }

    pub fn area(&self) -> usize {
        self.rows * self.columns
    }

    pub fn cells(&self) -> usize {
        self.sides.iter().product()
    }

    pub fn sheets(&self) -> usize {
        self.cells() / self.area()
    }

    pub fn size_in_input(&self) -> (usize, usize) {
        (if self.is_box { self.sheets() * self.rows } else { self.rows }, self.columns)
    }

    /// How many states each cell has on the axes after the column's.
    fn inner(&self) -> usize {
        self.sides[self.axis + 2..].iter().product()
    }

    pub fn cell(&self, node: u32) -> usize {
        let (node, inner, area) = (node as usize, self.inner(), self.area());
        (node / inner / area * inner + node % inner) * area + node / inner % area
    }

    /// The cell as the solution knows it.
    pub fn label(&self, cell: usize) -> String {
        let (sheet, inner, area) = (cell / self.area(), self.inner(), self.area());
        label((sheet / inner * area + cell % area) * inner + sheet % inner, &self.sides)
    }

    /// `layer 2` for an axis before the row's, and `state 1` for one after the column's.
    pub fn sheet_name(&self, sheet: usize) -> String {
        let (before, after) = (&self.sides[..self.axis], &self.sides[self.axis + 2..]);
        let names =
            [("layer", sheet / self.inner(), before), ("state", sheet % self.inner(), after)];
        let names = names.iter().filter(|(.., sides)| !sides.is_empty());
        let names = names.map(|(word, number, sides)| format!("{word} {}", label(*number, sides)));
        Vec::from_iter(names).join(", ")
    }

    /// How many sheets stand side by side in a picture that is about as wide as it is high.
    pub fn abreast(&self) -> usize {
        let square = (self.sheets() * (self.rows + 1)) as f64 * 1.5 / (self.columns + 1) as f64;
        (square.sqrt().ceil() as usize).clamp(1, self.sheets())
    }

    /// Several sheets each have a row above them for their name, and a column between them.
    pub fn gap(&self) -> usize {
        usize::from(self.sheets() > 1)
    }

    /// The picture's rows and columns, in cells.
    pub fn extent(&self) -> (usize, usize) {
        let (gap, abreast) = (self.gap(), self.abreast());
        (self.sheets().div_ceil(abreast) * (self.rows + gap), abreast * (self.columns + gap) - gap)
    }

    /// A function from a cell to its row and column in the picture.
    pub fn spots(&self) -> impl Fn(usize) -> (usize, usize) {
        let (rows, columns, gap, abreast) = (self.rows, self.columns, self.gap(), self.abreast());
        move |cell| {
            let (sheet, row) = (cell / columns / rows, cell / columns % rows);
            (
                sheet / abreast * (rows + gap) + gap + row,
                sheet % abreast * (columns + gap) + cell % columns,
            )
        }
    }

    /// The cells that share a side with `cell`: in its own sheet, and in a box those above and below.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column, columns) =
            (cell / self.columns % self.rows, cell % self.columns, self.columns);
        let (up, down) =
            ((row > 0).then(|| cell - columns), (row + 1 < self.rows).then_some(cell + columns));
        let layers = [
            cell.checked_sub(self.area()),
            Some(cell + self.area()).filter(|&below| below < self.cells()),
        ];
        let [above, below] = layers.map(|cell| cell.filter(|_| self.is_box));
        let (left, right) =
            ((column > 0).then(|| cell - 1), (column + 1 < columns).then_some(cell + 1));
        [above, below, up, down, left, right].into_iter().flatten()
    }
}
