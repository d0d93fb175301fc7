//! Grids and breadth-first searches, small enough to submit to a judge.
//!
//! - [`bfs`] searches anything that has a neighbour function, and keeps distances and paths.
//!   [`cheapest`] is the same search where steps have costs. Either takes bounds, or [`hashed`]
//!   states that have none.
//! - [`Grid`], [`moves`] and [`Graph`] give the neighbours.
//! - [`Frontier`] floods a [`BitGrid`] a whole step at a time, 64 cells to a machine word. It keeps
//!   no distances, which is what makes it fast.
//!
//! `contest show` draws each kind as it ran, through the `trace` feature.
//!
//! A cell is always `(row, column)`, counted from 0 at the top left. Nothing recurses.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod agenda;
mod bit_grid;
mod costs;
mod frontier;
mod graph;
mod grid;
mod moves;
mod queue;
#[cfg_attr(not(feature = "trace"), path = "no_recorder.rs")]
mod recorder;
#[doc(hidden)]
pub mod recording;
mod search;
mod space;

pub use {
    bit_grid::BitGrid,
    costs::{Costs, Equal, Step, Weighted},
    frontier::Frontier,
    graph::{Edge, Graph},
    grid::Grid,
    moves::{directions, moves, Cell, Moves, Neighbours, Point, EIGHT, FOUR, KNIGHT, SIX},
    queue::Queue,
    search::{bfs, cheapest, Bfs},
    space::{hashed, Hashed, Node, Space},
};
