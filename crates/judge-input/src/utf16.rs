//! What PowerShell and Notepad save as "Unicode". No judge sends it, so a bundle leaves this out.

use crate::reader::Reader;

/// If the input starts with that byte-order mark, reads all of it and makes it UTF-8.
#[cold]
pub fn start(mut reader: Reader<'_>) {
    let unit = match reader.byte_at(0) {
        Some(0xFF) if reader.byte_at(1) == Some(0xFE) => u16::from_le_bytes,
        Some(0xFE) if reader.byte_at(1) == Some(0xFF) => u16::from_be_bytes,
        _ => return,
    };
    reader.byte_at(usize::MAX);
    reader.state.ahead = decode(reader.state.ahead.make_contiguous(), unit).into();
}

/// It ends in a byte that is not text where the input stops being text.
fn decode(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    let mut is_text = true;
    let chars = char::decode_utf16(units).inspect(|c| is_text = c.is_ok()).map_while(Result::ok);
    let mut text = String::from_iter(chars).into_bytes();
    text.extend((!is_text).then_some(0xFF));
    text
}
