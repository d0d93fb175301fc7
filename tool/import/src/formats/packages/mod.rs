//! Binary packages. Each format is one reader, from a [`Tree`] to a [`Pack`]. Reading runs nothing.
//!
//! A reader lists the keys of its format that it keeps, and those that cannot change a verdict. Any
//! other key makes the package unsupported.

pub(crate) mod kattis;
mod library_checker;
mod polygon;
mod submissions;
mod testcase_ac;
pub mod tree;

use anyhow::{ensure, Context, Result};
use contest_judge::build::languages;
use contest_judge::problem::cases::{Case, Listing, Makers, Need};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::Binary;
use contest_judge::problem::Outside;
use contest_judge::process::Scratch;
use contest_judge::{files, Note, Remedy, TOOL};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use tree::Tree;

/// A problem as its package has it.
pub struct Pack {
    pub tree: Tree,
    pub contents: Contents,
}

/// Every path is a name in the package's tree.
#[derive(Default)]
pub struct Contents {
    pub label: Option<String>,
    /// All but the helpers.
    pub settings: Settings,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub reference: Option<String>,
    /// Each with the arguments that come before the seed.
    pub generators: Vec<Vec<String>>,
    /// For each generator, how many seeds it has. Empty if any seed will do.
    pub generator_seeds: Vec<u64>,
    /// Each with its arguments.
    pub input_validators: Vec<Vec<String>>,
    pub tests: Vec<Test>,
    /// What it asks for that the tool cannot do, such as `multi-pass problems`.
    pub unsupported: Vec<String>,
    /// The format keeps only a few tests, so all are judged every time.
    pub is_brief: bool,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub input: Input,
    /// With none, the reference gives it.
    pub answer: Option<String>,
    pub is_sample: bool,
    /// How it is checked, if not as the package's other tests are.
    pub checking: Option<Settings>,
}

#[derive(Clone)]
pub enum Input {
    File(String),
    /// By this program.
    Printed(String),
    Empty,
}

impl Test {
    fn new(name: &str, input: Input, answer: Option<String>, is_sample: bool) -> Self {
        Test { name: name.into(), input, answer, is_sample, checking: None }
    }

    /// Its input and its answer, where the package has them as files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let input = if let Input::File(name) = &self.input { Some(name) } else { None };
        input.into_iter().chain(&self.answer).map(String::as_str)
    }

    /// The input and the answer, if it is a sample that can stand in a samples folder.
    pub fn as_sample(&self) -> Option<[&str; 2]> {
        match (&self.input, &self.answer) {
            (Input::File(input), Some(answer)) if self.is_sample => Some([input, answer]),
            _ => None,
        }
    }
}

/// The names in a package's top folder.
pub struct Top(Vec<String>);

impl Top {
    /// A `*` at the end stands for any text.
    fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|name| {
            wanted.strip_suffix('*').map_or(name == wanted, |start| name.starts_with(start))
        })
    }
}

/// How a format is told, and its reader.
type Format = (fn(&Top) -> bool, fn(&Tree) -> Result<Contents>);

const FORMATS: [Format; 4] = [
    (|top| top.has("problem.yaml") && top.has("data"), kattis::read),
    (|top| top.has("problem.xml"), polygon::read),
    (
        |top| top.has("info.toml") && (top.has("checker.cpp") || top.has("gen")),
        library_checker::read,
    ),
    (testcase_ac::is_marked, testcase_ac::read),
];

/// The package in a folder or a zip. `None` if that is no package.
pub fn read(path: &Path) -> Result<Option<Pack>> {
    let read = || -> Result<Option<Pack>> {
        let format = |names| {
            let top = Top(names);
            FORMATS.iter().find(|(is_marked, _)| is_marked(&top)).map(|format| format.1)
        };
        let Some((tree, reader)) = Tree::open(path, format)? else { return Ok(None) };
        let mut contents = reader(&tree)?;
        contents.keep_inside(&tree)?;
        contents.unsupported.extend(
            contents.settings.streams().err().map(|error| format!("its file names ({error})")),
        );
        contents.settings.unsupported = unsupported(&contents.unsupported);
        let settings = &contents.settings;
        settings.check()?;
        if settings.time_limit.is_none() {
            contents.notes.push(
                Remedy::TimeLimit.of("the package gives no time limit, so the default is used"),
            );
        }
        if settings.scored.is_some() {
            contents.notes.push("scoring is not supported: each test passes or fails by itself, and one that is given points is OK".into());
        }
        if contents.tests.is_empty() {
            contents.notes.push(match contents.generators[..] {
                [] => {
                    format!("the package has no test and no generator; `{TOOL} sample` adds a case")
                        .into()
                }
                _ => format!("the package has no fixed test; `{TOOL} stress` runs its generators")
                    .into(),
            });
        }
        Ok(Some(Pack { tree, contents }))
    };
    read().with_context(|| format!("cannot read the package {}", files::show(path)))
}

/// The copy of the package that a problem was imported from, if it was.
pub(crate) fn of(binary: &Binary) -> Result<Option<Pack>> {
    let Some(folder) = binary.settings()?.package else { return Ok(None) };
    let folder = binary.folder().join(folder);
    let pack = read(&folder)?;
    pack.with_context(|| format!("{} holds no problem package", files::show(&folder))).map(Some)
}

