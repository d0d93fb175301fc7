//! Running rivals in turns, and holding a figure to its target.

use anyhow::{ensure, Context, Result};
use contest_judge::cargo;
use contest_judge::problem::workspace::Workspace;
use contest_judge::process::{self, Limits, Scratch};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Bench {
    pub workspace: Workspace,
    pub scratch: Scratch,
    pub missed: usize,
}

/// A program's medians on one input.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu_ms: f64,
    pub memory_mb: f64,
    /// A hash of what it printed.
    pub answer: u64,
}

impl Bench {
    pub fn new() -> Result<Self> {
        let workspace = Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR")))?;
        Ok(Bench { workspace, scratch: Scratch::new()?, missed: 0 })
    }

    /// A problem, as `cargo build --release` builds it.
    pub fn release(&self, name: &str) -> Result<PathBuf> {
        self.build("", name, name, "release")
    }

    /// One of the benchmark's own programs.
    pub fn peer(&self, name: &str) -> Result<PathBuf> {
        self.build("tool", "bench", name, "release")
    }

    /// The tool as `cargo contest` builds it, which is slower than an installed one.
    pub fn tool(&self) -> Result<PathBuf> {
        self.build("tool", "contest", "contest", "tool")
    }

    fn build(&self, folder: &str, package: &str, name: &str, profile: &str) -> Result<PathBuf> {
        let mut cargo = cargo::command(&self.workspace.root().join(folder));
        cargo.args(["build", "--package", package, "--bin", name, "--profile", profile]);
        call(cargo.arg("--target-dir").arg(&self.workspace.home.target_folder))?;
        let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        Ok(self.workspace.home.target_folder.join(profile).join(file))
    }

    /// A fresh clone, at the last commit.
    pub fn fresh_clone(&self, name: &str) -> Result<PathBuf> {
        let copy = self.scratch.join(name);
        call(Command::new("git").args(["clone", "--quiet"]).arg(self.workspace.root()).arg(&copy))?;
        Ok(copy)
    }

    pub fn target(&mut self, what: &str, figure: f64, wanted: impl RangeBounds<f64>) {
        let met = wanted.contains(&figure);
        self.missed += usize::from(!met);
        println!("- {what}: {figure:.2} ({})", if met { "met" } else { "MISSED" });
    }
}

/// Runs each program on `input` once a round, so that a noisy moment falls on all alike.
pub fn in_turns(programs: &[&Path], input: &Path, rounds: usize) -> Result<Vec<Cost>> {
    let limits = Limits::new(Duration::from_secs(60), 4 << 20);
    let mut costs = vec![Vec::new(); programs.len()];
    for _ in 0..rounds {
        for (program, costs) in programs.iter().zip(&mut costs) {
            let run = process::run(Command::new(program), File::open(input)?, limits)?;
            ensure!(run.succeeded(), "{} {}", program.display(), run.describe());
            let mut answer = DefaultHasher::new();
            run.stdout.hash(&mut answer);
            costs.push(Cost {
                cpu_ms: run.cpu.as_secs_f64() * 1000.0,
                memory_mb: run.memory_kb as f64 / 1024.0,
                answer: answer.finish(),
            });
        }
    }
    let medians = |costs: &Vec<Cost>| Cost {
        cpu_ms: median(costs.iter().map(|cost| cost.cpu_ms)),
        memory_mb: median(costs.iter().map(|cost| cost.memory_mb)),
        answer: costs[0].answer,
    };
    Ok(costs.iter().map(medians).collect())
}

/// The median seconds on the clock of two jobs, run in turns after a round to warm up.
pub fn clock_in_turns(rounds: usize, mut job: impl FnMut(usize) -> Result<()>) -> Result<[f64; 2]> {
    let mut seconds = [Vec::new(), Vec::new()];
    for _ in 0..=rounds {
        for (which, seconds) in seconds.iter_mut().enumerate() {
            let started = Instant::now();
            job(which)?;
            seconds.push(started.elapsed().as_secs_f64());
        }
    }
    Ok(seconds.map(|seconds| median(seconds.into_iter().skip(1))))
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The CPU time of a command that must succeed, with all its children.
pub fn cpu_seconds(command: Command) -> Result<f64> {
    let name = format!("{command:?}");
    let run =
        process::run(command, Stdio::null(), Limits::new(Duration::from_secs(3600), 4 << 20))?;
    ensure!(run.succeeded(), "{name} {}", run.describe());
    Ok(run.cpu.as_secs_f64())
}

/// Runs a command that must succeed.
pub fn call(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let said = [output.stdout, output.stderr].concat();
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&said));
    Ok(())
}

/// Compiles one file as a judge does.
pub fn rustc(source: &Path, executable: &Path) -> Result<()> {
    call(Command::new("rustc").args(["--edition=2021", "-O"]).arg(source).arg("-o").arg(executable))
}

/// The tool, in a workspace that has its own build folder.
pub fn contest(tool: &Path, folder: &Path) -> Command {
    let mut command = Command::new(tool);
    command.current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    command
}
