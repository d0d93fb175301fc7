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
//! checked numbers, and its `print` writes to the same buffer. Mix them in any order, anywhere.
//!
//! Nothing is read before it is needed, and what was printed is flushed before a read that could wait,
//! so interactive problems work. It is also flushed at a return, a panic and `process::exit`. The input
//! may be UTF-8, or UTF-16 with a byte-order mark; any Unicode space is a space.
//!
//! A second reader of stdin beside this one, such as `std::io::stdin()`, ends the process with an error.
//!
//! Once [`stdin`] has been called, broken input ends the process with status 2 and one line on stderr:
//! `line 3: expected a row of 4 cells, found 3`.

#![deny(unsafe_code)]
#![warn(missing_docs)]
#![allow(clippy::needless_doctest_main)]

mod input;
mod macros;
mod streams;

pub use input::{explain_encodings, number, stdin, Input, Number, MAX_CELLS};
// For the macros.
#[doc(hidden)]
pub use {
    proconio::input as proconio_input,
    streams::{stdin::macro_reader, stdout::macro_print},
};
