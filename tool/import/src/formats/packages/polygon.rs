//! Polygon's format: `problem.xml`.

use super::tree::MAX_DEPTH;
use super::{present, unknown, Contents, Input, Test, Tree};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::text;
use roxmltree::{Document, Node, ParsingOptions};

const MAX_NODES: u32 = 50_000;
const MAX_GENERATORS: usize = 20;

/// An element's path, and which of its children and attributes are kept, and which are harmless.
const KNOWN: [(&str, &str, &str); 6] = [
    (
        "judging",
        "testset input-file output-file run-count treat-points-from-checker-as-percent",
        "cpu-name cpu-speed",
    ),
    (
        "judging/testset",
        "name time-limit memory-limit input-path-pattern answer-path-pattern tests",
        "test-count output-path-pattern groups",
    ),
    (
        "judging/testset/tests/test",
        "sample cmd from-file points",
        "method description group verdict",
    ),
    ("assets", "checker interactor validators solutions", "scorer"),
    ("assets/checker", "source type", "name binary copy testset"),
    ("assets/interactor", "source runs", "name binary copy"),
];

/// The elements at this path below `node`.
fn all<'a, 'b>(node: Node<'a, 'b>, path: &str) -> Vec<Node<'a, 'b>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text_of<'a>(node: Node<'a, '_>, path: &str) -> Option<&'a str> {
    all(node, path).first()?.text().map(str::trim)
}

fn source(node: Node<'_, '_>, path: &str) -> Option<String> {
    all(node, path).first()?.attribute("path").map(String::from)
}

/// `tests/07` for `tests/%02d` and 7.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    Some(format!("{before}{number:0width$}{after}", width = width.parse().unwrap_or(0).min(20)))
}

pub fn read(tree: &Tree) -> Result<Contents> {
    let xml = tree.description("problem.xml")?;
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&xml, options).context("in problem.xml")?;
    let is_deep = document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH + 1).is_some());
    ensure!(!is_deep, "problem.xml nests deeper than the limit of {MAX_DEPTH}");
    let problem = document.root_element();
    let set = all(problem, "judging/testset")
        .into_iter()
        .find(|set| set.attribute("name") == Some("tests"));
    let set = set.context("problem.xml has no test set named `tests`")?;
    let number = |name: &str| {
        let read = |text: &str| {
            text.parse::<f64>().with_context(|| format!("`{name}` must be a number, not `{text}`"))
        };
        text_of(set, name).map(read).transpose()
    };

    let (listed, mut tests, mut notes) = (all(set, "tests/test"), Vec::new(), Vec::new());
    for (test, number) in listed.iter().zip(1..) {
        let file = |pattern: &str| {
            let name = text_of(set, pattern)
                .and_then(|pattern| numbered(pattern, number))
                .unwrap_or_default();
            ensure!(
                !name.starts_with('/') && !name.split(['/', '\\']).any(|part| part == ".."),
                "`{name}` points outside it"
            );
            Ok(tree.file(&name))
        };
        if let Some(input) = file("input-path-pattern")? {
            let is_sample = test.attribute("sample") == Some("true");
            tests.push(Test::new(
                &input,
                Input::File(input.clone()),
                file("answer-path-pattern")?,
                is_sample,
            ));
        }
    }
    if tests.len() < listed.len() {
        let missing = text::count(listed.len() - tests.len(), "test");
        notes.push(format!("left out {missing} of {}, not yet generated: run the package's doall.sh, or take Polygon's Linux package", listed.len()).into());
    }
    let judging = set.parent().context("a test set is in `judging`")?;
    let file = |attribute| {
        judging
            .attribute(attribute)
            .filter(|file| !["", "stdin", "stdout"].contains(file))
            .map(String::from)
    };

    let programs: Vec<_> = all(problem, "files/executables/executable")
        .into_iter()
        .flat_map(|one| source(one, "source"))
        .collect();
    let mut generators = Vec::new();
    for line in listed
        .iter()
        .filter(|test| !test.has_attribute("from-file"))
        .filter_map(|test| test.attribute("cmd"))
    {
        let mut words: Vec<_> = line.split_whitespace().map(String::from).collect();
        let is_named = |path: &&String| {
            std::path::Path::new(path).file_stem() == words.first().map(AsRef::as_ref)
        };
        if let Some(path) = programs.iter().find(is_named).and_then(|path| tree.file(path)) {
            words[0] = path;
            generators.extend((!generators.contains(&words)).then_some(words));
        }
    }

    let names = all(problem, "names/name");
    let name =
        names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    let solutions = all(problem, "assets/solutions/solution");
    let main = solutions.into_iter().find(|solution| solution.attribute("tag") == Some("main"));
    let interactor = source(problem, "assets/interactor/source");
    let settings = Settings {
        title: name.and_then(|name| name.attribute("value")).map(String::from),
        time_limit: number("time-limit")?.map(|ms| ms / 1000.0),
        memory_limit: number("memory-limit")?.map(|bytes| bytes / f64::from(1 << 20)),
        interactive: interactor.as_ref().map(|_| true),
        scored: listed.iter().any(|test| test.has_attribute("points")).then_some(true),
        // With an interactor, the files are the interactor's own.
        input_file: file("input-file").filter(|_| interactor.is_none()),
        output_file: file("output-file").filter(|_| interactor.is_none()),
        ..Settings::default()
    };
    Ok(Contents {
        label: problem.attribute("short-name").map(String::from),
        settings,
        checker: source(problem, "assets/checker/source"),
        interactor,
        reference: main.and_then(|main| source(main, "source")),
        generators: generators
            .iter()
            .step_by(generators.len().div_ceil(MAX_GENERATORS).max(1))
            .cloned()
            .collect(),
        input_validators: all(problem, "assets/validators/validator")
            .into_iter()
            .filter_map(|one| Some(vec![tree.file(&source(one, "source")?)?]))
            .collect(),
        tests,
        unsupported: unsupported(problem),
        notes,
        ..Contents::default()
    })
}

fn unsupported(problem: Node<'_, '_>) -> Vec<String> {
    let any = |path, holds: fn(&Node<'_, '_>) -> bool| all(problem, path).iter().any(holds);
    let mut found = present(&[
        (
            any("judging", |judging| {
                judging.attribute("run-count").is_some_and(|count| count != "1")
            }),
            "multi-pass problems",
        ),
        (
            any("judging", |judging| {
                judging
                    .attribute("treat-points-from-checker-as-percent")
                    .is_some_and(|is| is != "false")
            }),
            "`treat-points-from-checker-as-percent`",
        ),
        (all(problem, "assets/interactor/runs/run").len() > 1, "multi-pass problems"),
        (
            any("files/resources/file/assets/asset", |asset| {
                asset.attribute("name") == Some("solution")
            }),
            "graders",
        ),
        (
            any("assets/checker", |checker| {
                checker.attribute("type").is_some_and(|kind| kind != "testlib")
            }),
            "a checker that is not of the type `testlib`",
        ),
        (
            any("assets/checker", |checker| source(*checker, "source").is_none()),
            "a checker with no source",
        ),
        (
            any("assets/interactor", |interactor| source(*interactor, "source").is_none()),
            "an interactor with no source",
        ),
    ]);
    for (path, kept, harmless) in KNOWN {
        for node in all(problem, path) {
            let children =
                node.children().filter(Node::is_element).map(|child| child.tag_name().name());
            let names = children.chain(node.attributes().map(|attribute| attribute.name()));
            found.extend(unknown(&format!("`{path}` of problem.xml"), names, &[kept, harmless]));
        }
    }
    found
}
