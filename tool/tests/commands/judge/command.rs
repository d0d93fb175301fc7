//! `contest judge`: every verdict, and the ways that other judges hang or pass what they should not.
#![cfg(unix)]

use crate::common::{Daemon, Run, Sandbox};

const CASE: &str = "//- cases/1.in\n2 3\n//- cases/1.out\n5";

fn judge(sandbox: &Sandbox, command: &str, more: &[&str]) -> Run {
    sandbox.contest(&[&["judge", "--cases", "cases", "--command", command], more].concat())
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let sandbox = Sandbox::with_app(
        r#"
fn depth(left: u64) -> u64 {
    let frame = std::hint::black_box([left; 16]);
    if left == 0 { 0 } else { 1 + std::hint::black_box(depth(left - 1)) + frame[3] - left }
}
fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "AC-deep" => assert_eq!(depth(200_000), 200_000),
        "WA" => println!("\x1b[2J"),
        "RE-panic" => panic!("on purpose \x1b[2J"),
        "RE-status" => std::process::exit(3),
        "RE-abort" => std::process::abort(),
        "MLE" => {
            let mut held = Vec::new();
            loop { held.push(std::hint::black_box(vec![1u8; 1 << 20])) }
        }
        "OLE" => loop { println!("{}", "y".repeat(1 << 16)) },
        _ => {}
    }
    println!("ok");
}"#,
    );
    let names = ["AC", "AC-deep", "MLE", "OLE", "RE-abort", "RE-panic", "RE-status", "WA"];
    for name in names {
        sandbox.write(format!("samples/app/{name}.in"), name);
        sandbox.write(format!("samples/app/{name}.out"), "ok\n");
    }
    let args = ["judge", "app", "--time-limit", "60", "--memory-limit", "100"];
    let cases = &sandbox.contest(&[&args[..], &["--json"]].concat()).expect(1, "").json()["cases"];
    for (at, name) in names.into_iter().enumerate() {
        assert_eq!(cases[at]["name"], name);
        assert_eq!(cases[at]["verdict"], name.split('-').next().unwrap(), "{name}");
    }
    let memory = |at: usize| cases[at]["memory_kb"].as_u64().unwrap();
    assert!(memory(0) < memory(1) && memory(1) < memory(2), "{cases}");

    let table = sandbox.contest(&args).expect(1, "2 of 8 accepted");
    for words in ["on purpose \\u{1b}[2J", "SIGABRT", "status 3", "over 100 MB"] {
        assert!(table.out.contains(words) && !table.out.contains('\x1b'), "{}", table.out);
    }
}

#[test]
fn looping_sleeping_and_blocking_run_out_of_time() {
    let sandbox = Sandbox::new(CASE);
    for command in ["while :; do :; done", "sleep 600", "mkfifo never; cat never", "kill -STOP $$"]
    {
        judge(&sandbox, command, &["--time-limit", "0.2"]).expect(1, "TLE");
    }
}

#[test]
fn a_large_input_need_not_be_read() {
    let sandbox = Sandbox::new(CASE);
    sandbox.write("cases/1.in", "7 ".repeat(4 << 20));
    judge(&sandbox, "echo 5", &[]).expect(0, "1 of 1 accepted");
}

#[test]
fn only_harmless_differences_are_forgiven() {
    let sandbox = Sandbox::new(CASE);
    sandbox.write("cases/1.out", "\u{feff}1 2\r\n0.5\r\n");
    for (printed, flags, verdict) in [
        ("1 2  \n0.5\n\n\n", "", "AC"),
        ("1 2\n0.5", "", "AC"),
        ("1\n2\n0.5", "", "WA"),
        ("\n1 2\n0.5", "", "WA"),
        ("1  2\n0.5", "", "WA"),
        ("1 2\n0.50", "", "UD"),
        ("1 2\n0.5004", "--float=1e-3", "AC"),
        ("1 2\n0.502", "--float=1e-3", "WA"),
        ("1 2\nNaN", "--float=1e9", "WA"),
    ] {
        sandbox.write("printed", printed);
        let flags: Vec<_> = ["--json", flags].into_iter().filter(|flag| !flag.is_empty()).collect();
        assert_eq!(
            judge(&sandbox, "cat printed", &flags).json()["cases"][0]["verdict"],
            verdict,
            "{printed:?}"
        );
    }
}

#[test]
fn cases_are_found_in_natural_order_and_must_be_whole() {
    let sandbox = Sandbox::new("//- cases/notes.txt");
    judge(&sandbox, "cat", &[]).expect(2, "there is no case");
    for name in ["10", "2", "a/1"] {
        sandbox.write(format!("cases/{name}.in"), "x");
        sandbox.write(format!("cases/{name}.ans"), "x");
    }
    let cases = &judge(&sandbox, "cat", &["--json"]).expect(0, "").json()["cases"];
    assert_eq!([0, 1, 2].map(|at| &cases[at]["name"]), ["2", "10", "a/1"]);
    judge(&sandbox, "./no-such-program", &[]).expect(2, "cannot run");
    sandbox.write("cases/3.in", "x");
    judge(&sandbox, "cat", &[]).expect(2, "3.in has no .out or .ans");
}

