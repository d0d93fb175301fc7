use std::ops::{Index, IndexMut};

/// `(row, column)`, counted from 0 at the top left.
pub type Cell = (usize, usize);

/// A rectangle of values in one flat vector, indexed by [`Cell`].
///
/// Indexing panics outside the grid: a column past the end never runs into the next row.
///
/// ```
/// use grid_queue::Grid;
///
/// let mut grid = Grid::new((2, 3), 0);
/// for next in grid.neighbours((0, 1)) {
///     grid[next] = 7;
/// }
/// assert_eq!(grid, Grid::from_rows(vec![vec![7, 0, 7], vec![0, 7, 0]]));
/// assert_eq!(grid.positions(7).collect::<Vec<_>>(), [(0, 0), (0, 2), (1, 1)]);
/// assert_eq!(grid.get((0, 3)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Cell,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `(rows, columns)` with `value` everywhere.
    pub fn new(size: Cell, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(size, vec![value; size.0 * size.1])
    }

    /// Takes `values` row by row. Panics unless they fill `(rows, columns)` exactly.
    pub fn from_vec(size: Cell, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.0 * size.1, "values must fill the grid");
        Grid { size, values }
    }

    /// Takes rows as `input!` reads them. Panics if their lengths differ.
    pub fn from_rows(rows: Vec<Vec<T>>) -> Self {
        let size = (rows.len(), rows.first().map_or(0, Vec::len));
        assert!(rows.iter().all(|row| row.len() == size.1), "ragged rows");
        Self::from_vec(size, rows.into_iter().flatten().collect())
    }

    /// `(rows, columns)`.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The value at `cell`, or `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        (cell.0 < self.size.0 && cell.1 < self.size.1).then(|| &self[cell])
    }

    /// The cells that hold `value`, row by row. O(cells).
    pub fn positions(&self, value: T) -> impl Iterator<Item = Cell> + '_
    where
        T: PartialEq,
    {
        let columns = self.size.1;
        (0..self.values.len())
            .filter(move |&at| self.values[at] == value)
            .map(move |at| (at / columns, at % columns))
    }

    /// The cells above, below, left and right of `cell` that are inside the grid. The iterator
    /// does not borrow the grid, so the loop over it may write to it.
    pub fn neighbours(&self, (row, column): Cell) -> Neighbours {
        // Stepping off the top or the left wraps to a huge number, which is outside too.
        let (up, down) = ((row.wrapping_sub(1), column), (row + 1, column));
        let (left, right) = ((row, column.wrapping_sub(1)), (row, column + 1));
        Neighbours(self.size, IntoIterator::into_iter([up, down, left, right]))
    }

    fn offset(&self, cell: Cell) -> usize {
        let (rows, columns) = self.size;
        assert!(cell.0 < rows && cell.1 < columns, "{:?} is outside the grid", cell);
        cell.0 * columns + cell.1
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let at = self.offset(cell);
        &mut self.values[at]
    }
}

/// The iterator that [`Grid::neighbours`] returns.
#[derive(Clone)]
pub struct Neighbours(Cell, std::array::IntoIter<Cell, 4>);

impl Iterator for Neighbours {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let (rows, columns) = self.0;
        self.1.find(|cell| cell.0 < rows && cell.1 < columns)
    }
}
