//! A solution on the template reads and prints rightly in every way, as built and as a bundle.

use crate::common::{repository, Run, Sandbox};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// What stands above the template's `main`, and then `ways.rs`.
fn source() -> String {
    let template = std::fs::read_to_string(repository().join("templates/main.rs")).unwrap();
    template.split("fn main").next().unwrap().to_string() + include_str!("../ways.rs")
}

fn way(program: &Path, name: &str) -> Command {
    let mut command = Command::new(program);
    command.arg(name);
    command
}

fn check(sandbox: &Sandbox, program: &Path) {
    let run = |name, input: &str| Run::of(way(program, name), input);
    let ordered = "first\nhelper\ninput\nthread\n7\nsum 3sum 5\n";
    assert_eq!(run("order", "7 2\n2 1 2\n1 5\n").expect(0, "").out, ordered);
    for (name, status) in [("return", 0), ("exit", 0), ("exit-on-a-thread", 0), ("panic", 101)] {
        assert_eq!(run(name, "1 1\n").expect(status, "").out, "first\n", "{name}");
    }

    // It is many times the size of any buffer.
    let long = "50000 3\r\n".to_string() + &"10 1 20\r\n#.#\r\n".repeat(50_000);
    let marked = format!("\u{feff}{long}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    assert_eq!(run("mix", &long).out, "first\n1600000 100001\n");
    for bytes in [Vec::from(&*marked), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        sandbox.write("input", bytes);
        let output = way(program, "mix").stdin(File::open(sandbox.path("input")).unwrap()).output();
        assert_eq!(output.unwrap().stdout, b"first\n1600000 100001\n");
    }

    for name in ["std-second", "proconio-second", "proconio-first"] {
        for input in ["1 1\n2 2\n3\n", &long] {
            let run = run(name, input);
            assert!(run.status != 0 && run.err.contains("a second reader"), "{name}: {}", run.err);
        }
    }

    for name in ["talk-ours", "talk-std", "talk-proconio"] {
        let mut command = way(program, name);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in [4, -5, 6] {
            writeln!(child.stdin.as_ref().unwrap(), "{number}").unwrap();
            assert_eq!(replies.next().unwrap().unwrap(), (number * 2).to_string());
        }
        let _open = child.stdin.take();
        assert!(child.wait().unwrap().success(), "{name}");
    }
    #[cfg(unix)]
    a_terminal_gets_each_line_at_once(program);
}

#[cfg(unix)]
fn a_terminal_gets_each_line_at_once(program: &Path) {
    use rustix::pty::{grantpt, openpt, ptsname, unlockpt, OpenptFlags};

    let screen = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let terminal = File::create(ptsname(&screen, []).unwrap().to_str().unwrap()).unwrap();
    let mut child = way(program, "hang").stdin(Stdio::piped()).stdout(terminal).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "1 1").unwrap();
    let line = BufReader::new(screen).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(line.unwrap().unwrap(), "first");
}

/// `CONTEST_OLD_RUSTC` names another compiler for the bundle, which must know edition 2021.
#[test]
fn every_way_of_reading_and_printing_is_right() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new boj-1").expect(0, "");
    sandbox.write("crates/boj-1/src/main.rs", source());
    sandbox.cargo(&["build", "--quiet", "--package=boj-1"]).expect(0, "");
    check(&sandbox, &sandbox.path("target/debug/boj-1"));

    sandbox.run("bundle boj-1").expect(0, "");
    let rustc = std::env::var_os("CONTEST_OLD_RUSTC").unwrap_or("rustc".into());
    // Under Wine there is no static C runtime to link with.
    let statically = if cfg!(target_os = "linux") { "+crt-static" } else { "" };
    let args =
        ["--edition=2021", "-O", "bundles/boj-1.rs", &format!("-Ctarget-feature={statically}")];
    Run::of(sandbox.command(rustc, &args), "").expect(0, "");
    check(&sandbox, &sandbox.path("boj-1"));
}

#[test]
fn one_template_serves_every_judge_on_the_judges_own_rust() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new sum abc1-a cf-1-a cses-1").expect(0, "");
    let source = sandbox.read("crates/sum/src/main.rs");
    for (name, keys) in [
        ("sum", "edition.workspace = true\nrust-version.workspace = true"),
        ("abc1-a", "edition = \"2024\"\nrust-version = \"1.89\""),
        ("cf-1-a", "edition = \"2024\"\nrust-version = \"1.89\""),
        ("cses-1", "edition = \"2021\"\nrust-version = \"1.75\""),
    ] {
        assert_eq!(sandbox.read(&format!("crates/{name}/src/main.rs")), source);
        assert!(sandbox.read(&format!("crates/{name}/Cargo.toml")).contains(keys), "{name}");
    }
    let run = sandbox.command(env!("CARGO"), &["run", "--quiet", "--bin", "sum"]);
    let run = Run::of(run, "\u{feff}3\n1 -2 40\n");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "39\n", ""));
    for name in ["abc1-a", "cf-1-a"] {
        Run::of(sandbox.tool(&["sample", name]), "2\n3 4\n---\n7\n").expect(0, "");
        let bundle = sandbox.run(&format!("bundle {name} --out -")).expect(0, "passes 1 sample");
        // The template reaches none of the reading of grids.
        assert!(!bundle.out.contains("grid_queue") && !bundle.out.contains("LineSource::new"));
    }
}
