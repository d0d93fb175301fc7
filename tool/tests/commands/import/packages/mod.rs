//! Problem packages, in each format. Their programs are shell scripts, whatever they are named.
#![cfg(unix)]

mod details;
mod rules;

use crate::common::{Run, Sandbox};
use serde_json::json;
use std::io::{Cursor, Write};

pub fn workspace(listing: &str) -> Sandbox {
    let sandbox = Sandbox::with_app(&format!("fn main() {{}}\n{listing}"));
    sandbox.append("Cargo.toml", "[workspace.metadata.contest.languages]\nsh.run = \"sh {source}\"\ncpp.run = \"sh {source}\"\n");
    sandbox.cargo(&["generate-lockfile", "--offline"]).expect(0, "");
    sandbox
}

pub fn judge(sandbox: &Sandbox, package: &str, command: &str) -> Run {
    sandbox.contest(&["judge", "--cases", package, "--command", command, "--json"])
}

/// Zips the folder itself, and not only its contents.
fn zip(sandbox: &Sandbox, folder: &str) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, path) in
        contest_judge::problem::cases::files_below(&sandbox.path(folder), 9).flatten()
    {
        zip.start_file(format!("{folder}/{name}"), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&std::fs::read(path).unwrap()).unwrap();
    }
    sandbox.write("package.zip", zip.finish().unwrap().into_inner());
}

const DATA: &str = "//- p/data/sample/1.in\n1 5\n//- p/data/sample/1.ans\n5\n//- p/data/secret/g/2.in\n2 1 1\n//- p/data/secret/g/2.ans\n2
//- p/data/invalid_input/3.in\n//- p/data/valid_output/4.in\n//- p/data/valid_output/4.ans";

#[test]
fn kattis_flags_hold_for_the_problem_a_group_or_a_test() {
    let sandbox = workspace("//- p/data/sample/1.in\n//- p/data/sample/1.ans\nYes 1.0\n//- p/data/secret/2.in\n//- p/data/secret/2.ans\nYes 1.0");
    for (flags, printed, verdict) in [
        ("", "yes  1.0", "AC"),
        ("", "Yes 1.00", "WA"),
        ("case_sensitive", "yes 1.0", "WA"),
        ("space_change_sensitive", "yes 1.0", "AC"),
        ("space_change_sensitive", "Yes 1.0 ", "WA"),
        ("float_absolute_tolerance 1e-2", "Yes 1.009", "AC"),
        ("float_relative_tolerance 1e-3", "Yes 1.009", "WA"),
    ] {
        sandbox.write("p/problem.yaml", format!("\u{feff}name: P\r\nvalidator_flags: {flags}\r\n"));
        let verdicts = judge(&sandbox, "p", &format!("echo '{printed}'")).verdicts();
        assert_eq!(
            verdicts,
            format!("data/sample/1={verdict} data/secret/2={verdict}"),
            "{flags}: {printed}"
        );
    }
    sandbox.write("p/problem.yaml", "problem_format_version: 2025-09");
    sandbox.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
    assert_eq!(
        judge(&sandbox, "p", "echo yes 1.01").verdicts(),
        "data/sample/1=WA data/secret/2=AC"
    );
    sandbox.write("p/data/secret/2.yaml", "output_validator_args: []");
    assert_eq!(
        judge(&sandbox, "p", "echo yes 1.01").verdicts(),
        "data/sample/1=WA data/secret/2=WA"
    );
}

