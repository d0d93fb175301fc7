//! Ways in which a judge could accept a wrong solution, or blame a right one.
#![cfg(unix)]

use crate::common::{Run, Sandbox};

const CASE: &str = "//- cases/1.in\n1 2\n//- cases/1.ans\n3";

fn judge(sandbox: &Sandbox, command: &str, more: &[&str]) -> Run {
    sandbox.contest(&[&["judge", "--cases", "cases", "--command", command], more].concat())
}

#[test]
fn two_answers_that_differ_are_an_error() {
    let sandbox = Sandbox::with_app(&format!("fn main() {{}}\n{CASE}\n//- cases/1.out\n999"));
    judge(&sandbox, "echo 999", &[]).expect(2, "two answers to one input");
    sandbox.run("new --from cases").expect(2, "two answers to one input");
    sandbox.write("cases/1.out", "3\r\n");
    judge(&sandbox, "echo 3", &[]).expect(0, "1 of 1 accepted");
}

#[test]
fn no_case_is_passed_over_in_silence() {
    let sandbox = Sandbox::new(&format!("{CASE}\n//- cases/4.in.txt\n//- cases/4.out.txt\n4"));
    assert_eq!(judge(&sandbox, "echo 3", &["--json"]).verdicts(), "1=AC 4=WA");
    sandbox.write("cases/2.out", "3");
    judge(&sandbox, "echo 3", &[]).expect(2, "2.out is an answer with no input");
    sandbox
        .run("stress --command cat --gen true --brute cat --runs 3")
        .expect(2, "it printed nothing");
}

#[test]
fn a_program_that_is_rebuilt_in_mid_run_is_still_the_one_judged() {
    // On the first case, it puts a right program in place of every build of itself but the running one.
    let sandbox = Sandbox::with_app(
        r#"fn main() {
    let swap = "for f in $(find target -path '*/release/app'); do rm $f; printf '#!/bin/sh\necho 3' >$f; chmod +x $f; echo $f >&2; done";
    std::process::Command::new("sh").args(["-c", swap]).status().unwrap();
}
//- samples/app/1.in
//- samples/app/1.out
3
//- samples/app/2.in
//- samples/app/2.out
3"#,
    );
    assert_eq!(sandbox.run("judge app --json").expect(1, "release/app").verdicts(), "1=WA 2=WA");
}

#[test]
fn workspaces_that_share_a_target_folder_keep_their_own_programs() {
    let app =
        |printed| Sandbox::with_app(&format!("fn main() {{ print!(\"{printed}\") }}\n{CASE}"));
    let (wrong, right) = (app(4), app(3));
    for (sandbox, verdict) in [(&right, "1=AC"), (&wrong, "1=WA"), (&right, "1=AC")] {
        let mut judge = sandbox.tool(&["judge", "app", "--cases", "cases", "--json"]);
        judge.env("CARGO_TARGET_DIR", right.path("target"));
        assert_eq!(Run::of(judge, "").verdicts(), verdict);
    }
}

#[test]
fn an_interactors_results_are_not_left_unread() {
    let sandbox =
        Sandbox::new(&format!("{CASE}\n//- ask.sh\ncat \"$1\"; read sum; echo $sum > \"$2\""));
    let talk = |command, more: &[&str]| {
        judge(&sandbox, command, &[&["--interactor", "sh ask.sh"], more].concat())
    };
    talk("read a b; echo $((a + b))", &[]).expect(0, "1 of 1 accepted");
    talk("read a b; echo 9", &[]).expect(2, "wrote results for a checker");
    talk("read a b; echo 9", &["--compare", "lines"]).expect(1, "WA");
}

#[test]
fn a_tolerance_that_hides_a_difference_is_pointed_out() {
    let sandbox = Sandbox::new("//- cases/1.in\n//- cases/1.out\n1000000000000000001");
    let judge = |float| judge(&sandbox, "echo 1000000000000000000", &["--float", float]);
    judge("0").expect(1, "WA");
    judge("1e-6").expect(0, "accepted for the whole number");
    judge("1e6").expect(0, "did you mean 1e-6?");
}

