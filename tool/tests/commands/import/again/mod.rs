//! A problem that is imported, and imported again, has the rules of what it came from.

mod losses;

use crate::common::{payload, Sandbox};

const PACKAGE: &str = "fn main() {}
//- p/problem.yaml\nname: k\nproblem_format_version: 2023-07-draft
//- p/data/sample/1.in\n1\n3\n//- p/data/sample/1.ans\n3
//- p/data/sample/2.in\n1\n7\n//- p/data/sample/2.ans\n7.5
//- p/data/sample/2.yaml\noutput_validator_args: [float_tolerance, '0.1']
//- p/data/secret/1.in\n1\n5\n//- p/data/secret/1.ans\n5.001";

/// The verdicts alone, since the cases have other names once they are samples.
fn verdicts(sandbox: &Sandbox, line: &str) -> String {
    let named = sandbox.run(&format!("{line} --json")).verdicts();
    Vec::from_iter(named.split(' ').map(|one| &one[one.len() - 2..])).join(" ")
}

#[test]
fn an_imported_package_is_judged_as_it_is_in_place() {
    let sandbox = Sandbox::with_app(PACKAGE);
    for (tolerance, expected) in [("1e-2", "AC AC AC"), ("1e-9", "AC AC WA")] {
        let rule = format!("output_validator_args: [float_tolerance, '{tolerance}']");
        sandbox.write("p/data/secret/testdata.yaml", rule);
        sandbox.run("new k --from p").expect(0, "");
        assert_eq!(verdicts(&sandbox, "judge k --cases p"), expected);
        assert_eq!(verdicts(&sandbox, "judge k --all"), expected);
        crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "2 passed");
    }
}

#[test]
fn importing_again_updates_all_but_what_the_user_changed() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.run("new cf-35-c").expect(0, "");
    let mut page = payload("C. Files", "https://codeforces.com/contest/35/problem/C");
    page["input"] = serde_json::json!({"type": "file", "fileName": "input.txt"});
    sandbox.write("page.json", page.to_string());
    sandbox.run("new --from page.json").expect(0, "input.txt");
    assert_eq!(sandbox.settings("cf-35-c")["input-file"], "input.txt");

    sandbox.run("new cf-35-c --from page.json --memory-limit 77").expect(0, "");
    (page["timeLimit"], page["input"]) = (3000.into(), serde_json::json!({"type": "stdin"}));
    sandbox.write("page.json", page.to_string());
    sandbox.run("new --from page.json").expect(0, "your `memory-limit = 77` is kept");
    let settings = sandbox.settings("cf-35-c");
    assert!(
        settings["time-limit"] == 3
            && settings["memory-limit"] == 77
            && settings["input-file"].is_null()
    );
}

#[cfg(unix)]
#[test]
fn a_validator_stays_executable_and_git_keeps_a_packages_bytes() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::with_app(
        "fn main() {}\n//- p/problem.yaml\nvalidation: custom\n//- p/data/sample/1.in\n1 3\n//- p/data/sample/1.ans\n4
//- p/output_validators/v.sh\n#!/bin/sh\nexit 42\n//- .gitattributes\n* text=auto eol=lf",
    );
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(sandbox.path("p/output_validators/v.sh"), executable).unwrap();
    sandbox.run("new k --from p").expect(0, "");
    sandbox.run("judge k").expect(0, "1 of 1 accepted");
    let git = |args| crate::common::Run::of(sandbox.command("git", args), "");
    git(&["init", "--quiet"]).expect(0, "");
    git(&["check-attr", "text", "crates/k/package/data/sample/1.in"]).expect(0, "text: unset");
}

#[test]
fn stderr_is_output_only_in_the_formats_that_say_so() {
    let source = "fn main() { eprint!(\"{}\", \" \".repeat(9 << 20)); print!(\"3\") }";
    let sandbox = Sandbox::with_app(&PACKAGE.replace("fn main() {}", source));
    for (version, verdict) in [("legacy", "AC"), ("2023-07-draft", "AC"), ("2025-09", "OLE")] {
        sandbox.write("p/problem.yaml", format!("name: k\nproblem_format_version: {version}\n"));
        let judged = sandbox.run("judge app --cases p --case data/sample/1 --json");
        assert_eq!(judged.verdicts(), format!("data/sample/1={verdict}"));
    }
    sandbox.append("p/problem.yaml", "limits:\n  output: 16\n");
    assert_eq!(verdicts(&sandbox, "judge app --cases p"), "AC WA WA");

    sandbox.append("crates/app/Cargo.toml", "[package.metadata.contest]\njudge = 'kattis'\n");
    sandbox.run("judge app --cases p/data/sample/1.in").expect(0, "1 of 1 accepted");
    sandbox.write("crates/app/src/main.rs", source.replace("9 <<", "65 <<"));
    sandbox
        .run("judge app --cases p/data/sample/1.in --time-limit 60")
        .expect(1, "over 64 MB on stderr");
}

#[test]
fn a_submission_that_is_expected_to_fail_is_no_reference() {
    let sandbox = Sandbox::with_app(&format!(
        "{PACKAGE}\n//- p/submissions/accepted/a.py\n//- p/submissions/accepted/b/one.py\n//- p/submissions/accepted/b/two.py
//- p/submissions/submissions.yaml\naccepted/a.py:\n  permitted: [WA]\naccepted/b:\n  entrypoint: two.py"
    ));
    sandbox.run("new k --from p").expect(0, "");
    assert_eq!(sandbox.settings("k")["reference"], "package/submissions/accepted/b/two.py");
}

#[test]
fn a_testcase_ac_folder_with_only_its_metadata_says_that_it_has_no_test() {
    let sandbox = Sandbox::with_app(
        "fn main() {}\n//- p/metadata.yaml\ntitle: Pair\nexternalLink: https://www.acmicpc.net/problem/7\ntimeLimitMs: 1000",
    );
    sandbox.run("new --from p").expect(0, "the package has no test and no generator");
    sandbox.run("judge boj-7 --all").expect(2, "there is no case");
}

#[test]
fn a_problem_belongs_to_the_contest_in_its_address() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (url, name) in [
        ("https://atcoder.jp/contests/abc042/tasks/arc058_a", "abc042-c"),
        ("https://koi.or.kr/problem/1", "koi-"),
        ("https://m1.codeforces.com/contest/4/problem/C", "cf-4-c"),
    ] {
        sandbox.write("page.json", payload("C - Sum", url).to_string());
        let made = sandbox.run("new --from page.json").expect(0, "");
        assert!(made.out.starts_with(name), "{}", made.out);
    }
}
