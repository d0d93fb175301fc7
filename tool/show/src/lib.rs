//! The drawing engine: a recording of a solution's searches, as text, a page or a picture.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns text and notes, and prints nothing.
//!
//! `record` reads what `grid-queue` wrote during the run, and `parts` sorts that into pictures.
//! Each is a `board` or a `graph`, which [`console`], [`svg`] and [`page`] draw.

#![forbid(unsafe_code)]

mod board;
pub mod console;
mod graph;
mod maze;
pub mod page;
mod palette;
mod parts;
mod picture;
mod plane;
mod record;
mod story;
pub mod svg;

pub use picture::{Drawn, Failure, Show};
