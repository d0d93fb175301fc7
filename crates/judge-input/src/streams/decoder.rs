//! Bytes to text: UTF-8, or UTF-16 with its byte-order mark.

#[derive(Default)]
pub struct Decoder {
    /// Those that are not decoded yet.
    pub bytes: Vec<u8>,
    /// Once text has come, the first two bytes are no mark.
    has_begun: bool,
}

impl Decoder {
    /// Moves the bytes to `text`, up to the last ASCII character: more may follow of any other.
    /// What is not text becomes a NUL, which readers refuse, and a `?`, so that it is no padding at the end.
    pub fn decode(&mut self, text: &mut String, is_last: bool) {
        let unit = match self.bytes[..] {
            [0xFF, 0xFE, ..] if !self.has_begun => u16::from_le_bytes,
            [0xFE, 0xFF, ..] if !self.has_begun => u16::from_be_bytes,
            _ => return self.utf8(text, is_last),
        };
        let pairs = self.bytes[2..].chunks_exact(2);
        let units: Vec<_> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
        let whole = units.iter().rposition(|&unit| is_last || unit < 128).map_or(0, |at| at + 1);
        *text += &String::from_utf16_lossy(&units[..whole]).replace('\u{fffd}', "\0?");
        self.bytes.drain(2..2 + 2 * whole);
    }

    fn utf8(&mut self, text: &mut String, is_last: bool) {
        let whole =
            self.bytes.iter().rposition(|&byte| is_last || byte < 128).map_or(0, |at| at + 1);
        let bytes = &self.bytes[..whole];
        match std::str::from_utf8(bytes) {
            Ok(valid) => *text += valid.trim_start_matches('\u{feff}'),
            Err(_) => *text += &String::from_utf8_lossy(bytes).replace('\u{fffd}', "\0?"),
        }
        self.has_begun |= whole > 0;
        self.bytes.drain(..whole);
    }
}
