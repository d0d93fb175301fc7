//! The three solutions on input as people really have it, and on broken input.

use crate::common::repository;
use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::workspace::Workspace;
use contest_judge::problem::{Problem, Sources};
use contest_judge::process::Program;
use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

const FIRE: &str = "4 4\n####\n#JF#\n#..#\n#..#\n";
const MAP: &str = "2 3\n1 1 0\n0 1 1\n";
const GRAPH: &str = "3 0\n2 2 1\n0\n1 0\n";
const CLEAN: [(&str, &str, &str); 5] = [
    ("boj-4179", FIRE, "3\n"),
    ("game-map", MAP, "4\n"),
    ("game-map", "[[1,1,0],\n[0,1,1]]\n", "4\n"),
    ("bfs-basic", GRAPH, "0\n2\n1\n"),
    ("bfs-basic", "[[2,1],\n[],[0]] 2\n", "2\n0\n1\n"),
];

fn solution(problem: &str) -> Program {
    static BUILT: LazyLock<BTreeMap<&str, Program>> = LazyLock::new(|| {
        let workspace = Workspace::around(repository()).unwrap();
        let builder = Builder { mode: Mode::Debug, messages: Messages::Kept };
        let build = |name| {
            let binary = workspace.problem(Some(name)).unwrap();
            let problem = Problem::load(Sources::of(&binary)).unwrap();
            let build = builder.prepare(&problem, &binary.target, "");
            (name, Program::executable(build.unwrap().run().unwrap().1.executable))
        };
        ["bfs-basic", "boj-4179", "game-map"].map(build).into()
    });
    BUILT[problem].clone()
}

/// The exit status, stdout and stderr.
fn feed(mut command: Command, input: &[u8]) -> (i32, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The solution may refuse the input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
}

