//! `contest stress`: shrinking, outside programs, and whose fault a failure is.
#![cfg(unix)]

use crate::common::{Run, Sandbox};

fn stress(command: &str, generator: &str, brute: &str) -> Run {
    let programs = ["--command", command, "--gen", generator, "--brute", brute];
    Sandbox::new("").contest(&[&["stress", "--json", "--runs", "40"], &programs[..]].concat())
}

#[test]
fn an_outside_generator_gets_the_seed_and_its_smallest_failure_is_kept() {
    assert_eq!(
        stress("cat", "echo", "cat").expect(0, "").json(),
        serde_json::json!({"runs": 40, "failure": null})
    );
    // The inputs get shorter as the seeds go on, and those with 7 lines or more fail.
    let failure = &stress("head -n 6", "sh -c 'seq $((20 - $0 % 20))'", "cat").expect(1, "").json()
        ["failure"];
    assert_eq!(
        (&failure["seed"], &failure["input"]),
        (&13.into(), &"1\n2\n3\n4\n5\n6\n7\n".into())
    );
    assert_eq!(
        (&failure["expected"], &failure["actual"]),
        (&failure["input"], &"1\n2\n3\n4\n5\n6\n".into())
    );
}

#[test]
fn a_failing_helper_is_not_the_solutions_fault() {
    stress("cat", "false", "cat").expect(2, "the generator failed on seed");
    stress("cat", "echo", "false").expect(2, "the brute force failed on seed");
    assert_eq!(stress("false", "echo", "cat").expect(1, "").json()["failure"]["verdict"], "RE");
}

#[test]
fn a_wrong_answer_a_crash_and_a_time_out_shrink_and_can_be_saved() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.contest(&["new", "sum", "--stress"]).expect(0, "");
    let source = sandbox.read("crates/sum/src/main.rs");
    for (bug, verdict, saved) in
        [("return 0", "WA", 1), ("panic!()", "RE", 2), ("loop {}", "TLE", 3)]
    {
        let body = format!("if numbers.iter().any(|&n| n >= 42) {{ {bug} }} numbers.iter().sum()");
        sandbox.write("crates/sum/src/main.rs", source.replace("numbers.iter().sum()", &body));
        let run = sandbox.contest(&[
            "stress",
            "sum",
            "--json",
            "--save",
            "--runs=500",
            "--time-limit=0.2",
            "--shrink-seconds=86400",
        ]);
        assert_eq!(run.expect(1, "saved as").json()["failure"]["verdict"], verdict);
        assert_eq!(sandbox.read(&format!("samples/sum/stress-{saved}.in")), "1\n42\n", "{verdict}");
        assert_eq!(sandbox.read(&format!("samples/sum/stress-{saved}.out")), "42\n");
    }
}
