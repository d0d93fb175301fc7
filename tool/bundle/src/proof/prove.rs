//! Running a bundle: it must pass the samples, and do what Cargo's build does.

use crate::source::site;
use anyhow::{bail, Result};
use contest_judge::build::{Builder, Messages};
use contest_judge::problem::cases::Case;
use contest_judge::problem::Problem;
use contest_judge::process::{Program, Scratch};
use contest_judge::ruling::{Referee, Relapse, Ruling, Verdict};
use contest_judge::{files, text, Fault, Remedy};
use contest_search::generator::Generator;
use std::cell::LazyCell;

/// Sizes grow with the seed, and the last of these takes the ends of its ranges.
const SEEDS: [u64; 8] = [1, 2, 30, 60, 90, 130, 170, 15];
/// A solution that tosses one coin gives the same output this often once in 2¹² times.
const RERUNS: usize = 12;

#[derive(Default)]
pub struct Proof {
    /// How many samples it passed.
    pub samples: usize,
    /// On how many inputs, samples or generated, it did what Cargo's build does.
    pub alike: usize,
    /// Why it does not pass the samples, as Cargo's build does not either.
    pub refusal: Option<anyhow::Error>,
    pub notes: Vec<String>,
}

/// The bundle compiled with the user's own `cfg`s and variables, and the names of those. It is `None`
/// if Cargo's build had none that the judge lacks.
pub type AtHome<'a> =
    LazyCell<Option<(Program, String)>, &'a dyn Fn() -> Option<(Program, String)>>;

pub struct Twins<'a> {
    /// Cargo's build.
    pub source: &'a Program,
    pub bundle: &'a Program,
    pub at_home: AtHome<'a>,
}

/// A difference between the twins is an error.
pub fn run(problem: &Problem, twins: &Twins<'_>, builder: Builder) -> Result<Proof> {
    let mut proof = Proof::default();
    proof.notes.extend(site::own_types(problem)?);
    if problem.obstacle.is_some() {
        return Ok(proof);
    }
    let unjudged =
        |why: String| anyhow::Error::new(Remedy::Force.of(why)).context("no file was written");
    let referee = match Referee::of(problem, builder) {
        Ok(referee) => referee,
        Err(error) => {
            let refusal = Some(unjudged(format!("the samples cannot be judged: {error:#}")));
            return Ok(Proof { refusal, ..proof });
        }
    };
    let (mut faults, mut failure) = (problem.listing.faults.clone(), None);
    let mut undecided = Vec::new();
    for case in &problem.listing.cases {
        let (name, judged) =
            (format!("the sample `{}`", case.name), referee.judge(twins.bundle, case));
        twins.compare(&referee, case, &name, judged.as_ref().ok(), &mut proof)?;
        match judged {
            Ok(ruling) if ruling.verdict.is_failure() => {
                failure = failure.or_else(|| Some(fails(problem, &name, &ruling)))
            }
            Ok(ruling) if ruling.verdict == Verdict::Undecided => undecided.push((name, ruling)),
            Ok(ruling) => proof.samples += usize::from(ruling.verdict == Verdict::Accepted),
            Err(error) => faults.push(format!("{name} cannot be judged: {error:#}")),
        }
    }
    if faults.is_empty() && failure.is_none() {
        match referee.judge_in_a_row(twins.bundle, &problem.listing.cases)? {
            Some(Relapse { ruling, .. }) if ruling.verdict.is_failure() => {
                let (code, reason) = (ruling.verdict.code(), text::indent(&ruling.reason()));
                failure =
                    Some(refusal(Remedy::Force.of(format!("the bundle gets {code}\n{reason}"))));
            }
            other => undecided.extend(other.map(|it| ("the run of all samples".into(), it.ruling))),
        }
    }
    proof.notes.extend(undecided.first().map(|(name, ruling)| {
        let count = text::count(undecided.len(), "sample");
        format!(
            "it is undecided on {count}, and may be wrong; on {name}:\n{}",
            text::indent(&ruling.detail)
        )
    }));
    proof.refusal = faults.into_iter().next().map(unjudged).or(failure);

    let quietly = Builder { messages: Messages::Kept, ..builder };
    if let Some(generator) = Generator::all(problem, quietly).next() {
        let (scratch, limits) = (Scratch::new()?, referee.rules.checking.limits);
        for seed in SEEDS {
            let input = generator.as_ref().ok().and_then(|built| built.generate(seed, limits).ok());
            let Some(input) = input else {
                let note = "the generator does not run, so the bundle was not tried on its inputs";
                proof.notes.push(note.into());
                break;
            };
            let case = Case::new(seed.to_string(), scratch.write("input", input)?, None);
            let name = format!("the generator's input for seed {seed}");
            twins.compare(&referee, &case, &name, None, &mut proof)?;
        }
    }
    proof.notes.dedup();
    Ok(proof)
}

