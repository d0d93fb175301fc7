//! Recipes from docs/recipes.md, as bundles.

use crate::inputs;
use crate::measure::{call, contest, in_turns, rustc, Bench};
use anyhow::{ensure, Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

fn recipe(name: &str) -> Result<&'static str> {
    let page = include_str!("../../../docs/recipes.md");
    let (_, rest) =
        page.split_once(&format!("// crates/{name}/src/main.rs\n")).context("no such recipe")?;
    Ok(rest.split("```").next().unwrap_or_default())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("recipes")?);
    let bundled = |name: &str| -> Result<PathBuf> {
        call(contest(&tool, &copy).args(["new", name]))?;
        fs::write(copy.join(format!("crates/{name}/src/main.rs")), recipe(name)?)?;
        call(contest(&tool, &copy).args(["bundle", name, "--judge", "boj"]))?;
        rustc(&copy.join(format!("bundles/{name}.rs")), &copy.join(name))?;
        Ok(copy.join(name))
    };

    let by_hand = bench.scratch.join("by-hand");
    rustc(&Path::new(env!("CARGO_MANIFEST_DIR")).join("aplusb-by-hand.rs"), &by_hand)?;
    let input = bench.scratch.write("input", inputs::pairs(1_000_000))?;
    let costs = in_turns(&[&bundled("many-aplusb")?, &by_hand], &input, 21)?;
    ensure!(costs[0].answer == costs[1].answer, "the answers differ on many-aplusb");
    bench.target("many-aplusb, by hand ÷ ours, from 1.5", costs[1].cpu_ms / costs[0].cpu_ms, 1.5..);

    rustc(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases-by-hand.rs"), &by_hand)?;
    let input = bench.scratch.write("input", inputs::lists(200_000))?;
    let costs = in_turns(&[&bundled("many-sums")?, &by_hand], &input, 21)?;
    ensure!(costs[0].answer == costs[1].answer, "the answers differ on many-sums");
    bench.target("many-sums, ours ÷ by hand, up to 1.7", costs[0].cpu_ms / costs[1].cpu_ms, ..=1.7);

    let unsolvable = bench.scratch.write("input", "2 1 3\n4 5 6\n7 8 0\n")?;
    let costs = in_turns(&[&bundled("boj-1525")?], &unsolvable, 3)?;
    bench.target("boj-1525, MB, up to its judge's 32", costs[0].memory_mb, ..=32.0);
    Ok(())
}
