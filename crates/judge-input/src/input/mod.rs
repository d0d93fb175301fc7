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

use crate::streams::decoder::Decoder;
use crate::streams::reader::{is_space, Reader, Window};
use crate::streams::{lock, stdin as shared, stop};
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::Arc;

type Refill = Box<dyn FnMut(&mut Arc<Window>) -> bool>;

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
pub struct Input {
    reader: Reader<Refill>,
    is_stdin: bool,
    row: Vec<u8>,
    title: Option<(usize, String)>,
}

/// A handle on the process's one reader, which `input!` uses too. It is cheap, and any number may exist.
///
/// From here on, a word that `input!` cannot parse is reported like any other broken input. Other
/// panics are left as they are.
pub fn stdin() -> Input {
    report::explain_proconio_panics();
    Input::of(Box::new(shared::refill), true)
}

/// The line that stdin has come to.
fn stdin_line() -> usize {
    lock(&shared::STDIN).as_ref().map_or(0, |stdin| stdin.window.breaks.load(Relaxed)) + 1
}

#[inline]
fn is_break(c: char) -> bool {
    c == '\n' || c == '\r'
}

impl Input {
    /// Reads from anything else, such as a file or the bytes of a string.
    pub fn new(reader: impl Read + 'static) -> Self {
        let (mut reader, mut decoder) = (Some(io::BufReader::new(reader)), Decoder::default());
        let refill = move |window: &mut Arc<Window>| {
            let Some(open) = &mut reader else { return false };
            crate::streams::stdout::flush();
            match open.fill_buf() {
                Ok([]) => reader = None,
                Ok(bytes) => {
                    let count = bytes.len();
                    decoder.bytes.extend(bytes);
                    open.consume(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => stop(error),
            }
            Window::extend(window, &mut decoder, reader.is_none());
            true
        };
        Input::of(Box::new(refill), false)
    }

    fn of(refill: Refill, is_stdin: bool) -> Self {
        let reader = Reader { window: Arc::default(), refill };
        Input { reader, is_stdin, row: Vec::new(), title: None }
    }

    /// The line that the reader has come to, counted from 1.
    pub fn line(&self) -> usize {
        // A window that is used up may be an old one.
        match self.is_stdin && self.reader.ready().is_empty() {
            true => stdin_line(),
            false => self.reader.window.breaks.load(Relaxed) + 1,
        }
    }

    /// Whether a person is typing, who should not be asked for more than the problem needs.
    fn is_typed(&self) -> bool {
        self.is_stdin && io::stdin().is_terminal()
    }

    /// The character that starts `ahead` bytes on, waiting for it if need be.
    #[inline]
    fn peek(&mut self, ahead: usize) -> Option<char> {
        self.reader.find(ahead, |_| true);
        self.reader.ready()[ahead..].chars().next()
    }

    /// Whether nothing has been taken yet.
    fn is_untouched(&mut self) -> bool {
        self.peek(0);
        self.reader.window.taken.load(Relaxed) == 0
    }

    /// Skips spaces, and line breaks too if `lines`. Returns the next character without taking it.
    #[inline]
    fn skip_spaces(&mut self, lines: bool) -> Option<char> {
        self.reader.skip(|c| is_space(c) && (lines || !is_break(c)));
        self.peek(0)
    }
}
