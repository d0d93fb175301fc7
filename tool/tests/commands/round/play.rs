//! `contest round`, from the click to the submission.

use super::stand_ins::{clipboard_turn, exchange, problem, until, Desk, POLL, RIGHT, WRONG};
use crate::common::Daemon;
use std::io::Write;
use std::process::Stdio;

struct Round {
    daemon: Daemon,
    port: u16,
}

impl Round {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut tool = desk.tool(&format!("round --port 0{flags}"));
        tool.stdin(Stdio::piped());
        Self::of(Daemon::start(tool))
    }

    fn of(daemon: Daemon) -> Self {
        let port = daemon.wait_for("listening").split([':', ';']).nth(1).unwrap().parse().unwrap();
        Round { daemon, port }
    }

    /// As Competitive Companion's button does.
    fn click(&self, letter: char) {
        let url = format!("https://codeforces.com/contest/7/problem/{letter}");
        let body = problem(&format!("{letter}. Sum"), &url);
        let request = format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        assert!(exchange(self.port, &request).unwrap().starts_with("HTTP/1.1 200"));
        self.daemon.wait_for("2 samples");
    }

    #[track_caller]
    fn press(&self, line: &str, answer: &str) {
        writeln!(self.daemon.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.daemon.wait_for(answer);
    }
}

#[test]
fn problems_arrive_are_judged_at_each_save_and_go_on_a_key() {
    let desk = Desk::new("open = 'editor --goto {file}'");
    let round = Round::start(&desk, "");
    ('A'..='C').for_each(|letter| round.click(letter));
    let mut opened = desk.await_calls("editor", 3);
    opened.sort();
    assert!(opened[1].replace('\\', "/").ends_with("crates/cf-7-b/src/main.rs"), "{opened:?}");
    round.press("s", "no solution has been saved");

    desk.save("cf-7-b", RIGHT);
    round.daemon.wait_for("the bundle of cf-7-b is ready");
    desk.save("cf-7-a", WRONG);
    round.daemon.wait_for("1 of 2 accepted");
    assert_eq!(round.daemon.wait_for("cf-7-b"), "cf-7-b  passing");
    assert_eq!(round.daemon.wait_for("cf-7-c"), "cf-7-c  new");
    desk.run("list --state failing").expect(0, "cf-7-a");

    let given = desk.with_extension(|| {
        round.press("s", "Submit cf-7-a anyway?");
        round.press("s", "nothing was submitted");
        round.press("s", "Submit cf-7-a anyway?");
        desk.save("cf-7-a", &format!("// A\n{RIGHT}"));
        round.daemon.wait_for("the bundle of cf-7-a is ready");
        round.press("y", "type s and Enter");
        round.press("s d", "this round has no problem d");
        round.press("S B", "handed over cf-7-b to CPH Submit");
        round.press("s", "handed over cf-7-a to CPH Submit");
        round.press("s", "Submit it again?");
        round.press("", "nothing was submitted");
        // An editor's task, while the round has the port.
        desk.run("submit cf-7-b").expect(0, "to CPH Submit;");
    });
    let names = Vec::from_iter(given.iter().map(|it| it["problemName"].as_str().unwrap()));
    assert_eq!(names, ["7B", "7A", "7B"]);
    assert_eq!(given[1]["sourceCode"], desk.sandbox.read("bundles/cf-7-a.rs"));
    assert!(desk.sandbox.read("bundles/cf-7-a.rs").starts_with("// A\n"));

    desk.sandbox.write("samples/cf-7-a/sample-1.out", "8\n");
    round.daemon.wait_for("1 of 2 accepted");
}

#[test]
#[cfg_attr(windows, ignore = "it replaces what is on the clipboard; .ci/run runs it")]
fn a_round_that_was_started_again_knows_its_contest_and_waits_for_no_absent_extension() {
    let (desk, _turn) = (Desk::new(""), clipboard_turn());
    desk.add("cf-7-a", "https://codeforces.com/contest/7/problem/A", WRONG);
    desk.add("cf-7-b", "https://codeforces.com/contest/7/problem/B", &format!("// B\n{RIGHT}"));
    let round = Round::start(&desk, "");
    let started = std::time::Instant::now();
    desk.save("cf-7-a", "fn main() {");
    round.press("s", "Its last run failed. Submit cf-7-a anyway?");
    round.press("y", "cf-7-a does not compile");
    round.daemon.wait_for("nothing was submitted");

    let manifest = desk.sandbox.read("crates/cf-7-a/Cargo.toml");
    desk.sandbox.write("crates/cf-7-a/Cargo.toml", "[");
    round.daemon.wait_for("cargo metadata failed");
    desk.sandbox.write("crates/cf-7-a/Cargo.toml", manifest);
    desk.save("cf-7-a", RIGHT);
    round.daemon.wait_for("the bundle of cf-7-a is ready");
    round.press("c b", "cf-7-b is copied");
    assert!(desk.clipboard().starts_with("// B\n") && desk.calls("browser").is_empty());

    std::thread::sleep(std::time::Duration::from_secs(4).saturating_sub(started.elapsed()));
    round.press("s", "passes 2 samples");
    let next = round.daemon.wait_for("");
    assert!(next.starts_with("handed over cf-7-a to you"), "{next}");
    assert!(desk.clipboard().starts_with(RIGHT));
}

#[test]
fn a_submit_that_is_stopped_while_it_waits_leaves_nothing_for_the_extension() {
    let desk = Desk::new("");
    desk.add("a", "https://codeforces.com/contest/7/problem/A", RIGHT);
    let submit = Daemon::start(desk.tool("submit a"));
    until(|| desk.sandbox.path("target/contest/submit/offer").exists().then_some(()));
    drop(submit);
    let _round = Round::start(&desk, "");
    assert!(exchange(desk.port, POLL).unwrap().ends_with("{\"empty\":true}\n"));
}

