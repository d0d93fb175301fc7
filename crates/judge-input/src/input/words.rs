//! Words and numbers, for `input!`.

use super::report::{fail_word, quote, WORD_LINE};
use super::Input;
use proconio::source::{RuntimeReadable, Source};
use std::io::{self, BufRead};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

// `Source` wants a reader type that it never uses.
impl Source<io::Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let mut word = std::mem::take(&mut self.word);
        word.clear();
        self.with(|reader| word += reader.word(|_| false));
        WORD_LINE.store(if self.own.is_some() { self.line() } else { 0 }, Relaxed);
        self.word = word;
        if self.word == "\0" {
            fail_word(&"a value", &quote(&self.word));
        }
        Some(&*self.word).filter(|word| !word.is_empty())
    }

    fn is_empty(&mut self) -> bool {
        !self.has_more()
    }
}

impl Input {
    /// Takes the next word, which a `mark` ends too, as that number.
    pub(super) fn number(&self, number: &Number<'_>, mark: fn(char) -> bool) -> usize {
        let value = self.with(|reader| number.parse(reader.word(mark)));
        value.unwrap_or_else(|found| self.fail(number.expected(), found))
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

    fn parse(&self, word: &str) -> Result<usize, String> {
        word.parse().ok().filter(|value| self.1.contains(value)).ok_or_else(|| quote(word))
    }
}

impl RuntimeReadable for Number<'_> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> usize {
        let word = source.next_token().unwrap_or("");
        self.parse(word).unwrap_or_else(|found| fail_word(&self.expected(), &found))
    }
}
