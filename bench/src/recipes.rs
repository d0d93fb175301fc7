//! Recipes from docs/recipes.md, as bundles, beside loops written by hand.

use crate::inputs;
use crate::measure::{call, contest, in_turns, rustc, Bench};
use anyhow::{ensure, Context, Result};
use std::fs;
use std::path::Path;

fn recipe(name: &str) -> Result<&'static str> {
    let page = include_str!("../../docs/recipes.md");
    let (_, rest) =
        page.split_once(&format!("// crates/{name}/src/main.rs\n")).context("no such recipe")?;
    Ok(rest.split("```").next().unwrap_or_default())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.clone_at("HEAD", "recipes")?);
    let pairs = || inputs::pairs(1_000_000);
    let works: [(_, _, _, &dyn Fn() -> Vec<u8>, _); 4] = [
        ("many-aplusb", recipe("many-aplusb")?, "many-aplusb", &pairs, 2.2),
        ("aplusb-by-macro", include_str!("../aplusb-by-macro.rs"), "many-aplusb", &pairs, 1.0),
        ("cses-1192", recipe("cses-1192")?, "cses-1192", &|| inputs::chequerboard(1000), 1.0 / 1.5),
        ("boj-1261", recipe("boj-1261")?, "boj-1261", &|| inputs::walls_to_break(1000), 1.0 / 1.5),
    ];
    for (name, source, peer, input, least) in works {
        call(contest(&tool, &copy).args(["new", name]))?;
        fs::write(copy.join(format!("crates/{name}/src/main.rs")), source)?;
        call(contest(&tool, &copy).args(["bundle", name, "--judge", "boj"]))?;
        let (ours, theirs) = (bench.scratch.join("ours"), bench.scratch.join("theirs"));
        rustc(&copy.join(format!("bundles/{name}.rs")), &ours)?;
        rustc(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("by-hand/{peer}.rs")), &theirs)?;
        let input = bench.scratch.write("input", input())?;
        let costs = in_turns(&[&ours, &theirs], &input, 21)?;
        ensure!(costs[0].answer == costs[1].answer, "the answers differ on {name}");
        let (ours, theirs) = (costs[0].cpu_ms, costs[1].cpu_ms);
        let what =
            format!("{name}, by hand ({theirs:.1} ms) ÷ ours ({ours:.1} ms), from {least:.2}");
        bench.target(&what, theirs / ours, least..);
    }
    Ok(())
}
