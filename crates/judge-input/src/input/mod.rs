//! [`Input`]: grids, lines, literals and checked numbers, with errors that name their line.

mod grid;
mod integers;
mod lines;
mod literal;
mod margins;
mod printing;
mod report;
mod words;

pub use self::{
    grid::MAX_CELLS,
    report::explain_encodings,
    words::{number, Number},
};

use crate::reader::{is_space, Reader};
use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Read};

/// A judge's input, read as it is needed.
///
/// ```
/// use judge_input::{input, number, Input};
///
/// // A solution has `judge_input::stdin()` here, and needs no `from`.
/// let mut input = Input::new("2 3\r\n#.#\r\n. . #\r\n5 -1".as_bytes());
/// input! {
///     from &mut input,
///     rows: with number("the number of rows", 1..=1000),
///     columns: usize,
/// }
/// let grid = input.grid((rows, columns), b"#.");
/// input! { from &mut input, scores: [i32; rows] }
/// assert_eq!((grid[(1, 2)], scores), (b'#', vec![5, -1]));
/// ```
#[derive(Default)]
pub struct Input {
    /// `None` for stdin.
    own: Option<Box<RefCell<Reader>>>,
    word: String,
    /// So many line breaks into the input, a word is known to stand.
    blank_until: Cell<usize>,
    title: Option<(usize, String)>,
}

/// A handle on the process's one reader, which `input!` uses too. It is cheap, and any number may exist.
///
/// From here on, a word that `input!` cannot parse is reported like any other broken input. Other
/// panics are left as they are.
pub fn stdin() -> Input {
    report::explain_proconio_panics();
    Input::default()
}

#[inline]
fn is_break(c: char) -> bool {
    c == '\n' || c == '\r'
}

impl Input {
    /// Reads from anything else, such as a file or the bytes of a string.
    pub fn new(reader: impl Read + 'static) -> Self {
        let reader = Reader(Default::default(), io::BufReader::new(reader));
        Input { own: Some(Box::new(RefCell::new(reader))), ..Input::default() }
    }

    /// The line that the reader has come to, counted from 1. Lines that std's readers took do not count.
    pub fn line(&self) -> usize {
        self.with(|reader| reader.0.breaks + 1)
    }

    /// No code of the user's may run in `job`, since it may read too.
    #[inline(always)]
    fn with<T>(&self, job: impl FnOnce(&mut Reader) -> T) -> T {
        match &self.own {
            Some(own) => job(&mut own.borrow_mut()),
            None => crate::stdin::with(job),
        }
    }

    /// Whether a person is typing, who should not be asked for more than the problem needs.
    fn is_typed(&self) -> bool {
        self.own.is_none() && io::stdin().is_terminal()
    }

    /// The next character, waiting for it if need be.
    fn peek(&self) -> Option<char> {
        self.with(|reader| {
            reader.find(0, |_| true);
            reader.ready().chars().next()
        })
    }

    /// The next few characters up to a `stop`, without taking them.
    fn preview(&self, stop: fn(char) -> bool) -> String {
        self.with(|reader| {
            let seen = Cell::new(0);
            let length = reader.find(0, |c| stop(c) || seen.replace(seen.get() + 1) == 200);
            reader.ready()[..length].into()
        })
    }

    /// Takes so many bytes of those that have been looked at.
    fn advance(&self, bytes: usize) {
        self.with(|reader| {
            #[cfg(not(feature = "buffered"))]
            while reader.ready().len() < bytes {
                reader.find(reader.ready().len(), |_| true);
            }
            reader.take(bytes);
        });
    }

    /// Skips spaces, and line breaks too if `lines`. Returns the next character without taking it.
    fn skip_spaces(&self, lines: bool) -> Option<char> {
        self.with(|reader| reader.skip(|c| is_space(c) && (lines || !is_break(c))));
        self.peek()
    }

    /// Whether it is at the start of a line. Every read stops before a line's break, so as not to wait
    /// for more; so that is only at first, and after another reader.
    fn starts_line(&self) -> bool {
        let mark = if self.peek() == Some('\u{feff}') { 3 } else { 0 };
        let is_first = self.with(|reader| !std::mem::replace(&mut reader.0.has_begun, true));
        #[cfg(not(feature = "buffered"))]
        let is_first = is_first
            || self.own.is_none()
                && crate::lent::WAS_SHARED.swap(false, std::sync::atomic::Ordering::Relaxed);
        self.advance(mark);
        is_first
    }
}
