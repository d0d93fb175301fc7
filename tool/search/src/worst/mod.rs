//! The search for the valid input that costs a solution the most time or memory.

mod climb;
mod growth;
mod recipe;
mod steering;

pub use growth::{Growth, Point};

use crate::{stress, Subject};
use anyhow::Result;
use contest_judge::problem::cases::Case;
use contest_judge::process::Scratch;
use contest_judge::ruling::panics::Panic;
use contest_judge::ruling::{Ruling, Verdict};
use recipe::Recipe;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};
use steering::Steering;

/// One input counts as worse than another only if it takes a tenth more, and at least this much.
const LEAST_TIME: Duration = Duration::from_micros(200);
const LEAST_KB: u64 = 1024;
/// A quicker run is always repeated with checks on; a slower one, only among the first few.
const CHEAP: Duration = Duration::from_millis(200);

/// Kept on disk: a program that the tool starts is charged for copying what the tool holds.
pub struct Input {
    pub bytes: usize,
    pub fingerprint: u64,
    pub case: Case,
    _folder: Scratch,
}

impl Input {
    fn keep(text: Vec<u8>) -> Result<Arc<Self>> {
        let folder = Scratch::new()?;
        let case =
            Case::new("input".into(), folder.write("input", &text)?, None).for_limits_alone();
        Ok(Arc::new(Input {
            bytes: text.len(),
            fingerprint: contest_judge::fingerprint(&text),
            case,
            _folder: folder,
        }))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        contest_judge::files::read(&self.case.input)
    }
}

/// An input, and how the solution fared on it.
#[derive(Clone)]
pub struct Finding {
    pub input: Arc<Input>,
    pub ruling: Ruling,
    /// What the input is like, by the generator's lines; or else its seed.
    pub description: String,
    generator: usize,
    /// `None` if the generator cannot be steered.
    recipe: Option<Recipe>,
}

pub struct Worst {
    pub runs: u64,
    /// The input that failed; or else the slowest.
    pub worst: Finding,
    /// Another input, if one took clearly more memory.
    pub hungriest: Option<Finding>,
    /// The first input on which the build with checks panics.
    pub panic: Option<(Panic, Finding)>,
    pub growth: Option<Growth>,
    pub notes: Vec<String>,
}

/// Hears how many inputs have been tried, and the slowest so far.
pub type Progress<'a> = &'a dyn Fn(u64, &Ruling);

/// Runs one program at a time, so that none slows another.
pub fn search(subject: &Subject, budget: stress::Budget, progress: Progress<'_>) -> Result<Worst> {
    let mut search = Search {
        subject,
        progress,
        started: Instant::now(),
        share: (0, Duration::ZERO),
        runs: 0,
        repeats: 0,
        tried: HashSet::new(),
        leaders: None,
        panic: None,
    };
    let (mut steered, mut notes) = (Vec::new(), Vec::new());
    let count = subject.generators.len();
    for (at, generator) in subject.generators.iter().enumerate() {
        // The last fifth of the time is for measuring growth.
        let share = (at + 1) as f64 / count as f64;
        search.share =
            ((budget.runs as f64 * share).ceil() as u64, budget.time.mul_f64(share * 0.8));
        let mut steering =
            Steering::of(generator, budget.first_seed, subject.referee.rules.checking.limits)?;
        match &mut steering {
            Some(steering) => climb::run(&mut search, steering, at, budget.first_seed)?,
            None => search.try_seeds(at, budget.first_seed)?,
        }
        notes.extend(steering.iter().flat_map(Steering::caveats));
        steered.push(steering);
        if search.has_failed() {
            break;
        }
    }
    let unsteered = steered.iter().filter(|steering| steering.is_none()).count();
    if unsteered > 0 {
        let which = if count == 1 {
            "the generator".into()
        } else {
            format!("each of {unsteered} of the {count} generators")
        };
        notes.push(format!(
            "{which} does not use stress-gen, so `worst` only tried different seeds"
        ));
    }

    if search.runs == 1 && search.repeats > 0 {
        notes.push("the generator gave the same input every time; does it use its seed?".into());
    }

    let [mut worst, hungriest] =
        search.leaders.take().expect("every generator's first input is tried");
    let hungriest = Some(hungriest).filter(|other| {
        is_hungrier(&other.ruling, &worst.ruling) && !worst.ruling.verdict.is_failure()
    });
    search.check(&mut worst)?;
    let time = (budget.time / 5).min(Duration::from_secs(2));
    let growth = match (&mut steered[worst.generator], &worst.recipe) {
        (Some(steering), Some(recipe)) => growth::measure(subject, steering, recipe, &worst, time)?,
        _ => None,
    };
    Ok(Worst { runs: search.runs, worst, hungriest, panic: search.panic, growth, notes })
}

