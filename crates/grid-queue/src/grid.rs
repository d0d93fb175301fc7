use crate::recording::Recorder;
use crate::{moves, Cell, Moves, Neighbours, Point};
use std::ops::{Index, IndexMut};

/// A rectangle of values in one flat vector, indexed by [`Cell`]; or a box of them, indexed by
/// `(layer, row, column)`.
///
/// Indexing panics outside the grid: a column past the end never runs into the next row.
///
/// ```
/// use grid_queue::{Grid, EIGHT};
///
/// let mut grid = Grid::new((2, 3), 0);
/// for next in grid.neighbours((0, 1)) {
///     grid[next] = 7;
/// }
/// assert_eq!(grid, Grid::from_rows(vec![vec![7, 0, 7], vec![0, 7, 0]]));
/// assert_eq!(grid.positions(7).collect::<Vec<_>>(), [(0, 0), (0, 2), (1, 1)]);
/// assert_eq!((grid.find(7), grid.get((0, 3))), (Some((0, 0)), None));
/// assert_eq!(grid.moves((0, 1), &EIGHT).count(), 5);
/// assert_eq!(Grid::new((3, 3, 3), 0).neighbours((1, 1, 1)).count(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T, P = Cell> {
    size: P,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Takes rows as `input!` reads them. Panics if their lengths differ.
    #[track_caller]
    pub fn from_rows(rows: Vec<Vec<T>>) -> Self {
        let size = (rows.len(), rows.first().map_or(0, Vec::len));
        if let Some(row) = rows.iter().position(|row| row.len() != size.1) {
            panic!(
                "ragged rows: row {} has length {}, and row 0 has {}",
                row,
                rows[row].len(),
                size.1
            );
        }
        Self::from_vec(size, rows.into_iter().flatten().collect())
    }
}

impl<T, P: Point> Grid<T, P> {
    /// A grid of `(rows, columns)` or `(layers, rows, columns)` with `value` everywhere.
    pub fn new(size: P, value: T) -> Self
    where
        T: Clone,
    {
        Grid { size, values: vec![value; size.volume()] }
    }

    /// Takes `values` row by row. Panics unless they fill `size` exactly.
    #[track_caller]
    pub fn from_vec(size: P, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.volume(), "values must fill the grid");
        Recorder::new_grid(&size);
        Grid { size, values }
    }

    /// `(rows, columns)`, or `(layers, rows, columns)`.
    pub fn size(&self) -> P {
        self.size
    }

    /// The value at `cell`, or `None` outside the grid.
    pub fn get(&self, cell: P) -> Option<&T> {
        cell.is_within(self.size).then(|| &self[cell])
    }

    /// The cells that hold `value`, row by row. O(cells).
    pub fn positions(&self, value: T) -> impl Iterator<Item = P> + Clone + '_
    where
        T: PartialEq,
    {
        // A division for each cell would cost as much as a search's visit, so there is one a row.
        let (mut cell, mut row) = (self.size, 0..0);
        // Comparing with the grid's own first such value makes the iterator `Clone` for any `T`.
        let first = self.values.iter().position(|held| *held == value).unwrap_or(self.values.len());
        let found = (first..).zip(&self.values[first..]);
        let found = found.filter(move |&(_, held)| *held == self.values[first]);
        found.map(move |(at, _)| {
            if at >= row.end {
                cell = P::unpack(at, self.size);
                row.start = at - *cell.column();
                row.end = row.start + *{ self.size }.column();
            }
            *cell.column() = at - row.start;
            cell
        })
    }

    /// The first cell that holds `value`. O(cells).
    pub fn find(&self, value: T) -> Option<P>
    where
        T: PartialEq,
    {
        self.positions(value).next()
    }

    /// The cells above, below, left and right of `cell` that are inside the grid; in a box, those
    /// of the next layers first. The iterator does not borrow the grid, so the loop over it may
    /// write to it.
    pub fn neighbours(&self, cell: P) -> Neighbours<P> {
        moves(self.size, cell, P::SIDES)
    }

    /// As [`neighbours`](Self::neighbours), for any `steps`, such as [`EIGHT`](crate::EIGHT).
    pub fn moves<'a>(&self, cell: P, steps: &'a [P::Step]) -> Moves<'a, P> {
        moves(self.size, cell, steps)
    }

    #[inline(always)]
    #[track_caller]
    fn offset(&self, cell: P) -> usize {
        assert!(cell.is_within(self.size), "{:?} is outside the grid", { cell });
        cell.pack(self.size)
    }
}

impl<T, P: Point> Index<P> for Grid<T, P> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: P) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T, P: Point> IndexMut<P> for Grid<T, P> {
    #[inline(always)]
    fn index_mut(&mut self, cell: P) -> &mut T {
        let at = self.offset(cell);
        &mut self.values[at]
    }
}
