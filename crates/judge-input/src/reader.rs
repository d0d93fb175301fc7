//! The tokeniser: words from a text that arrives in pieces.

use std::io::BufRead;

/// Zero-width spaces and the byte-order mark come along when text is copied from a page.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

#[derive(Default)]
pub struct Window {
    /// The part of the input that is in memory.
    pub text: String,
    pub taken: usize,
    /// The line breaks that have been taken.
    pub breaks: usize,
    /// Those that are not decoded yet.
    pub bytes: Vec<u8>,
    /// The reader may stand in the middle of a line.
    pub has_begun: bool,
}

pub struct Reader<R: ?Sized = dyn BufRead>(pub Window, pub R);

impl Reader {
    /// What has come and has not been taken.
    pub fn ready(&self) -> &str {
        &self.0.text[self.0.taken..]
    }

    pub fn take(&mut self, bytes: usize) -> &str {
        self.0.taken += bytes;
        &self.0.text[self.0.taken - bytes..self.0.taken]
    }

    /// How many bytes lie before the first character from `ahead` on that `stops`, or the end.
    pub fn find(&mut self, mut ahead: usize, stops: impl Fn(char) -> bool) -> usize {
        loop {
            match self.ready()[ahead..].find(&stops) {
                Some(at) => return ahead + at,
                None => ahead = self.ready().len(),
            }
            if !self.read() {
                return ahead;
            }
        }
    }

    pub fn skip(&mut self, is_gap: impl Fn(char) -> bool) {
        self.0.has_begun = true;
        let bytes = self.find(0, |c| !is_gap(c));
        let gap = self.take(bytes).bytes();
        self.0.breaks += gap.filter(|&b| b == b'\n').count();
    }

    /// Takes the next word, which a `mark` ends too. It is empty at the end of the input, where some
    /// judges' files have a Ctrl-Z or NULs; and it is a NUL at bytes that are not text.
    pub fn word(&mut self, mark: impl Fn(char) -> bool) -> &str {
        self.skip(is_space);
        let length = self.find(0, |c| c <= ' ' || c > '~' && is_space(c) || mark(c));
        if length == 0 && self.find(0, |c| c > ' ') < self.ready().len() {
            return "\0";
        }
        self.take(length)
    }

    /// Adds to the text, waiting if need be. Returns false at the end of the input.
    fn read(&mut self) -> bool {
        let Reader(Window { text, taken, bytes, .. }, source) = self;
        text.drain(..std::mem::take(taken));
        #[cfg(feature = "buffered")]
        crate::stdout::flush();
        let piece = source.fill_buf().expect("cannot read the input");
        let count = piece.len();
        bytes.extend(piece);
        source.consume(count);
        let has_more = !bytes.is_empty();
        #[cfg(feature = "utf-16")]
        if self.0.breaks == 0 && text.is_empty() {
            crate::utf16::decode(bytes, source);
        }
        // More may follow of any character but an ASCII one.
        if count == 0 || bytes.last() < Some(&128) {
            // What is not text becomes a NUL, and a `?` so that it is no padding at the end.
            match std::str::from_utf8(bytes) {
                Ok(valid) => *text += valid,
                _ => *text += &String::from_utf8_lossy(bytes).replace('\u{fffd}', "\0?"),
            }
            bytes.clear();
        }
        has_more
    }
}
