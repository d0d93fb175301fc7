//! Stdout where something else may write to it too. Printing is std's own.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A `print!` may have left a line unfinished, which std keeps back.
static IS_PENDING: AtomicBool = AtomicBool::new(false);

/// As std's `print!`.
pub fn print(text: Arguments<'_>) {
    std::print!("{}", text);
    IS_PENDING.store(true, Relaxed);
}

/// Otherwise std's lock is left alone: another thread may hold it.
pub fn flush() {
    if IS_PENDING.swap(false, Relaxed) {
        let _ = io::stdout().flush();
    }
}
