//! Floods of a grid that move a whole step at a time, with a bit for each cell.

mod bit_grid;
mod frontier;

#[cfg(feature = "trace")]
pub(crate) use self::bit_grid::cells_of;
pub use self::{bit_grid::BitGrid, frontier::Frontier};
