//! What PowerShell and Notepad save as "Unicode". No judge sends it, so a bundle leaves this out.

use std::io::BufRead;

/// If the input's first `bytes` are that byte-order mark, reads all of it and makes it UTF-8.
pub fn decode(bytes: &mut Vec<u8>, source: &mut dyn BufRead) {
    let unit = match bytes[..] {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return,
    };
    source.read_to_end(bytes).expect("cannot read the input");
    let units = Vec::from_iter(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])));
    *bytes = String::from_utf16_lossy(&units).replace('\u{fffd}', "\0?").into();
}
