//! The `contest` tool beside the work that it cannot avoid.

use crate::measure::{call, clock_in_turns, contest, cpu_seconds, median, Bench};
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// `contest bundle` after `contest judge`, beside one compilation of its result.
pub fn bundle(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("bundle")?);
    call(contest(&tool, &copy).args(["new", "itertools-heavy"]))?;
    fs::write(copy.join("samples/itertools-heavy/1.limits.in"), "3\n5 1 4\n")?;
    let source = include_str!("../itertools-heavy.rs");
    fs::write(copy.join("crates/itertools-heavy/src/main.rs"), source)?;

    println!("| Solution | Bytes | `rustc -O`, s | First time | After an edit | Nothing changed |");
    println!("|---|--:|--:|--:|--:|--:|");
    let (mut of_game_map, mut largest) = ([0.0; 3], 0);
    for name in ["bfs-basic", "game-map", "boj-4179", "itertools-heavy"] {
        let rounds =
            (0..3).map(|_| bundle_three_times(&tool, &copy, name)).collect::<Result<Vec<_>>>()?;
        let ratios = [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at] / round[3])));
        let ([first, edited, unchanged], compiling) =
            (ratios, median(rounds.iter().map(|round| round[3])));
        let bytes = copy.join(format!("bundles/{name}.rs")).metadata()?.len();
        println!(
            "| `{name}` | {bytes} | {compiling:.2} | {first:.1} | {edited:.1} | {unchanged:.2} |"
        );
        largest = if name == "itertools-heavy" { largest } else { largest.max(bytes) };
        of_game_map = if name == "game-map" { ratios } else { of_game_map };
    }
    println!();
    call(contest(&tool, &copy).args(["new", "cf-1-a"]))?;
    call(contest(&tool, &copy).args(["bundle", "cf-1-a"]))?;
    let new = copy.join("bundles/cf-1-a.rs").metadata()?.len();
    bench.target("a new problem, bytes, up to 12,000", new as f64, ..=12_000.0);
    bench.target("the largest of the three solutions, up to 36,000", largest as f64, ..=36_000.0);
    for (ratio, (when, most)) in of_game_map.into_iter().zip([
        ("the first time", 3.0),
        ("after an edit", 1.5),
        ("with nothing changed", 0.2),
    ]) {
        bench.target(&format!("game-map, {when}, up to {most}"), ratio, ..=most);
    }
    Ok(())
}

/// The CPU seconds of the first bundle, one after an edit, one with nothing changed, and `rustc -O`.
fn bundle_three_times(tool: &Path, copy: &Path, name: &str) -> Result<[f64; 4]> {
    let run = |command: &str| {
        let mut contest = contest(tool, copy);
        contest.args([command, name]);
        cpu_seconds(contest)
    };
    let source = copy.join(format!("crates/{name}/src/main.rs"));
    let original = fs::read_to_string(&source)?;
    let _ = fs::remove_dir_all(copy.join("target/contest"));
    run("judge")?;
    let first = run("bundle")?;
    fs::write(
        &source,
        original.replace("fn main() {", "fn main() {\n    std::hint::black_box(1);"),
    )?;
    run("judge")?;
    let [edited, unchanged] = [run("bundle")?, run("bundle")?];
    fs::write(&source, original)?;
    let mut rustc = Command::new("rustc");
    rustc.current_dir(copy.join("bundles")).args(["--edition=2021", "-O", &format!("{name}.rs")]);
    Ok([first, edited, unchanged, cpu_seconds(rustc)?])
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
    let copies = [bench.fresh_clone("three")?, bench.fresh_clone("many")?];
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
