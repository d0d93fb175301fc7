//! Each rule of a package is kept, or else the package gets no verdict.
#![cfg(unix)]

use super::{judge, workspace, POLYGON};
use crate::common::{Run, Sandbox};

const KATTIS: &str = "//- p/problem.yaml\n//- p/data/secret/1.in\n1\n//- p/data/secret/1.ans\n1";

fn kattis(more: &str) -> Sandbox {
    workspace(&format!("{KATTIS}\n{more}"))
}

#[test]
fn what_the_tool_does_not_know_is_refused_by_name() {
    for (files, name) in [
        ("//- p/problem.yaml\nlibraries: gmp", "`libraries`"),
        ("//- p/problem.yaml\nlimits: {stack: 1}", "`stack`"),
        ("//- p/data/secret/1.yaml\nargs: [fast]", "`args`"),
        ("//- p/data/testdata.yaml\ngrader_flags: always_accept", "`always_accept`"),
        ("//- p/domjudge-problem.ini\nspecial_compare = 'mine'", "`special_compare`"),
        ("//- p/include/default/a.txt", "`include`"),
        ("//- p/static_validator/a.sh", "`static_validator`"),
    ] {
        assert_eq!(judge(&kattis(files), "p", "cat").expect(2, name).out, "");
    }
    let sandbox = workspace(&POLYGON.replace("<checker>", "<programs/><checker>"));
    judge(&sandbox, "p", "cat").expect(2, "`programs`");
    judge(&workspace("//- p/metadata.yaml\npasses: 2\n//- p/sample_1.in"), "p", "cat")
        .expect(2, "`passes`");
}

#[test]
fn the_rules_of_a_kattis_package_are_kept() {
    let sandbox =
        kattis("//- p/domjudge-problem.ini\ntimelimit='7.5'\n//- p/include/python3/a.py\n//- a.py");
    sandbox.run("judge --cases p --command cat").expect(0, "of 7.5 s");
    judge(&sandbox, "p", "a.py").expect(2, ".py solution");

    let sandbox = kattis("//- p/problem.yaml\nlimits: {output: 1, time_limit: 600}");
    assert_eq!(
        judge(&sandbox, "p", "cat; yes '' | head -c 2000000").verdicts(),
        "data/secret/1=OLE"
    );

    let sandbox = kattis("//- p/problem.yaml\nconstants: {eps: 0.5}\n//- p/data/secret/test_group.yaml\noutput_validator_args: [float_tolerance, {{eps}}]");
    judge(&sandbox, "p", "echo 1.4").expect(0, "AC");
    sandbox.write("p/data/secret/1.ans", "NaN");
    judge(&sandbox, "p", "echo nan").expect(0, "AC");
}

#[test]
fn a_validator_folder_starts_at_its_main_file_or_by_its_scripts() {
    let custom = "//- p/problem.yaml\nvalidation: custom";
    let modules = "//- p/output_validators/v/words.sh\n//- p/output_validators/v/x.sh\n: source words\n[ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42; exit 43";
    let scripts = "//- p/output_validators/v/build\n#!/usr/bin/env bash\n[[ 1 ]] && echo '[ \"$(cat)\" = 1 ] && exit 42; exit 43' > run";
    for validator in [modules, scripts] {
        let sandbox = kattis(&format!("{custom}\n{validator}"));
        judge(&sandbox, "p", "cat").expect(0, "AC");
        judge(&sandbox, "p", "echo 2").expect(1, "WA");
    }
}

#[test]
fn a_link_to_outside_stops_a_package_only_where_judging_needs_it() {
    let sandbox = kattis("//- outside/secret\n//- p/statement/a.tex");
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, sandbox.path(name)).unwrap();
    link("../../outside", "p/statement/pictures");
    link("nowhere", "p/data/secret/1.png");
    judge(&sandbox, "p", "cat").expect(0, "AC");
    sandbox.run("new --from p").expect(0, "left out 2 links");
    assert!(!sandbox.path("crates/p/package/statement/pictures").exists());
    link("../../../outside", "p/data/secret/group");
    judge(&sandbox, "p", "cat").expect(2, "`data/secret/group`");
}

