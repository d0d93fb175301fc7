//! A bundle's last line, by which a file is known for a bundle that no one has edited since.

const START: &str = "// contest bundle ";

/// How many bytes the mark adds.
pub const BYTES: usize = START.len() + 9;

/// Git and editors may change the line ends.
fn line(text: &str) -> String {
    format!("{START}{:08x}\n", crc32fast::hash(text.replace('\r', "").as_bytes()))
}

pub fn add(text: &str) -> String {
    format!("{text}{}", line(text))
}

pub fn is_bundle(text: &str) -> bool {
    text.rfind(START).is_some_and(|at| text[at..].trim_end() == line(&text[..at]).trim_end())
}
