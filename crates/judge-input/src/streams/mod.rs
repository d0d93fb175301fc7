//! The one reader and the one writer. This is all that `input!` and `println!` bring into a bundle.

pub mod decoder;
#[allow(unsafe_code)]
mod ending;
pub mod reader;
pub mod stdin;
pub mod stdout;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread does not keep this one from reading or printing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process for a reason that is not the solution's.
pub fn stop(reason: impl std::fmt::Display) -> ! {
    eprintln!("{}", reason);
    std::process::exit(2)
}
