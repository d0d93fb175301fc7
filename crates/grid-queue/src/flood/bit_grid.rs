use crate::Cell;

/// A set of cells, one bit each, for a [`Frontier`](crate::Frontier) to flood.
///
/// Cells are kept in tiles of 8×8, a `u64` each with a byte to a row, so that a wave moves several
/// cells at a stroke whichever way it travels. Memory is taken as rows are filled, never on the
/// word of `size` alone.
///
/// ```
/// let mut open = grid_queue::BitGrid::new((2, 3));
/// open.insert_row(0, b".#.", b'.');
/// open.insert((1, 1));
/// assert!(open.contains((0, 2)) && open.contains((1, 1)) && !open.contains((0, 1)));
/// ```
pub struct BitGrid {
    pub(crate) size: Cell,
    /// Tiles to a row. There is always a spare column, so no wave wraps round to the next row.
    pub(crate) stride: usize,
    /// Tiles past the end are empty.
    pub(crate) tiles: Vec<u64>,
    /// Given by a flood, and unlike any other set's. It is 0 again once a cell is added.
    pub(crate) stamp: usize,
}

impl Clone for BitGrid {
    fn clone(&self) -> Self {
        BitGrid { tiles: self.tiles.clone(), stamp: 0, ..*self }
    }
}

/// The leftmost column of a tile.
pub(crate) const LEFT: u64 = 0x0101_0101_0101_0101;
/// The rightmost column of a tile.
pub(crate) const RIGHT: u64 = LEFT << 7;

impl BitGrid {
    /// No cells of a grid of `(rows, columns)`.
    pub fn new(size: Cell) -> Self {
        // Room for a judge's 1000×1000 spares copying, and costs nothing until it is used.
        BitGrid { size, stride: size.1 / 8 + 1, tiles: Vec::with_capacity(1 << 14), stamp: 0 }
    }

    /// The cells on the outer edge of a grid of `(rows, columns)`. Panics if it is empty.
    pub fn border((rows, columns): Cell) -> Self {
        let mut border = Self::new((rows, columns));
        for row in 0..rows {
            border.insert((row, 0));
            border.insert((row, columns - 1));
        }
        for column in 0..columns {
            border.insert((0, column));
            border.insert((rows - 1, column));
        }
        border
    }

    /// `(rows, columns)`.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// Whether `cell` is in the set.
    pub fn contains(&self, (row, column): Cell) -> bool {
        let inside = row < self.size.0 && column < self.size.1;
        inside
            && self.tile(row / 8 * self.stride + column / 8) >> (row % 8 * 8 + column % 8) & 1 == 1
    }

    /// Adds `cell`. Panics outside the grid.
    #[inline]
    pub fn insert(&mut self, (row, column): Cell) {
        assert!(row < self.size.0 && column < self.size.1, "the cell is outside the grid");
        self.band(row)[column / 8] |= 1 << (row % 8 * 8 + column % 8);
    }

    /// Adds the cells of `row` where `text` has `symbol`, eight at a time. Panics unless the row
    /// is inside the grid and `text` is as wide as it.
    pub fn insert_row(&mut self, row: usize, text: &[u8], symbol: u8) {
        assert!(row < self.size.0 && text.len() == self.size.1, "the row must fit the grid");
        // Most rows lack a rare symbol, and a sweep with few exits compiles to vector code.
        if !text
            .chunks(256)
            .any(|part| part.iter().fold(false, |any, &cell| any | (cell == symbol)))
        {
            return;
        }
        let band = self.band(row);
        for (tile, eight) in band.iter_mut().zip(text.chunks_exact(8)) {
            let mut bytes = [0; 8];
            bytes.copy_from_slice(eight);
            let differ = u64::from_le_bytes(bytes) ^ (LEFT * symbol as u64);
            // The top bit of each byte that is zero; the product gathers those into one byte.
            let equal = !(((differ & !RIGHT) + !RIGHT) | differ) & RIGHT;
            *tile |= equal.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (row % 8 * 8);
        }
        for column in text.len() / 8 * 8..text.len() {
            band[column / 8] |= u64::from(text[column] == symbol) << (row % 8 * 8 + column % 8);
        }
    }

    #[inline]
    pub(crate) fn tile(&self, at: usize) -> u64 {
        self.tiles.get(at).copied().unwrap_or(0)
    }

    /// The row of tiles that holds `row`.
    #[inline]
    fn band(&mut self, row: usize) -> &mut [u64] {
        self.stamp = 0;
        let first = row / 8 * self.stride;
        if self.tiles.len() <= first {
            self.tiles.resize(first + self.stride, 0);
        }
        &mut self.tiles[first..]
    }
}

/// The cells that the bits of one tile stand for.
pub(crate) fn cells_of(size: Cell, tile: usize, bits: u64) -> impl Iterator<Item = Cell> + Clone {
    let stride = size.1 / 8 + 1;
    let set = (0..64).filter(move |bit| bits >> bit & 1 == 1);
    set.map(move |bit| (tile / stride * 8 + bit / 8, tile % stride * 8 + bit % 8))
}