#[test]
fn a_kattis_package_is_imported_with_its_validator_and_none_of_it_is_run() {
    let sandbox = workspace(&format!(
        "{DATA}\n//- p/problem.yaml\nname: \"A \\\"sum\\\" $(touch x)\"\nvalidation: custom\nvalidator_flags: loose\nlimits: {{memory: 99}}
//- p/output_validators/$(touch x) v/run\n#!/bin/sh
touch \"$3\"/ran; [ \"$4\" = loose ] || exit 1; [ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42; echo no luck > \"$3\"judgemessage.txt; exit 43"
    ));
    zip(&sandbox, "p");
    sandbox
        .run("new --from package.zip")
        .expect(0, "p: crates/p/src/main.rs, 1 sample")
        .expect(0, "with your rights")
        .expect(0, "no time limit");
    let settings = sandbox.settings("p");
    assert_eq!(
        (&settings["title"], &settings["memory-limit"]),
        (&json!("A \"sum\" $(touch x)"), &json!(99))
    );
    assert_eq!(
        sandbox.run("judge p --json").expect(0, "--all runs the package's 1 other test").verdicts(),
        "sample-1=AC"
    );
    assert_eq!(sandbox.run("judge p --all --json").verdicts(), "sample-1=AC data/secret/g/2=AC");
    sandbox.run("judge p --command true").expect(1, "the checker says: no luck");
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "1 passed; 0 failed");
    sandbox.run("new --from p").expect(0, "0 samples added");

    std::fs::remove_dir_all(sandbox.path("crates/p/package/output_validators")).unwrap();
    sandbox.run("judge p").expect(2, "the package has no");
    assert!(!sandbox.snapshot().keys().any(|path| path.ends_with("x")));
}

#[test]
fn a_kattis_validator_may_talk_score_or_be_beyond_the_tool() {
    let validator = "//- p/output_validator/v.sh\ncat \"$1\"; read reply; echo 0.5 > \"$3/score.txt\"; [ \"$reply\" = \"$(cat \"$2\")\" ] && exit 42; exit 43";
    let sandbox = workspace(&format!("{DATA}\n{validator}"));
    let as_type = |kind: &str| {
        sandbox.write(
            "p/problem.yaml",
            format!("problem_format_version: 2025-09\ntype: {kind}\nlimits:\n  time_limit: 30"),
        );
        judge(&sandbox, "p", "read line; echo 5")
    };
    assert_eq!(as_type("interactive").verdicts(), "data/sample/1=AC data/secret/g/2=WA");
    assert_eq!(
        as_type("[interactive, scoring]").expect(1, "scoring is not supported").verdicts(),
        "data/sample/1=OK data/secret/g/2=WA"
    );
    assert_eq!(as_type("multi-pass").expect(2, "does not support `multi-pass`").out, "");
    sandbox.run("new --from p").expect(0, "multi-pass");
    sandbox.run("judge p").expect(2, "no verdict can be given");
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "1 ignored");

    let by_flag = [
        "judge",
        "--cases=p/data/sample",
        "--command=read line; echo 5",
        "--interactor=p/output_validator/v.sh",
    ];
    sandbox.contest(&[&by_flag[..], &["--protocol=kattis"]].concat()).expect(0, "1 of 1 accepted");
}

pub const POLYGON: &str = r#"//- p/problem.xml
<problem short-name="halves"><names><name language="russian" value="Половины"/><name language="english" value="Halves"/></names>
<judging><testset name="pretests"><time-limit>1</time-limit></testset>
<testset name="tests"><time-limit>5000</time-limit><memory-limit>134217728</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/><test/><test cmd="make 1"/></tests></testset></judging>
<files><executables><executable><source path="files/make.cpp"/></executable></executables></files>
<assets><checker><source path="files/check.cpp"/></checker>
<solutions><solution tag="rejected"><source path="no.cpp"/></solution><solution tag="main"><source path="sum.cpp"/></solution></solutions></assets></problem>
//- p/files/check.cpp
[ "$(tr -d + < "$2")" = "$(tr -d + < "$3")" ]
//- p/files/make.cpp
echo $1 $2
//- p/sum.cpp
read count number; echo +$number
//- p/tests/01
1 5
//- p/tests/01.a
+5
//- p/tests/02
1 6
//- p/statements/english/example.01
//- p/statements/english/example.01.a"#;

#[test]
fn a_polygon_package_keeps_its_limits_checker_generator_and_solution() {
    let sandbox = workspace(POLYGON);
    assert_eq!(
        judge(&sandbox, "p", "echo 5").expect(1, "1 test of 3, not yet generated").verdicts(),
        "tests/01=AC tests/02=WA"
    );
    sandbox.run("new --from p").expect(0, "halves: crates/halves/src/main.rs, 1 sample");
    let expected = json!({
        "title": "Halves", "time-limit": 5, "memory-limit": 128, "package": "package",
        "checker": "package/files/check.cpp", "reference": "package/sum.cpp", "generators": ["package/files/make.cpp 1"],
    });
    assert_eq!(sandbox.settings("halves"), expected);
    sandbox.run("judge halves --all").expect(0, "2 of 2 accepted");
    sandbox.run("stress halves --runs 5").expect(0, "no failure in 5 runs");
}

