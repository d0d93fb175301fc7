//! Printing through an [`Input`], into the buffer of `println!`.

use super::Input;
use crate::streams::stdout;
use std::convert::{TryFrom, TryInto};
use std::fmt::{self, Display};

impl Input {
    /// Prints `answer` and a line break, as this crate's `println!` does.
    pub fn print(&mut self, answer: impl Display) {
        stdout::macro_print(format_args!("{}", answer), "\n");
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
            let _ = fmt::write(&mut line, format_args!("{}{}", gap, item));
        }
        self.print(line);
    }

    /// As [`print`](Self::print) for an integer, in about half the time.
    #[inline(always)]
    pub fn print_int<T: Copy + Display + TryInto<i128>>(&mut self, number: T) {
        let wide = number.try_into().unwrap_or(i128::MAX);
        let Ok(size) = u64::try_from(wide.unsigned_abs()) else { return self.print(number) };
        let (high, low) = (size / EIGHT, size % EIGHT);
        let parts = [high / EIGHT, high % EIGHT, low];
        let first = usize::from(high < EIGHT) + usize::from(high == 0);
        stdout::append(|output| {
            if wide < 0 {
                output.push(b'-');
            }
            // Room is made once, and what is not used is given back.
            output.extend_from_slice(&[0; 32]);
            let start = output.len() - 32;
            let (text, leading) = (&mut output[start..][..32], eight_digits(parts[first]));
            let zeroes = (leading.trailing_zeros() as usize / 8).min(7);
            text[..8].copy_from_slice(&((leading | ZEROES) >> (zeroes * 8)).to_le_bytes());
            let mut length = 8 - zeroes;
            for at in (1..3).filter(|&at| at > first) {
                text[length..][..8]
                    .copy_from_slice(&(eight_digits(parts[at]) | ZEROES).to_le_bytes());
                length += 8;
            }
            text[length] = b'\n';
            output.truncate(start + length + 1);
        });
    }

    /// Writes out what has been printed.
    pub fn flush(&mut self) {
        stdout::flush();
    }
}

const EIGHT: u64 = 100_000_000;
const ZEROES: u64 = 0x3030_3030_3030_3030;

/// A digit to a byte, the first lowest. Each product divides all of its lanes at once.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - tens * 10) << 8)
}
