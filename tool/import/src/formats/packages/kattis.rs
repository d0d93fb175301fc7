//! The Kattis and ICPC format, legacy and current: `problem.yaml` and `data/`.

use super::tree::MAX_DESCRIPTION;
use super::{best_source, present, submissions, unknown, Contents, Input, Test, Tree};
use crate::formats::yaml::{self, Yaml};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::build::languages;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::{rules::Protocol, settings::Settings};
use std::collections::{BTreeMap, BTreeSet};

const KEPT: &str = "problem_format_version type name limits validation validator_flags constants";
const HARMLESS: &str =
    "uuid version credits author source source_url license rights_owner embargo_until keywords \
    languages allow_file_writing grading scoring";
const KEPT_KINDS: &str = "pass-fail scoring interactive default custom score";

const KEPT_LIMITS: &str = "time_limit memory output validation_time";
/// They say how a time limit is found, or they limit something other than the solution's run.
const HARMLESS_LIMITS: &str =
    "time_multipliers time_multiplier time_safety_margin time_resolution code compilation_time \
    compilation_memory validation_memory validation_output validation_passes";

const KEPT_FOR_TESTS: &str =
    "output_validator_args output_validator_flags input_validator_args input_validator_flags";
const HARMLESS_FOR_TESTS: &str =
    "hint description full_feedback input_visualizer_args output_visualizer_args on_reject \
    max_score score_aggregation require_pass accept_score reject_score range";
/// They turn the tests' verdicts into one. Where there are scores, the tool gives no overall verdict.
const GRADING: &str = "grading grader_flags";
const USUAL_GRADING: &str = "default worst_error first_error sum avg min max";

const KEPT_BY_DOMJUDGE: &str = "timelimit";
const HARMLESS_TO_DOMJUDGE: &str =
    "name short-name probid externalid color points allow_submit allow_judge";

struct Package<'a> {
    tree: &'a Tree,
    problem: Yaml,
    constants: Vec<(String, String)>,
    /// The tables of the tests and their groups, by file.
    tables: BTreeMap<&'a str, Yaml>,
}

