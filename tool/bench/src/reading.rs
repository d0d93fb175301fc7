//! `input!` beside proconio's own, as `cargo run --release` builds them.

use crate::inputs;
use crate::measure::{call, contest, in_turns, Bench};
use anyhow::{ensure, Result};
use contest_judge::cargo;
use std::fs;
use std::path::PathBuf;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("reading")?);
    let built = |name: &str, source: String| -> Result<PathBuf> {
        call(contest(&tool, &copy).args(["new", name]))?;
        fs::write(copy.join(format!("crates/{name}/src/main.rs")), source)?;
        call(cargo::command(&copy).args([
            "build",
            "--release",
            "--target-dir=target",
            "-p",
            name,
        ]))?;
        Ok(copy.join("target/release").join(name))
    };
    for (name, main, input) in [
        ("list", include_str!("../reading/list.rs"), inputs::numbers as fn(usize) -> Vec<u8>),
        ("cases", include_str!("../reading/cases.rs"), inputs::pairs),
        ("words", include_str!("../reading/words.rs"), inputs::words),
    ] {
        let ours = built(name, format!("#[macro_use] extern crate judge_input;\n{main}"))?;
        let theirs = built(&format!("{name}-proconio"), format!("use proconio::input;\n{main}"))?;
        let input = bench.scratch.write("input", input(1_000_000))?;
        let costs = in_turns(&[&ours, &theirs], &input, 21)?;
        ensure!(costs[0].answer == costs[1].answer, "the answers differ on {name}");
        let ratio = costs[0].cpu_ms / costs[1].cpu_ms;
        bench.target(&format!("{name}, ours ÷ proconio, up to 1.2"), ratio, ..=1.2);
    }
    Ok(())
}
