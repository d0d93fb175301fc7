//! Words and numbers, for `input!`.

use super::report::{fail_word, quote, WORD_LINE};
use super::{is_space, Input};
use proconio::source::{RuntimeReadable, Source};
use std::io::{self, BufRead};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

// `Source` wants a reader type that it never uses.
impl Source<io::Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.reader.skip(is_space);
        let is_empty = !self.reader.ready().starts_with(|c| c > ' ') && !self.has_more();
        match self.word(|_| false) {
            _ if is_empty => None,
            "\0" => fail_word(&"a value", &quote("\0")),
            word => Some(word),
        }
    }

    fn is_empty(&mut self) -> bool {
        !self.has_more()
    }
}

impl Input {
    /// Takes the text up to the next space or `stop`. It is empty at the end of the input, and NUL
    /// at bytes that are not text.
    #[inline]
    pub(super) fn word(&mut self, stop: impl Fn(char) -> bool) -> &str {
        self.reader.skip(is_space);
        WORD_LINE.store(if self.is_stdin { 0 } else { self.line() }, Relaxed);
        // Ctrl-Z and NUL padding end some judges' files, right after the last word.
        match self.reader.find(0, |c| c < ' ' || is_space(c) || stop(c)) {
            0 if self.reader.ready().starts_with(|c| c < ' ') => "\0",
            length => self.reader.word(length),
        }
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
pub struct Number<'a>(pub(super) &'a str, pub(super) RangeInclusive<usize>);

impl Number<'_> {
    pub(super) fn expected(&self) -> String {
        format!("{} ({} to {})", self.0, self.1.start(), self.1.end())
    }

    #[inline]
    pub(super) fn parse(&self, word: &str) -> usize {
        let value = word.parse().ok().filter(|value| self.1.contains(value));
        value.unwrap_or_else(|| fail_word(&self.expected(), &quote(word)))
    }
}

impl RuntimeReadable for Number<'_> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> usize {
        self.parse(source.next_token().unwrap_or(""))
    }
}
