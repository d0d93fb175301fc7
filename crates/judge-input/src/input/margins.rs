//! What people paste around an input: a title above it, and text left over below.

use super::report::{note, quote};
use super::{is_break, Input, Preview};
use std::fmt::Display;

const MAX_TITLE_LINES: usize = 8;

impl Input {
    /// Skips a title such as `예제 입력 1` above an input that starts with a number or a list, and
    /// the `int[][] maps =` before a list. [`answer`](Self::answer) notes the title on stderr.
    ///
    /// A title is a short line with a letter before any digit. One that sets a value, as in
    /// `start = 2`, is refused, since skipping it could change the answer.
    pub fn skip_title(&mut self) {
        for _ in 0..MAX_TITLE_LINES {
            // Plain input is not looked into, so std's readers can go on from its start.
            if self.skip_spaces(true).is_ok_and(|c| c.is_ascii_digit()) {
                return;
            }
            let Preview { text, is_text } = self.preview(is_break);
            let wordy = text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
            if !wordy || !is_text || text.starts_with("vec!") {
                break;
            }
            let setting =
                text.split_once('=').filter(|(name, _)| name.starts_with(char::is_alphabetic));
            if let Some((_, value)) = setting {
                // In `= new int[][]{{…`, the list starts at the brace.
                let openers: &[char] =
                    if value.trim().starts_with("new ") { &['{'] } else { &['[', '{'] };
                let before = value.split(openers).next().unwrap_or("");
                if before.contains([',', ';', '='])
                    || before.trim().starts_with(|c: char| c.is_ascii_digit())
                {
                    self.fail("only a list after `=`", quote(Ok(value.trim())));
                } else if before.len() < value.len() || value.trim().is_empty() {
                    self.advance(text.len() - value.len() + before.len());
                    return;
                }
            }
            self.advance(text.len());
            self.title.get_or_insert((self.line(), text));
        }
        // With no input under it, the line was no title: it is the fault.
        let begins = self.at_list() || matches!(self.skip_spaces(true), Ok('0'..='9' | '-'));
        if let (false, Some((line, text))) = (begins, &self.title) {
            self.fail_at(*line, "a number, or a title with the input under it", quote(Ok(text)));
        }
    }

    /// Prints the last `answer` and a line break, then warns on stderr of a title that was skipped
    /// and of any text left over. Neither changes the exit status.
    ///
    /// To find such text it reads on, unless stdin is a terminal. In an interactive problem, where
    /// the judge may keep the pipe open, use [`print`](Self::print) instead.
    pub fn answer(mut self, answer: impl Display) {
        self.print(answer);
        if let Some((line, title)) = &self.title {
            note(*line, format_args!("note: skipped the title {}", quote(Ok(title))));
        }
        if self.skip_spaces(!self.is_typed()).is_ok_and(is_break) {
            return;
        }
        if self.with(|reader| reader.has_more()) {
            let text = self.preview(is_break).quoted();
            note(self.line(), format_args!("warning: ignored {} after the input", text));
        }
    }

    /// As [`answer`](Self::answer), with a `fallback` such as `-1` for when there is none.
    pub fn answer_or(self, answer: Option<impl Display>, fallback: impl Display) {
        match answer {
            Some(answer) => self.answer(answer),
            None => self.answer(fallback),
        }
    }
}
