//! The one line that broken input gets.

use super::{is_space, Input};
use crate::{stdin, stdout};
use std::fmt::Display;
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Once;

/// The line of the last word that proconio took, or 0 if stdin knows it. proconio's readers see a
/// source only as a list of words, so they cannot ask the `Input`.
pub static WORD_LINE: AtomicUsize = AtomicUsize::new(0);

pub const END: &str = "the end of the input";

impl Input {
    /// Refuses the input: prints `line L: expected …, found …` and exits with status 2.
    pub fn fail(&self, expected: impl Display, found: impl Display) -> ! {
        self.fail_at(self.line(), expected, found)
    }

    /// As [`fail`](Self::fail), for a fault that lies on an earlier [`line`](Self::line).
    pub fn fail_at(&self, line: usize, expected: impl Display, found: impl Display) -> ! {
        fail(line, &expected, &found)
    }

    /// Refuses whatever comes next.
    pub(super) fn unexpected(&self, expected: impl Display) -> ! {
        self.fail(expected, quote(&self.preview(is_space)))
    }
}

pub fn note(line: usize, text: impl Display) {
    eprintln!("line {}: {}", line, text);
}

#[cold]
pub fn fail(line: usize, expected: &dyn Display, found: &dyn Display) -> ! {
    stdout::flush();
    note(line, format_args!("expected {}, found {}", expected, found));
    std::process::exit(2)
}

/// Refuses the last word that was taken.
pub fn fail_word(expected: &dyn Display, found: &dyn Display) -> ! {
    let line = WORD_LINE.load(Relaxed);
    fail(if line == 0 { stdin::with(|reader| reader.0.breaks + 1) } else { line }, expected, found)
}

/// Shows a piece of the input: short, on one line, and with nothing that could drive a terminal.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(24) {
        _ if text.is_empty() => END.into(),
        _ if text.contains('\0') => "bytes that are not text".into(),
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{:?}", text),
    }
}

/// proconio panics on a word that it cannot parse. Only its own messages are caught, so that a bug
/// in the solution is never blamed on the input.
pub fn explain_proconio_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            explain(&panic.to_string());
            usual(panic);
        }));
    });
}

fn explain(message: &str) -> Option<()> {
    for (said, expected, found) in [
        ("failed to get the next token;", "another value", END),
        ("the value 0 as a Usize1", "a number from 1", "0"),
        ("the input is not UTF-8 text", "a value", "bytes that are not text"),
    ] {
        if message.contains(said) {
            fail_word(&expected, &found);
        }
    }
    let (_, unparsed) = message.split_once("failed to parse the input `")?;
    let (word, rest) = unparsed.split_once("` to the value of type `")?;
    fail_word(&format_args!("a value of type {}", rest.split('`').next()?), &quote(word))
}

/// For a solution that reads with proconio's own `input!`, which cannot read a file with a byte-order mark or in
/// UTF-16. Such input then gets a line that says so, and exit status 2.
pub fn explain_encodings() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref::<String>() {
        Some(said)
            if said.starts_with("failed to")
                && (said.contains(['\u{feff}', '\0']) || said.contains("valid UTF-8")) =>
        {
            eprintln!("the input has a byte-order mark, or is UTF-16: save it as plain UTF-8");
            std::process::exit(2)
        }
        _ => usual(panic),
    }));
}
