//! A workspace that each release saved still opens whole.

use crate::common::Sandbox;

#[test]
fn version_1() {
    let sandbox = Sandbox::new(&include_str!("../stored/version-1.txt").replace("␍\n", "\r\n"));
    sandbox
        .contest(&["judge", "boj-1"])
        .expect(0, "2 of 2 accepted")
        .expect(0, "of 1.5 s")
        .expect(0, "of 128 MB");
    sandbox.contest(&["judge", "halves"]).expect(0, "in/1  AC").expect(0, "of 3 s");
    sandbox.contest(&["stress", "boj-1", "--runs", "20"]).expect(0, "no difference in 20 runs");
    sandbox.run("worst boj-1 --runs 3").expect(0, "gen.rs:5 at the limit (100)");
    sandbox.contest(&["bundle", "halves"]).expect(0, "of 5000 bytes; judge club, edition 2018");
    sandbox.contest(&["new", "next"]).expect(0, "");
    assert!(sandbox.read("crates/next/src/main.rs").contains("// next"));
    crate::harness::run_samples(&sandbox, &[]).expect(0, "3 passed");
}

#[test]
fn version_2() {
    let sandbox = Sandbox::new(include_str!("../stored/version-2.txt"));
    sandbox.run("judge pk --all").expect(0, "2 of 2 accepted").expect(0, "of 99 MB");
    sandbox.run("judge many").expect(0, "1 of 1 accepted").expect(0, "of 4 s");
    sandbox.run("bundle pk").expect(0, "passes 1 sample");
    sandbox.run("new next --judge club").expect(0, "");
    assert!(sandbox.read("crates/next/src/main.rs").contains("println!(\"next\")"));
    crate::harness::run_samples(&sandbox, &[]).expect(0, "3 passed");

    // A rule of its package that this version did not write into the manifest holds too.
    sandbox.write("crates/boj-7/src/main.rs", "fn main() { println!(\"6 7\") }");
    assert_eq!(sandbox.run("judge boj-7 --json").verdicts(), "sample-1=WA testcase_2=AC");
}

#[test]
fn version_3() {
    let sandbox = Sandbox::new(include_str!("../stored/version-3.txt"));
    sandbox
        .run("judge cf-1-a")
        .expect(0, "1 of 1 accepted, and 1 not compared")
        .expect(0, "of 1.5 s");
    // This version left out the sample that has a tolerance of its own.
    sandbox.run("judge pk").expect(0, "2 of 2 accepted").expect(0, "of 3 s");
    let migrated = sandbox.snapshot();
    sandbox.run("judge pk --all").expect(0, "3 of 3 accepted");
    assert!(sandbox.snapshot() == migrated);
    sandbox.run("bundle pk").expect(0, "passes 2 samples");
    crate::harness::run_samples(&sandbox, &[]).expect(0, "4 passed");
}
