//! A bundle's last two lines: its edition, and a checksum by which it is known for one that no one has edited.

const EDITION: &str = "// rustc --edition ";
const START: &str = "// contest bundle ";

/// How many bytes the mark adds.
pub const BYTES: usize = EDITION.len() + 5 + START.len() + 9;

/// Git and editors may change the line ends.
fn line(text: &str) -> String {
    format!("{START}{:08x}\n", crc32fast::hash(text.replace('\r', "").as_bytes()))
}

pub fn add(text: &str, edition: u16) -> String {
    let text = format!("{text}{EDITION}{edition}\n");
    format!("{text}{}", line(&text))
}

pub fn is_bundle(text: &str) -> bool {
    text.rfind(START).is_some_and(|at| text[at..].trim_end() == line(&text[..at]).trim_end())
}
