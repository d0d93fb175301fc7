//! `contest list` among 500 problems, beside the call to Cargo that it cannot avoid.

use crate::measure::{call, contest, cpu_seconds, median, Bench};
use anyhow::{ensure, Result};
use contest_judge::cargo;
use contest_judge::problem::cases;
use std::fs;
use std::path::Path;

const PROBLEMS: usize = 500;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("list")?);
    let names = Vec::from_iter((3..PROBLEMS).map(|number| format!("boj-{}", 10_000 + number)));
    eprintln!("adding and judging {} problems", names.len());
    for name in &names {
        add_passing(&tool, &copy, name)?;
        // Each build reads every member, so the problems wait outside until all have been judged.
        fs::rename(copy.join("crates").join(name), copy.join(name))?;
    }
    for name in &names {
        fs::rename(copy.join(name), copy.join("crates").join(name))?;
    }
    call(contest(&tool, &copy).args(["judge", "bfs-basic", "boj-4179", "game-map"]))?;
    let list = String::from_utf8(contest(&tool, &copy).arg("list").output()?.stdout)?;
    ensure!(list.contains(&format!("{PROBLEMS} passing")), "not every problem has passed:\n{list}");

    let round = |_| {
        let (mut list, mut metadata) = (contest(&tool, &copy), cargo::command(&copy));
        list.arg("list");
        metadata.args(["metadata", "--format-version=1", "--no-deps"]);
        Ok([cpu_seconds(list)?, cpu_seconds(metadata)?])
    };
    let rounds = (0..11).map(round).collect::<Result<Vec<_>>>()?;
    let [list, metadata] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    println!("`contest list` takes {list:.2} CPU seconds, and `cargo metadata` {metadata:.2}.\n");
    bench.target("`list` ÷ `cargo metadata --no-deps`, up to 3", list / metadata, ..=3.0);
    Ok(())
}

/// A problem that has passed is the most work to list, since all its files are read.
fn add_passing(tool: &Path, copy: &Path, name: &str) -> Result<()> {
    call(contest(tool, copy).args(["new", name]))?;
    let source = copy.join("crates").join(name).join("src/main.rs");
    fs::write(&source, fs::read_to_string(&source)? + "// An edit.\n")?;
    for case in ["1", "2"] {
        let (input, answer) = (format!("1\n{case}\n"), format!("{case}\n"));
        cases::add(&copy.join("samples").join(name), case, input.as_bytes(), answer.as_bytes())?;
    }
    call(contest(tool, copy).args(["judge", name]))
}
