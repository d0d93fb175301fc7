//! The process's one buffer for stdout.
//!
//! It is flushed before each read that could wait. That serves only a solution that reads through
//! this crate, so nothing is held back until the first such read.

use super::{ending, lock, stop};
use std::cell::RefCell;
use std::fmt::{self, Write as _};
use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;

const BUFFER_BYTES: usize = 1 << 16;

pub static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static IS_BUFFERING: AtomicBool = AtomicBool::new(false);

// A line is put together here, with no lock held, since formatting it may itself read or print.
// With no destructor, it can be used until the process ends.
thread_local! {
    static LINE: ManuallyDrop<RefCell<Vec<u8>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

struct Line;

impl fmt::Write for Line {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let length = LINE.with(|line| {
            let mut line = line.borrow_mut();
            line.extend(text.as_bytes());
            line.len()
        });
        if length >= BUFFER_BYTES {
            flush();
        }
        Ok(())
    }
}

/// Prints `text` and `end`. Unless that overfills the buffer, no other thread's text comes between.
pub fn macro_print(text: fmt::Arguments<'_>, end: &str) {
    let _ = Line.write_fmt(text).and(Line.write_str(end));
    append(|buffer| LINE.with(|line| buffer.append(&mut line.borrow_mut())));
}

#[inline(always)]
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    let mut buffer = lock(&BUFFER);
    write(&mut buffer);
    if buffer.len() >= BUFFER_BYTES || !IS_BUFFERING.load(Relaxed) {
        drop(buffer);
        write_out(false).unwrap_or_else(|reason| stop(reason));
    }
}

/// A terminal still gets each line at once.
pub fn begin_buffering() {
    ending::flush_at_the_end();
    IS_BUFFERING.store(!io::stdout().is_terminal(), Relaxed);
}

pub fn flush() {
    write_out(true).unwrap_or_else(|reason| stop(reason))
}

/// Hands the buffer to std, which keeps back an unfinished line unless it is to `flush`.
pub fn write_out(flush: bool) -> Result<(), String> {
    let mut buffer = lock(&BUFFER);
    LINE.with(|line| buffer.append(&mut line.borrow_mut()));
    // Until something is printed here, std's lock is left alone: another thread may hold it.
    if buffer.capacity() == 0 {
        return Ok(());
    }
    let mut stdout = io::stdout();
    let written = stdout.write_all(&buffer).and(if flush { stdout.flush() } else { Ok(()) });
    buffer.clear();
    // A closed pipe is its reader's choice, and no error.
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot print the answer: {}", error))
        }
        _ => Ok(()),
    }
}