impl Contents {
    /// Fails if judging needs a file that the package lacks. Leaves out other programs that are links.
    fn keep_inside(&mut self, tree: &Tree) -> Result<()> {
        for name in self.checker.iter().chain(&self.interactor).chain(&self.reference) {
            ensure!(tree.has(name), "it names `{name}`, which is not inside it");
        }
        let judges = || self.checker.iter().chain(&self.interactor).map(String::as_str);
        let is_header_of_judge = |link: &&str| {
            (link.ends_with(".h") || link.ends_with(".hpp"))
                && judges().any(|name| Path::new(name).parent() == Path::new(link).parent())
        };
        for name in judges()
            .chain(tree.stray_links().filter(is_header_of_judge))
            .chain(self.tests.iter().flat_map(Test::files))
        {
            tree.path(name)?;
        }
        if let Some(name) = self.reference.take_if(|name| tree.path(name).is_err()) {
            let is_needed =
                self.interactor.is_none() && self.tests.iter().any(|test| test.answer.is_none());
            is_needed.then(|| tree.path(&name)).transpose()?;
        }
        let mut is_inside = |words: &Vec<String>| {
            let refusal = tree.path(&words[0]).err();
            self.notes.extend(
                refusal.iter().map(|why| format!("`{}` is not used: {why}", words[0]).into()),
            );
            refusal.is_none()
        };
        self.input_validators.retain(&mut is_inside);
        let kept: Vec<_> = self.generators.iter().map(is_inside).collect();
        let (mut for_generators, mut for_seeds) = (kept.iter(), kept.iter());
        self.generators.retain(|_| for_generators.next() == Some(&true));
        self.generator_seeds.retain(|_| for_seeds.next() == Some(&true));
        Ok(())
    }
}

/// Each of `found` that is in none of the lists, which are words with spaces between them.
pub(crate) fn unknown<T: AsRef<str>>(
    place: &str,
    found: impl IntoIterator<Item = T>,
    lists: &[&str],
) -> Vec<String> {
    let is_known = |name: &T| {
        lists.iter().flat_map(|list| list.split(' ')).any(|known| known == name.as_ref())
    };
    found
        .into_iter()
        .filter(|name| !is_known(name))
        .map(|name| format!("`{}` in {place}", name.as_ref()))
        .collect()
}

/// The names of those of `features` that the package has.
fn present(features: &[(bool, &str)]) -> Vec<String> {
    features.iter().filter(|(is_there, _)| *is_there).map(|(_, name)| name.to_string()).collect()
}

/// The value of the setting `unsupported`.
pub(crate) fn unsupported(things: &[String]) -> Option<String> {
    let things: Vec<_> =
        BTreeSet::from_iter(things).into_iter().take(5).map(String::as_str).collect();
    (!things.is_empty()).then(|| format!("the tool does not support {}", things.join(", or ")))
}

impl Pack {
    /// Its settings, for when its files lie in `root`.
    pub fn settings(&self, root: &str) -> Result<Settings> {
        let line = |words: &[String]| {
            let path = format!("{root}/{}", words[0]);
            shlex::try_join([&path].into_iter().chain(&words[1..]).map(String::as_str))
        };
        let helper = |name: &Option<String>| name.clone().map(|name| line(&[name])).transpose();
        let Contents {
            settings,
            checker,
            interactor,
            reference,
            generators,
            generator_seeds,
            input_validators,
            ..
        } = &self.contents;
        let lines = |all: &[Vec<String>]| {
            (!all.is_empty())
                .then(|| {
                    all.iter()
                        .map(|words| line(words))
                        .collect::<Result<Vec<_>, shlex::QuoteError>>()
                })
                .transpose()
        };
        Ok(Settings {
            package: Some(root.into()),
            checker: helper(checker)?,
            interactor: helper(interactor)?,
            reference: helper(reference)?,
            generators: lines(generators)?,
            generator_seeds: Some(generator_seeds.clone()).filter(|all| !all.is_empty()),
            input_validators: lines(input_validators)?,
            ..settings.clone()
        })
    }

    /// Its rules, for paths that start from its own folder, and the tests that are `wanted`.
    pub fn outside(&self, wanted: impl Fn(&Test) -> bool) -> Result<Outside> {
        let (Pack { tree, contents }, mut held) =
            (self, Vec::from_iter(self.tree.unpacked.clone()));
        let scratch = Arc::new(Scratch::new()?);
        let (empty, reference) = (scratch.write("empty", "")?, contents.reference.as_ref());
        held.push(scratch);
        let case = |test: &Test| {
            let answer = test.answer.as_ref().map(|name| tree.path(name)).transpose()?;
            let (input, generator) = match &test.input {
                Input::File(name) => (tree.path(name)?, None),
                Input::Printed(name) => (empty.clone(), Some(tree.path(name)?)),
                Input::Empty => (empty.clone(), None),
            };
            let reference = reference.filter(|_| answer.is_none()).map(|name| tree.path(name));
            let makers = Makers { input: generator, answer: reference.transpose()? };
            // With no answer to be had, it only has to keep the limits, or to satisfy the interactor.
            let is_bare = answer.is_none() && makers.answer.is_none();
            let need =
                if is_bare && contents.interactor.is_none() { Need::Limits } else { Need::Answer };
            let case = Case::new(test.name.clone() + need.mark(), input, answer);
            Ok(Case { own: test.checking.clone(), makers, ..case })
        };
        let cases =
            contents.tests.iter().filter(|test| wanted(test)).map(case).collect::<Result<_>>()?;
        let tests: BTreeSet<_> = contents.tests.iter().flat_map(Test::files).collect();
        let others = tree.names().filter(|name| !tests.contains(name));
        Ok(Outside {
            settings: self.settings(".")?,
            listing: Listing { cases, notes: contents.notes.clone(), held, ..Listing::default() },
            files: others.flat_map(|name| tree.path(name)).collect(),
        })
    }
}

/// Of several right solutions, the likeliest to be fast and to build here.
fn best_source<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    names
        .min_by_key(|name| {
            (!languages::is_built_in(name), name.ends_with(".py"), !name.contains(".c"))
        })
        .map(String::from)
}
