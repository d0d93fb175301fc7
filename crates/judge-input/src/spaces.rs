//! Which characters are spaces, and which end a line.

/// Zero-width spaces and the byte-order mark come along when text is copied from a page.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

#[inline]
pub fn is_break(c: char) -> bool {
    c == '\n' || c == '\r'
}
