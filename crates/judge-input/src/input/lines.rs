//! Whole lines, and whether any input is left.

use super::{is_break, is_space, Input, Lack, Reader, Spot};

impl Input {
    /// Whether anything but spaces is left. The next line stays whole, with its indentation.
    ///
    /// What it looks through is kept for this reader, so follow it with `next_line` and not with std's `read_line`.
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
            reader.leave_line();
            reader.has_more()
        })
    }

    /// The next line, with its spaces and without its break; `None` at the end of the input.
    ///
    /// After a word it is the rest of that word's line, or if that is blank, the line below. It cannot see that std's
    /// `read_line` has taken that rest.
    pub fn next_line(&mut self) -> Option<String> {
        match self.with(|reader| reader.line()) {
            Err(lack @ Lack::NotText) => self.fail("a line", lack.words()),
            line => line.ok(),
        }
    }
}

/// Ctrl-Z and NULs end some judges' files.
fn is_padding(c: char) -> bool {
    c == '\0' || c == '\x1a'
}

impl Reader<'_> {
    fn line(&mut self) -> Result<String, Lack> {
        self.leave_line();
        let mut line = String::new();
        loop {
            let next = self.take_while(|c| {
                let is_text = !is_break(c) && !is_padding(c);
                if is_text && (c != '\u{feff}' || !line.is_empty()) {
                    line.push(c);
                }
                is_text
            });
            self.state.spot = Spot::before(next);
            match next {
                Ok(c) if is_break(c) => return Ok(line),
                _ if !self.has_more() => {
                    return Some(line).filter(|it| !it.is_empty()).ok_or(Lack::End)
                }
                Ok('\x1a') => line.push('\x1a'),
                _ => return Err(Lack::NotText),
            }
            self.take(1);
        }
    }

    /// A run of blank lines is looked through once, and not again for each of them.
    pub(super) fn has_more(&mut self) -> bool {
        let mut offset = self.state.blanks;
        let has_more = loop {
            // Looking at the whole of a wide character would move a part of it `ahead`. Only these can be spaces.
            let next = match self.byte_at(offset) {
                Some(0..=0x7F | 0xC2 | 0xE1..=0xE3 | 0xEF) | None => self.char_at(offset),
                Some(_) => break true,
            };
            match next {
                Ok(c) if is_space(c) || is_padding(c) => offset += c.len_utf8(),
                _ => break next != Err(Lack::End),
            }
        };
        self.state.blanks = offset;
        has_more
    }
}
