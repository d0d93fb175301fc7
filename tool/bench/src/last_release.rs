//! The tool and the solutions beside those of the last release.

use crate::inputs::{self, FAMILIES};
use crate::measure::{call, contest, cpu_seconds, in_turns, median, rustc, Bench};
use anyhow::Result;
use contest_judge::cargo;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const RELEASE: &str = "c527245";

pub fn run(bench: &mut Bench) -> Result<()> {
    let clones = [bench.fresh_clone("released")?, bench.fresh_clone("present")?];
    call(Command::new("git").args(["checkout", "--quiet", RELEASE]).current_dir(&clones[0]))?;
    println!("| CPU, s | {RELEASE} | Now |\n|---|--:|--:|");
    let mut ratios = Vec::new();
    let mut compare = |what: &str, most: f64, rounds, cost: &dyn Fn(&Path) -> Result<f64>| {
        let costs = (0..rounds).map(|_| Ok([cost(&clones[0])?, cost(&clones[1])?]));
        let costs = costs.collect::<Result<Vec<_>>>()?;
        let [before, now] = [0, 1].map(|side| median(costs.iter().map(|round| round[side])));
        println!("| {what} | {before:.3} | {now:.3} |");
        ratios.push((format!("{what}, now ÷ {RELEASE}, up to {most}"), now / before, most));
        anyhow::Ok(())
    };

    compare("the first `cargo contest`", 0.7, 1, &|clone| {
        call(cargo::command(clone).arg("fetch"))?;
        let mut cargo = cargo::command(clone);
        cargo.args(["contest", "--version"]).env("CARGO_TARGET_DIR", clone.join("target"));
        cpu_seconds(cargo)
    })?;
    let edit = |clone: &Path| {
        let source = clone.join("crates/game-map/src/main.rs");
        fs::write(&source, fs::read_to_string(&source)? + "// An edit.\n")
    };
    compare("`judge` after an edit", 1.1, 7, &|clone| {
        edit(clone)?;
        cpu_seconds(tool(clone, "judge game-map"))
    })?;
    compare("`bundle` after that", 1.1, 5, &|clone| {
        edit(clone)?;
        call(&mut tool(clone, "judge game-map"))?;
        cpu_seconds(tool(clone, "bundle game-map"))
    })?;
    compare("`stress`, 500 runs", 1.1, 5, &|clone| {
        cpu_seconds(tool(clone, "stress game-map --runs 500"))
    })?;
    let lines = inputs::pairs(200_000);
    let cases = bench.scratch.join("spaced");
    fs::create_dir(&cases)?;
    fs::write(cases.join("1.out"), String::from_utf8_lossy(&lines).replace('\n', " \n"))?;
    fs::write(cases.join("1.in"), lines)?;
    compare("`judge` on 2·10⁵ lines that differ in spacing", 1.1, 7, &|clone| {
        let mut judge = tool(clone, "judge --command cat --cases");
        judge.arg(&cases);
        cpu_seconds(judge)
    })?;

    let maze = FAMILIES[0].input(1000);
    for (name, input) in [
        ("boj-4179", maze),
        ("game-map", inputs::game_map(1000)),
        ("bfs-basic", inputs::graph(1_000_000)),
    ] {
        let bundle = |clone: &PathBuf| {
            call(&mut tool(clone, &format!("bundle {name}")))?;
            rustc(&clone.join(format!("bundles/{name}.rs")), &clone.join(name))?;
            anyhow::Ok(clone.join(name))
        };
        let input = bench.scratch.write("input", input)?;
        let costs = in_turns(&[&bundle(&clones[0])?, &bundle(&clones[1])?], &input, 21)?;
        let [before, now] = [0, 1].map(|side| costs[side].cpu_ms / 1000.0);
        println!("| the bundle of `{name}` | {before:.4} | {now:.4} |");
        ratios.push((format!("`{name}`, now ÷ {RELEASE}, up to 1.1"), now / before, 1.1));
    }
    println!();
    ratios.into_iter().for_each(|(what, ratio, most)| bench.target(&what, ratio, ..=most));
    Ok(())
}

/// The clone's own tool, with arguments that hold no space.
fn tool(clone: &Path, line: &str) -> Command {
    let mut tool = contest(&clone.join("target/tool/contest"), clone);
    tool.args(line.split(' '));
    tool
}
