//! One test for each case in `samples/<problem>/`, named `<solution>::<case>`, and one for the
//! `#[test]`s of each solution that has any.

use crate::args::Args;
use crate::{own_tests, test, BUILDER};
use anyhow::{anyhow, bail, ensure, Result};
use contest_judge::build::Mode;
use contest_judge::problem::cases::{self, Case};
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::{Problem, Sources};
use contest_judge::process::{Limits, Program};
use contest_judge::ruling::{Referee, Relapse, Ruling, Verdict};
use contest_judge::{files, text, TOOL};
use libtest2_mimic::{RunError, Trial};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

/// `tests/problem` sets it to the folder of the one package to test.
const ONLY: &str = "CONTEST_TEST_PACKAGE";

pub fn tests(workspace: &Workspace, args: &mut Args) -> Result<Vec<Trial>> {
    let package = std::env::var_os(ONLY).map(PathBuf::from);
    if let Some(folder) = &package {
        let is_member = workspace.packages.iter().any(|it| it.folder() == folder);
        ensure!(is_member, "{} is no package of this workspace", files::show(folder));
    }
    // Under `cargo test -p NAME`, Cargo itself runs the solutions' own tests.
    let own = workspace.all_solutions().filter(|_| package.is_none());
    let own = Vec::from_iter(own.filter_map(|binary| own_tests::test(binary, args)));
    if args.wants_only_ignored {
        return Ok(own);
    }
    let is_chosen = |it: &&Binary| match &package {
        Some(folder) => it.folder() == folder,
        None => it.samples.is_dir(),
    };
    let mut tests = BTreeMap::new();
    for binary in workspace.all_solutions().filter(is_chosen) {
        let (name, mut cases) = (&binary.name, tests_of(binary));
        if package.is_some() && cases.as_ref().is_ok_and(Vec::is_empty) && !binary.has_tests() {
            cases = Err(anyhow!("{name} has no sample; `{TOOL} sample {name}` adds one"));
        }
        tests.insert(name.clone(), cases);
    }
    let others = package.is_none().then(|| of_other_folders(workspace));
    let tests = tests.into_iter().chain(others.into_iter().flatten());
    let tests = tests.flat_map(|(name, tests)| {
        tests.unwrap_or_else(|error| vec![failing(&name, format!("{error:#}"))])
    });
    Ok(tests.chain(own).collect())
}

/// The samples folders that are named for no problem. Only a tool's binary may have one.
fn of_other_folders(workspace: &Workspace) -> Vec<(String, Result<Vec<Trial>>)> {
    let folders = std::fs::read_dir(workspace.root().join("samples")).into_iter().flatten();
    let folders = folders.flatten().filter(|folder| folder.path().is_dir());
    let names = folders.map(|folder| folder.file_name().to_string_lossy().into_owned());
    let known = BTreeSet::from_iter(workspace.names());
    let tests = |name: &str| {
        let binary = workspace.problem(Some(name))?;
        let (meant, samples) = (&binary.name, &binary.samples);
        ensure!(
            samples.ends_with(name),
            "the samples of {meant} belong in {}",
            files::show(samples)
        );
        tests_of(&binary)
    };
    let others = names.filter(|name| !cases::is_hidden(name) && !known.contains(name));
    others.map(|name| (name.clone(), tests(&name))).collect()
}

fn tests_of(binary: &Binary) -> Result<Vec<Trial>> {
    let (name, problem, built) =
        (&binary.name, Problem::load(Sources::of(binary))?, Default::default());
    let subject = Arc::new(Subject { problem, built });
    let Problem { listing, obstacle, .. } = &subject.problem;
    let mut tests = Vec::new();
    for (at, case) in listing.cases.iter().enumerate() {
        let name = format!("{name}::{}", case.name);
        tests.push(match obstacle {
            Some(obstacle) => test(name, Some(obstacle.text.clone()), || Ok(())),
            None => test_of_case(name, subject.clone(), at),
        });
    }
    tests.extend((!listing.faults.is_empty()).then(|| failing(name, listing.faults.join("\n"))));
    Ok(tests)
}

/// It is ignored if it turns out to be undecided. It lets go of the subject's programs when it has run.
fn test_of_case(name: String, subject: Arc<Subject>, at: usize) -> Trial {
    let subject = Mutex::new(Some(subject));
    Trial::test(name.clone(), move |context| {
        let subject = subject.lock().ok().and_then(|mut it| it.take()).expect("a test runs once");
        let doubt = subject.check(at).map_err(|error| RunError::fail(format!("{error:#}")))?;
        let Some(doubt) = doubt else { return Ok(()) };
        // Only the harness's JSON has the reason.
        eprintln!("{name} is ignored:\n{}", text::indent(&doubt));
        context.ignore_for(doubt)
    })
}

