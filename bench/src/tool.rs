//! The `contest` tool beside the work that it cannot avoid.

use crate::measure::{call, clock_in_turns, contest, rustc, Bench};
use anyhow::Result;
use std::fs::{self, File};
use std::process::Command;

/// The whole of `contest bundle`, beside one compilation of its result.
pub fn bundle(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.clone_at("HEAD", "bundle")?);
    call(contest(&tool, &copy).args(["new", "itertools-heavy"]))?;
    let source = include_str!("../itertools-heavy.rs");
    fs::write(copy.join("crates/itertools-heavy/src/main.rs"), source)?;

    println!(
        "| Solution | Bytes | `contest bundle`, s | `rustc -O`, s | Ratio |\n|---|--:|--:|--:|--:|"
    );
    let (file, mut worst) = (bench.scratch.join("main.rs"), 0.0);
    for name in ["bfs-basic", "game-map", "boj-4179", "itertools-heavy"] {
        let [whole, compiling] = clock_in_turns(5, |job| match job {
            0 => call(contest(&tool, &copy).args(["bundle", name, "--out"]).arg(&file)),
            _ => rustc(&file, &bench.scratch.join("main")),
        })?;
        let (bytes, ratio) = (file.metadata()?.len(), whole / compiling);
        println!("| `{name}` | {bytes} | {whole:.2} | {compiling:.2} | {ratio:.1} |");
        if name != "itertools-heavy" {
            worst = ratio.max(worst);
        }
    }
    println!();
    bench.target("worst ratio of the three solutions, up to 5", worst, ..=5.0);
    Ok(())
}

/// `contest judge` on tiny cases, beside a loop that only starts the solution on each.
pub fn judge(bench: &mut Bench) -> Result<()> {
    const CASES: usize = 100;
    let (tool, solution) = (bench.tool()?, bench.release("boj-4179")?);
    let cases = bench.scratch.join("cases");
    fs::create_dir(&cases)?;
    for case in 0..CASES {
        fs::write(cases.join(format!("{case}.in")), "1 1\nJ\n")?;
        fs::write(cases.join(format!("{case}.out")), "1\n")?;
    }
    let [judged, bare] = clock_in_turns(21, |job| match job {
        0 => {
            let mut judge = contest(&tool, &cases);
            call(judge.args(["judge", "--cases", ".", "--command"]).arg(&solution))
        }
        _ => (0..CASES).try_for_each(|case| {
            call(Command::new(&solution).stdin(File::open(cases.join(format!("{case}.in")))?))
        }),
    })?
    .map(|seconds| seconds * 1000.0 / CASES as f64);
    println!("A case takes {judged:.2} ms under `contest judge` and {bare:.2} ms bare.\n");
    bench.target("ms a case beyond the process, up to 2", judged - bare, ..=2.0);
    Ok(())
}

/// Judging one problem after an edit among 300, beside the same among three.
pub fn workspace(bench: &mut Bench) -> Result<()> {
    let tool = bench.tool()?;
    let copies = [bench.clone_at("HEAD", "three")?, bench.clone_at("HEAD", "many")?];
    eprintln!("adding 297 problems");
    for number in 3..300 {
        call(contest(&tool, &copies[1]).args(["new", &format!("boj-{}", 10_000 + number)]))?;
    }
    let mut worst = 0.0;
    for name in ["boj-4179", "game-map"] {
        let [three, many] = clock_in_turns(9, |which| {
            let source = copies[which].join(format!("crates/{name}/src/main.rs"));
            fs::write(&source, fs::read_to_string(&source)? + "// An edit.\n")?;
            call(contest(&tool, &copies[which]).args(["judge", name]))
        })?;
        println!("`{name}` takes {three:.2} s among 3 problems and {many:.2} s among 300.");
        worst = f64::max(worst, many / three);
    }
    println!();
    bench.target("300 problems ÷ 3, the worse, up to 1.5", worst, ..=1.5);
    Ok(())
}
