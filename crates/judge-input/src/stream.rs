//! Bytes to characters: buffering, encodings, spaces and the line count.

use crate::spaces::{is_break, is_space};
use crate::{output, report, utf16, Input};
use std::io::{self, ErrorKind, IsTerminal, Read};

/// The process's standard input.
///
/// From here on, a word that `input!` cannot parse is reported like any other broken input. Other
/// panics are left as they are.
pub fn stdin() -> Input {
    report::explain_proconio_panics();
    let mut input = Input::new(io::stdin());
    (input.typed, input.warns) = (io::stdin().is_terminal(), true);
    input
}

impl Input {
    /// Reads from anything, such as a file or the bytes of a string.
    pub fn new(reader: impl Read + 'static) -> Self {
        Input {
            reader: Box::new(reader),
            buffer: vec![0; 1 << 17],
            start: 0,
            end: 0,
            line: 1,
            typed: false,
            row: Vec::new(),
            title: None,
            is_untouched: true,
            warns: false,
            begun: false,
        }
    }

    /// The line that the reader has come to, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The byte `ahead` places on, waiting for it if need be.
    #[inline]
    pub(crate) fn byte(&mut self, ahead: usize) -> Option<u8> {
        while self.start + ahead >= self.end {
            self.refill()?;
        }
        Some(self.buffer[self.start + ahead])
    }

    /// The character that starts `ahead` bytes on. Bytes that are not UTF-8 read as NUL, which is
    /// no more text than they are.
    #[inline]
    pub(crate) fn peek(&mut self, ahead: usize) -> Option<char> {
        let first = self.byte(ahead)?;
        Some(if first < 128 { first as char } else { self.wide(ahead, first).unwrap_or('\0') })
    }

    #[cold]
    fn wide(&mut self, ahead: usize, first: u8) -> Option<char> {
        let length = first.leading_ones() as usize;
        self.byte(ahead + length - 1)?;
        std::str::from_utf8(&self.buffer[self.start + ahead..][..length]).ok()?.chars().next()
    }

    /// Skips spaces, and line breaks too if `lines`. Returns the next character without taking it.
    #[inline]
    pub(crate) fn skip_spaces(&mut self, lines: bool) -> Option<char> {
        self.skip(|c| is_space(c) && (lines || !is_break(c)))
    }

    #[inline]
    pub(crate) fn skip(&mut self, is_gap: impl Fn(char) -> bool) -> Option<char> {
        loop {
            let next = self.peek(0)?;
            if !is_gap(next) {
                return Some(next);
            }
            self.line += usize::from(next == '\n');
            self.start += next.len_utf8();
        }
    }

    /// For the fast paths: the bytes and the line breaks before the next word, if they are few and
    /// the buffer holds 40 bytes more.
    #[inline(always)]
    pub(crate) fn plain_gap(&self) -> Option<(usize, usize)> {
        match self.buffer[self.start..self.end].get(..42)? {
            [b'\r' | b' ', b'\n', ..] => Some((2, 1)),
            [first @ (b' ' | b'\n'), ..] => Some((1, usize::from(*first == b'\n'))),
            _ => None,
        }
    }

    #[cold]
    fn refill(&mut self) -> Option<()> {
        output::flush();
        self.is_untouched &= self.start == 0;
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end * 2, 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(0) => {
                // A terminal would wait for a second Ctrl-D.
                self.reader = Box::new(io::empty());
                return None;
            }
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Some(()),
            Err(error) => self.fail("input", error),
        }
        // Wait for a second byte only if the first may begin UTF-16's byte-order mark.
        if !std::mem::replace(&mut self.begun, true) && self.buffer[0] >= 0xFE {
            self.byte(1)?;
            if let [0xFF, 0xFE] | [0xFE, 0xFF] = self.buffer[..2] {
                let seen = io::Cursor::new(self.buffer[..self.end].to_vec());
                let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
                self.reader = Box::new(utf16::decode(seen.chain(rest), self.buffer[0] == 0xFE));
                self.end = 0;
            }
        }
        Some(())
    }
}
