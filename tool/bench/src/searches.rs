//! Seven searches on the queues, beside the same written by hand. `bin/searches` holds both.

use crate::measure::{median, Bench};
use anyhow::{ensure, Context, Result};
use std::process::Command;

const WORKS: [(&str, &str); 7] = [
    ("grid", "a full grid"),
    ("state", "a cell with a state"),
    ("rooms", "many small rooms"),
    ("zero-one", "0-1 costs"),
    ("dijkstra", "Dijkstra"),
    ("hashed", "hashed states"),
    ("short", "3,000 short searches"),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let searches = bench.peer("searches")?;
    let search = |work, form| -> Result<(String, f64)> {
        let said = String::from_utf8(Command::new(&searches).args([work, form]).output()?.stdout)?;
        let (answer, seconds) = said.trim().split_once(' ').context("a search failed")?;
        Ok((answer.into(), seconds.parse()?))
    };
    for (work, name) in WORKS {
        let mut ratios = Vec::new();
        for _ in 0..21 {
            let (ours, theirs) = (search(work, "queue")?, search(work, "hand")?);
            ensure!(ours.0 == theirs.0, "the answers differ on {name}");
            ratios.push(theirs.1 / ours.1);
        }
        bench.target(
            &format!("{name}, by hand ÷ ours, from 0.9"),
            median(ratios.into_iter()),
            0.9..,
        );
    }
    Ok(())
}
