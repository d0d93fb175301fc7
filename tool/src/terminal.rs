//! Results to stdout and the rest to stderr, in colour where the terminal and `NO_COLOR` allow.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use contest_judge::{text, Note};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::Mutex;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

static LOST_RESULTS: Mutex<Option<io::Error>> = Mutex::new(None);

/// Prints a line of results. If that fails, so does [`finish`].
pub fn print(line: impl Display) {
    let written = anstream::stdout().write_all(format!("{line}\n").as_bytes());
    // A closed pipe is the reader's choice, and no error.
    if let (Err(error), Ok(mut lost)) = (written, LOST_RESULTS.lock()) {
        *lost = lost.take().or(Some(error).filter(|error| error.kind() != ErrorKind::BrokenPipe));
    }
}

pub fn finish() -> Result<()> {
    let lost = LOST_RESULTS.lock().ok().and_then(|mut lost| lost.take());
    lost.map_or(Ok(()), Err).context("cannot write the results")
}

/// Prints a line to stderr.
pub fn tell(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

fn labelled(style: Style, label: &str, words: impl Display) {
    tell(format_args!("{style}{label}{style:#}: {}", text::safe(&words.to_string())));
}

pub fn note(words: impl Display) {
    labelled(YELLOW, "note", words);
}

/// A note of an engine's, with the flag that helps.
pub fn advise(said: &Note) {
    note(crate::advice::note(said));
}

pub fn warn(words: impl Display) {
    labelled(YELLOW, "warning", words);
}

pub fn error(words: impl Display) {
    labelled(RED, "error", words);
}

/// Prints JSON in which no character can drive a terminal.
pub fn print_json(value: &serde_json::Value) {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    print(value.to_string().chars().map(escape).collect::<String>());
}

/// A figure of 0 is one that the system did not give. In JSON it is `null`.
pub fn known<T: Default + PartialEq>(figure: T) -> Option<T> {
    (figure != T::default()).then_some(figure)
}

pub fn milliseconds(time: Duration) -> String {
    known(time).map_or("unknown".into(), |time| format!("{:.1} ms", time.as_secs_f64() * 1000.0))
}

pub fn megabytes(kb: u64) -> String {
    known(kb).map_or("unknown".into(), |kb| format!("{:.1} MB", kb as f64 / 1024.0))
}

/// How many columns of a terminal `text` takes.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

/// `text`, with spaces after it up to so many `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// A line on stderr that a terminal redraws in place, and that goes with this value.
pub fn progress() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear)
}
