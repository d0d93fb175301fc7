//! UTF-16, as PowerShell's `>` saves it, to UTF-8.

use std::io::{self, BufReader, Read};
use std::iter;

/// Half a surrogate pair becomes NUL, which the reader refuses as not being text.
pub fn decode(reader: impl Read, big_endian: bool) -> impl Read {
    let mut bytes = BufReader::new(reader).bytes().map_while(Result::ok);
    let units = iter::from_fn(move || {
        let unit = u16::from_le_bytes([bytes.next()?, bytes.next()?]);
        Some(if big_endian { unit.swap_bytes() } else { unit })
    });
    Chars(char::decode_utf16(units).flat_map(|c| {
        let mut utf8 = [0; 4];
        let length = c.unwrap_or('\0').encode_utf8(&mut utf8).len();
        IntoIterator::into_iter(utf8).take(length)
    }))
}

struct Chars<I>(I);

impl<I: Iterator<Item = u8>> Read for Chars<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}
