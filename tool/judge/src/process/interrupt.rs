//! Handling Ctrl-C: it waits for a change to be finished, and then kills the programs that run.

use super::sys::{self, Seat};
use super::Limits;
use std::cell::Cell;
use std::convert::Infallible;
use std::ops::Deref;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};
use std::time::Duration;
use std::{io, thread};

/// Held to read by whatever an interrupt must wait for.
static BUSY: RwLock<()> = RwLock::new(());
static STARTING: RwLock<()> = RwLock::new(());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PROMISES: AtomicUsize = AtomicUsize::new(0);
static CHILDREN: Mutex<Vec<Weak<sys::Child>>> = Mutex::new(Vec::new());

thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });

pub(super) fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Nothing starts or goes on while `exit` ends the process.
pub(super) fn stop_everything_then(exit: fn() -> Infallible) -> ! {
    INTERRUPTED.store(true, SeqCst);
    while PROMISES.load(SeqCst) > 0 {
        thread::sleep(Duration::from_millis(10));
    }
    let _nothing_more_starts = BUSY.write();
    // Held to the end, so that no run that is killed here goes on to be reported.
    let children = lock(&CHILDREN);
    children.iter().filter_map(Weak::upgrade).for_each(|child| child.kill());
    match exit() {}
}

/// Work that has been accepted, and that Ctrl-C waits for. It may be handed to another thread.
pub struct Promise(());

impl Promise {
    /// `None` once Ctrl-C has come.
    pub fn new() -> Option<Self> {
        PROMISES.fetch_add(1, SeqCst);
        Some(Promise(())).filter(|_| !INTERRUPTED.load(SeqCst))
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        PROMISES.fetch_sub(1, SeqCst);
    }
}

/// Makes Ctrl-C wait until `change` is done.
pub fn uninterrupted<T>(change: impl FnOnce() -> T) -> T {
    // Taking the lock again would deadlock with an interrupt that is waiting for it.
    let was_inside = INSIDE.replace(true);
    let _busy = (!was_inside).then(|| BUSY.read());
    let result = change();
    INSIDE.set(was_inside);
    result
}

/// A program that is part of an [`uninterrupted`] change must not die of the terminal's Ctrl-C.
pub fn keep_from_ctrl_c_if_busy(command: &mut Command) {
    if INSIDE.get() {
        sys::keep_from_ctrl_c(command);
    }
}

/// A child forked while a program is being written would hold it open, and it could not be run.
pub(super) fn with_no_child_starting<T>(write: impl FnOnce() -> T) -> T {
    let _alone = STARTING.write();
    write()
}

/// Runs a trusted program to its end, with no limits, while other threads may be copying programs.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let starting = STARTING.read();
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
    drop(starting);
    child?.wait_with_output()
}

pub(super) fn spawn(command: &mut Command, limits: &Limits, seat: Seat) -> io::Result<Guard> {
    uninterrupted(|| {
        let _starting = STARTING.read();
        let child = Arc::new(sys::Child::spawn(command, limits, seat)?);
        lock(&CHILDREN).push(Arc::downgrade(&child));
        Ok(Guard(child))
    })
}

/// A child that dies with this value, or on Ctrl-C.
pub(super) struct Guard(Arc<sys::Child>);

impl Deref for Guard {
    type Target = sys::Child;

    fn deref(&self) -> &sys::Child {
        &self.0
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.reap();
        lock(&CHILDREN).retain(|child| child.as_ptr() != Arc::as_ptr(&self.0));
    }
}
