//! The key `s` in `contest round` once the bundle is ready, beside one compilation of that bundle.

use crate::measure::{call, contest, median, Bench};
use anyhow::{bail, Context, Result};
use contest_judge::problem::cases;
use std::fs;
use std::io::{self, BufRead, BufReader, Lines, PipeReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

const SAVES: usize = 7;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (tool, copy) = (bench.tool()?, bench.fresh_clone("round")?);
    // The client does nothing, so neither a network nor the extension's pace is timed.
    let mut manifest = fs::read_to_string(copy.join("Cargo.toml"))?;
    for judge in ["codeforces", "default"] {
        manifest +=
            &format!("\n[workspace.metadata.contest.judges.{judge}]\nsubmit = \"true {{file}}\"\n");
    }
    fs::write(copy.join("Cargo.toml"), manifest)?;
    // The smallest solution is the quickest to compile, and so the hardest to keep up with.
    call(contest(&tool, &copy).args(["new", "cf-1-a"]))?;
    cases::add(&copy.join("samples/cf-1-a"), "1", b"2\n3 4\n", b"7\n")?;

    let mut round = Round::start(&tool, &copy)?;
    println!("| Solution | `s`, ms | `rustc -O`, ms |\n|---|--:|--:|");
    let mut worst = 0.0;
    for (name, edition) in [("cf-1-a", "2024"), ("game-map", "2021")] {
        let saves = (0..SAVES).map(|_| save_and_submit(&mut round, &copy, name, edition));
        let saves = saves.collect::<Result<Vec<_>>>()?;
        let [key, rustc] = [0, 1].map(|at| median(saves.iter().map(|save| save[at] * 1000.0)));
        println!("| `{name}` | {key:.0} | {rustc:.0} |");
        worst = f64::max(worst, key / rustc);
    }
    println!();
    bench.target("`s` ÷ `rustc -O`, the worse, up to 0.3", worst, ..=0.3);
    Ok(())
}

/// The seconds on the clock of `s`, and of `rustc -O`.
fn save_and_submit(round: &mut Round, copy: &Path, name: &str, edition: &str) -> Result<[f64; 2]> {
    let source = copy.join(format!("crates/{name}/src/main.rs"));
    fs::write(&source, fs::read_to_string(&source)? + "// An edit.\n")?;
    round.wait_for("is ready")?;
    let started = Instant::now();
    writeln!(round.child.stdin.as_ref().context("the round has a stdin")?, "s")?;
    round.wait_for("handed over")?;
    let key = started.elapsed();

    let (mut rustc, started) = (Command::new("rustc"), Instant::now());
    rustc.current_dir(copy.join("bundles"));
    call(rustc.args(["--edition", edition, "-O", &format!("{name}.rs")]))?;
    Ok([key, started.elapsed()].map(|time| time.as_secs_f64()))
}

struct Round {
    child: Child,
    said: Lines<BufReader<PipeReader>>,
}

impl Round {
    fn start(tool: &Path, copy: &Path) -> Result<Self> {
        let (mut command, (reader, writer)) = (contest(tool, copy), io::pipe()?);
        command.args(["round", "--port", "0"]).env("CONTEST_CPH_PORT", "0");
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let mut round = Round { child: command.spawn()?, said: BufReader::new(reader).lines() };
        drop(command);
        round.wait_for("listening").map(|()| round)
    }

    fn wait_for(&mut self, words: &str) -> Result<()> {
        for line in &mut self.said {
            match line? {
                line if line.contains(words) => return Ok(()),
                line if line.starts_with("error") => bail!("the round said: {line}"),
                _ => {}
            }
        }
        bail!("the round ended before it said `{words}`")
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
