//! Stdin where nothing else can reach it. The reader is the same, on a larger buffer than std's.

use crate::reader::{Reader, State};
use std::io::{self, BufReader, Stdin};
use std::sync::{Mutex, PoisonError};

static STDIN: Mutex<(Option<BufReader<Stdin>>, State)> = Mutex::new((None, State::START));

/// No code of the user's may run in `job`, since it may read too.
#[inline(always)]
pub fn with<T>(job: impl FnOnce(&mut Reader<'_>) -> T) -> T {
    let (source, state) = &mut *STDIN.lock().unwrap_or_else(PoisonError::into_inner);
    // No multiple of a page: some processors are slow to copy between equal offsets in two pages.
    let source = source.get_or_insert_with(|| BufReader::with_capacity(60_000, io::stdin()));
    job(&mut Reader::new(source, state))
}

pub fn line() -> usize {
    STDIN.lock().unwrap_or_else(PoisonError::into_inner).1.line
}
