//! One run of one solution on one case, and its verdict.

use crate::cases::Case;
use crate::compare::{Comparison, Difference, Rule};
use crate::dialogue::Dialogue;
use crate::process::{self, End, Limits, Outcome, Program, Scratch};
use crate::protocol::{Convention, Opinion, Paths};
use crate::settings::Protocol;
use crate::streams::Streams;
use crate::{dialogue, files, text, Note, Remedy};
use anyhow::{bail, Context, Result};
use std::path::{absolute, Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// It kept its limits, and its output was not compared.
    Unchecked,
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
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
        }
    }

    pub fn is_failure(self) -> bool {
        self > Verdict::Unchecked
    }
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The reason for a failure, or a doubt about a pass. Safe to print.
    pub detail: String,
    pub remedy: Option<Remedy>,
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

/// A problem's rules: its limits, and how an answer is checked.
#[derive(Clone)]
pub struct Referee {
    pub limits: Limits,
    pub comparison: Comparison,
    /// The user chose the comparison, so it holds for an interactor's results too.
    pub compares_results: bool,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub convention: Convention,
    pub streams: Streams,
    /// The problem states its output limit, so a long answer does not raise it.
    pub has_output_limit: bool,
}

/// What became of the output of a run.
enum Finding {
    Right(Option<String>),
    Unchecked(Option<String>),
    Wrong(Note, Option<Difference>),
}

/// A case's files as a judge would have them.
struct Files {
    input: PathBuf,
    answer: Option<PathBuf>,
    /// Most cases need no scratch folder, and making one would be most of the tool's overhead.
    scratch: Option<Scratch>,
}

impl Referee {
    /// Fails if the case lacks an answer that these rules need.
    pub fn require_files(&self, case: &Case) -> Result<()> {
        let is_compared = self.interactor.is_none() && self.comparison.rule != Rule::None;
        let is_needed =
            if self.checker.is_some() { self.checker_needs_answer() } else { is_compared };
        if is_needed && !case.is_for_limits() {
            case.require_answer()?;
        }
        Ok(())
    }

    fn checker_needs_answer(&self) -> bool {
        self.convention.protocol != Protocol::CargoCompete
    }

    /// The same limits, with no output checked but by an interactor.
    pub fn for_limits_alone(&self) -> Self {
        let comparison = Comparison { rule: Rule::None, ..Comparison::default() };
        Referee { comparison, checker: None, ..self.clone() }
    }

    /// An error is the tool's, the checker's or the interactor's, never the solution's.
    ///
    /// Where the case has no answer, nothing is compared, and a checker gets the output in its place.
    pub fn judge(&self, solution: &Program, case: &Case) -> Result<Ruling> {
        let mut files = Files::of(case)?;
        let mut limits = self.limits;
        if let Some(answer) = files.answer.as_ref().filter(|_| !self.has_output_limit) {
            limits.output_bytes = limits.output_bytes.max(answer.metadata()?.len() * 2);
        }
        if let Some(interactor) = &self.interactor {
            return self.interact(solution, interactor, files, limits);
        }
        let outcome = self.streams.run(solution, &files.input, limits)?;
        let finding = match outcome.succeeded() {
            true => self.examine(&outcome.stdout, &mut files)?,
            false => Finding::Unchecked(None),
        };
        let mut ruling = self.rule(outcome, finding);
        if let (Some(name), Verdict::WrongAnswer, []) =
            (&self.streams.output_file, ruling.verdict, &ruling.output[..])
        {
            ruling.detail =
                format!("the answer must go to the file `{name}`, which is missing or empty");
        }
        Ok(ruling)
    }

    /// What the interactor writes for the checker when it talks to a `reference` solution. That is the
    /// answer of an interactive test.
    pub fn results_of(&self, reference: &Program, input: &Path) -> Result<Vec<u8>> {
        let (interactor, notes) =
            (self.interactor.as_ref().context("there is no interactor")?, Scratch::new()?);
        let paths = Paths { input, answer: None, notes: &notes };
        let dialogue = self.talk(reference, interactor, &paths, self.limits.for_helper())?;
        match self.convention.hear(&dialogue, &notes)? {
            Opinion::Rejects(objection) => bail!(objection),
            _ if !dialogue.solution.succeeded() => bail!("it {}", dialogue.solution.describe()),
            _ => files::read(&notes.join("results")),
        }
    }

    fn talk(
        &self,
        solution: &Program,
        interactor: &Program,
        paths: &Paths<'_>,
        limits: Limits,
    ) -> Result<Dialogue> {
        let interactor = self.convention.interactor(interactor, paths)?;
        let accepts = |outcome: &Outcome| self.convention.interactor_accepts(outcome, paths.notes);
        dialogue::hold(solution.command(&[]), interactor, limits, accepts)
    }

