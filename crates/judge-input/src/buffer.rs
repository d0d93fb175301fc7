//! Stdout where nothing else can reach it or stdin, so that no one can tell what is held back.
//!
//! Nothing is held back while a thread waits for input, or once `main` has ended. This is the crate's
//! only `unsafe`.

#![allow(unsafe_code)]

use std::fmt;
use std::io::{self, StdoutLock, Write};

const ROOM: usize = 60_000;

struct Buffer {
    held: Vec<u8>,
    /// So many more lines go out at once. The first ones are what one looks at after a hang or a crash.
    direct_lines: u32,
    /// The threads that wait for input.
    waiting: i32,
}

/// Std's lock on stdout guards it. docs/benchmark.md says what a lock of its own would cost.
static mut BUFFER: Buffer = Buffer { held: Vec::new(), direct_lines: 1000, waiting: 0 };

extern "C" {
    fn atexit(callback: extern "C" fn()) -> i32;
}

/// Std's lock is held for a whole `print!`, so that the lines of two threads do not mix.
pub struct Out(pub StdoutLock<'static>);

impl Out {
    /// `waiting` is the change in the number of threads that wait.
    pub fn put(&mut self, text: &[u8], waiting: i32) {
        // SAFETY: std's lock is held, and no code of the user's runs while this is borrowed.
        let buffer = unsafe { &mut *std::ptr::addr_of_mut!(BUFFER) };
        buffer.waiting += waiting;
        let is_direct = buffer.direct_lines > 0 && text.contains(&b'\n');
        if is_direct || buffer.waiting > 0 || buffer.held.len() + text.len() > ROOM {
            let written = self.0.write_all(&buffer.held).and(self.0.write_all(text));
            buffer.held.clear();
            buffer.direct_lines -= u32::from(is_direct);
            return written.and(self.0.flush()).expect("failed printing to stdout");
        }
        if buffer.held.capacity() == 0 {
            buffer.held.reserve(ROOM);
            // SAFETY: the callback is a plain function, which lives as long as the process.
            unsafe { atexit(flush) };
        }
        buffer.held.extend(text);
    }
}

impl fmt::Write for Out {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes(), 0);
        Ok(())
    }
}

/// As std's `print!`.
pub fn print(text: fmt::Arguments<'_>) {
    fmt::write(&mut Out(io::stdout().lock()), text).unwrap();
}

pub extern "C" fn flush() {
    set_awaited(true);
    set_awaited(false);
}

/// Says that this thread starts to wait for input, or stops.
pub fn set_awaited(waits: bool) {
    Out(io::stdout().lock()).put(b"", if waits { 1 } else { -1 });
}
