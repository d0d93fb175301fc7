//! The three solutions as single files: small, free of warnings, and right on every sample, on
//! each edition that a judge uses.

mod common;

use anyhow::{ensure, Result};
use contest::bundle::{self, Args};

/// A profile that has none of the solutions' crates, for each edition.
const JUDGES: [(&str, u16); 3] = [("cses", 2018), ("boj", 2021), ("codeforces", 2024)];

fn main() -> std::process::ExitCode {
    let mut tests = Vec::new();
    for name in ["bfs-basic", "boj-4179", "game-map"] {
        for (judge, edition) in JUDGES {
            tests.push(common::test(format!("{name}::edition_{edition}"), move || {
                check(name, judge)
            }));
        }
    }
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), tests).exit_code()
}

fn check(name: &str, judge: &str) -> Result<()> {
    let problem = common::problem(name)?;
    let args = Args { judge: Some(judge.into()), ..Args::default() };
    let bundle = bundle::make(&common::WORKSPACE, &problem, &args)?;
    let (text, samples) = (&bundle.text, contest::cases::find(&problem.samples)?.len());

    ensure!(text.len() <= 32 << 10 && !bundle.minified, "it is {} bytes", text.len());
    ensure!(bundle.warnings.is_empty(), "{}", bundle.warnings.concat());
    ensure!(bundle.samples == samples, "it ran {} of {samples} samples", bundle.samples);
    let source = std::fs::read_to_string(&problem.target.src_path)?;
    for comment in source.lines().filter(|line| line.trim_start().starts_with("//")) {
        ensure!(text.contains(comment), "it lost the comment {comment:?}");
    }
    for unwanted in ["trace", "stress_gen", "#[test]", env!("CARGO_MANIFEST_DIR")] {
        ensure!(!text.contains(unwanted), "it holds {unwanted:?}");
    }
    Ok(())
}
