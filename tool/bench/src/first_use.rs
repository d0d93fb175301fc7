//! What a newcomer waits for on a fresh clone, beside Cargo's own build of the three solutions.

use crate::measure::{call, cpu_seconds, Bench};
use anyhow::Result;
use contest_judge::cargo;

pub fn run(bench: &mut Bench) -> Result<()> {
    let clone = bench.fresh_clone("fresh")?;
    for workspace in [&clone, &clone.join("tool")] {
        call(cargo::command(workspace).arg("fetch"))?;
    }
    println!("| Command | First, CPU s | Next, CPU s |\n|---|--:|--:|");
    let cost = |line: &str| -> Result<[f64; 2]> {
        let (target, mut seconds) = (clone.join("target"), [0.0; 2]);
        for seconds in &mut seconds {
            let mut cargo = cargo::command(&clone);
            cargo.args(line.split(' ')).env("CARGO_TARGET_DIR", &target);
            *seconds = cpu_seconds(cargo)?;
        }
        std::fs::remove_dir_all(target)?;
        println!("| `cargo {line}` | {:.1} | {:.2} |", seconds[0], seconds[1]);
        Ok(seconds)
    };
    let build = cost("build -p bfs-basic -p game-map -p boj-4179")?;
    let test = cost("test")?;
    cost("contest --version")?;
    println!();
    bench.target("the next `cargo test` ÷ the first build, up to 1", test[1] / build[0], ..=1.0);
    Ok(())
}
