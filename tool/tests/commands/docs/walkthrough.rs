//! Follows docs/tomato.md in a fresh copy of the workspace.
//!
//! A `rust` block is saved at the path that its first line names. In a `console` block, each `$`
//! command must print the lines shown below it, save for figures that are measured. It must exit with
//! 1 if those show a WA, and otherwise with 0.

use crate::common::Sandbox;
use std::fs::File;

/// Times, peaks of memory, a bundle's size and a search's pace differ from run to run. Counts and limits stay.
fn without_measurements(text: &str) -> Vec<String> {
    let line = |line: &str| {
        // Which compiler proves a bundle depends on those that are installed.
        let ends = ["; proved with rustc", "; built with rustc"].map(|words| line.find(words));
        let end = ends.into_iter().flatten().next().unwrap_or(line.len());
        let words = Vec::from_iter(line[..end].split_whitespace());
        let is_measured = |at: usize| match words[at..] {
            [_, "ms", ..]
            | [_, "a", "second" | "second,", ..]
            | [_, "bytes;", ..]
            | [_, "of", _, "bytes;", ..] => true,
            [number, "MB", ..] => number.contains('.'),
            // Under Wine a short run now and then ends before it has a figure, and so has no unit.
            ["unknown" | "ms", ..] => true,
            ["MB", ..] => at > 0 && words[at - 1].contains('.'),
            [_, "runs," | "run,", ..] => line.contains("on seed"),
            _ => false,
        };
        let kept = (0..words.len()).filter(|&at| !is_measured(at)).map(|at| words[at]);
        Vec::from_iter(kept).join(" ").replace('\\', "/")
    };
    // A line of progress comes only where a command is slow, and growth only where it can be told.
    text.lines()
        .filter(|line| {
            !line.starts_with("… ") && !line.starts_with("growth: ") && !line.ends_with('#')
        })
        .map(line)
        .filter(|line| !line.is_empty())
        .collect()
}

/// Follows a page of the docs: writes each block of Rust, and runs each console block's commands.
fn follow(page: &str) -> Sandbox {
    let page = std::fs::read_to_string(crate::common::repository().join(page)).unwrap();
    let sandbox = Sandbox::clone_of_repository();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "rust" {
            let (path, code) = text.strip_prefix("// ").unwrap().split_once('\n').unwrap();
            sandbox.write(path, code);
            continue;
        }
        assert!(["console", "sh", "text", "toml"].contains(&language), "{language}");
        for step in format!("\n{text}").split("\n$ ").skip(1) {
            let end = step.find("\nEND").map_or(step.find('\n').unwrap_or(step.len()), |at| at + 4);
            let (command, shown) = step.split_at(end);
            let (line, typed) =
                command.trim_end_matches("END").split_once(" <<END\n").unwrap_or((command, ""));
            let line = line.replace("--save", "--save --shrink-seconds 86400");
            let mut tool = sandbox.tool(&line.split(' ').skip(2).collect::<Vec<_>>());
            sandbox.write("typed", typed);
            let screen = File::create(sandbox.path("screen")).unwrap();
            tool.stdin(File::open(sandbox.path("typed")).unwrap())
                .stdout(screen.try_clone().unwrap())
                .stderr(screen);
            let (status, screen) = (tool.status().unwrap().code(), sandbox.read("screen"));
            assert_eq!(
                without_measurements(&screen),
                without_measurements(shown),
                "$ {command}\n{screen}"
            );
            assert_eq!(status, Some(i32::from(shown.contains("WA"))), "$ {command}");
        }
    }
    sandbox
}

#[test]
fn a_figure_that_the_system_does_not_give_is_a_measurement_too() {
    let shown = without_measurements("official AC 1.4 ms 2.3 MB of 256 MB");
    assert_eq!(shown, ["official AC of 256 MB"]);
    assert_eq!(without_measurements("official AC unknown unknown of 256 MB"), shown);
}

#[test]
fn the_walk_through_tomato_is_true() {
    assert!(follow("docs/tomato.md").read("bundles/boj-7576.rs").contains("fn days_to_ripen"));
}

#[test]
fn the_walk_through_a_function_is_true() {
    let bundle = follow("docs/functions.md").read("bundles/shortest-way.rs");
    assert!(
        bundle.contains("fn solution")
            && bundle.contains("mod grid_queue")
            && !bundle.contains("fn main")
    );
}
