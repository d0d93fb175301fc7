//! One run of one solution on one case, and its verdict.

use super::dialogue::{self, Dialogue};
use super::protocol::{Convention, Opinion, Paths};
use super::supply::Supply;
use super::{sandbox, Difference};
use crate::build::Builder;
use crate::problem::cases::{Case, Need};
use crate::problem::rules::{Checking, Protocol, Rule, Rules};
use crate::problem::{Helper, Problem};
use crate::process::{self, End, Limits, Outcome, Program, Scratch};
use crate::{files, text, Remedy};
use anyhow::{bail, Context, Result};
use std::path::{absolute, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// It kept its limits, and its output was not compared.
    Unchecked,
    /// It differs from the answer in a way that the statement may allow.
    Undecided,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::Unchecked => "OK",
            Verdict::Undecided => "UD",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
        }
    }

    pub fn is_failure(self) -> bool {
        self > Verdict::Undecided
    }

    /// Neither a failure nor undecided.
    pub fn is_pass(self) -> bool {
        self < Verdict::Undecided
    }
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The reason for a failure, or a doubt about a pass. Safe to print.
    pub detail: String,
    /// The detail names a setting that would forgive the difference.
    pub is_forgivable: bool,
    /// A signal or an exception ended it, as on a stack overflow.
    pub has_crashed: bool,
    pub cpu: Duration,
    pub memory_kb: u64,
    pub output: Vec<u8>,
    /// The last 16 KiB.
    pub stderr: Vec<u8>,
    pub difference: Option<Difference>,
    /// What the solution and the interactor said to each other. Safe to print.
    pub dialogue: Option<String>,
}

impl Ruling {
    /// The detail, with a crash's last words, for where stderr is not shown.
    pub fn reason(&self) -> String {
        match self.verdict {
            Verdict::RuntimeError => {
                format!("{}\n{}", self.detail, process::last_words(&self.stderr)).trim_end().into()
            }
            _ => self.detail.clone(),
        }
    }
}

/// A problem's rules, with its checker and its interactor built.
#[derive(Clone)]
pub struct Referee {
    pub rules: Rules,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub(super) supply: Arc<Supply>,
    /// Applied to the limits of each case.
    allowance: fn(Limits) -> Limits,
}

/// What became of the output of a run.
pub(super) enum Finding {
    Right(Option<String>),
    Unchecked(Option<String>),
    Wrong(String),
    /// With the setting that would forgive it, if there is one.
    Different(Box<Difference>, Option<String>),
    /// With why it may be right, and what settles that.
    Undecided(Box<Difference>, String),
}

/// A case's files as a judge would have them.
pub(super) struct Files {
    pub input: PathBuf,
    answer: Option<PathBuf>,
    /// Most cases need no scratch folder, and making one would be most of the tool's overhead.
    scratch: Option<Scratch>,
}

impl Referee {
    pub fn of(problem: &Problem, builder: Builder) -> Result<Self> {
        if let Some(obstacle) = &problem.obstacle {
            bail!(obstacle.clone());
        }
        let build = |helper: &Option<Helper>| {
            helper.as_ref().map(|helper| builder.helper(problem, helper)).transpose()
        };
        Ok(Referee {
            rules: problem.rules.clone(),
            checker: build(&problem.checker)?,
            interactor: build(&problem.interactor)?,
            supply: Arc::new(Supply::new(problem, builder)),
            allowance: |limits| limits,
        })
    }

    /// The same rules with other limits, for a build that is not the judge's.
    pub fn allowing(&self, allowance: fn(Limits) -> Limits) -> Self {
        Referee { allowance, ..self.clone() }
    }

    /// The rules that hold for `case`.
    pub fn checking(&self, case: &Case) -> Checking {
        let mut checking = case.checking.as_ref().unwrap_or(&self.rules.checking).clone();
        checking.limits = (self.allowance)(checking.limits);
        if case.need == Need::Limits {
            checking.comparison.rule = Rule::None;
        }
        checking
    }

    /// A generated input as a case, which is checked as far as these rules can with what it has.
    pub fn generated(&self, name: String, input: PathBuf, answer: Option<PathBuf>) -> Case {
        let mut case = Case::new(name, input, answer);
        if self.require_files(&case).is_err() {
            case.need = if self.checker.is_some() { Need::Checker } else { Need::Limits };
        }
        case
    }

    /// Fails if the case lacks what it is to be checked with.
    pub fn require_files(&self, case: &Case) -> Result<()> {
        let is_compared =
            self.interactor.is_none() && self.checking(case).comparison.rule != Rule::None;
        let needs_answer =
            self.checker.as_ref().map_or(is_compared, |_| self.checker_needs_answer());
        let file = || files::show(&case.input);
        match case.need {
            Need::Answer
                if needs_answer && case.answer.is_none() && case.makers.answer.is_none() =>
            {
                bail!("{} has no .out or .ans beside it", file())
            }
            Need::Checker if self.checker.is_none() => {
                bail!("{} has no answer, and the problem has no checker for it", file())
            }
            _ => Ok(()),
        }
    }