#[test]
fn the_tools_own_memory_is_not_the_solutions() {
    let sandbox = Sandbox::new("//- gen.sh\nyes $1 | head -c 10000000");
    let stress = |command| {
        sandbox.contest(&[
            "stress",
            "--command",
            command,
            "--gen=sh gen.sh",
            "--brute=wc -l",
            "--memory-limit=16",
            "--time-limit=60",
            "--runs=6",
        ])
    };
    stress("wc -l").expect(0, "no difference");
    stress("wc -c").expect(1, "WA on seed");
}

#[test]
fn a_slow_interactors_time_is_not_the_solutions() {
    let sandbox =
        Sandbox::new(&format!("{CASE}\n//- slow.sh\nsleep 2; cat \"$1\"; read sum; [ $sum = 3 ]"));
    let flags = ["--interactor", "sh slow.sh", "--time-limit", "1"];
    judge(&sandbox, "read a b; echo $((a + b))", &flags).expect(0, "1 of 1 accepted");
    let flood = judge(&sandbox, "yes", &[&flags[..], &["--json"]].concat()).verdicts();
    assert!(["1=OLE", "1=TLE", "1=WA"].contains(&&*flood), "{flood}");
}

#[test]
fn a_checker_is_believed_if_it_accepts_the_answer_whatever_it_says() {
    let checker = "//- check.sh\ncmp -s \"$2\" \"$3\" || { echo 'cannot open: No such file, Traceback' >&2; exit 1; }";
    let sandbox = Sandbox::new(&format!("{CASE}\n{checker}"));
    judge(&sandbox, "echo 4", &["--checker", "sh check.sh"]).expect(1, "WA");
    judge(&sandbox, "echo 3", &["--checker", "sh -c 'exit 2'"])
        .expect(2, "rejects the expected answer too");
}

#[test]
fn a_solution_that_quits_early_is_at_fault_however_the_interactor_reads() {
    let sandbox = Sandbox::new(CASE);
    for ending in ["exit 1", "exit 3", "kill -ABRT $$"] {
        sandbox.write("ask.sh", format!("cat \"$1\"; read sum || {ending}"));
        judge(&sandbox, "true", &["--interactor", "sh ask.sh"]).expect(1, "WA");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_the_tools_error() {
    let sandbox = Sandbox::new(CASE);
    let mut judge = sandbox.tool(&["judge", "--cases", "cases", "--command", "echo 3", "--json"]);
    let output = judge.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    let mut judge = sandbox.tool(&["judge", "--cases", "cases", "--command", "echo 3"]);
    judge.env("TMPDIR", sandbox.path("missing"));
    Run::of(judge, "").expect(2, "cannot make a temporary file");
}

#[cfg(target_os = "linux")]
#[test]
fn pages_shared_after_a_fork_count_once() {
    let sandbox = Sandbox::with_app(&format!(
        r#"extern "C" {{ fn fork() -> i32; fn wait(status: *mut i32) -> i32; }}
fn main() {{
    let held = std::hint::black_box(vec![1u8; 40 << 20]);
    let is_parent = (0..3).all(|_| unsafe {{ fork() }} != 0);
    std::thread::sleep(std::time::Duration::from_millis(300));
    while is_parent && unsafe {{ wait(std::ptr::null_mut()) }} > 0 {{}}
    if is_parent {{ print!("{{}}", held[7] + 2) }}
}}
{CASE}"#
    ));
    sandbox
        .run("judge app --cases cases --memory-limit 100 --time-limit 60")
        .expect(0, "1 of 1 accepted");
}

#[cfg(target_os = "linux")]
#[test]
fn time_spent_stopped_is_not_the_solutions() {
    let sandbox = Sandbox::new(CASE);
    // A neighbour that is not the solution's child wakes it, after twice its limit.
    let waker = "until [ -s pid ] && grep -q ') T' /proc/$(cat pid)/stat; do sleep 0.05; done; sleep 2; kill -CONT $(cat pid)";
    let _waker = crate::common::Daemon::start(sandbox.command("sh", &["-c", waker]));
    judge(&sandbox, "echo $$ > pid; kill -STOP $$; echo 3", &["--time-limit", "1"])
        .expect(0, "1 of 1 accepted");
}
