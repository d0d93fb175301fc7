//! Stdout where something else may write to it too. The macros are std's own, so only a line that
//! `print!` has left unfinished can be held back.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The threads other than the main one that wait for input.
static WAITING: AtomicUsize = AtomicUsize::new(0);
static FLUSHER: OnceLock<io::Result<JoinHandle<()>>> = OnceLock::new();

/// As std's `print!`.
pub fn print(text: Arguments<'_>) {
    std::print!("{}", text);
}

pub fn flush() {
    let _ = io::stdout().flush();
}

/// Says that this thread starts to wait for input, or stops.
///
/// Beside a thread that reads, the main one may go on printing, or hold std's lock until the read is done.
/// So such a thread leaves the flushing to a helper.
pub fn set_awaited(waits: bool) {
    match (thread::current().name() == Some("main"), waits) {
        (true, true) => flush(),
        (true, false) => {}
        (false, true) => {
            WAITING.fetch_add(1, SeqCst);
            match FLUSHER.get_or_init(|| thread::Builder::new().spawn(flush_while_awaited)) {
                Ok(flusher) => flusher.thread().unpark(),
                Err(_) => flush(),
            }
        }
        (false, false) => drop(WAITING.fetch_sub(1, SeqCst)),
    }
}

fn flush_while_awaited() {
    loop {
        if WAITING.load(SeqCst) == 0 {
            thread::park();
        } else {
            flush();
            thread::park_timeout(Duration::from_millis(1));
        }
    }
}
