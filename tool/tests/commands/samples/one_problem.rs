//! Cargo's own ways to test one problem.

use crate::common::{Run, Sandbox};
use crate::samples::harness::give_sample_test;

const TEST: &str = "#[test]\nfn adds() { assert_eq!(1 + 1, 2) }\n";

#[test]
fn naming_a_problem_to_cargo_runs_its_samples_and_its_tests_and_no_others() {
    let sandbox = Sandbox::new(&include_str!("../../stored/version-1.txt").replace("␍\n", "\r\n"));
    give_sample_test(&sandbox);
    sandbox.run("new broken").expect(0, "");
    sandbox.append("crates/boj-1/src/main.rs", TEST);
    sandbox.cargo(&["test", "-p", "broken"]).expect(101, "broken has no sample");
    sandbox.write("crates/broken/src/main.rs", "fn main() { oops }");
    sandbox.write("samples/broken/1.limits.in", "");

    let one = |more: &[&str]| sandbox.cargo(&[&["test", "-p", "boj-1"], more].concat());
    one(&[]).expect(0, "2 passed").expect(0, "test adds ... ok");
    assert!(!one(&["adds"]).expect(0, "test adds ... ok").out.contains("case-1"));
    let mut inside = sandbox.command(env!("CARGO"), &["test"]);
    inside.current_dir(sandbox.path("crates/boj-1/src"));
    Run::of(inside, "").expect(0, "2 passed").expect(0, "test adds ... ok");

    let source = sandbox.read("crates/boj-1/src/main.rs");
    sandbox.write("crates/boj-1/src/main.rs", source.replace("1, 2)", "1, 3)"));
    one(&[]).expect(101, "test adds ... FAILED");
    sandbox.write("crates/boj-1/src/main.rs", source);
    sandbox.write("samples/boj-1/case-1.out", "wrong");
    one(&[]).expect(101, "1 passed; 1 failed");
    sandbox.cargo(&["test", "-p", "broken"]).expect(101, "cannot find value `oops`");

    // Plain `cargo test` runs each once, and a solution that does not compile stops no other.
    let all = sandbox.cargo(&["test", "--no-fail-fast"]).expect(101, "cannot find value `oops`");
    assert_eq!(all.out.matches("test boj-1::case-1").count(), 1, "{}", all.out);
    assert!(all.out.contains("halves::") && all.out.contains("boj-1::(its own tests)"));

    // The folder is moved with its builds, which Cargo reuses.
    let elsewhere = Sandbox::new("");
    std::fs::rename(sandbox.path(""), elsewhere.path("moved")).unwrap();
    let mut moved = elsewhere.command(env!("CARGO"), &["test", "-p", "boj-1"]);
    moved.current_dir(elsewhere.path("moved")).env_remove("CARGO_TARGET_DIR");
    Run::of(moved, "").expect(101, "1 passed; 1 failed");
}

#[test]
fn in_a_workspace_with_no_sample_test_cargo_runs_a_solutions_own_tests() {
    let sandbox = Sandbox::new(include_str!("../../stored/version-3.txt"));
    sandbox.append("crates/cf-1-a/src/main.rs", TEST);
    sandbox.run("new next").expect(0, "updated 1 manifest");
    sandbox.append("crates/next/src/main.rs", TEST);
    for name in ["cf-1-a", "next"] {
        sandbox.cargo(&["test", "-p", name]).expect(0, "test adds ... ok");
    }
}
