//! Lends the reader std's own buffer of stdin, for one read at a time, so that std's readers can take turns with it.

use crate::reader::{Reader, Spot, State};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

// std's lock on stdin guards these. A second lock would slow every read, so as a rule the state is three numbers.
static LINE: AtomicUsize = AtomicUsize::new(1);
static SPOT: AtomicUsize = AtomicUsize::new(0);
/// Where this is 0, the state is in `WHOLE`.
static UNREAD: AtomicUsize = AtomicUsize::new(0);
static WHOLE: Mutex<State> = Mutex::new(State::START);

/// Stdin is locked only meanwhile. No code of the user's may run in `job`, since it may read too.
#[inline(always)]
pub fn with<T>(job: impl FnOnce(&mut Reader<'_>) -> T) -> T {
    assert!(
        proconio::STDIN_SOURCE.get().is_none(),
        "proconio's own `input!` has buffered stdin, so judge_input cannot read on"
    );
    let mut source = io::stdin().lock();
    let spot = [Spot::Start, Spot::Within, Spot::End][SPOT.load(Relaxed)];
    let mut state = match UNREAD.load(Relaxed) {
        0 => swap(State::START),
        unread => State { unread, line: LINE.load(Relaxed), spot, ..State::START },
    };
    let result = job(&mut Reader::new(&mut source, &mut state));
    let unread = if state.ahead.is_empty() { state.unread } else { 0 };
    LINE.store(state.line, Relaxed);
    SPOT.store(state.spot as usize, Relaxed);
    UNREAD.store(unread, Relaxed);
    if unread == 0 {
        swap(state);
    }
    result
}

pub fn line() -> usize {
    LINE.load(Relaxed)
}

#[cold]
fn swap(state: State) -> State {
    std::mem::replace(&mut WHOLE.lock().unwrap(), state)
}