    /// The name by which commands know the problem, if the cases belong to one.
    pub(super) fn problem_name(&self) -> Option<&str> {
        self.supply.problem.binary.as_ref().map(|binary| &*binary.problem().name)
    }

    fn checker_needs_answer(&self) -> bool {
        self.rules.protocol != Protocol::CargoCompete
    }

    fn convention<'a>(&self, checking: &'a Checking) -> Convention<'a> {
        let (Rules { protocol, is_scored, helper_time, .. }, mut limits) =
            (&self.rules, checking.limits.for_helper());
        limits.time = limits.time.max(helper_time.unwrap_or_default());
        Convention { protocol: *protocol, args: &checking.args, is_scored: *is_scored, limits }
    }

    /// Every verdict comes from here. An error is the case's, the tool's, the checker's or the
    /// interactor's, and never the solution's.
    pub fn judge(&self, solution: &Program, case: &Case) -> Result<Ruling> {
        self.require_files(case)?;
        let case = self.supply(case)?;
        let (mut files, mut checking) = (Files::of(&case)?, self.checking(&case));
        if let Some(answer) = files.answer.as_ref().filter(|_| !self.rules.has_output_limit) {
            let most = &mut checking.limits.output_bytes;
            *most = (*most).max(answer.metadata()?.len() * 2);
        }
        let checker = self.checker.as_ref().filter(|_| case.need != Need::Limits);
        let mut run = |sandbox| {
            let limits = Limits { sandbox, ..checking.limits };
            self.run(solution, checker, &mut files, &Checking { limits, ..checking.clone() })
        };
        let ruling = run(checking.limits.sandbox)?;
        sandbox::explain(ruling, &self.supply.problem.judge.name, &checking.limits, run)
    }

    fn run(
        &self,
        solution: &Program,
        checker: Option<&Program>,
        files: &mut Files,
        checking: &Checking,
    ) -> Result<Ruling> {
        if let Some(interactor) = &self.interactor {
            return self.interact([solution, interactor], checker, files, checking);
        }
        let outcome = self.rules.streams.run(solution, &files.input, checking.limits)?;
        let finding = match outcome.succeeded() {
            true => self.examine(&outcome.stdout, checker, files, checking)?,
            false => Finding::Unchecked(None),
        };
        let mut ruling = rule(outcome, finding, &checking.limits);
        if let (Some(name), Verdict::WrongAnswer, []) =
            (&self.rules.streams.output_file, ruling.verdict, &ruling.output[..])
        {
            ruling.detail =
                format!("the answer must go to the file `{name}`, which is missing or empty");
        }
        Ok(ruling)
    }

    /// What the interactor writes for the checker when it talks to a `reference` solution. That is the
    /// answer of an interactive test.
    pub(super) fn results_of(&self, reference: &Program, input: &Path) -> Result<Vec<u8>> {
        let (interactor, notes) =
            (self.interactor.as_ref().context("there is no interactor")?, Scratch::new()?);
        let (paths, checking) =
            (Paths { input, answer: None, notes: &notes }, &self.rules.checking);
        let convention = self.convention(checking);
        let dialogue = talk([reference, interactor], &convention, &paths, convention.limits)?;
        match convention.hear(&dialogue, &notes)? {
            Opinion::Rejects(objection) => bail!(objection),
            _ if !dialogue.solution.succeeded() => bail!("it {}", dialogue.solution.describe()),
            _ => files::read(&notes.join("results")),
        }
    }

    fn interact(
        &self,
        programs: [&Program; 2],
        checker: Option<&Program>,
        files: &mut Files,
        checking: &Checking,
    ) -> Result<Ruling> {
        let (notes, convention) = (Scratch::new()?, self.convention(checking));
        let dialogue = talk(programs, &convention, &files.paths(&notes), checking.limits)?;
        let results = files::read(&notes.join("results"))?;
        let finding = match convention.hear(&dialogue, &notes)? {
            Opinion::Rejects(objection) => Finding::Wrong(objection),
            _ if !dialogue.solution.succeeded() => Finding::Unchecked(None),
            Opinion::Scores(score) => Finding::Unchecked(Some(score)),
            _ if checker.is_none() && results.trim_ascii().is_empty() => Finding::Right(None),
            // As testlib's A+B interactor does, it has left the verdict to whoever reads its results.
            Opinion::Accepts => match self.examine(&results, checker, files, checking)? {
                Finding::Different(why, _) if !self.rules.compares_results => bail!(Remedy::Results.of(format!(
                    "the interactor wrote results for a checker, and they are not the expected answer: {why}"
                ))),
                Finding::Different(why, _) => Finding::Wrong(why.to_string()),
                Finding::Unchecked(_) if checking.comparison.rule != Rule::None => {
                    Finding::Unchecked(Some("the interactor wrote results, and there is no checker or answer to check them".into()))
                }
                finding => finding,
            },
        };
        let mut ruling = rule(dialogue.solution, finding, &checking.limits);
        if ruling.verdict == Verdict::TimeLimit && dialogue.was_deadlocked {
            ruling.detail =
                "it and the interactor each waited for the other; is its output flushed?".into();
        }
        Ok(Ruling { dialogue: Some(dialogue.transcript), ..ruling })
    }

    pub(super) fn examine(
        &self,
        output: &[u8],
        checker: Option<&Program>,
        files: &mut Files,
        checking: &Checking,
    ) -> Result<Finding> {
        if let Some(checker) = checker {
            let (output, notes) = (files.write("output", output)?, Scratch::new()?);
            let is_whole = files.answer.is_some() || !self.checker_needs_answer();
            return Ok(
                match self.convention(checking).check(checker, &output, &files.paths(&notes))? {
                    Opinion::Rejects(objection) => Finding::Wrong(objection),
                    Opinion::Scores(score) => Finding::Unchecked(Some(score)),
                    Opinion::Accepts if is_whole => Finding::Right(None),
                    Opinion::Accepts => Finding::Unchecked(None),
                },
            );
        }
        let comparison = checking.comparison;
        let Some(answer) = files.answer.as_ref().filter(|_| comparison.rule != Rule::None) else {
            return Ok(Finding::Unchecked(None));
        };
        if comparison.rule.is_of_values() {
            return self.examine_values(comparison, &files.input, answer, output);
        }
        Ok(checking.examine(self.problem_name(), &files::read(answer)?, output))
    }
}

