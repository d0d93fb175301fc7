//! The process's one reader of stdin.
//!
//! Any other reader would miss what this one has buffered. To catch that, the last byte of each read
//! is also left in std's buffer: if it has gone, another reader took it.

use super::decoder::Decoder;
use super::reader::{Reader, Window};
use super::{lock, stdout, stop};
use std::io::{self, BufRead, Read};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub const SECOND_READER: &str =
    "stdin has a second reader beside judge_input's, and each misses what the other has buffered";

/// No multiple of a page: some processors are slow to copy between nearly equal offsets in two pages.
const FILE_STEP: u64 = 120_000;

type Shared = Reader<fn(&mut Arc<Window>) -> bool>;

#[derive(Default)]
pub struct Stdin {
    pub window: Arc<Window>,
    decoder: Decoder,
    /// 1 while a byte is left in std's buffer.
    left: usize,
    /// How much of a file is still to come. It is 0 for a pipe or a terminal.
    unread: u64,
    /// A terminal would wait for a second Ctrl-D.
    has_ended: bool,
}

/// `None` until the first read.
pub static STDIN: Mutex<Option<Stdin>> = Mutex::new(None);

impl Stdin {
    pub fn has_rival(&self) -> bool {
        proconio::STDIN_SOURCE.get().is_some()
            || self.left == 1 && io::stdin().lock().fill_buf().map_or(0, <[u8]>::len) != 1
    }

    fn read(&mut self) -> io::Result<()> {
        stdout::flush();
        let mut stdin = io::stdin().lock();
        stdin.consume(std::mem::take(&mut self.left));
        // std's buffer is small. A file never keeps a read waiting, so most of it can bypass that.
        let direct = if self.unread > 2 * FILE_STEP { FILE_STEP } else { 0 };
        stdin.by_ref().take(direct).read_to_end(&mut self.decoder.bytes)?;
        let bytes = stdin.fill_buf()?;
        let count = bytes.len();
        self.decoder.bytes.extend(bytes);
        self.unread = self.unread.saturating_sub(direct + count as u64);
        (self.left, self.has_ended) = (count.min(1), count == 0);
        stdin.consume(count - self.left);
        Window::extend(&mut self.window, &mut self.decoder, self.has_ended);
        Ok(())
    }
}

/// Gives a reader the newest window; or if it has that, reads on.
pub fn refill(window: &mut Arc<Window>) -> bool {
    let mut stdin = lock(&STDIN);
    let stdin = stdin.get_or_insert_with(|| {
        stdout::begin_buffering();
        let unread = std::fs::metadata("/dev/stdin").map_or(0, |file| file.len());
        Stdin { unread, ..Stdin::default() }
    });
    if Arc::ptr_eq(window, &stdin.window) {
        if stdin.has_ended {
            return false;
        } else if stdin.has_rival() {
            stop(SECOND_READER);
        }
        // With no other holder, the old window's text is kept and not copied.
        *window = Arc::default();
        match stdin.read() {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => stop(error),
            _ => {}
        }
    }
    *window = stdin.window.clone();
    true
}

/// The reader of `input!`. Two threads take turns, a whole `input!` at a time.
pub fn macro_reader() -> MutexGuard<'static, Shared> {
    static READER: OnceLock<Mutex<Shared>> = OnceLock::new();
    lock(READER.get_or_init(|| Mutex::new(Reader { window: Arc::default(), refill })))
}