pub fn read(tree: &Tree) -> Result<Contents> {
    let package = Package::read(tree)?;
    let (problem, limits) = (&package.problem, &package.problem["limits"]);
    let is_interactive = package.is("interactive");
    let mut validators = package.output_validators();
    if validators.is_empty() && (package.is("custom") || is_interactive) {
        bail!("it needs an output validator, and has none");
    }

    let is_custom = !validators.is_empty();
    let checking =
        |name: &str| package.checking(name, is_custom).with_context(|| format!("for {name}"));
    let mut tests = Vec::new();
    for input in tree.starting("data/sample/").chain(tree.starting("data/secret/")) {
        if let Some(name) = input.strip_suffix(".in").filter(|name| !name.contains(".files/")) {
            let (answer, is_sample) =
                (tree.file(&format!("{name}.ans")), name.starts_with("data/sample/"));
            tests.push(Test {
                checking: Some(checking(name)?),
                ..Test::new(name, Input::File(input.into()), answer, is_sample)
            });
        }
    }
    let usual = checking(tests.first().map_or("data/secret/1", |test| &test.name))?;
    tests.iter_mut().for_each(|test| drop(test.checking.take_if(|own| *own == usual)));

    let domjudge = tree.description("domjudge-problem.ini")?;
    let domjudge: BTreeMap<_, _> = domjudge
        .lines()
        .filter(|line| !line.starts_with([';', '#']))
        .filter_map(|line| {
            let (key, value) = line.split_once('=')?;
            Some((key.trim(), value.trim().trim_matches(['\'', '"'])))
                .filter(|(_, value)| !value.is_empty())
        })
        .collect();
    let time_limits = [&*tree.description(".timelimit")?, domjudge.get("timelimit").unwrap_or(&"")]
        .map(|text| text.trim().parse().ok());
    let mut unsupported = package.unsupported(&validators);
    unsupported.extend(unknown(
        "domjudge-problem.ini",
        domjudge.keys(),
        &[KEPT_BY_DOMJUDGE, HARMLESS_TO_DOMJUDGE],
    ));

    let name = &problem["name"];
    let first_name = || name.as_hash()?.values().find_map(yaml::text);
    let validator = validators.pop_first();
    let input_validators =
        package.input_validators(tests.last().map_or("data/secret/1", |test| &test.name));
    let settings = Settings {
        title: yaml::text(name).or(yaml::text(&name["en"])).or_else(first_name),
        time_limit: yaml::number(limits, "time_limit")?.or(time_limits[0]).or(time_limits[1]),
        // The specification's typical defaults.
        memory_limit: yaml::number(limits, "memory")?.or(Some(2048.0)),
        output_limit: yaml::number(limits, "output")?.or(Some(8.0)),
        stderr_is_output: counts_stderr(problem).then_some(true),
        checker_time_limit: yaml::number(limits, "validation_time")?
            .or(Some(60.0))
            .filter(|_| is_custom),
        protocol: is_custom.then_some(Protocol::Kattis),
        interactive: is_interactive.then_some(true),
        scored: package.is_scored().then_some(true),
        unsupported_for: Some(package.endings_with_included_files()).filter(|all| !all.is_empty()),
        input_valid_status: (!input_validators.is_empty()).then_some(42),
        validator_args: usual.validator_args.clone().filter(|args| !args.is_empty()),
        ..usual
    };
    let solutions = submissions::accepted(tree)?;
    Ok(Contents {
        settings,
        checker: validator.clone().filter(|_| !is_interactive),
        interactor: validator.filter(|_| is_interactive),
        reference: best_source(
            solutions
                .iter()
                .map(String::as_str)
                .filter(|name| tree.path(name).is_ok() && !package.uses_constants(name)),
        ),
        input_validators,
        tests,
        unsupported,
        ..Contents::default()
    })
}

/// The format adds stderr to the output from its version 2025-09 on.
pub fn counts_stderr(problem: &Yaml) -> bool {
    let version = yaml::text(&problem["problem_format_version"]).unwrap_or_default();
    version.starts_with(|c: char| c.is_ascii_digit()) && *version >= *"2025-09"
}

/// Each constant as a file writes it, such as `{{max_n}}`, and its value.
fn constants(problem: &Yaml) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for name in yaml::keys(&problem["constants"]) {
        let given = &problem["constants"][&*name];
        let plain = yaml::text(given).or(yaml::text(&given["value"]));
        let forms = [name.clone(), format!("{name}.value")].map(|form| (form, plain.clone()));
        let variants = yaml::keys(given)
            .into_iter()
            .map(|key| (format!("{name}.{key}"), yaml::text(&given[&*key])));
        constants.extend(
            forms
                .into_iter()
                .chain(variants)
                .filter_map(|(form, value)| Some((format!("{{{{{form}}}}}"), value?))),
        );
    }
    constants
}

impl<'a> Package<'a> {
    fn read(tree: &'a Tree) -> Result<Self> {
        let problem = yaml::parse("problem.yaml", &tree.description("problem.yaml")?)?;
        let is_judged = |name: &&str| {
            let mut folders = name.split('/');
            folders.next() == Some("data")
                && folders.next().is_none_or(|next| {
                    ["sample", "secret"].contains(&next) || next.ends_with(".yaml")
                })
        };
        // A link with no ending may be a folder of tests.
        for link in tree
            .stray_links()
            .filter(is_judged)
            .filter(|link| !link.rsplit('/').next().unwrap_or(link).contains('.'))
        {
            tree.path(link)?;
        }
        let (constants, mut tables) = (constants(&problem), BTreeMap::new());
        for name in tree
            .starting("data/")
            .filter(is_judged)
            .filter(|name| name.ends_with(".yaml") && !name.contains(".files/"))
        {
            let mut text = tree.description(name)?;
            for (form, value) in &constants {
                ensure!(
                    (text.len() + text.matches(form).count() * value.len()) as u64
                        <= MAX_DESCRIPTION,
                    "with its constants written out, {name} is over the limit of {} MB",
                    MAX_DESCRIPTION >> 20
                );
                text = text.replace(form, value);
            }
            tables.insert(name, yaml::parse(name, &text)?);
        }
        Ok(Package { tree, problem, constants, tables })
    }