#[test]
fn testcase_ac_takes_a_space_for_a_line_break_and_has_its_inputs_validated() {
    let sandbox = workspace(
        "//- p/metadata.yaml\n//- p/sample_1.in\n//- p/sample_1.out\n1\n2\n//- p/correct.cpp\ncat
//- p/generator.cpp\necho $1\n//- p/validator.cpp\nread n; [ $n -lt 3 ]",
    );
    judge(&sandbox, "p", "echo 1 2").expect(0, "AC");
    for command in ["stress", "worst"] {
        let run = sandbox.contest(&[
            command,
            "--from=p",
            "--runs=9",
            "--command=read n; echo $n; [ $n -lt 3 ]",
        ]);
        run.expect(2, "the generator failed on seed 3: the problem does not allow its input");
    }
}

#[test]
fn a_library_checker_generator_gets_only_its_own_seeds() {
    let sandbox = workspace(
        "//- p/info.toml\n[[tests]]\nname = 'a.cpp'\nnumber = 2\n//- p/params.h\n//- p/gen/a.cpp\n[ $1 -lt 2 ] && echo $1
//- p/sol/correct.cpp\ncat\n//- p/checker.cpp\ncmp -s \"$2\" \"$3\"",
    );
    sandbox
        .run("stress --from p --command cat --runs 40")
        .expect(0, "on 2 distinct inputs")
        .expect(0, "warning: the generator gave only");
}

#[test]
fn testlibs_partial_verdicts_are_no_passes_and_no_failures_of_the_checker() {
    for status in [0, 50] {
        let checker = format!(
            "cmp -s \"$2\" \"$3\" && exit; echo 'partially correct ({status})' >&2; exit {status}"
        );
        let sandbox = workspace(POLYGON);
        sandbox.write("p/files/check.cpp", checker);
        assert_eq!(judge(&sandbox, "p", "echo +5").verdicts(), "tests/01=AC tests/02=WA");
    }
}

#[test]
fn an_interactive_test_with_no_answer_still_meets_its_checker() {
    let sandbox = workspace(
        &POLYGON
            .replace("<checker>", "<interactor><source path=\"talk.cpp\"/></interactor><checker>"),
    );
    sandbox.write("p/talk.cpp", "cat \"$1\"; read reply; echo $reply > \"$2\"");
    assert_eq!(judge(&sandbox, "p", "read line; echo 5").verdicts(), "tests/01=AC tests/02=WA");
    assert_eq!(judge(&sandbox, "p", "read line; echo 6").verdicts(), "tests/01=WA tests/02=AC");
}

#[test]
fn a_problem_that_names_its_files_gets_them_in_every_command() {
    let sandbox = workspace("");
    let mut payload =
        crate::common::payload("Gates", "http://www.usaco.org/index.php?page=viewproblem2&cpid=1");
    payload["input"] = serde_json::json!({"type": "file", "fileName": "gates.in"});
    payload["output"] = serde_json::json!({"type": "file", "fileName": "gates.out"});
    sandbox.write("gates.json", payload.to_string());
    sandbox.run("new gates --from gates.json --stress").expect(0, "gates.out");
    sandbox.run("judge gates").expect(1, "RE");
    sandbox.write(
        "crates/gates/src/main.rs",
        "fn main() {
            let text = std::fs::read_to_string(\"gates.in\").unwrap();
            let sum: i64 = text.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum();
            std::fs::write(\"gates.out\", sum.to_string()).unwrap();
        }",
    );
    sandbox.run("judge gates").expect(0, "2 of 2 accepted");
    assert_eq!(Run::of(sandbox.tool(&["run", "gates"]), "2 40 2").expect(0, "").out, "42");
    sandbox.run("stress gates --runs 5").expect(0, "no difference");
    sandbox.run("worst gates --runs 1").expect(0, "OK");
    sandbox.run("bundle gates").expect(0, "passes 2 samples");
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "2 passed");
    assert!(!sandbox.snapshot().keys().any(|path| path.ends_with("gates.out")));
}

#[test]
fn a_failure_says_where_its_input_is_and_how_far_off_a_number_was() {
    let sandbox = Sandbox::new("//- cases/1.in\n//- cases/1.out\n1");
    let judge =
        |command, rule| sandbox.contest(&["judge", "--cases=cases", "--command", command, rule]);
    judge("echo 1.5", "--float=0.01")
        .expect(1, "the whole input is in cases/1.in")
        .expect(1, "tolerance");
    judge(r"printf '\357\273\2771\n'", "--compare=exact").expect(1, "WA");
    sandbox
        .run("stress --command true --gen echo --brute cat --runs 1 --save")
        .expect(1, "stress-1.in");
    assert_eq!(sandbox.read("stress-1.out"), "1\n");
}
