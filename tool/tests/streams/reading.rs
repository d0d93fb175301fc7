//! Each way to read, with the buffer and without, as Cargo builds it and as a bundle.

use crate::common::{Run, Sandbox};
use crate::{builds, header};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn way(program: &Path, name: &str) -> Command {
    let mut command = Command::new(program);
    command.arg(name);
    command
}

/// From a pipe and from a file, which come in pieces of other sizes.
fn printed(sandbox: &Sandbox, program: &Path, name: &str, input: &str) -> String {
    sandbox.write("input", input);
    let from_file = way(program, name).stdin(File::open(sandbox.path("input")).unwrap()).output();
    let piped = Run::of(way(program, name), input).expect(0, "").out;
    assert!(from_file.unwrap().stdout == piped.as_bytes(), "{program:?} {name}");
    piped
}

fn check(sandbox: &Sandbox, program: &Path) {
    let printed = |name, input: &str| printed(sandbox, program, name, input);
    assert_eq!(printed("nested", "2\n2 1 2\n1 5\n").replace("sum ", ""), "35\n");

    let powers = (0..38).flat_map(|power| [-1, 0, 1].map(|more| 10i128.pow(power) + more));
    let edges = powers.chain([u64::MAX.into(), i128::from(u64::MAX) + 1, i128::MAX]);
    let numbers =
        String::from_iter(edges.map(|number| format!("{number}\n{}\n", -number))).repeat(40);
    let lines =
        String::from_iter((0..9000).map(|at| " ".repeat(at % 40) + ["\n", "불 a\n"][at % 3 / 2]));
    // Whatever a judge could send, and what a page's text brings along.
    for (start, end) in [("", ""), ("\u{feff}", "\x1a"), ("", "\0\0")] {
        let saved = |text: &str| [start, &text.replace('\n', "\r\n"), end].concat();
        assert!(printed("numbers", &saved(&numbers)) == numbers, "{program:?}");
        assert!(printed("lines", &saved(&lines)) == lines, "{program:?}");
        assert_eq!(printed("mix", &saved(&mix())), "680000 40001 false\n");
    }
    let mut broken = way(program, "nested");
    sandbox.write("input", b"1\n1 \xff\n");
    let said = broken.stdin(File::open(sandbox.path("input")).unwrap()).output().unwrap().stderr;
    assert_eq!(said, b"line 2: expected a value, found bytes that are not text\n");

    for name in ["talk", "talk-in-threads"] {
        let mut child = talk(way(program, name));
        let _open = child.stdin.take();
        assert!(child.wait().unwrap().success());
    }
    // Reads have not used up the lines that go out at once.
    let mut child = talk(way(program, "hang-after-reads"));
    let last = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(last.unwrap().unwrap(), "seen");
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// Has a long talk, in which no reply ends a line.
fn talk(mut command: Command) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for number in 0..1500 {
        child.stdin.as_ref().unwrap().write_all(format!("{number}\n").as_bytes()).unwrap();
        let wanted = format!("{} ", number * 2);
        let mut reply = vec![0; wanted.len()];
        child.stdout.as_mut().unwrap().read_exact(&mut reply).unwrap();
        assert_eq!(reply, wanted.as_bytes());
    }
    child
}

/// Many times the size of any buffer.
fn mix() -> String {
    "20000 3\n".to_string() + &"10\u{a0}1 20 \u{200b}불꽃\n#.#\n".repeat(20_000)
}

fn problem(other: &str) -> Sandbox {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new app").expect(0, "");
    sandbox.write("crates/app/src/main.rs", header() + include_str!("programs/quiet.rs") + other);
    sandbox
}

#[test]
fn alone_on_stdin() {
    let sandbox = problem("fn other(_: &str) {}");
    let [built, bundle] = builds(&sandbox, "app", None);
    check(&sandbox, &built);
    check(&sandbox, &bundle);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = format!("\u{feff}{}", mix());
        sandbox.write("input", Vec::from_iter(text.encode_utf16().flat_map(bytes)));
        let output = way(&built, "mix").stdin(File::open(sandbox.path("input")).unwrap()).output();
        assert_eq!(output.unwrap().stdout, b"680000 40001 false\n");
    }
}

#[test]
fn taking_turns_with_other_readers() {
    let sandbox = problem(include_str!("programs/shared.rs"));
    let [built, bundle] = builds(&sandbox, "app", Some("`stdin` at"));
    check(&sandbox, &bundle);
    for program in [built, bundle] {
        let rounds = (0..5000).map(|at| format!("불{at} rest of it\nlast\n  indented {at}\n"));
        let text = String::from_iter(rounds);
        assert!(printed(&sandbox, &program, "turns", &format!("5000\n{text}")) == text);
        assert_eq!(printed(&sandbox, &program, "stdout-locked", "7\n"), "7\n");
        assert_eq!(printed(&sandbox, &program, "proconio-second", "1\n2\n"), "1 2\n");
        Run::of(way(&program, "proconio-first"), "1\n2\n").expect(101, "proconio's own");
    }
}