#[test]
fn a_checker_decides_and_its_crash_is_not_the_solutions() {
    let checker = "//- odd.sh\n[ \"$(cat \"$1\") $(cat \"$3\")\" = '2 3 5' ] || exit 3\ngrep -q '[13579]$' \"$2\" || { echo even; exit 1; }";
    let sandbox = Sandbox::new(&format!("{CASE}\n{checker}"));
    judge(&sandbox, "echo 7", &["--checker", "sh odd.sh"]).expect(0, "AC");
    judge(&sandbox, "echo 8", &["--checker", "sh odd.sh"]).expect(1, "the checker says: even");
    for broken in ["sh -c 'kill -SEGV $$'", "sh -c 'exit 3'", "sh missing.sh"] {
        judge(&sandbox, "echo 7", &["--checker", broken]).expect(2, "the checker failed");
    }
}

#[test]
fn an_interactor_talks_to_the_solution() {
    let sandbox =
        Sandbox::new("//- cases/1.in\n21\n//- ask.sh\ncat \"$1\"; read reply; [ \"$reply\" = 42 ]");
    let talk =
        |command| judge(&sandbox, command, &["--interactor", "sh ask.sh", "--time-limit", "600"]);
    talk("read n; echo $((n * 2))").expect(0, "AC");
    talk("read n; echo $n").expect(1, "WA");
    talk("read n; exit 9").expect(1, "RE");
    judge(&sandbox, "read n; read never", &["--interactor", "sh ask.sh", "--time-limit", "0.5"])
        .expect(1, "TLE");
    // The end of the interactor's output is passed on, and its rejection ends the run.
    sandbox.write("ask.sh", "cat \"$1\"; exec >&-; read reply; [ \"$reply\" = 42 ]");
    talk("n=$(cat); echo $((n * 2))").expect(0, "AC");
    talk("echo 1; sleep 86400").expect(1, "WA");
    talk("exec >&-; exec sh -c 'i=0; while [ $i -lt 200000 ]; do i=$((i+1)); done; exit 9'")
        .expect(1, "RE");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_a_time_out_an_exit_or_ctrl_c() {
    let sandbox = Sandbox::new(CASE);
    let child = || {
        let pid =
            std::fs::read_to_string(sandbox.path("pid")).ok().filter(|pid| pid.ends_with('\n'))?;
        Some(format!("/proc/{}/stat", pid.trim()))
    };
    let eventually = |holds: &dyn Fn() -> bool| {
        assert!((0..3000).any(|_| holds() || {
            std::thread::sleep(std::time::Duration::from_millis(10));
            false
        }));
    };
    let expect_gone = || {
        eventually(&|| {
            std::fs::read_to_string(child().unwrap()).map_or(true, |stat| stat.contains(") Z"))
        });
        std::fs::remove_file(sandbox.path("pid")).unwrap();
    };
    judge(&sandbox, "setsid sleep 600 & echo $! > pid; wait", &["--time-limit", "0.5"])
        .expect(1, "TLE");
    expect_gone();
    judge(&sandbox, "sleep 600 & echo $! > pid; echo 5", &[]).expect(0, "AC");
    expect_gone();

    let forever = ["--command", "sleep 600 & echo $! > pid; wait", "--time-limit", "600"];
    let mut daemon =
        Daemon::start(sandbox.tool(&[&["judge", "--cases", "cases"], &forever[..]].concat()));
    eventually(&|| child().is_some());
    Run::of(sandbox.command("sh", &["-c", &format!("kill -INT {}", daemon.child.id())]), "")
        .expect(0, "");
    assert_eq!(daemon.child.wait().unwrap().code(), Some(130));
    expect_gone();
}

#[test]
fn a_save_is_judged_again_even_after_a_compile_error() {
    let sandbox = Sandbox::with_app("fn main() {}\n//- samples/app/1.in\n//- samples/app/1.out\n5");
    let daemon = Daemon::start(sandbox.tool(&["judge", "app", "--watch"]));
    daemon.wait_for("0 of 1 accepted");
    sandbox.write("crates/app/src/main.rs", "fn main() { oops }");
    daemon.wait_for("does not compile");
    sandbox.write("crates/app/src/main.rs", "fn main() { print!(\"5\") }");
    daemon.wait_for("1 of 1 accepted");
}

#[test]
fn the_manifests_own_rules_apply_unless_a_flag_overrides_them() {
    let samples = "//- samples/app/1.in\n//- samples/app/1.out\n0.5\n//- crates/app/no.sh\ncmp -s \"$2\" \"$3\"";
    let sandbox = Sandbox::with_app(&format!("fn main() {{ print!(\"0.51\") }}\n{samples}"));
    let manifest = sandbox.read("crates/app/Cargo.toml");
    let judge = |keys: &str, flags: &[&str]| {
        sandbox.write(
            "crates/app/Cargo.toml",
            format!("{manifest}[package.metadata.contest]\n{keys}"),
        );
        let mut judge = sandbox.tool(&[&["judge"], flags].concat());
        judge.current_dir(sandbox.path("crates/app/src"));
        Run::of(judge, "")
    };
    judge("float = 0.1\ntime-limit = 7", &[]).expect(0, "of 7 s");
    judge("float = 0.1", &["--float", "0.001"]).expect(1, "WA");
    judge("checker = \"sh no.sh\"", &[]).expect(1, "the checker rejects it");
    judge("checker = \"sh no.sh\"", &["--float", "0.1"]).expect(0, "AC");
    judge("interactive = true", &[]).expect(2, "give --interactor");
    judge("timelimit = 1", &[]).expect(2, "unknown field `timelimit`");
}
