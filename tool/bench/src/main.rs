//! Times the solutions and the tool in turns with their peers, and holds the ratios to their
//! targets. docs/benchmark.md has the method.
//!
//! Arguments name the parts to run, or `all`. With none, the quick parts run. The exit status is 1 if a target is missed.

mod driver;
mod editor;
mod first_use;
mod inputs;
mod list;
mod measure;
mod reading;
mod recipes;
mod round;
mod searches;
mod solutions;
mod tool;
mod weight;

use anyhow::{bail, Result};
use measure::Bench;
use std::process::ExitCode;

const QUICK: usize = 3;

type Part = fn(&mut Bench) -> Result<()>;

/// The first `QUICK` of them take a few minutes together.
const PARTS: [(&str, Part); 12] = [
    ("solutions", solutions::run),
    ("searches", searches::run),
    ("judge", tool::judge),
    ("reading", reading::run),
    ("recipes", recipes::run),
    ("driver", driver::run),
    ("bundle", tool::bundle),
    ("round", round::run),
    ("workspace", tool::workspace),
    ("list", list::run),
    ("first-use", first_use::run),
    ("weight", weight::run),
];

fn main() -> Result<ExitCode> {
    let (args, names): (Vec<_>, _) =
        (std::env::args().skip(1).collect(), PARTS.map(|(name, _)| name));
    let wanted: Vec<_> = match &args[..] {
        [] => names[..QUICK].into(),
        [all] if all == "all" => names.into(),
        _ => args.iter().map(String::as_str).collect(),
    };
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        bail!("there is no part `{unknown}`; the parts are {}", names.join(", "));
    }
    ctrlc::set_handler(|| contest_judge::process::clean_up_and_exit())?;
    let mut bench = Bench::new()?;
    for (name, part) in PARTS {
        if wanted.contains(&name) {
            println!("\n## {name}\n");
            part(&mut bench)?;
        }
    }
    Ok(ExitCode::from(u8::from(bench.missed > 0)))
}
