//! Grids and breadth-first searches, small enough to submit to a judge.
//!
//! - [`bfs`] searches anything that has a neighbour function, one node at a time, and keeps
//!   distances and paths.
//! - [`Frontier`] floods a [`BitGrid`] a whole step at a time, 64 cells to a machine word. It keeps
//!   no distances, which is what makes it fast.
//!
//! `contest show` draws either kind as it ran, through the `trace` feature.
//!
//! A cell is always `(row, column)`, counted from 0 at the top left. Nothing recurses.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bit_grid;
mod frontier;
mod grid;
mod queue;
mod search;
#[cfg(feature = "trace")]
mod trace;

pub use bit_grid::BitGrid;
pub use frontier::Frontier;
pub use grid::{Cell, Grid, Neighbours};
pub use queue::Queue;
pub use search::{bfs, Bfs, Node};
