//! The one line that broken input gets.

use super::{is_space, Input, Lack};
use crate::{stdin, stdout};
use std::fmt::Display;
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The line of the last word that proconio took, or 0 if stdin knows it. proconio's readers see a
/// source only as a list of words, so they cannot ask the `Input`.
pub static WORD_LINE: AtomicUsize = AtomicUsize::new(0);

impl Input {
    /// Refuses the input: prints `line L: expected …, found …` and exits with status 2.
    pub fn fail(&self, expected: impl Display, found: impl Display) -> ! {
        self.fail_at(self.line(), expected, found)
    }

    /// As [`fail`](Self::fail), for a fault that lies on an earlier [`line`](Self::line).
    #[cold]
    pub fn fail_at(&self, line: usize, expected: impl Display, found: impl Display) -> ! {
        stdout::flush();
        note(line, format_args!("expected {}, found {}", expected, found));
        std::process::exit(2)
    }

    /// Refuses whatever comes next.
    pub(super) fn unexpected(&self, expected: impl Display) -> ! {
        self.fail(expected, self.preview(is_space).quoted())
    }
}

pub fn note(line: usize, text: impl Display) {
    eprintln!("line {}: {}", line, text);
}

/// Refuses the last word that was taken.
pub fn fail_word(expected: &str, found: Result<&str, Lack>) -> ! {
    let line = WORD_LINE.load(Relaxed);
    let line = if line == 0 { stdin::line() } else { line };
    Input::default().fail_at(line, expected, quote(found))
}

/// Shows a piece of the input: short, on one line, and with nothing that could drive a terminal.
pub fn quote(found: Result<impl AsRef<str>, Lack>) -> String {
    match found.as_ref().map(AsRef::as_ref) {
        Err(lack) => lack.words().into(),
        Ok("") => Lack::End.words().into(),
        Ok(text) => match text.char_indices().nth(24) {
            Some((cut, _)) => format!("{:?}...", &text[..cut]),
            None => format!("{:?}", text),
        },
    }
}

/// For a solution that reads with proconio's own `input!`, which cannot read a file with a byte-order mark or in
/// UTF-16. Input that proconio refuses then gets a line that names this cause, and exit status 2.
pub fn explain_encodings() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        if panic.location().is_some_and(|place| place.file().contains("proconio-")) {
            eprintln!("if the input has a byte-order mark, or is UTF-16: save it as plain UTF-8");
            std::process::exit(2)
        }
    }));
}
