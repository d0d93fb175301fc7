//! Streams stdin for proconio's `input!`, reads grids, buffers answers, and says where input went
//! wrong.
//!
//! ```
//! use judge_input::{number, Input};
//! use proconio::input;
//!
//! // A solution starts with `judge_input::stdin()`.
//! let mut input = Input::new("2 3\r\n#.#\r\n. . #\r\n5 -1".as_bytes());
//! input! {
//!     from &mut input,
//!     rows: with number("the number of rows", 1..=1000),
//!     columns: usize,
//! }
//! let grid = input.grid((rows, columns), b"#.");
//! input! { from &mut input, scores: [i32; rows] }
//! assert_eq!((grid[(1, 2)], scores), (b'#', vec![5, -1]));
//! ```
//!
//! Nothing is read before it is needed, so interactive problems work and a person at a terminal
//! need not press Ctrl-D. The input may be UTF-8, or UTF-16 with a byte-order mark; any Unicode
//! space is a space.
//!
//! Read all of stdin through one [`Input`]. Plain `input!`, `is_stdin_empty` and `stdin().lines()`
//! cannot see what it has buffered, and mixing them with it gets a warning on stderr. Print either
//! through it or with `println!` and `#[fastout]`, since their order is not kept.
//!
//! Broken input ends the process with status 2 and one line on stderr:
//! `line 3: expected a row of 4 cells, found 3`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod grid;
mod integers;
mod lines;
mod literal;
mod margins;
mod output;
mod report;
mod spaces;
mod stream;
mod utf16;
mod words;

pub use {
    grid::MAX_CELLS,
    report::explain_encodings,
    stream::stdin,
    words::{number, Number},
};

/// A judge's input, read as it is needed. See the [crate's example](crate).
pub struct Input {
    reader: Box<dyn std::io::Read>,
    /// `buffer[start..end]` has been read from `reader` and not yet used.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line: usize,
    /// Whether a person is typing, who should not be asked for more than the problem needs.
    typed: bool,
    row: Vec<u8>,
    title: Option<(usize, String)>,
    /// Nothing has been taken, but for what `start` shows.
    is_untouched: bool,
    /// It reads stdin, and has yet to say what it left unread.
    warns: bool,
    begun: bool,
}
