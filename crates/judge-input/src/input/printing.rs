//! Printing through an [`Input`], as `println!` does.

use super::Input;
use crate::stdout;
use std::convert::TryInto;
use std::fmt::{self, Display, Write};

/// Text on its way out, so that an answer of many lines costs few writes even with no buffer.
struct Gathered<'a>(&'a mut String);

impl Write for Gathered<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() > 1 << 16 {
            stdout::print(format_args!("{}", self.0));
            self.0.clear();
        }
        self.0.write_str(text)
    }
}

impl Input {
    /// Prints `answer` and a line break, as this crate's `println!` does.
    pub fn print(&mut self, answer: impl Display) {
        self.text.clear();
        write!(Gathered(&mut self.text), "{}", answer).unwrap();
        stdout::print(format_args!("{}\n", self.text));
    }

    /// Prints the answer if there is one, and otherwise `fallback`, such as `-1` or `"IMPOSSIBLE"`.
    pub fn print_or(&mut self, answer: Option<impl Display>, fallback: impl Display) {
        match answer {
            Some(answer) => self.print(answer),
            None => self.print(fallback),
        }
    }

    /// Prints the items on one line, with spaces between them.
    pub fn print_all(&mut self, items: impl IntoIterator<Item = impl Display>) {
        let mut line = String::new();
        for (at, item) in items.into_iter().enumerate() {
            let gap = if at == 0 { "" } else { " " };
            write!(Gathered(&mut line), "{}{}", gap, item).unwrap();
        }
        self.print(line);
    }

    /// As [`print`](Self::print) for an integer. Into the buffer, it takes about half the time.
    #[inline]
    pub fn print_int<T: Copy + Display + TryInto<i128>>(&mut self, number: T) {
        #[cfg(feature = "buffered")]
        if let Some(wide) = number.try_into().ok().filter(|wide| wide.unsigned_abs() >> 64 == 0) {
            let size = wide.unsigned_abs() as u64;
            let mut text = [b'\n'; 25];
            for (place, part) in
                text.chunks_mut(8).zip([size / EIGHT / EIGHT, size / EIGHT % EIGHT, size % EIGHT])
            {
                place.copy_from_slice(&eight_digits(part));
            }
            let first = 23 - size.checked_ilog10().unwrap_or(0) as usize;
            text[first - 1] = b'-';
            let line = &text[first - usize::from(wide < 0)..];
            return stdout::Out(std::io::stdout().lock()).put(line, 0);
        }
        self.print(number);
    }

    /// Writes out what has been printed.
    pub fn flush(&mut self) {
        stdout::flush();
    }
}

#[cfg(feature = "buffered")]
const EIGHT: u64 = 100_000_000;

/// Each product divides all of its lanes at once.
#[cfg(feature = "buffered")]
fn eight_digits(number: u64) -> [u8; 8] {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    (tens | ((twos - tens * 10) << 8) | 0x3030_3030_3030_3030).to_le_bytes()
}
