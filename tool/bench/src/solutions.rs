//! The three solutions beside textbook C++, the pathfinding crate and the cost of reading stdin.

use crate::inputs::{self, FAMILIES};
use crate::measure::{call, geometric_mean, in_turns, rustc, Bench, Cost};
use anyhow::{ensure, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROUNDS: usize = 21;
const SIDE: usize = 1000;
/// Ten times the cells of `SIDE`.
const LARGER_SIDE: usize = 3162;

/// A problem's programs, in the order of the table's columns. The floor answers nothing.
struct Rivals {
    textbook: PathBuf,
    unsynced: PathBuf,
    cargo: PathBuf,
    bundle: PathBuf,
    floor: PathBuf,
    pathfinding: Option<PathBuf>,
}

/// The figures of one row that targets are set on.
struct Row {
    /// Of the Cargo build, then of the bundle.
    ours: [Cost; 2],
    textbook_ms: f64,
    unsynced_ms: f64,
    floor_ms: f64,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let pathfinding = Some(bench.peer("fire-pathfinding")?);
    let fire = Rivals { pathfinding, ..Rivals::build(bench, "boj-4179")? };
    let (map, graph) = (Rivals::build(bench, "game-map")?, Rivals::build(bench, "bfs-basic")?);
    let ours = [&*fire.cargo, &fire.bundle];

    println!("| Input (CPU, ms) | C++ | C++, unsynced | pathfinding | Cargo build | Bundle | Floor | Unsynced ÷ bundle |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let (mut rows, mut growths) = (Vec::new(), Vec::new());
    for family in &FAMILIES {
        let input = bench.scratch.write("input", family.input(SIDE))?;
        rows.push(fire.race(family.name, &input)?);
        let smaller = in_turns(&ours, &input, ROUNDS)?;
        let input = bench.scratch.write("input", family.input(LARGER_SIDE))?;
        let larger = in_turns(&ours, &input, ROUNDS)?;
        growths.push([0, 1].map(|build| larger[build].cpu_ms / smaller[build].cpu_ms));
    }
    let input = bench.scratch.write("input", inputs::game_map(SIDE))?;
    let map = map.race("`game-map`, 1000×1000", &input)?;
    let input = bench.scratch.write("input", inputs::graph(SIDE * SIDE))?;
    let graph = graph.race("`bfs-basic`, 10⁶ vertices", &input)?;
    let least = in_turns(&ours, &bench.scratch.write("input", "1 1\nJ\n")?, ROUNDS)?;

    for (build, name) in ["Cargo build", "Bundle"].into_iter().enumerate() {
        let each = |figure: &dyn Fn(&Row) -> f64| rows.iter().map(figure).collect::<Vec<_>>();
        let speedup = |row: &Row| row.textbook_ms / row.ours[build].cpu_ms;
        let speedups = each(&speedup);
        let slowest = speedups.iter().copied().fold(f64::MAX, f64::min);
        let peaks = each(&|row| row.ours[build].memory_mb - least[build].memory_mb);
        let growth = growths.iter().map(|growth| growth[build]).fold(0.0, f64::max);
        let to_floor = geometric_mean(&each(&|row| row.ours[build].cpu_ms / row.floor_ms));

        println!("\n{name} ({:.2} MB on a 1×1 maze):", least[build].memory_mb);
        bench.target("C++ ÷ ours, geometric mean, from 10", geometric_mean(&speedups), 10.0..);
        bench.target("C++ ÷ ours, worst family, from 5", slowest, 5.0..);
        bench.target("MB above 1×1, up to 2", peaks.into_iter().fold(0.0, f64::max), ..=2.0);
        bench.target("CPU for ten times the cells, worst family, up to 15", growth, ..=15.0);
        let over_unsynced = |row: &Row| row.unsynced_ms / row.ours[build].cpu_ms;
        let least = [2.1, 3.0][build];
        let what = format!("game-map, unsynced C++ ÷ ours, from {least}");
        bench.target(&what, over_unsynced(&map), least..);
        bench.target("bfs-basic, unsynced C++ ÷ ours, from 2.5", over_unsynced(&graph), 2.5..);
        println!(
            "- unsynced C++ ÷ ours, geometric mean: {:.2}",
            geometric_mean(&each(&over_unsynced))
        );
        println!("- ours ÷ floor, geometric mean: {to_floor:.2} (the long-term aim is 2)");
    }
    Ok(())
}

impl Rivals {
    fn build(bench: &Bench, name: &str) -> Result<Self> {
        let cpp = |variant: &str, flags: &[&str]| -> Result<PathBuf> {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cpp/{name}.cpp"));
            let executable = bench.scratch.join(format!("{name}-{variant}"));
            let mut compiler = Command::new("g++");
            call(
                compiler
                    .args(["-O2", "-static"])
                    .args(flags)
                    .arg(source)
                    .arg("-o")
                    .arg(&executable),
            )?;
            Ok(executable)
        };
        // In a process of its own: a child's time and memory start from what this one holds.
        let (source, bundle) = (bench.scratch.join("main.rs"), bench.scratch.join(name));
        let mut tool = Command::new(bench.tool()?);
        call(
            tool.current_dir(bench.workspace.root()).args(["bundle", name, "--out"]).arg(&source),
        )?;
        rustc(&source, &bundle)?;
        Ok(Rivals {
            textbook: cpp("textbook", &[])?,
            unsynced: cpp("unsynced", &["-DUNSYNCED"])?,
            cargo: bench.release(name)?,
            bundle,
            floor: bench.peer("floor")?,
            pathfinding: None,
        })
    }

    /// Prints a row of the table.
    fn race(&self, name: &str, input: &Path) -> Result<Row> {
        let always = [&self.floor, &self.textbook, &self.unsynced, &self.cargo, &self.bundle];
        let programs: Vec<_> = always.into_iter().chain(&self.pathfinding).map(|p| &**p).collect();
        let costs = in_turns(&programs, input, ROUNDS)?;
        let agree = costs[1..].iter().all(|cost| cost.answer == costs[1].answer);
        ensure!(agree, "the programs' answers differ on {name}");

        let [floor, textbook, unsynced, cargo, bundle] = [0, 1, 2, 3, 4].map(|at| costs[at].cpu_ms);
        let pathfinding = costs.get(5).map_or(String::new(), |cost| format!("{:.1}", cost.cpu_ms));
        println!(
            "| {name} | {textbook:.1} | {unsynced:.1} | {pathfinding} | {cargo:.1} | {bundle:.1} | {floor:.1} | {:.1}× |",
            unsynced / bundle
        );
        Ok(Row {
            ours: [costs[3], costs[4]],
            textbook_ms: textbook,
            unsynced_ms: unsynced,
            floor_ms: floor,
        })
    }
}
