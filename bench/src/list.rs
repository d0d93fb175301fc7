//! `contest list` among 500 problems, beside the call to Cargo that it cannot avoid.

use crate::measure::{call, contest, cpu_seconds, median, Bench};
use anyhow::{ensure, Result};
use contest_judge::problem::cases;
use contest_judge::{cargo, files};

const PROBLEMS: usize = 500;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("list")?);
    let names = Vec::from_iter((3..PROBLEMS).map(|number| format!("boj-{}", 10_000 + number)));
    eprintln!("adding and judging {} problems", names.len());
    call(contest(&tool, &copy).args(["new", "boj-0"]))?;
    for name in &names {
        // Each has been edited and has passed, which is the most work, since all its files are read.
        for (file, more) in [("Cargo.toml", ""), ("src/main.rs", "// An edit.\n")] {
            let text = files::read_text(&copy.join("crates/boj-0").join(file))? + more;
            let path = copy.join("crates").join(name).join(file);
            files::create(&path, text.replace("boj-0", name).as_bytes())?;
        }
        for case in ["1", "2"] {
            let (input, answer) = (format!("1\n{case}\n"), format!("{case}\n"));
            cases::add(
                &copy.join("samples").join(name),
                case,
                input.as_bytes(),
                answer.as_bytes(),
            )?;
        }
    }
    call(contest(&tool, &copy).args(["remove", "boj-0"]))?;
    call(contest(&tool, &copy).args(["judge", "boj", "bfs-basic", "game-map"]))?;
    let list = String::from_utf8(contest(&tool, &copy).arg("list").output()?.stdout)?;
    ensure!(list.contains(&format!("{PROBLEMS} passing")), "not every problem has passed:\n{list}");

    let round = |_| {
        let (mut list, mut metadata) = (contest(&tool, &copy), cargo::command(&copy));
        list.arg("list");
        metadata.args(["metadata", "--format-version=1", "--no-deps"]);
        Ok([cpu_seconds(list)?, cpu_seconds(metadata)?])
    };
    let rounds = (0..11).map(round).collect::<Result<Vec<_>>>()?;
    let [list, metadata] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    println!("`contest list` takes {list:.2} CPU seconds, and `cargo metadata` {metadata:.2}.\n");
    bench.target("`list` ÷ `cargo metadata --no-deps`, up to 3", list / metadata, ..=3.0);
    Ok(())
}
