//! Running a bundle: it must pass the samples, and do what Cargo's build does.

use crate::cfg;
use crate::source::Part;
use crate::tokens::lex;
use anyhow::{bail, Result};
use contest_judge::builder::{Builder, Messages};
use contest_judge::cases::Case;
use contest_judge::helpers::Helpers;
use contest_judge::process::{Program, Scratch};
use contest_judge::referee::{Referee, Ruling, Verdict};
use contest_judge::workspace::Problem;
use contest_judge::{files, text};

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
    /// Why it fails a sample, as Cargo's build does too.
    pub failure: Option<String>,
    pub notes: Vec<String>,
}

struct Twins<'a> {
    source: &'a Program,
    bundle: &'a Program,
    referee: Referee,
    /// The code may tell by itself that Cargo did not build it.
    asks_where_it_is: bool,
}

/// A difference between `source`, which Cargo built, and `bundle` is an error.
pub fn run(
    problem: &Problem,
    [source, bundle]: [&Program; 2],
    asks_where_it_is: bool,
    builder: Builder,
) -> Result<Proof> {
    let mut proof = Proof::default();
    let mut helpers = Helpers::of(builder, problem)?;
    if helpers.settings.obstacle().is_some() {
        return Ok(proof);
    }
    let referee = match helpers.referee() {
        Ok(referee) => referee,
        Err(error) => {
            return Ok(Proof {
                failure: Some(format!("the samples cannot be judged: {error:#}")),
                ..proof
            })
        }
    };
    let twins = Twins { source, bundle, referee: referee.for_limits_alone(), asks_where_it_is };
    let samples = problem.cases()?.cases;
    for case in samples.iter().filter(|case| !case.is_for_limits()) {
        let name = format!("the sample `{}`", case.name);
        let judged = referee.require_files(case).and_then(|()| referee.judge(bundle, case));
        twins.compare(case, &name, judged.as_ref().ok(), &mut proof)?;
        let failure = match judged {
            Ok(ruling) if ruling.verdict.is_failure() => Some(format!(
                "the bundle gets {} on {name}\n{}",
                ruling.verdict.code(),
                text::indent(&ruling.reason())
            )),
            Ok(ruling) => {
                proof.samples += usize::from(ruling.verdict == Verdict::Accepted);
                None
            }
            Err(error) => Some(format!("{name} cannot be judged: {error:#}")),
        };
        proof.failure = proof.failure.or(failure);
    }

    helpers.builder.messages = Messages::Kept;
    let generator = helpers.generators(None).next();
    if let Some(generator) = generator {
        let scratch = Scratch::new()?;
        for seed in SEEDS {
            let Some(input) = generator
                .as_ref()
                .ok()
                .and_then(|generator| generator.generate(seed, referee.limits).ok())
            else {
                proof.notes.push(
                    "the generator does not run, so the bundle was not tried on its inputs".into(),
                );
                break;
            };
            let case = Case {
                name: seed.to_string(),
                input: scratch.write("input", input)?,
                answer: None,
            };
            twins.compare(
                &case,
                &format!("the generator's input for seed {seed}"),
                None,
                &mut proof,
            )?;
        }
    }
    proof.notes.dedup();
    Ok(proof)
}

/// What can be told of a run from outside. One that passed a limit was cut short, and shows nothing.
fn behaviour(ruling: &Ruling) -> Option<(bool, Vec<u8>)> {
    let has_ended =
        !matches!(ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit);
    let said = ruling.dialogue.clone().map_or(ruling.output.clone(), String::into_bytes);
    has_ended.then_some((ruling.verdict == Verdict::RuntimeError, said))
}

impl Twins<'_> {
    /// `judged` is a run of the bundle on this case, if there has been one.
    fn compare(
        &self,
        case: &Case,
        name: &str,
        judged: Option<&Ruling>,
        proof: &mut Proof,
    ) -> Result<()> {
        let run = |program| self.referee.judge(program, case).ok().as_ref().and_then(behaviour);
        let Some(ours) = judged.map_or_else(|| run(self.bundle), behaviour) else { return Ok(()) };
        let Some(theirs) = run(self.source) else { return Ok(()) };
        let varies =
            |program, first: &(bool, Vec<u8>)| run(program).is_some_and(|again| again != *first);
        if ours == theirs {
            proof.alike += 1;
        } else if self.asks_where_it_is {
            proof.notes.push("the bundle's output differs from that of Cargo's build. That may be intended, since the code tests a `cfg` or a variable of your own".into());
        } else if (0..RERUNS).any(|_| varies(self.source, &theirs) || varies(self.bundle, &ours)) {
            proof.notes.push("the output changes from run to run, so it was not compared with that of Cargo's build".into());
        } else {
            let told = |(has_crashed, said): &(bool, Vec<u8>)| {
                text::indent(
                    &(text::excerpt(said, 12) + if *has_crashed { "\n(and crashes)" } else { "" }),
                )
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

/// Whether the user's code reads a variable or a `cfg` that their Cargo may set, and a judge not.
pub fn asks_where_it_is(parts: &[Part<'_>]) -> Result<bool> {
    let mut asks = false;
    for part in parts.iter().filter(|part| part.krate.local) {
        asks |= lex(&part.code)?.anywhere(&mut |tokens, at| {
            let predicate = || {
                tokens
                    .inside(at + 1 + usize::from(tokens.punct(at + 1, '!')))
                    .split_commas()
                    .into_iter()
                    .take(1)
            };
            tokens.is(at, "option_env")
                || tokens.is_any(at, &["cfg", "cfg_attr"])
                    && predicate()
                        .any(|tested| tested.words().iter().any(|name| cfg::is_users_own(name)))
        });
    }
    Ok(asks)
}
