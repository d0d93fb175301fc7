//! Whole lines, and whether any input is left.

use super::report::quote;
use super::{is_break, is_space, Input, Reader};

impl Input {
    /// Whether anything but spaces is left. It takes nothing, so a line keeps its indentation.
    ///
    /// ```
    /// let mut input = judge_input::Input::new("1\r\n two  words \r\n\x1a".as_bytes());
    /// assert_eq!(input.int::<u8>(), 1);
    /// assert!(input.has_more());
    /// assert_eq!(input.next_line().as_deref(), Some(" two  words "));
    /// assert!(!input.has_more() && input.next_line().is_none());
    /// ```
    pub fn has_more(&mut self) -> bool {
        self.with(|reader| {
            // A run of blank lines is looked through once, and not again for each of them.
            let is_known = reader.0.breaks < self.blank_until.get() && !reader.ready().is_empty();
            is_known || {
                let blank = reader.blank();
                let (before, rest) = reader.ready().split_at(blank);
                let lines = if rest.is_empty() { 0 } else { before.matches('\n').count() };
                self.blank_until.set(reader.0.breaks + lines);
                !rest.is_empty()
            }
        })
    }

    /// The next line, with its spaces and without its break; `None` at the end of the input.
    ///
    /// After a word it is the rest of that word's line, or if that is blank, the line below.
    pub fn next_line(&mut self) -> Option<String> {
        if !self.starts_line() {
            self.advance(usize::from(self.skip_spaces(false) == Some('\r')));
            let feeds = usize::from(self.peek() == Some('\n'));
            self.advance(feeds);
            self.with(|reader| reader.0.breaks += feeds);
        }
        let (mut line, mut next) = (String::new(), self.peek()?);
        while !is_break(next) {
            if matches!(next, '\0' | '\x1a') && !self.has_more() {
                return Some(line).filter(|line| !line.is_empty());
            } else if next == '\0' {
                self.fail("a line", quote("\0"));
            }
            self.with(|reader| {
                let length = reader.find(0, |c| c != next && c < ' ');
                line += reader.take(length);
            });
            next = self.peek().unwrap_or('\n');
        }
        Some(line)
    }
}

impl Reader {
    pub(crate) fn has_more(&mut self) -> bool {
        self.blank() < self.ready().len()
    }

    /// Ctrl-Z and NUL padding end some judges' files.
    fn blank(&mut self) -> usize {
        self.find(0, |c| !is_space(c) && c != '\0' && c != '\x1a')
    }
}
