//! One test for all the `#[test]`s of a solution, which Cargo passes over.

use crate::args::Args;
use crate::BUILDER;
use anyhow::{ensure, Result};
use contest_judge::problem::workspace::Binary;
use contest_judge::problem::{Problem, Sources};
use contest_judge::process;
use libtest2_mimic::Trial;
use std::process::Stdio;

/// A filter may name one of those tests. Only a build would tell, so each solution whose source has
/// the filter's words is built. Its test is then added to the filters.
pub fn test(binary: &Binary, args: &mut Args) -> Option<Trial> {
    let name = format!("{}::(its own tests)", binary.name);
    if !binary.has_skipped_tests() {
        return None;
    }
    let mut passed_on = args.for_own_tests.clone();
    if !args.chooses(&name) {
        let is_mentioned = |filter: &&String| filter.split("::").all(|it| binary.mentions(it));
        args.filters.iter().find(is_mentioned)?;
        passed_on.extend(args.filters.iter().cloned());
        passed_on.extend(args.is_exact.then(|| "--exact".into()));
        args.for_harness.push(name.clone());
    }
    let (binary, shows_output) = (binary.clone(), args.shows_output);
    Some(crate::test(name, None, move || run(&binary, &passed_on, shows_output)))
}

fn run(binary: &Binary, args: &[String], shows_output: bool) -> Result<()> {
    let tests = BUILDER.unit_tests(&Problem::load(Sources::of(binary))?)?;
    let output = process::output(tests.command(&[]).args(args).stderr(Stdio::piped()))?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{}", said.trim());
    if shows_output {
        println!("{said}");
    }
    Ok(())
}
