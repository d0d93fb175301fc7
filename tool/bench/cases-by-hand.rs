//! A sum for each test case, with the usual fast reading and printing of the standard library.

use std::io::{self, BufWriter, Write};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..numbers.next().unwrap() {
        let count = numbers.next().unwrap() as usize;
        let list: Vec<i64> = numbers.by_ref().take(count).collect();
        writeln!(out, "{}", list.iter().sum::<i64>()).unwrap();
    }
}
