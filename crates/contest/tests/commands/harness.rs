//! The workspace's own sample tests can fail, and its template works as shipped.

use crate::common::{repository, Run, Sandbox};
use std::process::Command;

/// Runs `tests/samples.rs` on the sandbox's problems.
pub fn run_samples(sandbox: &Sandbox, args: &[&str]) -> Run {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository()).args([
        "test",
        "--test=samples",
        "--no-run",
        "--message-format=json",
    ]);
    let messages = Run::of(cargo, "").expect(0, "").out;
    let mut messages = messages.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let harness = messages.rfind(|message| message["target"]["name"] == "samples").unwrap();
    Run::of(sandbox.command(harness["executable"].as_str().unwrap(), args), "")
}

#[test]
fn each_kind_of_bad_sample_fails_its_own_test() {
    let sandbox = Sandbox::with_app(
        "fn main() { println!(\"1\\n2\") }
//- samples/app/right.in\n//- samples/app/right.out\n1\n2
//- samples/app/wrong.in\n//- samples/app/wrong.out\n1\n3
//- samples/app/half.in\n//- samples/app/orphan.out\n1\n//- samples/app/big.limits.in
//- samples/gone/1.in\n//- samples/gone/1.out",
    );
    run_samples(&sandbox, &["app::right"]).expect(0, "1 passed");
    run_samples(&sandbox, &["app::wrong"]).expect(101, " 1\n-3\n+2\n");
    run_samples(&sandbox, &["app::half"]).expect(101, "half.in has no .out or .ans");
    run_samples(&sandbox, &["gone"]).expect(101, "no problem is named `gone`");
    run_samples(&sandbox, &["app::"]).expect(101, "orphan.out is an answer with no input");
    run_samples(&sandbox, &[]).expect(101, "1 passed; 4 failed; 1 ignored");
    sandbox.write("crates/app/src/main.rs", "fn main() { oops }");
    run_samples(&sandbox, &["app::right"]).expect(101, "cannot find value `oops`");
}

#[test]
fn the_shipped_template_compiles_with_no_warning_and_runs() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.contest(&["new", "sum"]).expect(0, "");
    assert!(sandbox.read("crates/sum/src/main.rs").starts_with("use proconio::input;"));
    let run = Run::of(
        sandbox.command(env!("CARGO"), &["run", "--quiet", "--bin", "sum"]),
        "3\n1 -2 40\n",
    );
    assert_eq!((run.status, &*run.out, &*run.err), (0, "39\n", ""));
    for marked in [&b"\xef\xbb\xbf1 2"[..], b"\xff\xfe1\0 \x002\0"] {
        sandbox.write("marked", marked);
        let mut sum = sandbox.command(sandbox.path("target/debug/sum"), &[]);
        let run = sum.stdin(std::fs::File::open(sandbox.path("marked")).unwrap()).output().unwrap();
        assert!(
            run.status.code() == Some(2)
                && run.stderr.starts_with(b"the input has a byte-order mark"),
            "{run:?}"
        );
    }
    Run::of(sandbox.tool(&["run", "sum"]), "\u{feff}1 42").expect(0, "42");
    let bundle =
        sandbox.run("bundle sum --judge codeforces --out -").expect(0, "bytes; judge codeforces");
    assert!(bundle.out.len() <= 10_000, "{} bytes", bundle.out.len());
}

#[test]
fn the_tool_and_the_benchmark_are_no_problems() {
    let names = contest_judge::workspace::Workspace::around(repository()).unwrap().names();
    let has = |name: &str| names.iter().any(|one| one == name);
    assert!(has("boj-4179"));
    assert!(!["contest", "contest-launcher", "bench", "floor", "fire-pathfinding"]
        .into_iter()
        .any(has));
}
