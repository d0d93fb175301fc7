//! The driver's streams, stack and exit.

use crate::{IN_A_ROW, MAX_BYTES};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};

/// Dropping a long list recurses once for each node, wherever the solution lets go of it.
const STACK_BYTES: usize = 512 << 20;

/// Prints what `answer` makes of stdin, and nothing else. It is not generic, so that no edit of a
/// solution compiles it again.
pub fn serve(mut answer: Box<dyn FnMut(String) -> String + Send + '_>) {
    let mut stdout = divert_stdout().expect("stdout is open");
    let mut print = |input, end| {
        let result = answer(input) + end;
        let _ = io::stdout().flush();
        // Whoever closed the pipe has read enough.
        let _ = stdout.write_all(result.as_bytes());
    };
    with_deep_stack(|| match std::env::var_os(IN_A_ROW) {
        None => print(text(io::stdin()), "\n"),
        Some(list) => {
            for path in fs::read_to_string(list).expect("the list can be read").lines() {
                print(text(File::open(path).expect("an input can be read")), "\n\n");
            }
        }
    });
}

pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
        let ended = thread.spawn_scoped(scope, work).expect("a thread can start").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn text(source: impl Read) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        refuse(&format!("cannot read the input: {error}"));
    }
    if bytes.len() > MAX_BYTES {
        refuse(&format!("the input is over {} MB", MAX_BYTES >> 20));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (Cow::Borrowed(text), ..) => {
            bytes.drain(..bytes.len() - text.len());
            String::from_utf8(bytes).expect("it was UTF-8")
        }
        (Cow::Owned(text), _, false) => text,
        _ => refuse("the input is neither UTF-8 nor UTF-16 with a byte-order mark"),
    }
}

/// For broken input.
pub fn refuse(why: &str) -> ! {
    fail(why, 2)
}

pub fn fail(why: &str, status: i32) -> ! {
    eprintln!("error: {why}");
    std::process::exit(status)
}

/// Sends to stderr whatever the process prints from now on, and returns the real stdout.
#[cfg(unix)]
fn divert_stdout() -> io::Result<File> {
    use std::os::fd::AsFd;
    extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let real = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: it takes no pointer, and descriptor 1 stays open.
    unsafe { dup2(2, 1) };
    Ok(real.into())
}

#[cfg(windows)]
fn divert_stdout() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    #[link(name = "kernel32")]
    extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    const STD_OUTPUT_HANDLE: u32 = -11i32 as u32;
    let real = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: stderr's handle stays open for as long as the process runs.
    unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) };
    Ok(real.into())
}
