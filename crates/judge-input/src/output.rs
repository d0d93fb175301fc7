//! Buffered output.

use crate::Input;
use std::cell::RefCell;
use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

const BUFFER_BYTES: usize = 1 << 17;

struct Output(Vec<u8>);

// Not part of `Input`, so that it is flushed by `process::exit` and by a refusal too.
thread_local! {
    static OUTPUT: RefCell<Output> = const { RefCell::new(Output(Vec::new())) };
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() >= BUFFER_BYTES {
            self.flush()?;
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        if !self.0.is_empty() {
            match io::stdout().write_all(&self.0).and_then(|()| io::stdout().flush()) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                    let _ = writeln!(io::stderr(), "cannot print the answer: {}", error);
                    self.0.clear();
                    std::process::exit(2)
                }
                _ => self.0.clear(),
            }
        }
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

pub fn flush() {
    let _ = OUTPUT.try_with(|output| output.try_borrow_mut().map(|mut output| output.flush()));
}

impl Input {
    /// Prints `answer` and a line break into a buffer. That is flushed before any read that could
    /// wait, so interactive problems work, and at the end.
    ///
    /// Do not mix it with `println!` or `#[fastout]`, which keep buffers of their own. If you must,
    /// call [`flush`](Self::flush) before each `println!`.
    pub fn print(&mut self, answer: impl Display) {
        let _ = OUTPUT.with(|output| writeln!(output.borrow_mut(), "{}", answer));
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
        for (at, item) in items.into_iter().enumerate() {
            let gap = if at == 0 { "" } else { " " };
            let _ = OUTPUT.with(|output| write!(output.borrow_mut(), "{}{}", gap, item));
        }
        self.print("");
    }

    /// As [`print`](Self::print) for an integer, in about half the time.
    #[inline(always)]
    pub fn print_int<T: Copy + Display + TryInto<i128>>(&mut self, number: T) {
        let wide = number.try_into().unwrap_or(i128::MAX);
        let Ok(size) = u64::try_from(wide.unsigned_abs()) else { return self.print(number) };
        let (high, low) = (size / EIGHT, size % EIGHT);
        let parts = [high / EIGHT, high % EIGHT, low];
        let first = usize::from(high < EIGHT) + usize::from(high == 0);
        OUTPUT.with(|output| {
            let output = &mut *output.borrow_mut();
            if wide < 0 {
                output.0.push(b'-');
            }
            // Room is made once, and what is not used is given back.
            let _ = output.write(&[0; 32]);
            let start = output.0.len() - 32;
            let (text, leading) = (&mut output.0[start..][..32], eight_digits(parts[first]));
            let zeroes = (leading.trailing_zeros() as usize / 8).min(7);
            text[..8].copy_from_slice(&((leading | ZEROES) >> (zeroes * 8)).to_le_bytes());
            let mut length = 8 - zeroes;
            for at in (1..3).filter(|&at| at > first) {
                text[length..][..8]
                    .copy_from_slice(&(eight_digits(parts[at]) | ZEROES).to_le_bytes());
                length += 8;
            }
            text[length] = b'\n';
            output.0.truncate(start + length + 1);
        });
    }

    /// Writes out what has been printed.
    pub fn flush(&mut self) {
        flush();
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
