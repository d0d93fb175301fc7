//! Times the solutions and the tool in turns with their peers, and holds the ratios to their
//! targets. docs/benchmark.md has the method.
//!
//! Arguments name the parts to run; none means all. The exit status is 1 if a target is missed.

mod first_use;
mod inputs;
mod measure;
mod recipes;
mod searches;
mod solutions;
mod tool;

use anyhow::{bail, Result};
use measure::Bench;
use std::process::ExitCode;

type Part = fn(&mut Bench) -> Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("solutions", solutions::run),
    ("searches", searches::run),
    ("released", solutions::beside_release),
    ("recipes", recipes::run),
    ("bundle", tool::bundle),
    ("judge", tool::judge),
    ("workspace", tool::workspace),
    ("first-use", first_use::run),
];

fn main() -> Result<ExitCode> {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no part `{unknown}`; the parts are {}", names.join(", "));
    }
    ctrlc::set_handler(|| contest_judge::process::clean_up_and_exit())?;
    let mut bench = Bench::new()?;
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            part(&mut bench)?;
        }
    }
    Ok(ExitCode::from(u8::from(bench.missed > 0)))
}
