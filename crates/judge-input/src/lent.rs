//! Stdin where something else may read it too. Bytes are only lent by std's buffer, and what a read
//! does not take is given back, so that `read_line` goes on from there.

use crate::{reader::Reader, stdout};
use std::io::{self, BufRead, Read};

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Another reader has come since this one last took anything. It will have stopped at the start of a line.
pub static WAS_SHARED: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Lent {
    piece: Vec<u8>,
    /// How much of std's buffer has been lent, and how much it held when it was last seen.
    lent: usize,
    seen: usize,
    /// A terminal would wait for a second Ctrl-D.
    has_ended: bool,
}

impl BufRead for Lent {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let is_alone = proconio::STDIN_SOURCE.get().is_none();
        assert!(
            is_alone,
            "proconio's own `input!` has buffered stdin, so judge_input cannot read on"
        );
        let mut stdin = io::stdin().lock();
        if self.lent == self.seen {
            stdin.consume(std::mem::take(&mut self.lent));
            self.seen = 0;
            stdout::flush();
        }
        let buffer = if self.has_ended { &[] } else { stdin.fill_buf()? };
        self.has_ended = buffer.is_empty();
        if self.seen != 0 && self.seen != buffer.len() {
            WAS_SHARED.store(true, Relaxed);
        }
        // Most reads want a word or two. One that has wanted more is given more, in whole characters.
        let rest = &buffer[self.lent..buffer.len().min(self.lent * 2 + 64)];
        let whole = rest.iter().rposition(u8::is_ascii).map_or(rest.len(), |at| at + 1);
        self.piece.clear();
        self.piece.extend(&rest[..whole]);
        self.seen = buffer.len();
        Ok(&self.piece)
    }

    fn consume(&mut self, bytes: usize) {
        self.lent += bytes;
    }
}

/// What is read in this way is not given back.
impl Read for Lent {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut stdin = io::stdin().lock();
        stdin.consume(std::mem::take(self).lent);
        stdin.read(room)
    }
}

/// Only blanks that `has_more` looked through can stay behind, if std's buffer ended among them.
pub fn give_back(Reader(window, source): &mut Reader<Lent>) {
    let start = window.taken.max(window.text.len().saturating_sub(source.lent));
    // What is not text has another length there.
    let back = window.text.get(start..).filter(|back| !back.contains('\0')).map_or(0, str::len);
    window.text.truncate(window.text.len() - back);
    if source.lent > back {
        WAS_SHARED.store(false, Relaxed);
        io::stdin().lock().consume(source.lent - back);
    }
    source.seen -= std::mem::take(&mut source.lent) - back;
}
