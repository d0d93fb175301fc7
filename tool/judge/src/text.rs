//! Turning other programs' output into text that is safe to print.

pub use contest_scan::lines;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::fmt::Write;
use std::io::Read;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. If every line ends in a bare CR,
/// as old Mac editors save them, those become LF. Other bytes stay as they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text = Vec::with_capacity(bytes.len());
    decoding(bytes).read_to_end(&mut text).expect("reading a slice cannot fail");
    let lines = text.trim_ascii_end();
    if !lines.contains(&b'\n') && (lines.contains(&b'\r') || !text.contains(&b'\n')) {
        text.truncate(text.len() - usize::from(text.ends_with(b"\r\n")));
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    text.into()
}

/// The same encodings, for a stream.
pub fn decoding(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// One line with every invisible character spelled out.
pub fn visible(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '"' | '\'' => shown.push(c),
                // Hangul fillers count as letters, and draw nothing.
                '\u{3164}' | '\u{115f}' | '\u{1160}' => shown.extend(c.escape_unicode()),
                _ => shown.extend(c.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// As [`visible`], but line breaks stay.
pub fn safe(text: &str) -> String {
    text.lines().map(|line| visible(line.as_bytes())).collect::<Vec<_>>().join("\n")
}

/// About `width` bytes of `line` around the byte `at`, made visible.
pub fn window(line: &[u8], at: usize, width: usize) -> String {
    let boundary = |at: usize| {
        let inside = |at: &usize| line.get(*at).is_some_and(|byte| byte & 0xC0 == 0x80);
        (at.saturating_sub(3)..=at).rev().find(|at| !inside(at)).unwrap_or(at)
    };
    let start = boundary(at.saturating_sub(width / 2).min(line.len().saturating_sub(width)));
    let end = boundary((start + width).min(line.len()));
    let dots = |cut| if cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
}

/// The first `most` lines, each cut short and made visible.
pub fn excerpt(bytes: &[u8], most: usize) -> String {
    let mut lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let cut = |line: &[u8]| window(line.strip_suffix(b"\r").unwrap_or(line), 0, 400);
    let mut shown: Vec<_> = lines.by_ref().take(most).map(cut).collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("… and {} more", count(more, "line"))),
    }
    shown.join("\n")
}

/// As [`excerpt`], but what is left out is the middle.
pub fn both_ends(bytes: &[u8], most: usize) -> String {
    let shown = excerpt(bytes.trim_ascii(), usize::MAX);
    let mut lines: Vec<_> = shown.lines().collect();
    let gap = format!("… {} more", count(lines.len().saturating_sub(most), "line"));
    if lines.len() > most {
        lines.splice(most / 2..lines.len() - most.div_ceil(2), [&*gap]);
    }
    lines.join("\n")
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A hint at the name that was probably meant, or else at a few that exist.
pub fn suggest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let score = |name: &str| {
        let part = f64::from(u8::from(name.contains(wanted))) / 2.0;
        strsim::normalized_damerau_levenshtein(&wanted.to_lowercase(), name) + part
    };
    let mut names: Vec<_> = names.collect();
    names.sort_by(|a, b| score(b).total_cmp(&score(a)));
    match names.first() {
        None => "there are none yet".into(),
        Some(nearest) if score(nearest) >= 0.4 => format!("did you mean `{nearest}`?"),
        _ => format!("the nearest are {}", names[..names.len().min(8)].join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_visible_can_drive_a_terminal() {
        assert_eq!(
            visible("\x1b[2J\u{9b}\u{202e}\u{a0}\t불".as_bytes()),
            r"\u{1b}[2J\u{9b}\u{202e}\u{a0}\t불"
        );
        assert_eq!(visible(b"a\xff"), r"a\xff");
    }

    #[test]
    fn a_window_keeps_characters_whole() {
        assert_eq!(window("가나다라마바".as_bytes(), 9, 8), "…나다…");
        assert_eq!(window(b"abc", 3, 80), "abc");
    }
}