#[test]
fn what_leaves_a_package_or_passes_a_limit_is_refused() {
    let sandbox = workspace(&format!("{POLYGON}\n//- outside.cpp"));
    let (xml, before) = (sandbox.read("p/problem.xml"), sandbox.read("Cargo.lock"));
    let nested = format!("{}{}<names>", "<a>".repeat(40), "</a>".repeat(40));
    for (old, new, why) in [
        ("files/check.cpp", "../outside.cpp", "not inside it"),
        ("tests/%02d<", "../p/tests/%02d<", "points outside"),
        ("<names>", &nested, "nests deeper"),
        ("<names>", &" ".repeat(2 << 20), "over the limit of 1 MB"),
        ("5000", "soon", "`time-limit` must be a number"),
    ] {
        sandbox.write("p/problem.xml", xml.replace(old, new));
        sandbox.run("new --from p").expect(2, why);
    }
    sandbox.write("p/problem.xml", xml);
    std::os::unix::fs::symlink("../../outside.cpp", sandbox.path("p/tests/02.a")).unwrap();
    sandbox.run("new --from p").expect(2, "points outside").expect(2, "cp -rL");

    sandbox.write("k/data/sample/1.in", "");
    let doubling: String =
        (1..40).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    for (yaml, why) in [
        ("a: ".to_string() + &"- ".repeat(9), "in problem.yaml"),
        ("- ".repeat(100_000), "nests deeper"),
        (format!("a0: &a0 x\n{doubling}"), "aliases"),
        (
            format!(
                "a0: &a0 [{}]\n{}",
                "x,".repeat(400_000),
                &doubling[..doubling.find("a5:").unwrap()]
            ),
            "aliases",
        ),
    ] {
        sandbox.write("k/problem.yaml", yaml);
        sandbox.run("new --from k").expect(2, why);
    }
    assert_eq!(sandbox.read("Cargo.lock"), before);
}

#[test]
fn a_testcase_ac_folder_needs_nothing_written_but_the_solution() {
    let sandbox = workspace(
        "//- 7/metadata.yaml\ntitle: 합\nexternalLink: https://www.acmicpc.net/problem/7\ntimeLimitMs: 30000\nmemoryLimitMb: 512
//- 7/sample_1.in\n1 1\n//- 7/sample_1.out\n1\n//- 7/testcase_2.txt\n1 2\n//- 7/singlegen_3.cpp\necho 1 3
//- 7/correct_a.cpp\nread count number; [ $number != 13 ] && echo $number
//- 7/generator_a.cpp\necho 1 $(($1 % 9))\n//- 7/generator_b.cpp\necho 1 -$1",
    );
    sandbox.run("new boj-7").expect(0, "");
    sandbox.run("new --from 7").expect(0, "is kept as it is, 1 sample added");
    assert_eq!(
        sandbox.run("judge boj-7 --json").expect(0, "").verdicts(),
        "sample-1=AC singlegen_3=AC testcase_2=AC"
    );
    sandbox.run("stress boj-7 --runs 8").expect(0, "no difference").expect(0, "2 generators");
    for command in ["stress", "worst"] {
        let fails_on_b = "--command=read count number; echo $number; [ $number -ge 0 ]";
        sandbox.contest(&[command, "boj-7", "--runs=8", fails_on_b]).expect(1, "RE");
    }
    sandbox.run("bundle boj-7").expect(0, "prints what Cargo's build does on 9 inputs");
    sandbox.run("stress --from 7 --command 7/correct_a.cpp --runs 4").expect(0, "no difference");

    sandbox.write("7/testcase_2.txt", "1 13");
    let run = judge(&sandbox, "7", "echo 1")
        .expect(2, "the package is at fault: its reference `correct_a.cpp`");
    assert_eq!(run.verdicts(), "sample_1=AC singlegen_3=WA");
}