    fn kinds(&self) -> impl Iterator<Item = String> + '_ {
        // A draft of the format had `validation` as a table of flags.
        let flags = yaml::keys(&self.problem["validation"])
            .into_iter()
            .filter(|flag| self.problem["validation"][&**flag] != Yaml::Boolean(false));
        ["type", "validation"]
            .into_iter()
            .flat_map(|key| yaml::words(&self.problem[key]))
            .flatten()
            .chain(flags)
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds().any(|word| word == kind)
    }

    fn is_scored(&self) -> bool {
        self.is("scoring") || self.is("score")
    }

    /// The files and folders directly in `folder`.
    fn children(&self, folder: &str) -> BTreeSet<String> {
        self.tree
            .starting(&format!("{folder}/"))
            .map(|name| name.splitn(3, '/').take(2).collect::<Vec<_>>().join("/"))
            .collect()
    }

    /// The legacy folder holds programs. The current one is a program, or in drafts holds one.
    fn output_validators(&self) -> BTreeSet<String> {
        let mut validators = self.children("output_validator");
        if validators
            .iter()
            .map(String::as_str)
            .chain(["output_validator"])
            .any(|name| self.tree.file(name).is_some())
        {
            validators = ["output_validator".into()].into();
        }
        let is_legacy = yaml::text(&self.problem["problem_format_version"])
            .is_none_or(|version| version.starts_with("legacy"));
        if !is_legacy || self.is("custom") {
            validators.extend(self.children("output_validators"));
            validators.extend(self.tree.file("output_validators"));
        }
        validators
    }

    /// Each with the arguments that it gets for `test`. Checktestdata and VIVA files are passed over.
    fn input_validators(&self, test: &str) -> Vec<Vec<String>> {
        let given = self.nearest(test, &["input_validator_args", "input_validator_flags"]);
        let programs = ["input_validators", "input_format_validators"]
            .into_iter()
            .flat_map(|folder| self.children(folder));
        let is_source = |name: &str| {
            languages::is_built_in(name) || name.ends_with("/run") || name.ends_with("/build")
        };
        let programs = programs
            .filter(|name| self.tree.starting(name).any(is_source) && !self.uses_constants(name));
        programs
            .map(|path| {
                let name = path.rsplit('/').next().unwrap_or_default();
                let own = [
                    given,
                    &given["flags"],
                    &given[name],
                    &given[name.split('.').next().unwrap_or_default()],
                ]
                .into_iter()
                .find_map(yaml::words);
                [vec![path.clone()], own.unwrap_or_default()].concat()
            })
            .collect()
    }

    /// The value of one of these keys for a test: its own, or else its nearest group's.
    fn nearest(&self, test: &str, keys: &[&str]) -> &Yaml {
        let groups = test.rmatch_indices('/').flat_map(|(at, _)| {
            ["test_group", "testdata"].map(|file| format!("{}/{file}.yaml", &test[..at]))
        });
        let tables = [format!("{test}.yaml")]
            .into_iter()
            .chain(groups)
            .filter_map(|file| self.tables.get(&*file));
        tables
            .flat_map(|table| keys.iter().map(|&key| &table[key]))
            .find(|value| !value.is_badvalue() && !value.is_null())
            .unwrap_or(&Yaml::Null)
    }

    fn uses_constants(&self, program: &str) -> bool {
        let mut texts = self.tree.starting(program).flat_map(|name| self.tree.description(name));
        !self.constants.is_empty()
            && texts.any(|text| self.constants.iter().any(|(form, _)| text.contains(form)))
    }

    /// The endings of the languages that have a folder in `include`.
    fn endings_with_included_files(&self) -> Vec<String> {
        let folders = self.children("include");
        let endings =
            folders.iter().flat_map(|folder| match folder.trim_start_matches("include/") {
                "cpp" | "cppgmp" => vec!["cpp", "cc", "cxx", "c++", "C"],
                "kotlin" => vec!["kt"],
                "csharp" => vec!["cs"],
                "haskell" => vec!["hs"],
                "javascript" => vec!["js"],
                "ruby" => vec!["rb"],
                python if python.starts_with("python") => vec!["py", "py2", "py3"],
                other => vec![other],
            });
        BTreeSet::from_iter(endings).into_iter().map(String::from).collect()
    }

    fn unsupported(&self, validators: &BTreeSet<String>) -> Vec<String> {
        let Package { tree, problem, tables, .. } = self;
        let mut all = present(&[
            (validators.len() > 1, "several output validators"),
            (
                validators.iter().any(|name| self.uses_constants(name)),
                "constants in an output validator",
            ),
            (
                tree.file("include").is_some()
                    || tree.has("include/default")
                    || tree.has("include/rust"),
                "files that `include` adds to a solution",
            ),
            (tree.has("static_validator") || tree.has("static_validators"), "a `static_validator`"),
            (
                tree.starting("data/").any(|name| name.contains(".files/")),
                "tests with a `.files` folder",
            ),
        ]);
        all.extend(unknown("problem.yaml", yaml::keys(problem), &[KEPT, HARMLESS]));
        all.extend(unknown("the problem's type", self.kinds(), &[KEPT_KINDS]));
        all.extend(unknown(
            "`limits`",
            yaml::keys(&problem["limits"]),
            &[KEPT_LIMITS, HARMLESS_LIMITS],
        ));
        for (file, table) in tables {
            let keys = yaml::keys(table)
                .into_iter()
                .filter(|key| yaml::words(&table[&**key]).is_none_or(|words| !words.is_empty()));
            all.extend(unknown(file, keys, &[KEPT_FOR_TESTS, HARMLESS_FOR_TESTS, GRADING]));
            let grading = GRADING.split(' ').flat_map(|key| yaml::words(&table[key])).flatten();
            all.extend(unknown(file, grading.filter(|_| !self.is_scored()), &[USUAL_GRADING]));
        }
        all
    }

    /// How the test so named is checked: by the problem's flags, and its own or its nearest group's.
    fn checking(&self, test: &str, is_custom: bool) -> Result<Settings> {
        let own = self.nearest(test, &["output_validator_args", "output_validator_flags"]);
        let own = yaml::words(own).or(yaml::words(&own["flags"]));
        let args: Vec<_> = [yaml::words(&self.problem["validator_flags"]), own]
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        if is_custom {
            return Ok(Settings { validator_args: Some(args), ..Settings::default() });
        }

        let (mut settings, mut minds) = (Settings::default(), (false, false));
        let mut args = args.iter();
        while let Some(flag) = args.next() {
            let mut error = || {
                args.next()
                    .and_then(|error| error.parse().ok())
                    .with_context(|| format!("`{flag}` needs a number"))
            };
            match flag.as_str() {
                "case_sensitive" => minds.0 = true,
                "space_change_sensitive" => minds.1 = true,
                "float_tolerance" => settings.float = Some(error()?),
                "float_absolute_tolerance" => settings.float_absolute = Some(error()?),
                "float_relative_tolerance" => settings.float_relative = Some(error()?),
                _ => bail!("`{flag}` is not a flag of the default validator"),
            }
        }
        let compare = match minds {
            (false, false) => Rule::AnyCase,
            (true, false) => Rule::Tokens,
            (false, true) => Rule::ExactSpacing,
            (true, true) => Rule::Exact,
        };
        Ok(Settings { compare: Some(compare), ..settings })
    }
}
