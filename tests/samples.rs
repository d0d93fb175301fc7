//! One test for each case in `samples/<problem>/`, named `<problem>::<case>`.

mod common;

use anyhow::{bail, Result};
use contest_judge::cases::{self, Case};
use contest_judge::workspace::Problem;
use contest_judge::{files, text};
use libtest2_mimic::{Harness, Trial};

fn main() -> Result<()> {
    let folders = std::fs::read_dir(common::WORKSPACE.root().join("samples"))?.flatten();
    let folders = folders.filter(|folder| folder.path().is_dir());
    let mut names: Vec<_> =
        folders.map(|folder| folder.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| !cases::is_hidden(name));
    names.sort();
    let tests = names.iter().flat_map(|name| {
        tests_of(name).unwrap_or_else(|error| vec![failing(name, format!("{error:#}"))])
    });
    Harness::with_env().discover(tests).main()
}

fn tests_of(name: &str) -> Result<Vec<Trial>> {
    let problem = common::WORKSPACE.problem(Some(name))?;
    let listing = cases::list(&common::WORKSPACE.samples(name))?;
    let obstacle = problem.settings()?.obstacle().map(|obstacle| obstacle.text);
    let test = |case: Case| {
        let ignored =
            obstacle.clone().or(case.is_for_limits().then(|| "`contest judge` runs it".into()));
        let problem = problem.clone();
        common::test(format!("{name}::{}", case.name), ignored, move || check(&problem, &case))
    };
    let halves = (!listing.faults.is_empty()).then(|| failing(name, listing.faults.join("\n")));
    Ok(listing.cases.into_iter().map(test).chain(halves).collect())
}

/// Named so that a filter for the problem's cases finds it too.
fn failing(problem: &str, why: String) -> Trial {
    common::test(format!("{problem}::(its folder)"), None, move || bail!("{why}"))
}

fn check(problem: &Problem, case: &Case) -> Result<()> {
    let referee = common::referee(problem)?;
    referee.require_files(case)?;
    let ruling = referee.judge(&common::solution(problem)?, case)?;
    if ruling.difference.is_some() {
        let expected =
            text::excerpt(&text::decode(&files::read(case.require_answer()?)?), 200) + "\n";
        let actual = text::excerpt(&ruling.output, 200) + "\n";
        let diff = similar::TextDiff::from_lines(&expected, &actual);
        bail!("WA: {}\n\n{}", ruling.detail, diff.unified_diff().header("expected", "got"))
    } else if ruling.verdict.is_failure() {
        bail!(
            "{}: {}\n{}",
            ruling.verdict.code(),
            ruling.reason(),
            ruling.dialogue.unwrap_or_default()
        )
    }
    Ok(())
}
