//! A further solution is taken like the first.

use super::{sandbox, states, RIGHT, WRONG};
use crate::common::{Run, Sandbox};
use crate::samples::harness::run_samples;

#[test]
fn a_second_solution_shares_the_samples_and_the_rules() {
    let sandbox = sandbox();
    sandbox.run("new app --float 0.5").expect(0, "");
    let manifest = sandbox.read("crates/app/Cargo.toml");
    sandbox.run("new app --solution fast").expect(0, "app-fast: crates/app/src-fast/main.rs");
    sandbox.run("new app --solution fast").expect(2, "is taken");
    sandbox.run("new app --solution brute").expect(2, "is for a helper");
    sandbox.write("crates/app/src-fast/main.rs", RIGHT.replace('1', "1.25"));

    let table = sandbox.run("judge app").expect(0, "app-fast  1 of 1 accepted").out;
    let mut lines = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    lines.find(|words| *words == ["case", "app", "app-fast"]).expect(&table);
    assert!(lines.next().is_some_and(|words| words[0] == "1" && words.len() > 2), "{table}");
    assert_eq!(states(&sandbox, ""), "app=passing");
    run_samples(&sandbox, &[]).expect(0, "2 passed");
    sandbox.within("crates/app/src-fast", "bundle --out -").expect(0, "1.25");
    sandbox.run("bundle app").expect(0, "bundles/app.rs");
    assert_eq!(sandbox.cargo(&["run", "-q", "-p", "app"]).out, "1\n");
    Run::of(sandbox.tool(&["sample", "app-fast"]), "0\n---\n1").expect(0, "samples/app/case-1.in");

    sandbox.write("crates/app/src-fast/main.rs", WRONG.replace('2', "9"));
    assert_eq!(sandbox.run("judge app-fast --json").verdicts(), "1=WA case-1=WA");
    sandbox.run("judge app").expect(1, "");
    assert_eq!(states(&sandbox, ""), "app=failing");
    run_samples(&sandbox, &["app-fast::"]).expect(101, "0 passed; 2 failed");

    sandbox.run("rename app-fast quick").expect(2, "is renamed with it");
    sandbox.run("remove app-fast").expect(0, "removed/app-fast");
    assert!(sandbox.read("removed/app-fast/crates/app/src-fast/main.rs").contains('9'));
    assert_eq!(sandbox.read("crates/app/Cargo.toml"), manifest);
    assert_eq!(states(&sandbox, ""), "app=passing");
}

#[test]
fn each_solution_of_a_function_has_a_signature_of_its_own() {
    let sandbox = Sandbox::with_app("fn main() {}");
    let paste =
        "Input: n = 2\nOutput: 4\n\nimpl Solution {\n    pub fn twice(n: i32) -> i32 { 2 * n }\n}";
    Run::of(sandbox.tool(&["new", "f", "--from", "-"]), paste).expect(0, "");
    sandbox.run("new f --solution wide").expect(0, "src-wide/solution.rs");
    let source = sandbox.read("crates/f/src/solution.rs");
    sandbox.write("crates/f/src-wide/solution.rs", source.replace("i32", "i64"));
    sandbox.write("crates/f/src/solution.rs", source.replace("twice", "double"));
    assert_eq!(sandbox.run("judge f --json").verdicts(), "example-1=AC example-1=AC");
    assert_eq!(states(&sandbox, "f"), "f=passing");
    sandbox.run("bundle f-wide --out -").expect(0, "twice(n: i64)");
}
