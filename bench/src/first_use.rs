//! What a newcomer waits for on a fresh clone, beside the same on the last release.

use crate::measure::{call, cpu_seconds, Bench};
use anyhow::Result;
use contest_judge::cargo;

const PEER: &str = "b642be0";

pub fn run(bench: &mut Bench) -> Result<()> {
    println!("| Command | Version | CPU, s |\n|---|---|--:|");
    let mut ratios = Vec::new();
    for args in [&["test"][..], &["contest", "--version"]] {
        ratios.push((args[0], cost(bench, "HEAD", args)? / cost(bench, PEER, args)?));
    }
    println!();
    for (name, ratio) in ratios {
        bench.target(&format!("the first `cargo {name}` ÷ the release's, up to 1"), ratio, ..=1.0);
    }
    Ok(())
}

/// The CPU seconds of a Cargo command with all its children, once the sources are downloaded.
fn cost(bench: &Bench, commit: &str, args: &[&str]) -> Result<f64> {
    let clone = bench.clone_at(commit, "fresh")?;
    call(cargo::command(&clone).arg("fetch"))?;
    let mut cargo = cargo::command(&clone);
    cargo.args(args).env("CARGO_TARGET_DIR", clone.join("target"));
    let seconds = cpu_seconds(cargo)?;
    std::fs::remove_dir_all(clone)?;
    println!("| `cargo {}` | {commit} | {seconds:.1} |", args.join(" "));
    Ok(seconds)
}
