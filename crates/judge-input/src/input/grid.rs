//! Grids of one-character cells, a row to a line.

use super::{is_break, is_space, report::quote, Input, Reader};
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
        let (mut cells, has_spaces) = (Vec::new(), symbols.contains(&b' '));
        for row in 0..rows {
            // Where a space is a cell, only those at the end of the line above are skipped.
            if !has_spaces || !self.starts_line() {
                self.skip_spaces(!has_spaces);
            }
            self.with(|reader| reader.skip(is_break));
            if self.peek().is_none() {
                self.unexpected(format_args!("row {} of {}", row + 1, rows));
            }
            self.with(|reader| sweep(reader, &mut cells, columns, symbols));
            self.finish_row(&mut cells, columns, symbols, row + 1 == rows);
            each(self, row, &cells);
        }
    }

    pub(super) fn limit_cells(&self, cells: usize) {
        if cells > MAX_CELLS {
            self.fail(format_args!("at most {} cells", MAX_CELLS), cells);
        }
    }

    /// Reads to the end of the line, a character at a time.
    fn finish_row(&self, row: &mut Vec<u8>, columns: usize, symbols: &[u8], last: bool) {
        let symbol = |c: char| {
            let find = |c: char| symbols.iter().copied().find(|&s| s as char == c);
            find(c).or_else(|| find(c.to_ascii_uppercase()))
        };
        while let Some(next) = self.peek().filter(|&c| !is_break(c)) {
            let cell = symbol(next);
            if (cell.is_none() || row.len() == columns && next == ' ')
                && (next == ',' || is_space(next))
            {
                self.advance(next.len_utf8());
            } else if row.len() == columns {
                // After the last row, only more cells make it ragged; anything else is left over.
                if last && self.preview(is_space).chars().any(|c| c != ',' && symbol(c).is_none()) {
                    return;
                }
                self.unexpected(format_args!("the row to end after {} cells", columns));
            } else if let Some(cell) = cell {
                row.push(cell);
                self.advance(1);
            } else {
                let symbols = String::from_utf8_lossy(symbols);
                let column = row.len() + 1;
                let found = quote(&next.to_string());
                self.fail(format_args!("one of {:?} as cell {}", symbols, column), found);
            }
        }
        if row.len() < columns {
            self.fail(format_args!("a row of {} cells", columns), row.len());
        }
    }
}

/// Takes a clean row in one sweep, which compiles to vector code.
fn sweep<const N: usize>(from: &mut Reader, row: &mut Vec<u8>, columns: usize, symbols: &[u8; N]) {
    let known = |cell: u8| symbols.iter().fold(false, |any, &s| any | (s == cell));
    if from.ready().len() < columns * 2 {
        from.find(0, is_break);
    }
    let ready = from.ready().as_bytes();
    let is_spaced = ready.get(1) == Some(&b' ') && !known(b' ');
    row.clear();
    if is_spaced {
        let pairs = ready.chunks_exact(2).take(columns.saturating_sub(1));
        row.extend(pairs.map(|pair| if pair[1] == b' ' { pair[0] } else { b' ' }));
    } else {
        row.extend(&ready[..ready.len().min(columns)]);
    }
    if !row.iter().fold(true, |all, &cell| all & known(cell)) {
        row.clear();
    }
    from.take(row.len() << u8::from(is_spaced));
}