fn talk(
    [solution, interactor]: [&Program; 2],
    convention: &Convention<'_>,
    paths: &Paths<'_>,
    limits: Limits,
) -> Result<Dialogue> {
    let interactor = convention.interactor(interactor, paths)?;
    let accepts = |outcome: &Outcome| convention.interactor_accepts(outcome, paths.notes);
    dialogue::hold(solution.command(&[]), interactor, [limits, convention.limits], accepts)
}

pub(super) fn rule(outcome: Outcome, finding: Finding, limits: &Limits) -> Ruling {
    let (mut difference, is_forgivable) = (None, matches!(finding, Finding::Different(_, Some(_))));
    let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
    let (verdict, detail) = match (finding, &outcome.end) {
        (Finding::Wrong(objection), _) => (Verdict::WrongAnswer, objection),
        (Finding::Different(found, hint), _) => {
            let found = difference.insert(*found);
            (
                Verdict::WrongAnswer,
                hint.map_or(found.to_string(), |hint| format!("{found}\n{hint}")),
            )
        }
        (Finding::Undecided(found, doubt), _) => {
            (Verdict::Undecided, format!("{}\n{doubt}", difference.insert(*found)))
        }
        (Finding::Right(note), End::Exited(0)) => (Verdict::Accepted, note.unwrap_or_default()),
        (Finding::Unchecked(note), End::Exited(0)) => {
            (Verdict::Unchecked, note.unwrap_or_default())
        }
        (_, End::OverTime) if outcome.cpu < limits.time / 2 => {
            (Verdict::TimeLimit, "it slept or waited for most of its time".into())
        }
        (_, End::OverTime) => (Verdict::TimeLimit, format!("over {} s", limits.time.as_secs_f64())),
        (_, End::OverMemory) => {
            (Verdict::MemoryLimit, format!("over {} MB", limits.memory_kb / 1024))
        }
        (_, End::OverOutput) => {
            (Verdict::OutputLimit, format!("over {} MB of output", megabytes(limits.output_bytes)))
        }
        (_, End::OverStderr) => (
            Verdict::OutputLimit,
            format!("over {} MB on stderr", megabytes(limits.stderr_bytes())),
        ),
        _ => (Verdict::RuntimeError, outcome.ending()),
    };
    let has_crashed = verdict == Verdict::RuntimeError && matches!(outcome.end, End::Crashed(_));
    let Outcome { cpu, memory_kb, stdout: output, stderr, .. } = outcome;
    let dialogue = None;
    Ruling {
        verdict,
        detail,
        is_forgivable,
        has_crashed,
        cpu,
        memory_kb,
        output,
        stderr,
        difference,
        dialogue,
    }
}

impl Files {
    pub fn of(case: &Case) -> Result<Self> {
        let mut files = Files { input: PathBuf::new(), answer: None, scratch: None };
        files.input = files.plain(&case.input, "input")?;
        files.answer =
            case.answer.as_deref().map(|path| files.plain(path, "answer")).transpose()?;
        Ok(files)
    }

    fn paths<'a>(&'a self, notes: &'a Path) -> Paths<'a> {
        Paths { input: &self.input, answer: self.answer.as_deref(), notes }
    }

    fn write(&mut self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let scratch = self.scratch.take().map_or_else(Scratch::new, Ok)?;
        self.scratch.insert(scratch).write(name, contents)
    }

    /// An editor's byte-order mark, UTF-16 and bare carriage returns are undone.
    fn plain(&mut self, path: &Path, name: &str) -> Result<PathBuf> {
        let start = files::read_start(path, 1 << 14)?;
        // The start of a file with CRLF may be cut between the two.
        let start = start.strip_suffix(b"\r").unwrap_or(&start);
        if text::decode(start) == start {
            return Ok(absolute(path)?);
        }
        self.write(name, &text::decode(&files::read(path)?))
    }
}
