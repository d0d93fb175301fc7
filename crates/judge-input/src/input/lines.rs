//! Whole lines, and whether any input is left.

use super::report::quote;
use super::{is_break, is_space, Input};
use std::sync::atomic::Ordering::Relaxed;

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
        // A run of blank lines is looked through once, and not again for each of them.
        let window = &self.reader.window;
        let known = window.blank.load(Relaxed).saturating_sub(window.taken.load(Relaxed));
        // Ctrl-Z and NUL padding end some judges' files.
        let blank = self.reader.find(known, |c| !is_space(c) && c != '\0' && c != '\x1a');
        let window = &self.reader.window;
        window.blank.store(window.taken.load(Relaxed) + blank, Relaxed);
        blank < self.reader.ready().len()
    }

    /// The next line, with its spaces and without its break; `None` at the end of the input.
    ///
    /// After a word it is the rest of that word's line, or if that is blank, the line below.
    pub fn next_line(&mut self) -> Option<String> {
        self.begin_line();
        self.peek(0)?;
        let mut line = String::new();
        while let Some(next) = self.peek(0).filter(|&c| !is_break(c)) {
            if matches!(next, '\0' | '\x1a') && !self.has_more() {
                return Some(line).filter(|line| !line.is_empty());
            } else if next == '\0' {
                self.fail("a line", quote("\0"));
            }
            line.push(next);
            self.reader.advance(next.len_utf8(), 0);
        }
        Some(line)
    }

    /// Every reader stops before a line's break, so as not to wait for more. This takes that break.
    fn begin_line(&mut self) {
        if self.is_untouched() && !self.reader.window.has_line.swap(true, Relaxed) {
            return;
        }
        if self.skip_spaces(false) == Some('\r') {
            self.reader.advance(1, 0);
        }
        if self.peek(0) == Some('\n') {
            self.reader.advance(1, 1);
        }
    }
}
