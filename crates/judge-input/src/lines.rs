//! Whole lines, and whether any input is left.

use crate::report::quote;
use crate::spaces::{is_break, is_space};
use crate::Input;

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
        let mut ahead = 0;
        while let Some(next) = self.peek(ahead) {
            // Ctrl-Z and NUL padding end some judges' files.
            if !is_space(next) && !matches!(self.buffer[self.start + ahead], 0 | 0x1A) {
                return true;
            }
            ahead += next.len_utf8();
        }
        false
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
            self.start += next.len_utf8();
        }
        Some(line)
    }

    /// Every reader stops before a line's break, so as not to wait for more. This takes that break.
    fn begin_line(&mut self) {
        if std::mem::take(&mut self.is_untouched) && self.start == 0 {
            self.start += if self.peek(0) == Some('\u{feff}') { 3 } else { 0 };
            return;
        }
        self.start += usize::from(self.skip_spaces(false) == Some('\r'));
        if self.peek(0) == Some('\n') {
            self.start += 1;
            self.line += 1;
        }
    }
}