    fn interact(
        &self,
        solution: &Program,
        interactor: &Program,
        mut files: Files,
        limits: Limits,
    ) -> Result<Ruling> {
        let notes = Scratch::new()?;
        let dialogue = self.talk(solution, interactor, &files.paths(&notes), limits)?;
        let results = files::read(&notes.join("results"))?;
        let finding = match self.convention.hear(&dialogue, &notes)? {
            Opinion::Rejects(objection) => Finding::Wrong(objection.into(), None),
            _ if !dialogue.solution.succeeded() => Finding::Unchecked(None),
            Opinion::Scores(score) => Finding::Unchecked(Some(score)),
            _ if self.checker.is_none() && results.trim_ascii().is_empty() => Finding::Right(None),
            // As testlib's A+B interactor does, it has left the verdict to whoever reads its results.
            Opinion::Accepts => match self.examine(&results, &mut files)? {
                Finding::Wrong(why, Some(_)) if !self.compares_results => bail!(Remedy::Results.of(format!(
                    "the interactor wrote results for a checker, and they are not the expected answer: {why}"
                ))),
                Finding::Unchecked(_) if self.comparison.rule != Rule::None => {
                    Finding::Unchecked(Some("the interactor wrote results, and there is no checker or answer to check them".into()))
                }
                Finding::Wrong(why, _) => Finding::Wrong(why, None),
                finding => finding,
            },
        };
        let mut ruling = self.rule(dialogue.solution, finding);
        if ruling.verdict == Verdict::TimeLimit && dialogue.was_deadlocked {
            ruling.detail =
                "it and the interactor each waited for the other; is its output flushed?".into();
        }
        Ok(Ruling { dialogue: Some(dialogue.transcript), ..ruling })
    }

    fn examine(&self, output: &[u8], files: &mut Files) -> Result<Finding> {
        if let Some(checker) = &self.checker {
            let (output, notes) = (files.write("output", output)?, Scratch::new()?);
            return Ok(
                match self.convention.check(checker, &output, &files.paths(&notes), self.limits)? {
                    Opinion::Rejects(objection) => Finding::Wrong(objection.into(), None),
                    Opinion::Scores(score) => Finding::Unchecked(Some(score)),
                    Opinion::Accepts if files.answer.is_some() || !self.checker_needs_answer() => {
                        Finding::Right(None)
                    }
                    Opinion::Accepts => Finding::Unchecked(None),
                },
            );
        }
        let Some(answer) = files.answer.as_ref().filter(|_| self.comparison.rule != Rule::None)
        else {
            return Ok(Finding::Unchecked(None));
        };
        let expected = files::read(answer)?;
        Ok(match self.comparison.examine(&expected, output) {
            Ok(note) => Finding::Right(note),
            Err(difference) => {
                let why = match self.comparison.would_forgive(&expected, output) {
                    Some((rule, what)) => Remedy::Rule(rule.name())
                        .of(format!("{difference}\nonly the {what} differs")),
                    None => difference.to_string().into(),
                };
                Finding::Wrong(why, Some(difference))
            }
        })
    }

    fn rule(&self, outcome: Outcome, finding: Finding) -> Ruling {
        let (limits, mut difference, mut remedy) = (&self.limits, None, None);
        let (verdict, detail) = match (finding, &outcome.end) {
            (Finding::Wrong(objection, found), _) => {
                (difference, remedy) = (found, objection.remedy);
                (Verdict::WrongAnswer, objection.text)
            }
            (Finding::Right(note), End::Exited(0)) => (Verdict::Accepted, note.unwrap_or_default()),
            (Finding::Unchecked(note), End::Exited(0)) => {
                (Verdict::Unchecked, note.unwrap_or_default())
            }
            (_, End::OverTime) if outcome.cpu < limits.time / 2 => {
                (Verdict::TimeLimit, "it slept or waited for most of its time".into())
            }
            (_, End::OverTime) => {
                (Verdict::TimeLimit, format!("over {} s", limits.time.as_secs_f64()))
            }
            (_, End::OverMemory) => {
                (Verdict::MemoryLimit, format!("over {} MB", limits.memory_kb / 1024))
            }
            (_, End::OverOutput) => (
                Verdict::OutputLimit,
                format!("over {} MB of output", limits.output_bytes as f64 / f64::from(1 << 20)),
            ),
            _ => (Verdict::RuntimeError, outcome.ending()),
        };
        let Outcome { cpu, memory_kb, stdout: output, stderr, .. } = outcome;
        Ruling {
            verdict,
            detail,
            remedy,
            cpu,
            memory_kb,
            output,
            stderr,
            difference,
            dialogue: None,
        }
    }
}

impl Files {
    fn of(case: &Case) -> Result<Self> {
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

    /// An editor's byte-order mark and UTF-16 are undone.
    fn plain(&mut self, path: &Path, name: &str) -> Result<PathBuf> {
        let start = files::read_start(path, 4)?;
        if text::decode(&start) == start {
            return Ok(absolute(path)?);
        }
        self.write(name, &text::decode(&files::read(path)?))
    }
}
