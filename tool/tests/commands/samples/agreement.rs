//! `judge`, `bundle` and `cargo test` give each case the same ruling.

use crate::common::{Run, Sandbox};
use crate::samples::harness::run_samples;

const SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i32 = text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum();
    println!("{sum}");
}"#;

const CHECKER: &str = r#"//- crates/app/examples/even.rs
fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    std::process::exit(output.trim().parse::<i32>().unwrap() % 2)
}"#;

#[test]
fn every_command_agrees_on_each_awkward_case() {
    let sandbox = Sandbox::with_app(&format!("{SUM}\n{CHECKER}"));
    let manifest = sandbox.read("crates/app/Cargo.toml") + "[package.metadata.contest]\n";
    for (settings, name, input, answer, verdict) in [
        ("", "a.limits", "5", Some("6"), "WA"),
        ("", "a.limits", "5", None, "OK"),
        ("", "a.limits", "five", None, "RE"),
        ("", "a", "\u{feff}2\r3\r", Some("5\r\r"), "AC"),
        ("float = 0.1", "a", "5", Some("5.2"), "AC"),
        ("compare = 'none'", "a", "5", Some("6"), "OK"),
        ("judge = 'kattis'\nfloat-absolute = 0.01", "a", "1", Some("0.99"), "WA"),
        ("cases.a = { float = 0.1 }", "a", "5", Some("5.2"), "AC"),
        ("cases.b = { float = 0.1 }", "a", "5", Some("5.2"), "WA"),
        ("checker = 'even'", "a", "4", Some("6"), "AC"),
        ("checker = 'even'", "a.checker", "5", None, "WA"),
        ("checker = 'even'", "a.limits", "5", None, "OK"),
        ("input-file = 'a.txt'", "a", "5", Some("5"), "WA"),
    ] {
        sandbox.write("crates/app/Cargo.toml", format!("{manifest}{settings}\n"));
        let _ = std::fs::remove_dir_all(sandbox.path("samples"));
        sandbox.write(format!("samples/app/{name}.in"), input);
        answer.inspect(|answer| sandbox.write(format!("samples/app/{name}.out"), answer));
        assert_eq!(
            sandbox.run("judge app --json").verdicts(),
            format!("{name}={verdict}"),
            "{settings}"
        );
        if ["AC", "OK"].contains(&verdict) {
            sandbox.run("bundle app").expect(0, "");
            run_samples(&sandbox, &[]).expect(0, "1 passed");
        } else {
            sandbox.run("bundle app").expect(1, &format!("gets {verdict}"));
            run_samples(&sandbox, &[]).expect(101, &format!("{verdict}: "));
        }
    }
}

#[test]
fn a_failure_that_only_a_checker_caught_still_fails_once_it_is_saved() {
    let generator = "//- crates/app/examples/odd.rs\nfn main() { println!(\"1 2\") }";
    let sandbox = Sandbox::with_app(&format!("{SUM}\n{CHECKER}\n{generator}"));
    sandbox.append("crates/app/Cargo.toml", "[package.metadata.contest]\nchecker = 'even'\n");
    sandbox.run("stress app --gen odd --runs 1 --save").expect(1, ".checker.in");
    sandbox.run("judge app").expect(1, "WA");
    run_samples(&sandbox, &[]).expect(101, "WA: ");
}

#[test]
fn the_sample_test_minds_an_overflow_and_not_the_cost_of_a_debug_build() {
    // Only optimising removes this loop.
    let slow = SUM.replace("println!", "for _ in 0..u64::MAX {}\n    println!");
    let cases = "//- samples/app/small.in\n1 2\n//- samples/app/small.out\n3
//- samples/app/wraps.in\n2147483647 1 -1\n//- samples/app/wraps.out\n2147483647";
    let sandbox = Sandbox::with_app(&format!("{slow}\n{cases}"));
    sandbox.run("judge app").expect(0, "2 of 2 accepted");
    run_samples(&sandbox, &[]).expect(101, "1 passed; 1 failed").expect(101, "with overflow");
}

#[test]
fn no_setting_of_the_users_turns_on_checks_in_the_judges_build() {
    let case = "//- samples/app/1.in\n2147483647 1 -1\n//- samples/app/1.out\n2147483647";
    let sandbox = Sandbox::with_app(&format!("{SUM}\n{case}"));
    sandbox.append("Cargo.toml", "[profile.release.package.app]\noverflow-checks = true\n");
    sandbox.run("judge app").expect(0, "1 of 1 accepted");
    let mut judge = sandbox.tool(&["judge", "app"]);
    judge.env("RUSTFLAGS", "-C overflow-checks=on");
    Run::of(judge, "").expect(0, "1 of 1 accepted");
}

#[test]
fn a_wrong_reply_and_then_a_crash_is_always_wa() {
    let sandbox = Sandbox::with_app(
        "fn main() { std::io::stdin().lines().next(); println!(\"77\"); std::process::exit(3) }",
    );
    sandbox.run("new app --interactor").expect(0, "");
    (0..40).for_each(|case| sandbox.write(format!("samples/app/{case}.in"), "2 4 5\n"));
    assert_eq!(sandbox.run("judge app --json").verdicts().matches("=WA").count(), 40);
    assert_eq!(sandbox.run("judge app --json --fail-fast").verdicts(), "0=WA");
    sandbox.run("judge app --case 0").expect(1, "expected 9, found 77");
}

#[test]
fn a_wa_that_rounding_explains_names_the_tolerance_everywhere() {
    let sandbox = Sandbox::with_app(
        "fn main() { println!(\"5.00005\") }\n//- samples/app/1.in\n//- samples/app/1.out\n5.000000",
    );
    let hint = "if the statement allows that, run `contest new app --float 1e-5`";
    sandbox.run("judge app").expect(1, hint);
    assert!(!sandbox.run("bundle app").expect(1, hint).err.contains("none"));
    run_samples(&sandbox, &[]).expect(101, &hint.replace("`contest", "`cargo contest"));
    sandbox.run("new app --float 1e-5").expect(0, "");
    sandbox.run("judge app").expect(0, "1 of 1 accepted");
}