fn fails(problem: &Problem, name: &str, ruling: &Ruling) -> anyhow::Error {
    let may_be_right = ruling.difference.is_some() && !ruling.is_forgivable;
    let remedy = match problem.binary.as_ref().filter(|_| may_be_right) {
        Some(binary) => Remedy::ForceOrChecker(binary.name.clone()),
        None => Remedy::Force,
    };
    let (code, reason) = (ruling.verdict.code(), text::indent(&ruling.reason()));
    refusal(remedy.of(format!("the bundle gets {code} on {name}\n{reason}")))
}

/// A refusal for which the solution is at fault.
pub fn refusal(note: contest_judge::Note) -> anyhow::Error {
    anyhow::Error::new(note).context(Fault("no file was written".into()))
}

/// Whether a run crashed, and what it said.
type Behaviour = (bool, Vec<u8>);

/// A run that passed a limit was cut short, and shows nothing.
fn behaviour(ruling: &Ruling) -> Option<Behaviour> {
    let has_ended =
        !matches!(ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit);
    let said = ruling.dialogue.clone().map_or(ruling.output.clone(), String::into_bytes);
    has_ended.then_some((ruling.verdict == Verdict::RuntimeError, said))
}

impl Twins<'_> {
    /// `judged` is a run of the bundle on this case, if there has been one.
    fn compare(
        &self,
        referee: &Referee,
        case: &Case,
        name: &str,
        judged: Option<&Ruling>,
        proof: &mut Proof,
    ) -> Result<()> {
        let case = case.for_limits_alone();
        let run = |program| referee.judge(program, &case).ok().as_ref().and_then(behaviour);
        let Some(ours) = judged.map_or_else(|| run(self.bundle), behaviour) else { return Ok(()) };
        let Some(theirs) = run(self.source) else { return Ok(()) };
        let varies = |program, first: &Behaviour| run(program).is_some_and(|again| again != *first);
        let at_home =
            || self.at_home.as_ref().filter(|(twin, _)| run(twin).as_ref() == Some(&theirs));
        if ours == theirs {
            proof.alike += 1;
        } else if let Some((_, names)) = at_home() {
            proof.notes.push(format!(
                "the bundle prints what Cargo's build does only with your own {names}, which the judge lacks"
            ));
        } else if (0..RERUNS).any(|_| varies(self.source, &theirs) || varies(self.bundle, &ours)) {
            proof.notes.push("the output changes from run to run, so it was not compared with that of Cargo's build".into());
        } else {
            let told = |(has_crashed, said): &Behaviour| {
                let crash = if *has_crashed { "\n(and crashes)" } else { "" };
                text::indent(&(text::excerpt(said, 12) + crash))
            };
            bail!(
                "the bundle differs from its source on {name}. That is the bundler's fault and not your solution's, and no file \
                 was written.\ninput:\n{}\nCargo's build prints:\n{}\nthe bundle prints:\n{}",
                text::indent(&text::excerpt(&files::read(&case.input)?, 12)),
                told(&theirs),
                told(&ours)
            );
        }
        Ok(())
    }
}