fn is_slower(one: &Ruling, other: &Ruling) -> bool {
    one.cpu > other.cpu + LEAST_TIME.max(other.cpu / 10)
}

fn is_hungrier(one: &Ruling, other: &Ruling) -> bool {
    one.memory_kb > other.memory_kb + LEAST_KB.max(other.memory_kb / 10)
}

struct Search<'a> {
    subject: &'a Subject,
    progress: Progress<'a>,
    started: Instant,
    /// The runs and the time by which the present generator's turn ends.
    share: (u64, Duration),
    runs: u64,
    /// How many inputs had been tried before.
    repeats: u64,
    tried: HashSet<u64>,
    /// The slowest and the hungriest. An input that fails is both.
    leaders: Option<[Finding; 2]>,
    panic: Option<(Panic, Finding)>,
}

impl Search<'_> {
    fn has_failed(&self) -> bool {
        self.leaders.as_ref().is_some_and(|[worst, _]| worst.ruling.verdict.is_failure())
    }

    fn is_over(&self) -> bool {
        self.has_failed() || self.runs >= self.share.0 || self.started.elapsed() >= self.share.1
    }

    fn try_seeds(&mut self, generator: usize, first: u64) -> Result<()> {
        let mut repeats = 0;
        for seed in (0..).map(|run| first.wrapping_add(run)) {
            let input = self.subject.generators[generator]
                .generate(seed, self.subject.referee.rules.checking.limits)?;
            repeats = if self.consider(input, format!("seed {seed}"), generator, None)? {
                0
            } else {
                repeats + 1
            };
            if self.is_over() || repeats == climb::MAX_REPEATS {
                break;
            }
        }
        Ok(())
    }

    /// Runs the solution on `input`. Returns false if it has been tried before.
    fn consider(
        &mut self,
        input: Vec<u8>,
        description: String,
        generator: usize,
        recipe: Option<Recipe>,
    ) -> Result<bool> {
        let input = Input::keep(input)?;
        if !self.tried.insert(input.fingerprint) {
            self.repeats += 1;
            return Ok(false);
        }
        self.runs += 1;
        let mut found =
            Finding { ruling: self.subject.run(&input)?, input, description, generator, recipe };
        self.rematch(&mut found)?;
        if self.runs <= 3 || found.ruling.cpu < CHEAP {
            self.check(&mut found)?;
        }
        let leaders = self.leaders.get_or_insert_with(|| [found.clone(), found.clone()]);
        for (leader, is_worse) in leaders.iter_mut().zip([is_slower, is_hungrier]) {
            if found.ruling.verdict.is_failure() || is_worse(&found.ruling, &leader.ruling) {
                *leader = found.clone();
            }
        }
        (self.progress)(self.runs, &leaders[0].ruling);
        Ok(true)
    }

    /// Noise only adds time, and comes in bursts. So an input that would take the lead is run in turn
    /// with the leader, and each keeps its least time.
    fn rematch(&mut self, found: &mut Finding) -> Result<()> {
        let Some([leader, _]) = &mut self.leaders else { return Ok(()) };
        for _ in 0..if found.ruling.cpu < CHEAP / 10 { 4 } else { 1 } {
            if found.ruling.verdict.is_failure()
                || found.ruling.cpu > CHEAP
                || !is_slower(&found.ruling, &leader.ruling)
            {
                break;
            }
            let again = self.subject.run(&leader.input)?;
            leader.ruling.cpu = leader.ruling.cpu.min(again.cpu);
            let again = self.subject.run(&found.input)?;
            if again.verdict.is_failure() || again.cpu < found.ruling.cpu {
                found.ruling = again;
            }
        }
        Ok(())
    }

    /// Looks for a panic with checks on. One behind a failure comes before any other.
    fn check(&mut self, found: &mut Finding) -> Result<()> {
        let verdict = found.ruling.verdict;
        let is_known = self.panic.as_ref().is_some_and(|(_, known)| {
            !verdict.is_failure() || known.input.fingerprint == found.input.fingerprint
        });
        let is_wanted = !is_known && ![Verdict::TimeLimit, Verdict::MemoryLimit].contains(&verdict);
        if let Some(checked) = self.subject.checked.as_ref().filter(|_| is_wanted) {
            let panic = checked.panic_on(&found.input.case, &self.subject.referee)?;
            panic.iter().for_each(|panic| panic.overrule(&mut found.ruling));
            self.panic = panic.map(|panic| (panic, found.clone())).or(self.panic.take());
        }
        Ok(())
    }
}

impl Subject {
    fn run(&self, input: &Input) -> Result<Ruling> {
        let ruling = self.referee.judge(&self.solution, &input.case)?;
        Ok(Ruling { output: Vec::new(), ..ruling })
    }
}
