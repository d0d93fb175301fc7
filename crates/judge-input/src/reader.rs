//! The tokeniser. It takes bytes straight from its source's buffer, so others can take turns at that source.
//!
//! What it gives and what it leaves depend on the input alone, and never on where the input was cut.

use crate::stdout;
use std::collections::VecDeque;
use std::io::BufRead;

/// Why there is no character to give.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    End,
    NotText,
}

impl Lack {
    pub fn words(self) -> &'static str {
        match self {
            Lack::End => "the end of the input",
            Lack::NotText => "bytes that are not text",
        }
    }
}

/// Where in a line the last read stopped. A read leaves the line's break, so as not to wait for more.
#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    Start,
    Within,
    End,
}

impl Spot {
    #[inline]
    pub fn before(next: Result<char, Lack>) -> Spot {
        match next {
            Ok('\n' | '\r') => Spot::End,
            _ => Spot::Within,
        }
    }
}

/// What is kept from one read to the next.
pub struct State {
    /// Bytes that were moved out of the source, to see what lies behind them. They are read first.
    pub ahead: VecDeque<u8>,
    /// So many of those are known to be blank.
    pub blanks: usize,
    /// The bytes in the source's buffer. With none, a read may wait.
    pub unread: usize,
    /// The source is not asked again: a terminal would wait for a second Ctrl-D.
    pub has_ended: bool,
    pub line: usize,
    pub spot: Spot,
}

impl State {
    pub const START: State = State {
        ahead: VecDeque::new(),
        blanks: 0,
        unread: 0,
        has_ended: false,
        line: 1,
        spot: Spot::Start,
    };
}

/// Zero-width spaces and the byte-order mark come along when text is copied from a page.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

#[inline]
pub fn is_break(c: char) -> bool {
    c == '\n' || c == '\r'
}

pub struct Reader<'a> {
    source: &'a mut dyn BufRead,
    pub state: &'a mut State,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(source: &'a mut dyn BufRead, state: &'a mut State) -> Self {
        #[cfg(feature = "utf-16")]
        if state.spot == Spot::Start && state.line == 1 {
            crate::utf16::start(Reader { source, state });
        }
        Reader { source, state }
    }

    /// Some of the next bytes, waiting for them if need be. There are none at the end of the input.
    #[inline(always)]
    pub fn ready(&mut self) -> &[u8] {
        if self.state.ahead.is_empty() {
            self.unread()
        } else {
            self.state.ahead.as_slices().0
        }
    }

    /// As `ready`, for the bytes behind those that are `ahead`.
    #[inline(always)]
    fn unread(&mut self) -> &[u8] {
        if self.state.unread == 0 && !self.state.has_ended {
            stdout::set_awaited(true);
            self.state.has_ended = matches!(self.source.fill_buf(), Ok([]));
            stdout::set_awaited(false);
        }
        if self.state.has_ended {
            return &[];
        }
        let bytes = self.source.fill_buf().expect("cannot read the input");
        self.state.unread = bytes.len();
        bytes
    }

    /// Takes so many of the bytes that have been looked at.
    #[inline(always)]
    pub fn take(&mut self, mut count: usize) {
        while count > 0 && self.state.ahead.pop_front().is_some() {
            self.state.blanks = self.state.blanks.saturating_sub(1);
            count -= 1;
        }
        self.source.consume(count);
        self.state.unread = self.state.unread.saturating_sub(count);
    }

    /// The byte that lies `offset` bytes on. Those before it move `ahead`, even if the source has them all.
    pub fn byte_at(&mut self, offset: usize) -> Option<u8> {
        while self.state.ahead.len() < offset {
            let byte = *self.unread().first()?;
            self.state.ahead.push_back(byte);
            self.source.consume(1);
            self.state.unread -= 1;
        }
        self.state.ahead.get(offset).copied().or_else(|| self.unread().first().copied())
    }

    pub fn char_at(&mut self, offset: usize) -> Result<char, Lack> {
        let mut bytes = [self.byte_at(offset).ok_or(Lack::End)?; 4];
        let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
        for (at, byte) in bytes[..length].iter_mut().enumerate() {
            *byte = self.byte_at(offset + at).ok_or(Lack::NotText)?;
        }
        let text = std::str::from_utf8(&bytes[..length]).unwrap_or_default();
        text.chars().next().ok_or(Lack::NotText)
    }

    /// Takes characters while it `wants` them, and returns the first that it does not want.
    pub fn take_while(&mut self, mut wants: impl FnMut(char) -> bool) -> Result<char, Lack> {
        loop {
            let (ready, mut breaks) = (self.ready(), 0);
            let wanted = ready.iter().take_while(|&&byte| byte.is_ascii() && wants(byte.into()));
            let count = wanted.inspect(|&&byte| breaks += usize::from(byte == b'\n')).count();
            let stop = ready.get(count).copied();
            self.state.line += breaks;
            self.take(count);
            match stop {
                Some(byte) if byte.is_ascii() => return Ok(byte.into()),
                None if count > 0 => {}
                _ => match self.char_at(0)? {
                    wide if wants(wide) => self.take(wide.len_utf8()),
                    wide => return Ok(wide),
                },
            }
        }
    }

    /// Puts the next word into `word`. A mark ends it too, and must not come first.
    #[inline(always)]
    pub fn word(&mut self, word: &mut String, is_mark: impl Fn(char) -> bool) -> Result<(), Lack> {
        word.clear();
        // As a rule the word has come whole, between plain spaces.
        let mut breaks = 0;
        for (at, &byte) in self.ready().iter().enumerate() {
            match char::from(byte) {
                c @ '!'..='~' if !is_mark(c) => word.push(c),
                c @ (' ' | '\n' | '\r') if word.is_empty() => breaks += usize::from(c == '\n'),
                c @ (' ' | '\n' | '\r') => {
                    self.state.line += breaks;
                    self.state.spot = Spot::before(Ok(c));
                    self.take(at);
                    return Ok(());
                }
                _ => break,
            }
        }
        // A copy, so that the compiler can keep `self` out of memory above.
        Reader { source: self.source, state: self.state }.any_word(word, is_mark)
    }

    #[cold]
    fn any_word(&mut self, word: &mut String, is_mark: impl Fn(char) -> bool) -> Result<(), Lack> {
        word.clear();
        // Some judges' files end in a Ctrl-Z or in NULs.
        if self.take_while(is_space)? < ' ' {
            return self.take_while(|c| c <= ' ').and(Err(Lack::NotText));
        }
        let next = self.take_while(|c| {
            let is_part = c > ' ' && (c.is_ascii() || !is_space(c)) && !is_mark(c);
            if is_part {
                word.push(c);
            }
            is_part
        });
        self.state.spot = Spot::before(next);
        // Part of a wide space is `ahead` by now, so no other reader could take it.
        if let Ok(space @ '\u{80}'..=char::MAX) = next {
            self.take(space.len_utf8());
        }
        Ok(())
    }
}
