//! What a newcomer waits for on a fresh clone, beside the same on version 0.1.0.

use crate::measure::{call, Bench};
use anyhow::{ensure, Result};
use contest_judge::cargo;
use contest_judge::process::{self, Limits};
use std::process::Stdio;
use std::time::Duration;

const PEER: &str = "dd65f09";

pub fn run(bench: &mut Bench) -> Result<()> {
    let (samples, tool) = (["test", "--test", "samples"], ["contest", "--version"]);
    println!("| Command | Version | CPU, s |\n|---|---|--:|");
    let (old_samples, new_samples) = (cost(bench, PEER, &samples)?, cost(bench, "HEAD", &samples)?);
    let new_tests = cost(bench, "HEAD", &["test"])?;
    let (old_tool, new_tool) = (cost(bench, PEER, &tool)?, cost(bench, "HEAD", &tool)?);
    println!();
    bench.target("the samples ÷ the peer's, up to 0.5", new_samples / old_samples, ..=0.5);
    bench.target(
        "plain `cargo test` ÷ the peer's samples, up to 1.1",
        new_tests / old_samples,
        ..=1.1,
    );
    bench.target("the first `cargo contest` ÷ the peer's, up to 0.5", new_tool / old_tool, ..=0.5);
    Ok(())
}

/// The CPU seconds of a Cargo command with all its children, once the sources are downloaded.
fn cost(bench: &Bench, commit: &str, args: &[&str]) -> Result<f64> {
    let clone = bench.clone_at(commit, "fresh")?;
    call(cargo::command(&clone).arg("fetch"))?;
    let mut cargo = cargo::command(&clone);
    cargo.args(args).env("CARGO_TARGET_DIR", clone.join("target"));
    let run = process::run(cargo, Stdio::null(), Limits::new(Duration::from_secs(3600), 2 << 20))?;
    ensure!(run.succeeded(), "cargo {} {}", args.join(" "), run.describe());
    std::fs::remove_dir_all(clone)?;
    println!("| `cargo {}` | {commit} | {:.1} |", args.join(" "), run.cpu.as_secs_f64());
    Ok(run.cpu.as_secs_f64())
}
