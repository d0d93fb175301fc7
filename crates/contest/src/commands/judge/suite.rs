//! Which cases `contest judge` runs: samples, a folder's, or a package's.

use super::Args;
use crate::flags;
use anyhow::{bail, Context, Result};
use contest_import::packages::supply::Supply;
use contest_import::packages::{self, Pack, Test};
use contest_judge::cases::{self, Case, Listing};
use contest_judge::compare::Comparison;
use contest_judge::referee::Referee;
use contest_judge::settings::Overrides;
use contest_judge::workspace::Problem;
use contest_judge::{files, text, Note};

pub struct Suite {
    pub entries: Vec<Entry>,
    pub pack: Option<Pack>,
    pub faults: Vec<String>,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub enum Entry {
    Saved(Case),
    Packaged(Box<Test>),
}

impl Entry {
    pub fn name(&self) -> &str {
        match self {
            Entry::Saved(case) => &case.name,
            Entry::Packaged(test) => &test.name,
        }
    }

    /// Its files, and the rules that hold for it.
    pub fn prepare(
        &self,
        supply: Option<&mut Supply<'_>>,
        referee: &Referee,
        overrides: &Overrides,
    ) -> Result<(Case, Referee)> {
        let mut referee = referee.clone();
        let test = match self {
            Entry::Saved(case) => return Ok((case.clone(), referee)),
            Entry::Packaged(test) => test,
        };
        if let Some(own) = &test.checking {
            let Comparison { rule, dialect, .. } = referee.comparison;
            referee.comparison = Comparison { dialect, ..own.comparison(overrides, rule)? };
            referee.convention.args = own.validator_args.clone().unwrap_or_default();
        }
        Ok((supply.context("a test comes from a package")?.case(test, &referee)?, referee))
    }
}

impl Suite {
    pub fn of(args: &Args, problem: Option<&Problem>) -> Result<Self> {
        let (mut suite, folder, hint) = match (&args.cases, problem) {
            (Some(path), _) => {
                let pack = packages::read(path)?;
                let mut suite = Suite::from(if pack.is_some() {
                    Listing::default()
                } else {
                    cases::list(path)?
                });
                if let Some(pack) = pack {
                    suite.add(pack, |_| true);
                }
                (suite, path, "cases are files such as 1.in and 1.out")
            }
            (None, Some(problem)) => {
                (Suite::own(args, problem)?, &problem.samples, "`contest sample` adds one")
            }
            (None, None) => bail!("name a problem, or a folder with --cases"),
        };
        if suite.entries.is_empty() {
            let hint = suite
                .faults
                .first()
                .or(suite.notes.first().map(|note| &note.text))
                .map_or(hint, |said| said);
            bail!("there is no case in {}; {hint}", files::show(folder));
        }
        if !args.picked.is_empty() {
            let named = |entry: &Entry| match entry {
                Entry::Saved(case) => case.clone(),
                Entry::Packaged(test) => {
                    Case { name: test.name.clone(), input: test.name.clone().into(), answer: None }
                }
            };
            let all: Vec<_> = suite.entries.iter().map(named).collect();
            let pick = |name: &String| {
                let case = flags::case(&all, name)?;
                Ok(suite.entries
                    [all.iter().position(|one| std::ptr::eq(one, case)).unwrap_or_default()]
                .clone())
            };
            let entries = args.picked.iter().map(pick).collect::<Result<_>>()?;
            suite = Suite { entries, faults: Vec::new(), notes: Vec::new(), ..suite };
        }
        Ok(suite)
    }

    /// The samples; and the package's other tests, where they are asked for, are few, or are all there is.
    fn own(args: &Args, problem: &Problem) -> Result<Self> {
        let mut suite = Suite::from(problem.cases()?);
        let Some(folder) = problem.settings()?.package.map(|folder| problem.folder().join(folder))
        else {
            return Ok(suite);
        };
        let is_wanted = args.all || suite.entries.is_empty() || !args.picked.is_empty();
        let pack = packages::read(&folder).and_then(|pack| {
            pack.with_context(|| format!("{} holds no problem package", files::show(&folder)))
        });
        let is_hidden = |test: &Test| test.as_sample().is_none();
        match pack {
            Ok(pack) if is_wanted || pack.contents.is_brief => suite.add(pack, is_hidden),
            Ok(pack) => {
                let hidden = pack.contents.tests.iter().filter(|test| is_hidden(test)).count();
                suite.notes.extend((hidden > 0).then(|| {
                    format!("--all runs the package's {} too", text::count(hidden, "other test"))
                        .into()
                }));
            }
            Err(error) if args.all => return Err(error),
            Err(error) => suite.notes.push(format!("{error:#}").into()),
        }
        Ok(suite)
    }

    fn add(&mut self, pack: Pack, is_wanted: impl Fn(&Test) -> bool) {
        let tests = pack.contents.tests.iter().filter(|test| is_wanted(test));
        self.entries.extend(tests.map(|test| Entry::Packaged(test.clone().into())));
        self.notes.extend(pack.contents.notes.clone());
        self.pack = Some(pack);
    }
}

impl From<Listing> for Suite {
    fn from(Listing { cases, faults, notes }: Listing) -> Self {
        let notes = notes.into_iter().map(Note::from).collect();
        Suite { entries: cases.into_iter().map(Entry::Saved).collect(), pack: None, faults, notes }
    }
}