/// Named so that a filter for the problem's cases finds it too.
fn failing(problem: &str, why: String) -> Trial {
    test(format!("{problem}::(its folder)"), None, move || bail!("{why}"))
}

/// What is built when a case first needs it, or why it could not be.
type Once<T> = OnceLock<Result<T, String>>;

fn once<T>(cell: &Once<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    let built = cell.get_or_init(|| build().map_err(|error| format!("{error:#}")));
    built.as_ref().map_err(|error| anyhow!("{error}"))
}

/// The builds that a case may go through.
const MODES: [Mode; 3] = [Mode::Debug, Mode::Checked, Mode::Judge];

struct Subject {
    problem: Problem,
    built: (Once<Referee>, [Once<Program>; MODES.len()]),
}

impl Subject {
    fn judge(&self, mode: Mode, case: &Case) -> Result<Ruling> {
        let (problem, (referee, solutions)) = (&self.problem, &self.built);
        let referee = once(referee, || Referee::of(problem, BUILDER.with(Mode::Judge)))?;
        referee.require_files(case)?;
        let at = MODES.iter().position(|&known| known == mode).expect("the mode is listed");
        let solution = once(&solutions[at], || BUILDER.with(mode).solution(problem))?;
        if mode == Mode::Debug {
            return referee.judge(solution, case);
        }
        // The time limit only stops a runaway, so that no test depends on the machine's speed.
        let ample = referee.allowing(|limits| Limits { time: limits.for_helper().time, ..limits });
        ample.judge(solution, case)
    }

    /// A pass or a panic of the debug build stands. Any other failure may be that build's own, so the
    /// case goes on to an optimised build with checks, and at last to the judge's.
    fn rule(&self, case: &Case) -> Result<Ruling> {
        for mode in [Mode::Debug, Mode::Checked] {
            let ruling = self.judge(mode, case)?;
            match ruling.verdict {
                Verdict::Accepted | Verdict::Unchecked | Verdict::Undecided => return Ok(ruling),
                Verdict::RuntimeError if !ruling.has_crashed => return Ok(ruling),
                Verdict::WrongAnswer => break,
                _ => {}
            }
        }
        self.judge(Mode::Judge, case)
    }

    /// A case that fails only after others in one process. How long that takes shows nothing here.
    fn leak(&self) -> Result<Option<Relapse>> {
        let (referee, [debug, ..]) = &self.built;
        let (Some(Ok(referee)), Some(Ok(solution))) = (referee.get(), debug.get()) else {
            return Ok(None);
        };
        let mut cases = self.problem.listing.cases.clone();
        cases.retain(|case| referee.require_files(case).is_ok());
        let relapse = referee.judge_in_a_row(solution, &cases)?;
        Ok(relapse.filter(|it| it.is_leak && it.ruling.verdict != Verdict::TimeLimit))
    }

    /// Returns why the case at this place is undecided, if it is. The last one answers for a leak too.
    fn check(&self, at: usize) -> Result<Option<String>> {
        let cases = &self.problem.listing.cases;
        let (mut case, mut ruling) = (cases[at].clone(), self.rule(&cases[at])?);
        if at + 1 == cases.len() && !ruling.verdict.is_failure() {
            if let Some(leak) = self.leak()? {
                (case, ruling) = (leak.case, leak.ruling);
            }
        }
        if ruling.verdict == Verdict::Undecided {
            return Ok(Some(ruling.detail));
        }
        if ruling.difference.is_some() {
            let expected = case.answer.as_deref().map(files::read).transpose()?.unwrap_or_default();
            let expected = text::excerpt(&text::decode(&expected), 200) + "\n";
            let actual = text::excerpt(&ruling.output, 200) + "\n";
            let input = self.problem.rules.function.as_ref().map(|_| files::read(&case.input));
            let input = input.transpose()?.map(|input| self.problem.shown(&input));
            let input = input.map(|input| text::excerpt(&input, 20) + "\n\n").unwrap_or_default();
            let diff = similar::TextDiff::from_lines(&expected, &actual);
            bail!(
                "WA: {}\n\n{input}{}",
                ruling.detail,
                diff.unified_diff().header("expected", "got")
            )
        }
        let (code, reason) = (ruling.verdict.code(), ruling.reason());
        ensure!(
            !ruling.verdict.is_failure(),
            "{code}: {reason}\n{}",
            ruling.dialogue.unwrap_or_default()
        );
        Ok(None)
    }
}
