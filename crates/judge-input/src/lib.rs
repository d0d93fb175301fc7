//! One reader of stdin and one writer of stdout, behind `input!`, `print!` and `println!`.
//!
//! ```no_run
//! #[macro_use]
//! extern crate judge_input;
//!
//! fn main() {
//!     input! { rows: usize, columns: usize }
//!     let grid = judge_input::stdin().grid((rows, columns), b"#.");
//!     println!("{}", grid.positions(b'#').count());
//! }
//! ```
//!
//! `input!` has proconio's grammar. [`stdin`] gives a handle on the same reader, for grids, lines and
//! checked numbers. Mix them in any order, anywhere, and with std's readers: `read_line` goes on right
//! after the last word. What is read never depends on how the input arrives. proconio's own reader may come
//! after this one; before it, it is an error.
//!
//! A program prints what it would with std's macros, in that order. Where nothing else in it can reach
//! stdin or stdout, `contest` turns a buffer on, which changes only the speed. Either way what was printed is
//! flushed before a read that could wait, so interactive problems work.
//!
//! The input is UTF-8, and any Unicode space is a space. Cargo's build also takes UTF-16 with a byte-order mark.
//!
//! Once [`stdin`] has been called, broken input ends the process with status 2 and one line on stderr:
//! `line 3: expected a row of 4 cells, found 3`.

#![deny(unsafe_code)]
#![warn(missing_docs)]
#![allow(clippy::needless_doctest_main)]

mod input;
mod macros;
mod reader;
#[cfg_attr(feature = "buffered", path = "stdin_alone.rs")]
mod stdin;
#[cfg_attr(feature = "buffered", path = "buffer.rs")]
#[doc(hidden)]
pub mod stdout;
#[cfg(feature = "utf-16")]
mod utf16;
#[doc(hidden)]
pub mod values;

pub use input::{explain_encodings, number, stdin, Input, Number, MAX_CELLS};
#[cfg(not(feature = "buffered"))]
pub use std::{print, println};
