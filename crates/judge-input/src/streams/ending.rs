//! Flushing at a return, a panic or `process::exit`. This is the crate's only `unsafe`.
//!
//! A thread-local's destructor would not do: `process::exit` skips it on Windows, and in a program
//! that is linked statically.

use super::{stdin, stdout};
use std::panic;

extern "system" {
    #[cfg(not(windows))]
    fn atexit(callback: extern "system" fn()) -> i32;
    #[cfg(windows)]
    fn FlsAlloc(callback: extern "system" fn(usize)) -> u32;
    #[cfg(windows)]
    fn FlsSetValue(slot: u32, value: usize) -> i32;
}

pub fn flush_at_the_end() {
    // A panic may abort, and its message should follow what was printed.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let _ = stdout::BUFFER.try_lock().map(drop).map(|()| stdout::write_out(true));
        usual(panic);
    }));
    // SAFETY: the callback is a plain function, which lives as long as the process.
    #[cfg(not(windows))]
    let _ = unsafe { atexit(finish) };
    #[cfg(windows)]
    std::hint::black_box(&windows::AT_THREAD_START);
}

/// It is too late to choose an exit status, so a failure aborts.
extern "system" fn finish() {
    let has_rival = |stdin: &Option<stdin::Stdin>| stdin.iter().any(stdin::Stdin::has_rival);
    let ended = match stdin::STDIN.try_lock() {
        Ok(stdin) if has_rival(&stdin) => Err(stdin::SECOND_READER.into()),
        _ => stdout::write_out(true),
    };
    if let Err(reason) = ended {
        eprintln!("{}", reason);
        std::process::abort();
    }
}

/// `process::exit` skips C's `atexit` here. It does release the calling thread's fiber-local values,
/// so every thread gets one as it starts.
#[cfg(windows)]
mod windows {
    use std::sync::OnceLock;

    #[link_section = ".CRT$XLC"]
    pub static AT_THREAD_START: extern "system" fn(usize, u32, usize) = start;

    extern "system" fn start(_: usize, reason: u32, _: usize) {
        static SLOT: OnceLock<u32> = OnceLock::new();
        // The process or a thread begins.
        if reason == 1 || reason == 2 {
            // SAFETY: the callback is a plain function, and the value is never used as a pointer.
            unsafe { super::FlsSetValue(*SLOT.get_or_init(|| super::FlsAlloc(end)), 1) };
        }
    }

    /// The other threads may have been killed, and one may have held the lock.
    extern "system" fn end(_: usize) {
        if super::stdout::BUFFER.try_lock().is_ok() {
            super::finish();
        }
    }
}
