//! Words and numbers, for `input!`.

use super::report::{fail_word, quote, WORD_LINE};
use super::{Input, Lack};
use crate::values::refuse;
use proconio::source::{RuntimeReadable, Source};
use std::io::{self, BufRead};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

// `Source` wants a reader type that it never uses.
impl Source<io::Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let found = self.word(|_| false).err();
        WORD_LINE.store(if self.own.is_some() { self.line() } else { 0 }, Relaxed);
        match found {
            None => Some(&self.text),
            Some(Lack::End) => None,
            Some(lack) => fail_word("a value", Err(lack)),
        }
    }

    fn next_token_unwrap(&mut self) -> &str {
        self.next_token().unwrap_or_else(|| refuse("another value", Err(Lack::End)))
    }

    fn is_empty(&mut self) -> bool {
        !self.has_more()
    }
}

impl Input {
    /// Takes the next word, which a mark ends too.
    pub(super) fn word(&mut self, is_mark: fn(char) -> bool) -> Result<&str, Lack> {
        let mut word = std::mem::take(&mut self.text);
        let found = self.with(|reader| reader.word(&mut word, is_mark));
        self.text = word;
        found.and(Ok(&self.text))
    }

    /// Takes the next word as that number.
    pub(super) fn number(&mut self, number: &Number<'_>, is_mark: fn(char) -> bool) -> usize {
        let word = self.word(is_mark);
        let value = word.ok().and_then(|word| number.parse(word)).ok_or_else(|| quote(word));
        value.unwrap_or_else(|found| self.fail(number.expected(), found))
    }
}

/// A whole number within `range`, for `input!`'s `name: with …` form. `what` names it in the error.
///
/// ```
/// # use judge_input::{number, Input};
/// let mut input = Input::new("7".as_bytes());
/// judge_input::input! { from &mut input, day: with number("a day", 1..=31) }
/// assert_eq!(day, 7);
/// ```
pub fn number(what: &str, range: RangeInclusive<usize>) -> Number<'_> {
    Number { what, range }
}

/// The reader that [`number`] returns.
pub struct Number<'a> {
    pub(super) what: &'a str,
    pub(super) range: RangeInclusive<usize>,
}

impl Number<'_> {
    pub(super) fn expected(&self) -> String {
        format!("{} ({} to {})", self.what, self.range.start(), self.range.end())
    }

    fn parse(&self, word: &str) -> Option<usize> {
        word.parse().ok().filter(|value| self.range.contains(value))
    }
}

impl RuntimeReadable for Number<'_> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> usize {
        let word = source.next_token().ok_or(Lack::End);
        let value = word.ok().and_then(|word| self.parse(word));
        value.unwrap_or_else(|| fail_word(&self.expected(), word))
    }
}
