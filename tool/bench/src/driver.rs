//! The memory that a function's driver takes for a large argument.

use crate::measure::{call, contest, in_turns, Bench};
use anyhow::Result;
use std::process::Command;

const PASTE: &str = "fn solution(nums: Vec<i32>) -> usize { nums.len() }";

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("driver")?);
    let paste = bench.scratch.write("paste", PASTE)?;
    call(contest(&tool, &copy).args(["new", "length", "--from"]).arg(paste))?;
    let mut build = Command::new("cargo");
    build.current_dir(&copy).args([
        "build",
        "--release",
        "--package=length",
        "--target-dir=target",
    ]);
    call(&mut build)?;

    let program = copy.join("target/release/length");
    let megabytes = |count: i32| -> Result<f64> {
        // The longest numbers, since the text takes more memory than the vector.
        let nums = Vec::from_iter((0..count).map(|at| (i32::MIN + at).to_string()));
        let input = bench.scratch.write("input", format!("[{}]\n", nums.join(",")))?;
        drop(nums);
        Ok(in_turns(&[&program], &input, 3)?[0].memory_mb)
    };
    let added = megabytes(1_000_000)? - megabytes(1)?;
    bench.target("10⁶ integers over one, MB, up to 25", added, ..=25.0);
    Ok(())
}
