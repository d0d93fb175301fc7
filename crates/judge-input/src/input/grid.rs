//! Grids of one-character cells, a row to a line.

use super::report::quote;
use super::{is_break, is_space, Input, Lack, Reader, Spot};
use grid_queue::{Cell, Grid};

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 100_000_000;

impl Input {
    /// Reads a grid of `(rows, columns)` whose cells are the ASCII `symbols`, as
    /// [`rows`](Self::rows) does.
    pub fn grid<const N: usize>(&mut self, size: Cell, symbols: &[u8; N]) -> Grid<u8> {
        let mut cells = Vec::new();
        self.rows(size, symbols, |_, _, row| cells.extend_from_slice(row));
        Grid::from_vec(size, cells)
    }

    /// Reads a grid without keeping it: `each` gets the input (to [`fail`](Self::fail) with), the
    /// row's index and its cells.
    ///
    /// Spaces and commas between cells are skipped, and a lower-case letter stands for its capital,
    /// unless they are `symbols` themselves. Where a space is one, no indentation is skipped. A ragged
    /// row, an unknown cell or a size past [`MAX_CELLS`] refuses the input.
    ///
    /// ```
    /// let mut walls = 0;
    /// judge_input::Input::new("#.x\n\n # , # X".as_bytes()).rows((2, 3), b"#.X", |_, _, row| {
    ///     assert_eq!(row[2], b'X');
    ///     walls += row.iter().filter(|&&cell| cell == b'#').count();
    /// });
    /// assert_eq!(walls, 3);
    /// ```
    pub fn rows<const N: usize>(
        &mut self,
        (rows, columns): Cell,
        symbols: &[u8; N],
        mut each: impl FnMut(&Self, usize, &[u8]),
    ) {
        self.limit_cells(rows.saturating_mul(columns));
        let mut cells = Vec::new();
        for row in 0..rows {
            let Some(next) = self.with(|reader| reader.row(&mut cells, columns, symbols)) else {
                self.unexpected(format_args!("row {} of {}", row + 1, rows))
            };
            if next != Err(Lack::End) && !next.is_ok_and(is_break) {
                self.refuse_cell(next, cells.len(), columns, symbols, row + 1 == rows);
            } else if cells.len() < columns {
                self.fail(format_args!("a row of {} cells", columns), cells.len());
            }
            each(self, row, &cells);
        }
    }

    pub(super) fn limit_cells(&self, cells: usize) {
        if cells > MAX_CELLS {
            self.fail(format_args!("at most {} cells", MAX_CELLS), cells);
        }
    }

    /// Refuses what comes `next` in a row of which so many cells are `done`, unless it is only left over.
    fn refuse_cell(
        &self,
        next: Result<char, Lack>,
        done: usize,
        columns: usize,
        symbols: &[u8],
        is_last: bool,
    ) {
        if done < columns {
            let symbols = String::from_utf8_lossy(symbols);
            let found = if next == Ok('\0') { Err(Lack::NotText) } else { next };
            let found = quote(found.map(String::from));
            self.fail(format_args!("one of {:?} as cell {}", symbols, done + 1), found);
        }
        // After the last row, only more cells make it ragged.
        let rest = self.preview(is_space);
        let is_cell = |c| c == ',' || cell(c, symbols).is_some();
        if !is_last || rest.is_text && rest.text.chars().all(is_cell) {
            self.fail(format_args!("the row to end after {} cells", columns), rest.quoted());
        }
    }
}

fn cell(c: char, symbols: &[u8]) -> Option<u8> {
    let find = |c: char| symbols.iter().copied().find(|&symbol| symbol as char == c);
    find(c).or_else(|| find(c.to_ascii_uppercase()))
}

impl Reader<'_> {
    /// Reads up to `columns` cells of the next row, if there is one, and returns what comes after them.
    fn row<const N: usize>(
        &mut self,
        row: &mut Vec<u8>,
        columns: usize,
        symbols: &[u8; N],
    ) -> Option<Result<char, Lack>> {
        // Where a space is a cell, only those at the end of the line above are skipped.
        let has_spaces = symbols.contains(&b' ');
        if has_spaces {
            self.leave_line();
        }
        if self.take_while(|c| is_break(c) || is_space(c) && !has_spaces) == Err(Lack::End) {
            return None;
        }
        row.clear();
        while row.len() < columns && self.sweep(row, columns, symbols) {}
        let next = self.take_while(|c| match cell(c, symbols) {
            _ if is_break(c) => false,
            Some(cell) if row.len() < columns => {
                row.push(cell);
                true
            }
            Some(_) => c == ' ',
            None => c == ',' || is_space(c),
        });
        self.state.spot = Spot::before(next);
        Some(next)
    }

    /// Takes the cells that have come, if they are clean, in a way that compiles to vector code.
    fn sweep<const N: usize>(
        &mut self,
        row: &mut Vec<u8>,
        columns: usize,
        symbols: &[u8; N],
    ) -> bool {
        let known = |cell: u8| symbols.iter().fold(false, |any, &symbol| any | (symbol == cell));
        let (ready, done) = (self.ready(), row.len());
        let is_spaced = ready.get(1) == Some(&b' ') && !known(b' ');
        if is_spaced {
            let pairs = ready.chunks_exact(2).take(columns - done - 1);
            row.extend(pairs.map(|pair| if pair[1] == b' ' { pair[0] } else { b' ' }));
        } else {
            row.extend(&ready[..ready.len().min(columns - done)]);
        }
        if !row[done..].iter().fold(true, |all, &cell| all & known(cell)) {
            row.truncate(done);
        }
        self.take((row.len() - done) << u8::from(is_spaced));
        row.len() > done
    }
}
