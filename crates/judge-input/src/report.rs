//! The one line that broken input gets.

use crate::spaces::is_space;
use crate::Input;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The line of the last word that proconio took. Its readers see a source only as a list of words,
/// so they cannot ask the `Input`.
pub static WORD_LINE: AtomicUsize = AtomicUsize::new(1);

pub const END: &str = "the end of the input";

impl Input {
    /// Refuses the input: prints `line L: expected …, found …` and exits with status 2.
    pub fn fail(&self, expected: impl Display, found: impl Display) -> ! {
        self.fail_at(self.line, expected, found)
    }

    /// As [`fail`](Self::fail), for a fault that lies on an earlier [`line`](Self::line).
    pub fn fail_at(&self, line: usize, expected: impl Display, found: impl Display) -> ! {
        fail(line, &expected, &found)
    }

    /// Refuses whatever comes next.
    pub(crate) fn unexpected(&mut self, expected: impl Display) -> ! {
        let found = quote(&self.preview(is_space));
        self.fail(expected, found)
    }

    /// The next few characters up to a `stop`, without taking them.
    pub(crate) fn preview(&mut self, stop: fn(char) -> bool) -> String {
        let mut text = String::new();
        while let Some(next) = self.peek(text.len()).filter(|&c| !stop(c) && text.len() < 200) {
            text.push(next);
        }
        text
    }
}

pub fn note(line: usize, text: impl Display) {
    let _ = writeln!(io::stderr(), "line {}: {}", line, text);
}

#[cold]
pub fn fail(line: usize, expected: &dyn Display, found: &dyn Display) -> ! {
    crate::output::flush();
    warn_of_mixing(line);
    note(line, format_args!("expected {}, found {}", expected, found));
    std::process::exit(2)
}

/// proconio's own reader of stdin exists only once plain `input!` or `is_stdin_empty` has run.
pub fn warn_of_mixing(line: usize) {
    if proconio::STDIN_SOURCE.get().is_some() {
        note(line, "warning: mixing plain input! with judge_input loses input");
    }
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
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload().downcast_ref::<String>().map_or("", |text| text);
        let line = WORD_LINE.load(Relaxed);
        if message.starts_with("failed to get the next token;") {
            fail(line, &"another value", &END);
        }
        if message.ends_with("the value 0 as a Usize1") {
            fail(line, &"a number from 1", &0);
        }
        let unparsed = message.strip_prefix("failed to parse the input `");
        if let Some((word, rest)) = unparsed.and_then(|m| m.split_once("` to the value of type `"))
        {
            let kind = rest.split('`').next().unwrap_or(rest);
            fail(line, &format_args!("a value of type {}", kind), &quote(word));
        }
        usual(panic);
    }));
}

/// For a solution that reads with plain `input!`, which cannot read a file with a byte-order mark or in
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
