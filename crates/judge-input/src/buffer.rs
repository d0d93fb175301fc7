//! Stdout where nothing else can reach it or stdin, so that no one can tell what is held back.
//!
//! The buffer is flushed before a read and as `main` ends. This is the crate's only `unsafe`.

#![allow(unsafe_code)]

use std::fmt;
use std::io::{self, Write};

/// The text that is held back, and how many more lines go out at once. The first ones are what one
/// looks at after a hang or a crash.
static mut BUFFER: (Vec<u8>, u32) = (Vec::new(), 1000);

extern "C" {
    fn atexit(callback: extern "C" fn()) -> i32;
}

pub struct Out(pub io::StdoutLock<'static>);

impl Out {
    pub fn put(&mut self, text: &[u8], flushes: bool) {
        // SAFETY: std's lock is held, and no code of the user's runs while this is borrowed.
        let (held, direct) = unsafe { &mut *std::ptr::addr_of_mut!(BUFFER) };
        if held.capacity() == 0 && !flushes {
            // SAFETY: the callback is a plain function, which lives as long as the process.
            unsafe { atexit(flush) };
        }
        held.extend(text);
        if flushes || held.len() > 60_000 || *direct > 0 && text.contains(&b'\n') {
            *direct = direct.saturating_sub(1);
            let written = self.0.write_all(held).and(self.0.flush());
            held.clear();
            written.expect("failed printing to stdout");
        }
    }
}

impl fmt::Write for Out {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes(), false);
        Ok(())
    }
}

/// As std's `print!`.
pub fn print(text: fmt::Arguments<'_>) {
    fmt::write(&mut Out(io::stdout().lock()), text).unwrap();
}

pub extern "C" fn flush() {
    Out(io::stdout().lock()).put(b"", true);
}