#[test]
fn a_doubt_is_named_before_the_key_and_stops_no_submission() {
    let desk = Desk::new("judges.codeforces.submit = 'client {file}'");
    let round = Round::start(&desk, "");
    round.click('A');
    desk.sandbox.write("samples/cf-7-a/sample-1.out", "YES\n");
    desk.sandbox.write("samples/cf-7-a/sample-2.out", "Yes\n");
    desk.save("cf-7-a", "fn main() { println!(\"Yes\") }");
    round.daemon.wait_for("may be wrong");
    round.daemon.wait_for("is ready");
    round.press("s", "may be wrong");
    round.daemon.wait_for("handed over");
    desk.run("submit cf-7-a").expect(0, "may be wrong");
    assert_eq!(desk.calls("client").len(), 2);

    round.click('B');
    desk.save("cf-7-b", WRONG);
    round.daemon.wait_for("cf-7-a  undecided");
    round.press("s", "Submit cf-7-b anyway?");
    round.press("y", "handed over cf-7-b");
    desk.sandbox
        .write("Cargo.toml", desk.sandbox.read("Cargo.toml").replace("{file}", "-y {file}"));
    desk.run("list --state failing").expect(0, "cf-7-b");
}

#[test]
fn a_bundle_that_is_ready_goes_only_while_its_library_and_its_samples_are_unchanged() {
    let desk = Desk::new("judges.default.submit = 'client {file}'");
    let library = |word: &str| format!("pub fn word() -> &'static str {{ \"{word}\" }}");
    let desk = Desk {
        sandbox: desk.sandbox.with("//- crates/mine/Cargo.toml\n//- crates/mine/src/lib.rs"),
        ..desk
    };
    desk.sandbox.write("crates/mine/src/lib.rs", library("first"));
    desk.sandbox.append("crates/app/Cargo.toml", "[dependencies]\nmine.path = '../mine'\n");
    desk.sandbox.write("samples/app/1.limits.in", "");
    desk.add("other", "https://example.org/1", WRONG);
    let round = Round::start(&desk, "");
    let source = "fn main() { println!(\"{}\", mine::word()) }";
    let changes: [(&str, &str, &str); 2] = [
        ("crates/mine/src/lib.rs", &library("second"), "handed over"),
        ("samples/app/2.in", "", "Submit app anyway?"),
    ];
    for (path, text, answer) in changes {
        desk.save("app", source);
        round.daemon.wait_for("the bundle of app is ready");
        // The round now follows another problem, and does not judge this one again.
        desk.save("other", WRONG);
        round.daemon.wait_for("s submits other");
        desk.sandbox.write(path, text);
        round.press("s app", answer);
        assert!(desk.sandbox.read("bundles/app.rs").contains("second"));
    }
}

#[cfg(unix)]
#[test]
fn code_that_is_pasted_into_the_terminal_presses_no_key() {
    let desk = Desk::new("judges.default.submit = 'client {file}'");
    let (daemon, mut keyboard) = super::stand_ins::at_terminal(desk.tool("round --port 0"));
    let round = Round::of(daemon);
    desk.save("app", RIGHT);
    round.daemon.wait_for("the bundle of app is ready");
    keyboard.write_all(b"fn f() {\n    s\n}\n").unwrap();
    round.daemon.wait_for("type s and Enter");
    keyboard.write_all(b"s z\n").unwrap();
    round.daemon.wait_for("no problem z");
    assert!(desk.calls("client").is_empty());
}

#[test]
fn after_the_warm_up_no_command_builds_a_library_and_no_file_has_changed() {
    let desk = Desk::new("");
    let manifest = "[package]\nname = \"{{name}}\"\nversion = \"0.1.0\"\nedition = \"2021\"
[dependencies]\nmine.path = \"../mine\"\n";
    desk.sandbox.write("templates/manifest.toml", manifest);
    desk.sandbox.write("templates/main.rs", RIGHT);
    desk.sandbox.copy_from_repository("crates/stress-gen/src");
    let desk = Desk {
        sandbox: desk.sandbox.with("//- crates/mine/Cargo.toml\n//- crates/mine/src/lib.rs\n//- crates/stress-gen/Cargo.toml"),
        ..desk
    };
    desk.run("new cf-7-z --stress").expect(0, "");
    let before = desk.sandbox.snapshot();
    let round = Round::start(&desk, " --judge codeforces");
    round.daemon.wait_for("warmed up for codeforces");
    assert_eq!(desk.sandbox.snapshot(), before);

    let libraries = || {
        let files = walkdir::WalkDir::new(desk.sandbox.path("target")).sort_by_file_name();
        let files = files.into_iter().flatten();
        let libraries = files.filter(|it| it.path().extension().is_some_and(|end| end == "rlib"));
        Vec::from_iter(
            libraries.map(|it| (it.metadata().unwrap().modified().unwrap(), it.into_path())),
        )
    };
    let built = libraries();
    assert!(!built.is_empty());
    round.click('A');
    for line in [
        "new cf-7-a --stress",
        "judge cf-7-a",
        "run cf-7-a --case sample-1",
        "stress cf-7-a --runs 1",
        "bundle cf-7-a",
    ] {
        desk.run(line).expect(0, "");
        assert_eq!(libraries(), built, "{line}");
    }
    desk.run("round --judge codeforce").expect(2, "no judge is named");
}
