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

use crate::reader::{is_break, is_space, Lack, Reader, Spot, State};
use std::cell::RefCell;
use std::io::{self, BufReader, IsTerminal, Read};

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
    own: Option<Box<RefCell<Own>>>,
    /// The last word that was read, or the last line that was printed.
    text: String,
    /// The first title that was skipped, with its line.
    title: Option<(usize, String)>,
}

struct Own {
    source: BufReader<Box<dyn Read>>,
    state: State,
}

/// What comes next in the input.
struct Preview {
    text: String,
    /// False if it ends at bytes that are not text.
    is_text: bool,
}

impl Preview {
    fn quoted(self) -> String {
        report::quote(if self.is_text { Ok(self.text) } else { Err(Lack::NotText) })
    }
}

/// A handle on the process's one reader, which `input!` uses too. It is cheap, and any number may exist.
///
/// From here on, a word that `input!` cannot parse is reported like any other broken input. Before, it is a panic.
pub fn stdin() -> Input {
    crate::values::REPORT.get_or_init(|| report::fail_word);
    Input::default()
}

impl Input {
    /// Reads from anything else, such as a file or the bytes of a string.
    pub fn new(reader: impl Read + 'static) -> Self {
        let own = Own { source: BufReader::new(Box::new(reader)), state: State::START };
        Input { own: Some(Box::new(RefCell::new(own))), ..Input::default() }
    }

    /// The line that the reader has come to, counted from 1. Lines that std's readers took do not count.
    pub fn line(&self) -> usize {
        match &self.own {
            Some(own) => own.borrow().state.line,
            None => crate::stdin::line(),
        }
    }

    /// No code of the user's may run in `job`, since it may read too.
    #[inline(always)]
    fn with<T>(&self, job: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        match &self.own {
            Some(own) => {
                let Own { source, state } = &mut *own.borrow_mut();
                job(&mut Reader::new(source, state))
            }
            None => crate::stdin::with(job),
        }
    }

    /// Whether a person is typing, who should not be asked for more than the problem needs.
    fn is_typed(&self) -> bool {
        self.own.is_none() && io::stdin().is_terminal()
    }

    /// Skips spaces, and line breaks too if `lines`. Returns the next character without taking it.
    fn skip_spaces(&self, lines: bool) -> Result<char, Lack> {
        self.with(|reader| reader.skip_spaces(lines))
    }

    /// The next few characters up to a `stop`, without taking them.
    fn preview(&self, stop: fn(char) -> bool) -> Preview {
        self.with(|reader| {
            let mut text = String::new();
            for _ in 0..200 {
                match reader.char_at(text.len()) {
                    Ok('\0') | Err(Lack::NotText) => return Preview { text, is_text: false },
                    Ok(next) if !stop(next) => text.push(next),
                    _ => break,
                }
            }
            Preview { text, is_text: true }
        })
    }

    /// Takes so many bytes of those that have been looked at.
    fn advance(&self, bytes: usize) {
        self.with(|reader| reader.take(bytes));
    }
}

impl Reader<'_> {
    fn skip_spaces(&mut self, lines: bool) -> Result<char, Lack> {
        self.state.spot = Spot::Within;
        self.take_while(|c| is_space(c) && (lines || !is_break(c)))
    }

    /// If the rest of the line is blank, goes to the start of the next one.
    ///
    /// Another reader may have gone there already. That is seen only where no break comes after a line's end.
    fn leave_line(&mut self) {
        if self.state.spot == Spot::Within && !self.skip_spaces(false).is_ok_and(is_break) {
            return;
        }
        if std::mem::replace(&mut self.state.spot, Spot::Start) != Spot::Start {
            for part in *b"\r\n" {
                if self.byte_at(0) == Some(part) {
                    self.take(1);
                    self.state.line += usize::from(part == b'\n');
                }
            }
        }
    }
}