#[test]
fn a_testcase_ac_checker_gets_the_output_and_the_answer_without_their_last_blanks() {
    let sandbox = workspace(
        "//- 7/metadata.yaml\ntitle: a\n//- 7/sample_1.in\n1\n//- 7/sample_1.out\n 1\n2 \n
//- 7/checker.cpp\nprintf ' 1\\n2' | cmp -s - \"$3\" || exit 3; cmp -s \"$2\" \"$3\"",
    );
    assert_eq!(
        judge(&sandbox, "7", r"printf ' 1 \r\n2\n\n'").expect(0, "").verdicts(),
        "sample_1=AC"
    );
    assert_eq!(judge(&sandbox, "7", r"printf '1\n2\n'").expect(1, "").verdicts(), "sample_1=WA");
}

#[test]
fn a_library_checker_problem_is_read_once_it_is_generated() {
    let sandbox = workspace(
        "//- lc/common/testlib.h\n//- lc/a/sum/info.toml\ntitle = 'Sum'\ntimelimit = 10.0\n[[tests]]\nname = 'example.in'\nnumber = 1
[[tests]]\nname = 'random.cpp'\nnumber = 1\n//- lc/a/sum/gen/example_00.in\n//- lc/a/sum/checker.cpp\ncmp -s \"$2\" \"$3\"",
    );
    judge(&sandbox, "lc/a/sum", "cat").expect(2, "only 0 of its 2 tests are generated");
    for name in ["example_00", "random_00"] {
        sandbox.write(format!("lc/a/sum/in/{name}.in"), "1 4\n");
        sandbox.write(format!("lc/a/sum/out/{name}.out"), "4\n");
    }
    sandbox.run("new --from lc/a/sum").expect(0, "sum: crates/sum/src/main.rs, 1 sample");
    assert!(sandbox.path("crates/sum/package/common/testlib.h").exists());
    sandbox
        .run("judge sum --all")
        .expect(0, "2 of 2 accepted")
        .expect(0, "of 10 s")
        .expect(0, "of 1024 MB");
}

#[test]
fn a_cargo_compete_repository_works_as_it_stands() {
    let sandbox = Sandbox::new(
        r#"//- compete.toml
test-suite = "{{ manifest_dir }}/testcases/{{ bin_alias | kebabcase }}.yml"
//- abc1/Cargo.toml
[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
second = { alias = "b", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_b" }
[[bin]]
name = "abc1-a"
path = "src/bin/a.rs"
[[bin]]
name = "second"
path = "src/bin/b.rs"
//- abc1/src/bin/a.rs
fn main() { println!("0.51") }
//- abc1/src/bin/b.rs
fn main() { println!("7") }
//- abc1/testcases/a.yml
---
type: Batch
timelimit: 2s 500ms
match:
  Float: { relative_error: ~, absolute_error: 1e-1 }
cases:
  - name: sample1
    in: |
      1
    out: |
      0.5
extend:
  - { type: Text, path: "./a", in: /in/*.txt, out: /out/*.txt }
//- abc1/testcases/a/in/more.txt
//- abc1/testcases/a/out/more.txt
0.6
//- abc1/testcases/b.yml
type: Batch
match:
  Checker: { cmd: 'grep -q 7 "$ACTUAL_OUTPUT" || grep -q 1 "$ACTUAL_OUTPUT"', shell: Bash }
cases: [{ in: "" }]"#,
    );
    let run = |line| sandbox.within("abc1", line);
    run("judge a").expect(0, "2 of 2 accepted").expect(0, "of 2.5 s");
    assert_eq!(
        (run("judge b --json").verdicts(), run("judge b --command true --json").verdicts()),
        ("1=AC".into(), "1=WA".into())
    );
    run("bundle a --out -").expect(0, "judge atcoder").expect(0, "passes 2 samples");

    let before = sandbox.snapshot();
    run("new c").expect(2, "cargo compete");
    sandbox.run("new abc2-a").expect(2, "cargo compete");
    assert_eq!(sandbox.snapshot(), before);
    run("new a --stress --checker").expect(0, "stress/abc1-a");
    run("stress a --runs 3").expect(1, "the checker says");
    run("judge b").expect(0, "1 of 1 accepted");
}
