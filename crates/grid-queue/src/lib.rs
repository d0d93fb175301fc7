//! Grids and breadth-first searches, small enough to submit to a judge.
//!
//! - [`BfsQueue`] is the queue of the textbook's loop, with the bookkeeping built in: it lets each
//!   node in once, and knows distances and paths. [`CostQueue`] is the same where steps have costs.
//!   Either takes bounds, or [`hashed`] states that have none.
//! - [`Grid`], [`moves`] and [`Graph`] give the neighbours.
//! - [`bfs`] and [`cheapest`] are those loops ready made, for a neighbour function.
//! - [`Frontier`] floods a [`BitGrid`] a whole step at a time, 64 cells to a machine word. It keeps
//!   no distances, which is what makes it fast.
//!
//! `contest show` draws each kind as it ran, through the `trace` feature.
//!
//! A cell is always `(row, column)`, counted from 0 at the top left. Nothing recurses.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bfs_queue;
mod cost_queue;
mod flood;
mod graph;
mod grid;
mod hashed;
mod moves;
mod queue;
#[doc(hidden)]
pub mod recording;
mod search;
mod space;

pub use {
    bfs_queue::BfsQueue,
    cost_queue::CostQueue,
    flood::{BitGrid, Frontier},
    graph::Graph,
    grid::Grid,
    hashed::hashed,
    moves::{directions, moves, Cell, EIGHT, FOUR, KNIGHT, SIX},
    queue::Queue,
    search::{bfs, cheapest, Bfs},
    space::Node,
};
// These appear in signatures. A solution seldom has to name one.
#[doc(hidden)]
pub use {
    graph::Edge,
    hashed::Hashed,
    moves::{Moves, Neighbours, Point},
    search::{Costs, Equal, Step, Weighted},
    space::Space,
};
