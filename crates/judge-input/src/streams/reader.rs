//! Words from a text that arrives in pieces, for any number of readers at one place in it.
//!
//! A lock for each number would cost more than parsing it. So the readers share a [`Window`] whose
//! text does not change, and only take a lock to move on to the next.

use super::{decoder::Decoder, stop};
use proconio::source::Source;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;

/// Zero-width spaces and the byte-order mark come along when text is copied from a page.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

/// The part of the input that is in memory.
#[derive(Default)]
pub struct Window {
    pub text: String,
    /// How much of `text` has been taken. It is 0 only at the start of the input.
    pub taken: AtomicUsize,
    /// The line breaks that have been taken, in earlier windows too.
    pub breaks: AtomicUsize,
    /// How much of `text` is known to be taken or blank.
    pub blank: AtomicUsize,
    /// A first line has been read, which takes no text if it is blank.
    pub has_line: AtomicBool,
}

impl Window {
    /// Replaces `window` with one that has what was left of it, and then the decoder's text.
    /// Other readers find the old one used up, and so come for the new.
    pub fn extend(window: &mut Arc<Window>, decoder: &mut Decoder, is_last: bool) {
        let taken = window.taken.swap(window.text.len(), Relaxed);
        let breaks = window.breaks.load(Relaxed).into();
        let has_line = window.has_line.load(Relaxed).into();
        let mut text = match Arc::get_mut(window) {
            Some(unshared) => std::mem::take(&mut unshared.text),
            None => window.text.clone(),
        };
        // Dropping whole cache lines keeps the copy aligned, and `taken` above 0.
        let gone = (0..taken).step_by(64).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        text.drain(..gone);
        decoder.decode(&mut text, is_last);
        let (taken, blank) = ((taken - gone).into(), 0.into());
        *window = Arc::new(Window { text, taken, breaks, blank, has_line });
    }
}

pub struct Reader<F> {
    pub window: Arc<Window>,
    /// Moves a window on, waiting if need be. It returns false at the end of the input.
    pub refill: F,
}

impl<F: FnMut(&mut Arc<Window>) -> bool> Reader<F> {
    /// What has come and has not been taken.
    #[inline(always)]
    pub fn ready(&self) -> &str {
        &self.window.text[self.window.taken.load(Relaxed)..]
    }

    /// How many bytes lie before the first character from `ahead` on that `stops`, or the end.
    #[inline]
    pub fn find(&mut self, mut ahead: usize, stops: impl Fn(char) -> bool) -> usize {
        loop {
            if let Some(at) = self.ready()[ahead..].find(&stops) {
                return ahead + at;
            }
            ahead = self.ready().len();
            if !(self.refill)(&mut self.window) {
                return ahead;
            }
        }
    }

    /// Takes so many bytes, which hold so many line `breaks`.
    #[inline(always)]
    pub fn advance(&self, bytes: usize, breaks: usize) {
        let window = &*self.window;
        window.taken.store(window.taken.load(Relaxed) + bytes, Relaxed);
        window.breaks.store(window.breaks.load(Relaxed) + breaks, Relaxed);
    }

    /// Takes a word of so many bytes.
    #[inline(always)]
    pub fn word(&self, bytes: usize) -> &str {
        let word = &self.ready()[..bytes];
        self.advance(bytes, 0);
        word
    }

    #[inline]
    pub fn skip(&mut self, is_gap: impl Fn(char) -> bool) {
        let bytes = self.find(0, |c| !is_gap(c));
        self.advance(bytes, self.ready().bytes().take(bytes).filter(|&byte| byte == b'\n').count());
    }
}

// `Source` wants a reader type that it never uses.
impl<F: FnMut(&mut Arc<Window>) -> bool> Source<std::io::Empty> for Reader<F> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.skip(is_space);
        match self.find(0, |c| c < ' ' || is_space(c)) {
            0 if self.ready().starts_with('\0') => {
                let line = self.window.breaks.load(Relaxed) + 1;
                stop(format_args!("line {}: expected a value, found bytes that are not text", line))
            }
            0 => None,
            length => Some(self.word(length)),
        }
    }

    fn is_empty(&mut self) -> bool {
        self.find(0, |c| c > ' ' && !is_space(c)) == self.ready().len()
    }
}
