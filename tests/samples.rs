//! One test for each `samples/<problem>/<case>.in`, named `<problem>::<case>`.

mod common;

use anyhow::{bail, Result};
use contest::cases::{self, Case};
use contest::judge::Verdict;
use contest::process::Program;
use contest::workspace::Problem;
use std::fs;

fn main() -> Result<std::process::ExitCode> {
    let mut tests = Vec::new();
    for folder in fs::read_dir(common::WORKSPACE.root().join("samples"))? {
        let folder = folder?;
        let name = folder.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || !folder.path().is_dir() {
            continue;
        }
        match common::problem(&name).and_then(|problem| Ok((problem, cases::find(&folder.path())?)))
        {
            Err(error) => tests.push(common::test(name, || Err(error))),
            Ok((problem, cases)) => tests.extend(cases.into_iter().map(|case| {
                let transcript =
                    problem.settings().is_ok_and(|settings| settings.lacks_interactor());
                let problem = problem.clone();
                common::test(format!("{name}::{}", case.name), move || check(&problem, &case))
                    .with_ignored_flag(transcript)
            })),
        }
    }
    tests.sort_by(|a, b| a.name().cmp(b.name()));
    Ok(libtest_mimic::run(&libtest_mimic::Arguments::from_args(), tests).exit_code())
}

fn check(problem: &Problem, case: &Case) -> Result<()> {
    let referee = common::referee(problem)?;
    let ruling = referee.judge(&Program::executable(common::solution(problem)?), case)?;
    match ruling.verdict {
        Verdict::Accepted => Ok(()),
        Verdict::WrongAnswer if referee.interactor.is_none() => {
            let expected = contest::text::excerpt(
                &contest::text::decode(&fs::read(case.require_answer()?)?),
                200,
            ) + "\n";
            let actual = contest::text::excerpt(&ruling.output, 200) + "\n";
            let diff = similar::TextDiff::from_lines(&expected, &actual);
            bail!("WA: {}\n\n{}", ruling.detail, diff.unified_diff().header("expected", "got"))
        }
        verdict => bail!("{}: {}", verdict.code(), ruling.detail),
    }
}
