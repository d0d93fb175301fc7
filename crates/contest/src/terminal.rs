//! Results to stdout and the rest to stderr, in colour where the terminal and `NO_COLOR` allow.

use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{stderr, IsTerminal, Write};
use std::time::{Duration, Instant};

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const DIM: Style = Style::new().dimmed();

/// Prints a line of results. A closed pipe is the reader's choice, and no error.
pub fn print(line: impl Display) {
    let _ = anstream::stdout().write_all(format!("{line}\n").as_bytes());
}

/// Prints a line to stderr.
pub fn tell(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn note(text: impl Display) {
    tell(format_args!("{YELLOW}note{YELLOW:#}: {}", crate::text::safe(&text.to_string())));
}

/// Prints JSON in which no character can drive a terminal.
pub fn print_json(value: &serde_json::Value) {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    print(value.to_string().chars().map(escape).collect::<String>());
}

/// A line on stderr that a terminal redraws in place. Elsewhere it is printed every few seconds.
pub struct Progress {
    drawn: bool,
    last: Instant,
}

impl Progress {
    pub fn new() -> Self {
        Progress { drawn: false, last: Instant::now() }
    }

    pub fn show(&mut self, line: impl Display) {
        let live = stderr().is_terminal();
        if self.last.elapsed() < Duration::from_millis(if live { 100 } else { 5000 }) {
            return;
        }
        (self.last, self.drawn) = (Instant::now(), live);
        let _ = if live { write!(stderr(), "\r{line:<60}") } else { writeln!(stderr(), "{line}") };
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.drawn) {
            let _ = write!(stderr(), "\r{:<70}\r", "");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
