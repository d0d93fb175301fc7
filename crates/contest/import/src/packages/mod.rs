//! Problem packages. Each format is one reader, from a [`Tree`] to a [`Pack`]. Reading runs nothing.

mod kattis;
mod library_checker;
mod polygon;
pub mod supply;
mod testcase_ac;
pub mod tree;

use anyhow::{bail, Context, Result};
use contest_judge::settings::{Overrides, Settings};
use contest_judge::{files, languages, Note, Remedy};
use std::path::{Path, PathBuf};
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
    pub tests: Vec<Test>,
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

    /// The input and the answer, if it is a sample that can stand in a samples folder.
    pub fn as_sample(&self) -> Option<[&str; 2]> {
        match (&self.input, &self.answer) {
            (Input::File(input), Some(answer)) if self.is_sample && self.checking.is_none() => {
                Some([input, answer])
            }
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
    (|top| top.has("info.toml") && top.has("checker.cpp"), library_checker::read),
    (testcase_ac::is_marked, testcase_ac::read),
];

/// The package in a folder or a zip. `None` if that is no package.
pub fn read(path: &Path) -> Result<Option<Pack>> {
    let read = || {
        let format = |names| {
            let top = Top(names);
            FORMATS.iter().find(|(is_marked, _)| is_marked(&top)).map(|format| format.1)
        };
        let Some((tree, reader)) = Tree::open(path, format)? else { return Ok(None) };
        let mut contents = reader(&tree)?;
        let settings = &contents.settings;
        settings.limits(&Overrides::default())?;
        settings.comparison(&Overrides::default(), Default::default())?;
        if settings.time_limit.is_none() {
            contents.notes.push(
                Remedy::TimeLimit.of("the package gives no time limit, so the default is used"),
            );
        }
        if settings.scored.is_some() {
            contents.notes.push("scoring is not supported: each test passes or fails by itself, and one that is given points is OK".into());
        }
        if contents.tests.is_empty() && !contents.generators.is_empty() {
            contents
                .notes
                .push("the package has no fixed test; `contest stress` runs its generators".into());
        }
        let mut helpers =
            contents.checker.iter().chain(&contents.interactor).chain(&contents.reference);
        if let Some(missing) = helpers.find(|name| !tree.has(name)) {
            bail!("it names `{missing}`, which is not inside it");
        }
        Ok(Some(Pack { tree, contents }))
    };
    read().with_context(|| format!("cannot read the package {}", files::show(path)))
}

impl Pack {
    /// Its settings, for when its files lie in `root`.
    pub fn settings(&self, root: &str) -> Result<Settings> {
        let line = |words: &[String]| {
            let path = format!("{root}/{}", words[0]);
            shlex::try_join([&path].into_iter().chain(&words[1..]).map(String::as_str))
        };
        let helper = |name: &Option<String>| name.clone().map(|name| line(&[name])).transpose();
        let Contents { settings, checker, interactor, reference, generators, .. } = &self.contents;
        let generators: Vec<_> =
            generators.iter().map(|words| line(words)).collect::<Result<_, _>>()?;
        Ok(Settings {
            package: Some(root.into()),
            checker: helper(checker)?,
            interactor: helper(interactor)?,
            reference: helper(reference)?,
            generators: Some(generators).filter(|all| !all.is_empty()),
            ..settings.clone()
        })
    }

    /// Its folder, and settings whose paths start from there.
    pub fn in_place(&self) -> Result<(PathBuf, Settings)> {
        Ok((self.tree.root.clone(), self.settings(".")?))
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
