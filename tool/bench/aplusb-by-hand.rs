//! The usual fast reading and printing with the standard library alone.

use std::io::{self, BufWriter, Write};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..numbers.next().unwrap() {
        writeln!(out, "{}", numbers.next().unwrap() + numbers.next().unwrap()).unwrap();
    }
}
