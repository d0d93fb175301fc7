//! Words and numbers, for `input!`.

use crate::report::{fail, quote, WORD_LINE};
use crate::spaces::is_space;
use crate::Input;
use proconio::source::{RuntimeReadable, Source};
use std::io::{self, BufRead};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

const MAX_WORD_BYTES: usize = 100_000_000;
/// A 1 in each byte.
pub const ONES: u64 = u64::MAX / 255;

#[inline(always)]
pub fn eight_bytes(text: &[u8]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|at| text[..8][at]))
}

// `Source` wants a reader type that it never uses.
impl Source<io::Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        if let Some(word) = self.plain_word() {
            return std::str::from_utf8(&self.buffer[word..self.start]).ok();
        }
        let is_empty = !self.has_more();
        match self.word(|_| false) {
            _ if is_empty => None,
            "\0" => fail(WORD_LINE.load(Relaxed), &"a value", &quote("\0")),
            word => Some(word),
        }
    }

    fn is_empty(&mut self) -> bool {
        !self.has_more()
    }
}

impl Input {
    /// Takes the next word if it is short, ASCII and all in the buffer. Returns where it began.
    #[inline(always)]
    fn plain_word(&mut self) -> Option<usize> {
        let (gap, lines) = self.plain_gap()?;
        let first = self.start + gap;
        // The top bit of the first byte that is a space, a control character or not ASCII.
        let length = (0..40).step_by(8).find_map(|at| {
            let bytes = eight_bytes(&self.buffer[first + at..]);
            let others = (bytes.wrapping_sub(ONES * 0x21) | bytes) & (ONES * 0x80);
            (others != 0).then(|| at + others.trailing_zeros() as usize / 8)
        })?;
        (length > 0 && self.buffer[first + length] <= b' ').then(|| {
            (self.start, self.line) = (first + length, self.line + lines);
            WORD_LINE.store(self.line, Relaxed);
            first
        })
    }

    /// Takes the text up to the next space or `stop`. It is empty at the end of the input, and NUL
    /// at bytes that are not text.
    #[inline]
    pub(crate) fn word(&mut self, stop: impl Fn(char) -> bool) -> &str {
        self.skip_spaces(true);
        WORD_LINE.store(self.line, Relaxed);
        let mut length = 0;
        while let Some(next) = self.peek(length).filter(|&c| !is_space(c) && !stop(c)) {
            // Ctrl-Z and NUL padding end some judges' files, right after the last word.
            if next < ' ' && length > 0 {
                break;
            } else if next == '\0' {
                return "\0";
            } else if length >= MAX_WORD_BYTES {
                self.fail("a word of at most 100000000 bytes", "a longer one");
            }
            length += next.len_utf8();
        }
        self.start += length;
        std::str::from_utf8(&self.buffer[self.start - length..self.start]).unwrap_or("")
    }
}

/// A whole number within `range`, for `input!`'s `name: with …` form. `what` names it in the error.
///
/// ```
/// # use judge_input::{number, Input};
/// let mut input = Input::new("7".as_bytes());
/// proconio::input! { from &mut input, day: with number("a day", 1..=31) }
/// assert_eq!(day, 7);
/// ```
pub fn number(what: &str, range: RangeInclusive<usize>) -> Number<'_> {
    Number(what, range)
}

/// The reader that [`number`] returns.
pub struct Number<'a>(pub(crate) &'a str, pub(crate) RangeInclusive<usize>);

impl Number<'_> {
    #[inline]
    pub(crate) fn parse(&self, word: &str) -> usize {
        let Number(what, range) = self;
        word.parse().ok().filter(|value| range.contains(value)).unwrap_or_else(|| {
            let expected = format!("{} ({} to {})", what, range.start(), range.end());
            fail(WORD_LINE.load(Relaxed), &expected, &quote(word))
        })
    }
}

impl RuntimeReadable for Number<'_> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> usize {
        self.parse(source.next_token().unwrap_or(""))
    }
}
