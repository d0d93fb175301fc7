//! Integers, read eight digits at a stroke.

use super::report::quote;
use super::{Input, Number, Reader, Spot};
use std::convert::TryFrom;
use std::str::FromStr;

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;
const POWERS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

impl Input {
    /// Reads an integer of any type, faster than `input!` does.
    ///
    /// ```
    /// let mut input = judge_input::Input::new("-7 18446744073709551615".as_bytes());
    /// assert_eq!((input.int::<i8>(), input.int::<u64>()), (-7, u64::MAX));
    /// ```
    #[inline(always)]
    pub fn int<T: TryFrom<i128> + FromStr>(&mut self) -> T {
        let plain = self.with(|reader| reader.plain_integer(|value| T::try_from(value).ok()));
        plain.unwrap_or_else(|| {
            let word = self.word(|_| false);
            let expected = || format!("a value of type {}", std::any::type_name::<T>());
            let value = word.ok().and_then(|word| word.parse().ok()).ok_or_else(|| quote(word));
            value.unwrap_or_else(|found| self.fail(expected(), found))
        })
    }

    /// As [`int`](Self::int), for a [`number`](crate::number) that must lie in a range.
    #[inline]
    pub fn read(&mut self, number: Number<'_>) -> usize {
        self.with(|reader| reader.plain_number(&number))
            .unwrap_or_else(|| self.number(&number, |_| false))
    }

    /// Reads a `length` and then so many numbers into `list`, faster than [`read`](Self::read) would.
    ///
    /// ```
    /// # use judge_input::{number, Input};
    /// let (mut input, mut days) = (Input::new("3\n1 15 31".as_bytes()), Vec::new());
    /// input.read_list(&mut days, number("a count", 0..=9), number("a day", 1..=31));
    /// assert_eq!(days, [1, 15, 31]);
    /// ```
    #[inline]
    pub fn read_list(&mut self, list: &mut Vec<usize>, length: Number<'_>, item: Number<'_>) {
        list.clear();
        let mut wanted = None;
        loop {
            self.with(|reader| {
                wanted = wanted.or_else(|| reader.plain_number(&length));
                while Some(list.len()) < wanted {
                    let Some(value) = reader.plain_number(&item) else { break };
                    list.push(value);
                }
            });
            match wanted {
                None => wanted = Some(self.number(&length, |_| false)),
                Some(wanted) if list.len() < wanted => list.push(self.number(&item, |_| false)),
                Some(_) => return,
            }
        }
    }
}

impl Reader<'_> {
    #[inline(always)]
    fn plain_number(&mut self, number: &Number<'_>) -> Option<usize> {
        self.plain_integer(|value| {
            usize::try_from(value).ok().filter(|it| number.range.contains(it))
        })
    }

    /// Takes the next word if it is all in the buffer, is an integer of up to 19 digits, and `fits`.
    #[inline(always)]
    fn plain_integer<T>(&mut self, fits: impl FnOnce(i128) -> Option<T>) -> Option<T> {
        let text = self.ready().get(..42)?;
        let (gap, breaks) = match text {
            [b'\r' | b' ', b'\n', ..] => (2, 1),
            [first @ (b' ' | b'\n'), ..] => (1, usize::from(*first == b'\n')),
            _ => (0, 0),
        };
        let text = &text[gap..];
        let is_negative = text[0] == b'-';
        let (mut value, mut digits) = (0u64, 0);
        let text = &text[usize::from(is_negative)..][..32];
        for at in [0, 8, 16] {
            let bytes =
                u64::from_le_bytes(std::array::from_fn(|byte| text[at + byte])) ^ (ONES * 0x30);
            let others = (bytes.wrapping_add(ONES * 0x76) | bytes) & (ONES * 0x80);
            if others != 0 {
                let count = others.trailing_zeros() as usize / 8;
                value = append(value, count, bytes << 8 << (56 - count * 8));
                digits = at + count;
                break;
            }
            value = append(value, 8, bytes);
        }
        let next = text[digits];
        if !(1..=19).contains(&digits) || next > b' ' || is_negative && value == 0 {
            return None;
        }
        let value = fits(if is_negative { -i128::from(value) } else { value.into() })?;
        self.state.spot = Spot::before(Ok(next.into()));
        self.state.line += breaks;
        self.take(gap + usize::from(is_negative) + digits);
        Some(value)
    }
}

/// `value` with `count` more digits, which are the top bytes of `ones`. Neighbouring digits are
/// joined in pairs, then in fours, and then all eight.
#[inline]
fn append(value: u64, count: usize, ones: u64) -> u64 {
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    value.wrapping_mul(POWERS[count]).wrapping_add(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}
