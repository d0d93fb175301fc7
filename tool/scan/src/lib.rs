//! The loops that go over every byte of an answer or a program.
//!
//! **Internal** to the `contest` tool. `cargo contest` optimises this crate and none of the tool's others.
//! So nothing here is generic: that would be compiled with its caller.

#![forbid(unsafe_code)]

mod numbers;
mod pieces;

pub use numbers::{distance, number};
pub use pieces::{Cutting, Piece, Pieces};

use std::hash::{DefaultHasher, Hasher};

/// A hash of much data, to tell later whether it is the same.
pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// Without the blanks at its end.
pub fn trim(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !b" \t\r\n".contains(byte)).map_or(0, |last| last + 1)]
}

pub fn without_break(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// Its lines up to the last that is not blank, each without the blanks at its end.
pub fn lines(text: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    Box::new(trim(text).split_inclusive(|&byte| byte == b'\n').map(trim))
}

/// Where each line starts, and then where the last one ends.
pub fn line_starts(text: &[u8]) -> Vec<usize> {
    let mut starts = vec![0];
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        starts.push(starts[starts.len() - 1] + line.len());
    }
    starts
}

/// How many bytes at the start of two texts are the same.
pub fn common_start(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
