//! Each way to write, to end and to be run, against the same program on std's macros and proconio.

use crate::common::{Run, Sandbox};
use crate::{builds, header};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// Each with the word that turns the buffer off.
const WRITERS: [(&str, &str, Option<&str>); 8] = [
    ("macros", r#"print!("a "); println!("{}", Nested); eprintln!("aside"); println!();"#, None),
    ("thread", r#"std::thread::spawn(|| println!("a")).join().unwrap();"#, None),
    (
        "writeln",
        r#"use std::io::*; writeln!(BufWriter::new(stdout().lock()), "a").unwrap();"#,
        Some("`stdout` at"),
    ),
    (
        "write-all",
        r#"use std::io::{self as x, Write}; x::stdout().write_all(b"a\n").unwrap();"#,
        Some("`stdout` at"),
    ),
    ("std-macro", r#"std::println!("a");"#, Some("`println` at")),
    ("library", "renamed::say();", Some("`println` at")),
    (
        "child",
        r#"std::process::Command::new("rustc").arg("-V").status().unwrap();"#,
        Some("`process` at"),
    ),
    (
        "exit",
        r#"if ending == "return" { print!("a"); std::process::exit(0) }"#,
        Some("`process` at"),
    ),
];

/// It prints more lines than go out at once, before the other writer and after it.
const PROGRAM: &str = r#"
#[allow(dead_code)]
struct Nested;
impl std::fmt::Display for Nested {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "<")?;
        print!("inside");
        write!(out, ">")
    }
}

#[allow(unused_braces)]
fn main() {
    input! { ending: String, lines: u64 }
    (0..lines).for_each(|line| println!("{line}"));
    { WRITER }
    println!("last");
    print!("unfinished");
    match &*ending {
        "panic" => panic!("on purpose"),
        "hang" => loop { std::thread::park() },
        _ => {}
    }
}"#;

#[test]
fn every_way_of_writing_prints_what_plain_rust_does() {
    let sandbox = Sandbox::clone_of_repository().with(
        "//- crates/mine/Cargo.toml\n//- crates/mine/src/lib.rs\npub fn say() { println!(\"a\") }",
    );
    let add = |name: &str, source: &str| {
        sandbox.contest(&["new", name]).expect(0, "");
        sandbox.write(format!("crates/{name}/src/main.rs"), source);
        if source.contains("renamed") {
            let dependency = "renamed = { package = \"mine\", path = \"../mine\" }\n";
            sandbox.append(&format!("crates/{name}/Cargo.toml"), dependency);
        }
    };
    for (name, writer, door) in WRITERS {
        let (program, plain) = (PROGRAM.replace("WRITER", writer), format!("plain-{name}"));
        add(name, &(header() + &program));
        add(&plain, &format!("use proconio::input;{program}"));
        sandbox.cargo(&["build", "--quiet", "--package", &plain]).expect(0, "");
        let run = |program: &std::path::Path, input: &str| {
            let run = Run::of(sandbox.command(program, &[]), input);
            (run.status, run.out)
        };
        let plain = sandbox.path("target/debug").join(plain);
        sandbox.write(format!("samples/{name}/1.in"), "return 1500\n");
        sandbox.write(format!("samples/{name}/1.out"), run(&plain, "return 1500\n").1);
        sandbox.contest(&["judge", name]).expect(0, "1 of 1 accepted");

        for program in builds(&sandbox, name, door) {
            for input in ["return 3", "return 30000", "panic 3", "panic 30000"] {
                assert!(run(&program, input) == run(&plain, input), "{program:?} on {input}");
            }
            // The first lines are seen although it never ends; and with no reader left, it does end.
            for (input, ends) in [("hang 900\n", false), ("return 99999999999\n", true)] {
                let mut command = sandbox.command(&program, &[]);
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
                let mut child = command.spawn().unwrap();
                child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
                let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
                assert!(lines.any(|line| line.unwrap() == "899"));
                drop(lines);
                (!ends).then(|| child.kill());
                assert!(!child.wait().unwrap().success(), "{program:?} on {input}");
            }
        }
    }
}

#[test]
fn the_buffer_follows_each_edit_of_a_library() {
    let sandbox = Sandbox::clone_of_repository().with("//- crates/mine/Cargo.toml");
    sandbox.write("crates/mine/src/lib.rs", "");
    sandbox.run("new app").expect(0, "");
    sandbox.append("crates/app/Cargo.toml", "mine = { path = \"../mine\" }\n");
    let main = "fn main() { (0..2000).for_each(|_| println!(\"-\")); mine::say() }";
    sandbox.write("crates/app/src/main.rs", header() + main);
    for says in ["", "println!(\"mine\")", ""] {
        sandbox.write("crates/mine/src/lib.rs", format!("pub fn say() {{ {says} }}"));
        let printed = sandbox.run("run app").expect(0, "").out;
        assert_eq!(printed.ends_with("mine\n"), !says.is_empty());
        assert_eq!(sandbox.run("bundle app --out -").out.contains("atexit"), says.is_empty());
    }
}