fn run(problem: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    feed(solution(problem).command(&[]), input.as_ref())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_ordinary_way_of_saving_gives_the_same_answer() {
    for (problem, clean, answer) in CLEAN {
        let crlf = clean.replace('\n', "\r\n");
        let forms = [
            clean.into(),
            crlf.clone().into_bytes(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}").into(),
            utf16(&crlf, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            clean.trim_end().into(),
            format!("\n\n{}", clean.replace('\n', "\n \n\n")).into(),
            format!("  {}", clean.replace('\n', " \t\u{a0}\n\t\u{a0} ")).into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.replace(' ', "\t\u{3000}").into(),
        ];
        for form in forms {
            assert_eq!(
                run(problem, &form),
                (0, answer.into(), "".into()),
                "{}",
                form.escape_ascii()
            );
        }
    }
}

#[test]
fn every_spelling_of_a_grid_or_literal_gives_the_same_answer() {
    for (problem, input, answer) in [
        ("boj-4179", "4 4\n# # # #\n# J F #\n#\t.\u{a0}. #\n#. .#", "3\n"),
        ("boj-4179", "4 4\n####\n#jf#\n#..#\n#..#", "3\n"),
        ("game-map", "2 3\n110\n011", "4\n"),
        ("game-map", "2 3\n1,1,0\n0, 1, 1,", "4\n"),
        ("game-map", "{\n  {1, 1, 0,},\n  {0, 1, 1},\n};", "4\n"),
        ("game-map", "maps = [[1, 1, 0], [0, 1, 1]]", "4\n"),
        ("game-map", "int maps[2][3] =\n{{1, 1, 0}, {0, 1, 1}};", "4\n"),
        ("game-map", "int[][] maps = new int[][]{{1, 1, 0}, {0, 1, 1}};", "4\n"),
        ("game-map", "let maps = vec![vec![1, 1, 0], vec![0, 1, 1]];", "4\n"),
        ("game-map", "[[1 1 0]\n [0 1 1]]", "4\n"),
        ("bfs-basic", "[[1],[0]];\n1\n", "1\n0\n"),
        ("bfs-basic", "{{1}, {0},}, 1;", "1\n0\n"),
        ("bfs-basic", "[[]]", "0\n"),
        ("bfs-basic", "2 1 1 1 1 0", "1\n0\n"),
    ] {
        assert_eq!(run(problem, input), (0, answer.into(), "".into()), "{input}");
    }
}

#[test]
fn a_title_is_skipped_with_a_note() {
    for (problem, clean, answer) in CLEAN {
        for title in ["예제 입력 1", "[Sample Input 2]", "== input =="] {
            let note = format!("line 1: note: skipped the title \"{title}\"\n");
            let input = format!("{title}\n\n{clean}");
            assert_eq!(run(problem, &input), (0, answer.into(), note.clone()));
            assert_eq!(run(problem, utf16(&input, u16::to_le_bytes)), (0, answer.into(), note));
        }
    }
}

#[test]
fn a_literal_is_never_taken_from_the_wrong_place() {
    let (status, out, _) = run("bfs-basic", "start = 2, graph = [[1],[2],[0]]");
    assert_eq!((status, &*out), (2, ""));
    let (status, out, _) = run("game-map", "maps = [[1,1],[1,1]] // cf. {{1,0},{0,1}}");
    assert_eq!((status, &*out), (0, "3\n"));
}

#[test]
fn text_left_over_keeps_the_answer() {
    for (problem, clean, answer) in CLEAN {
        for extra in
            [&b"\n\nthe end\n"[..], b"\n0 0\n", b"\x1a", b"\0\0", b"\xff", b"\n\xff\xfe", b" junk"]
        {
            let (status, out, err) = run(problem, [clean.trim_end().as_bytes(), extra].concat());
            assert_eq!((status, &*out), (0, answer), "{clean} + {}: {err}", extra.escape_ascii());
            // Ctrl-Z and NUL end the input, and so are not left over.
            let warnings = usize::from(![0x1a, 0].contains(&extra[0]));
            assert_eq!(
                (err.matches("warning: ignored").count(), err.lines().count()),
                (warnings, warnings),
                "{err}"
            );
        }
    }
}

#[test]
fn broken_input_gets_one_line_that_says_where_and_why() {
    let deep = "[".repeat(100_000);
    let cases: &[(&str, &[u8], &str)] = &[
        (
            "boj-4179",
            b"",
            "1: expected the number of rows (1 to 100000000), found the end of the input",
        ),
        ("boj-4179", b"3 2\nJ.\n..", "3: expected row 3 of 3, found the end of the input"),
        ("boj-4179", b"2 3\nJ.\n...\n", "2: expected a row of 3 cells, found 2"),
        ("boj-4179", b"2 2\nJ..\n.\n", "2: expected the row to end after 2 cells, found \".\""),
        ("boj-4179", b"2 2\nJ.\n\n..#\n", "4: expected the row to end after 2 cells, found \"#\""),
        ("boj-4179", b"1 3\r\nJx.\r\n", "2: expected one of \"#.JF\" as cell 2, found \"x\""),
        ("boj-4179", b"1 2\nJ\x1b", "2: expected one of \"#.JF\" as cell 2, found \"\\u{1b}\""),
        (
            "boj-4179",
            b"1 2\nJ\xff",
            "2: expected one of \"#.JF\" as cell 2, found bytes that are not text",
        ),
        ("boj-4179", b"1 2\n.F\n", "2: expected one J in the maze, found none"),
        ("boj-4179", b"3 1\nJ\nj\n.\n", "3: expected one J, found a second"),
        ("boj-4179", b"-1 4\n", "1: expected the number of rows (1 to 100000000), found \"-1\""),
        ("boj-4179", b"4\n0\n", "2: expected the number of columns (1 to 100000000), found \"0\""),
        (
            "boj-4179",
            b"99999999999999999999 1",
            "1: expected the number of rows (1 to 100000000), found \"99999999999999999999\"",
        ),
        ("boj-4179", b"10001 10000\n", "1: expected at most 100000000 cells, found 100010000"),
        ("boj-4179", b"\x89PNG\r\n\x1a\n\0", "1: expected a value, found bytes that are not text"),
        (
            "boj-4179",
            b"four 4\n####\n",
            "1: expected a number, or a title with the input under it, found \"four 4\"",
        ),
        ("game-map", b"1 2\n1 2\n", "2: expected one of \"01\" as cell 2, found \"2\""),
        ("game-map", b"[[1,1],\n[1]]", "2: expected a row of 2 cells, found 1"),
        ("game-map", b"[[1,2]]", "1: expected a cell (0 to 1), found \"2\""),
        ("game-map", b"[[1,,1]]", "1: expected a cell (0 to 1), found \",1]]\""),
        ("game-map", b"[[1,1]", "1: expected ] to close the list, found the end of the input"),
        ("game-map", b"[{1,1]]", "1: expected } to close the list, found \"]]\""),
        ("game-map", b"[1,1]", "1: expected [ or { to open a list, found \"1,1]\""),
        ("game-map", b"[]", "1: expected at least one row, found an empty list"),
        ("game-map", b"[[]]", "1: expected at least one cell, found an empty list"),
        (
            "game-map",
            deep.as_bytes(),
            "1: expected a cell (0 to 1), found \"[[[[[[[[[[[[[[[[[[[[[[[[\"...",
        ),
        ("bfs-basic", b"2 2\n", "1: expected the start vertex (0 to 1), found \"2\""),
        ("bfs-basic", b"2 0\n1 1\n1 2\n", "3: expected a vertex (0 to 1), found \"2\""),
        (
            "bfs-basic",
            b"10000001 0\n",
            "1: expected the number of vertices (1 to 10000000), found \"10000001\"",
        ),
        (
            "bfs-basic",
            b"1 0\n100000001",
            "2: expected a number of neighbours (0 to 100000000), found \"100000001\"",
        ),
        ("bfs-basic", b"[[1],\n[5],\n[0]]", "2: expected a vertex (0 to 2), found 5"),
        ("bfs-basic", b"[[0]] -1", "1: expected the start vertex (0 to 0), found \"-1\""),
    ];
    for &(problem, input, message) in cases {
        assert_eq!(run(problem, input), (2, "".into(), format!("line {message}\n")));
    }
}

#[test]
fn arbitrary_bytes_are_answered_or_refused_but_never_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let likely = "0123 \n\r-,;=[]{}#.JFv\u{a0}\u{feff}예".as_bytes();
    for (problem, clean, _) in CLEAN {
        for round in 0..200 {
            let mut input = match round % 8 {
                0 => Vec::new(),
                1 => utf16(clean, u16::to_le_bytes),
                _ => clean.into(),
            };
            for _ in 0..random.usize(1..if input.is_empty() { 40 } else { 4 }) {
                let at = random.usize(..=input.len());
                let byte = if random.bool() {
                    random.u8(..)
                } else {
                    likely[random.usize(..likely.len())]
                };
                input.splice(
                    at..input.len().min(at + random.usize(..3)),
                    random.bool().then_some(byte),
                );
            }
            let (status, out, err) = run(problem, &input);
            let refused = status == 2
                && out.is_empty()
                && err.lines().count() == 1
                && err.contains(": expected ");
            assert!(
                refused || status == 0 && !out.is_empty(),
                "{}: {status} {err}",
                input.escape_ascii()
            );
        }
    }
}

#[test]
fn rows_longer_than_the_buffer_and_sides_past_the_judges_are_read() {
    let wall = "#".repeat(200_000);
    let wide = format!("3 200000\n{wall}\n#J{}\n{wall}\n", ".".repeat(199_998));
    assert_eq!(run("boj-4179", wide).1, "199999\n");
    let tall = format!("70000 3\n###\n#J#\n{}", "#.#\n".repeat(69_998));
    assert_eq!(run("boj-4179", tall).1, "69999\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_header_that_promises_too_much_takes_no_memory() {
    for (problem, input) in [
        ("boj-4179", "10000 10000\nJ.\n"),
        ("boj-4179", "1 100000000\nJ.\n"),
        ("boj-4179", "100000000 1\nJ\n.\n"),
        ("game-map", "100000000 1\n1\n"),
        ("bfs-basic", "10000000 0\n100000000 1 2\n"),
    ] {
        let mut capped = Command::new("sh");
        let solution = solution(problem);
        capped
            .args(["-c", "ulimit -v 65536 && exec \"$0\""])
            .arg(solution.command(&[]).get_program());
        let (status, _, err) = feed(capped, input.as_bytes());
        assert!(status == 2 && err.contains("expected"), "{input}: {err}");
    }
}

#[cfg(unix)]
#[test]
fn a_person_at_a_terminal_needs_no_ctrl_d() {
    use contest_judge::process::{self, Limits};
    use rustix::pty::{grantpt, openpt, ptsname, unlockpt, OpenptFlags};
    use std::fs::File;

    for (problem, typed, answer) in
        CLEAN.into_iter().chain([("bfs-basic", "[[1],[0]]\n", "0\n1\n")])
    {
        let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let terminal = File::open(ptsname(&keyboard, []).unwrap().to_str().unwrap()).unwrap();
        keyboard.write_all(typed.as_bytes()).unwrap();
        let limits = Limits::new(std::time::Duration::from_secs(20), 1 << 20);
        let outcome = process::run(solution(problem).command(&[]), terminal, limits).unwrap();
        assert!(outcome.succeeded(), "{typed}: {}", outcome.describe());
        assert_eq!(outcome.stdout, answer.as_bytes());
    }
}
