//! `contest new` and `contest sample`.

use crate::common::{payload, Run, Sandbox};
use serde_json::{json, Value};
use std::io::{Cursor, Write};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.cargo(&["generate-lockfile", "--offline"]).expect(0, "");
    sandbox
}

fn import(sandbox: &Sandbox, payload: &Value) -> Run {
    sandbox.write("target/problem.json", payload.to_string());
    sandbox.contest(&["new", "--from", "target/problem.json"])
}

fn import_zip(sandbox: &Sandbox, entries: &[(&str, &str)]) -> Run {
    sandbox.write("target/tests.zip", zip(entries));
    sandbox.contest(&["new", "--from", "target/tests.zip"])
}

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_payload_becomes_a_problem_that_passes_its_samples() {
    let sandbox = sandbox();
    let url = "https://atcoder.jp/contests/abc176/tasks/abc176_d";
    import(&sandbox, &payload("D - Wizard", url))
        .expect(0, "abc176-d: crates/abc176-d/src/main.rs, 2 samples");
    let recorded = json!({"title": "D - Wizard", "judge": "atcoder", "url": url, "time-limit": 1.5, "memory-limit": 128});
    assert_eq!(sandbox.settings("abc176-d"), recorded);
    assert_eq!(sandbox.read("samples/abc176-d/sample-1.in"), "2\r\n3 4 \n");
    assert_eq!(sandbox.read("samples/abc176-d/sample-1.out"), "7");
    sandbox.contest(&["judge", "abc176-d"]).expect(0, "2 of 2 accepted");
    sandbox.contest(&["judge", "abc167-d"]).expect(2, "did you mean `abc176-d`?");
}

#[test]
fn importing_again_changes_nothing_of_the_users() {
    let sandbox = sandbox();
    for (url, name) in
        [("https://www.acmicpc.net/problem/7576", "boj-7576"), ("https://a.org/1", "a-tomato")]
    {
        import(&sandbox, &payload("토마토", url)).expect(0, name);
        sandbox.write(format!("crates/{name}/src/main.rs"), "// mine");
        sandbox.write(format!("samples/{name}/sample-1.out"), "mended");
        let before = sandbox.snapshot();
        import(&sandbox, &payload("토마토", url)).expect(0, "your `sample-1` differs");
        sandbox.contest(&["new", name]).expect(2, "exists already");
        assert_eq!(sandbox.snapshot(), before);
    }
    import(&sandbox, &payload("토마토", "https://a.org/2")).expect(0, "a-tomato-2:");
    sandbox.write("target/other.json", payload("", "https://boj.kr/1").to_string());
    sandbox
        .contest(&["new", "boj-7576", "--from", "target/other.json"])
        .expect(2, "another problem");
}

#[test]
fn a_title_and_a_url_stay_text() {
    let sandbox = sandbox();
    let title = "../../x\"\n[dependencies]\nevil = '''1''' {{name}} $(touch y) \u{1b}[2J */";
    let url = "https://www.acmicpc.net/problem/../../\"'\\";
    let run = import(&sandbox, &payload(title, url)).expect(0, "2 samples");
    let name = run.out.split(':').next().unwrap();
    assert_eq!(name, "acmicpc-x-dependencies-evil-1-name-touch-y-2j");
    let settings = sandbox.settings(name);
    assert_eq!((&settings["title"], &settings["url"]), (&json!(title), &json!(url)));
    let source = sandbox.read(&format!("crates/{name}/src/main.rs"));
    assert!(
        source
            .starts_with("// ../../x\" [dependencies] evil = '''1''' {{name}} $(touch y) [2J * /"),
        "{source}"
    );
    assert_eq!(source.lines().nth(1), Some(&*format!("// {url}")));
}

#[test]
fn unusual_problems_come_with_a_note() {
    let sandbox = sandbox();
    for (at, (key, value, note)) in [
        ("interactive", json!(true), "it is interactive"),
        ("input", json!({"type": "file", "fileName": "a.in"}), "input from the file `a.in`"),
        ("tests", json!([]), "no samples"),
        ("timeLimit", json!(0), "no usable time limit"),
        ("memoryLimit", json!(null), "no usable memory limit"),
    ]
    .into_iter()
    .enumerate()
    {
        let mut payload = payload("A", &format!("https://cses.fi/problemset/task/{at}"));
        payload[key] = value;
        import(&sandbox, &payload).expect(0, note);
    }
    assert_eq!(sandbox.settings("cses-3")["time-limit"], 2);
}

#[test]
fn a_refusal_changes_nothing() {
    let sandbox = sandbox();
    sandbox.write(
        "templates/manifest.toml",
        "[package]\n[dependencies]\ngone = { path = \"../gone\" }",
    );
    let before = sandbox.snapshot();
    for (name, why) in [
        ("../up", "cannot name"),
        ("1000", "as in `problem-1000`"),
        ("토마토", "as in `tomato`"),
        ("App", "taken"),
        ("deps", "reserved"),
        ("con", "reserved"),
        ("fine", "nothing was added"),
    ] {
        sandbox.contest(&["new", name]).expect(2, why);
    }
    sandbox.contest(&["new", "a", "--time-limit", "0"]).expect(2, "time limit");
    sandbox.contest(&["new", "--from", "missing.json"]).expect(2, "missing.json");
    import(&sandbox, &json!({"name": "A"})).expect(2, "missing field `tests`");
    for escape in ["../1.in", "/1.in", "a\\..\\..\\1.in", "C:\\1.in"] {
        import_zip(&sandbox, &[(escape, ""), ("1.out", "")]).expect(2, "points outside");
    }
    import_zip(&sandbox, &[("1.in", "")]).expect(2, "no answer was found for 1 input");
    import_zip(&sandbox, &[("a.pdf", "")]).expect(2, "it has no case");

    // The size that the zip's directory states for its first entry, made false either way.
    for (size, why) in [(1u32 << 30, "over the limit of 256 MB"), (1, "1.in")] {
        let mut bytes = zip(&[("1.in", "12345"), ("1.out", "")]);
        let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        sandbox.write("target/false.zip", bytes);
        sandbox.contest(&["new", "--from", "target/false.zip"]).expect(2, why);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn cases_come_from_a_zip_or_a_folder() {
    let sandbox = sandbox();
    let entries = [
        ("d/in/1.txt", "1 2\r\n"),
        ("d/out/1.txt", "2"),
        ("d/in/2.txt", ""),
        ("__MACOSX/._1.in", ""),
    ];
    import_zip(&sandbox, &entries).expect(0, "such as `d/in/2.txt`");
    assert_eq!(sandbox.read("samples/tests/1.in"), "1 2\r\n");
    import_zip(&sandbox, &entries).expect(0, "0 samples added");
    import_zip(&sandbox, &[("1.in", "other"), ("1.out", "")]).expect(0, "tests-2:");

    sandbox.write("target/data/secret/9.in", "1 9");
    sandbox.write("target/data/secret/9.ans", "9");
    sandbox.contest(&["new", "tests", "--from", "target/data"]).expect(0, "1 sample added");
    sandbox.contest(&["judge", "tests"]).expect(0, "2 of 2 accepted");
}

#[test]
fn the_users_template_is_used_however_it_was_saved() {
    let sandbox = sandbox();
    sandbox.write("templates/main.rs", "\u{feff}fn main() {\r\n    print!(\"{{name}}\");\r\n}");
    sandbox.contest(&["new", "cf-1-a", "--memory-limit", "64"]).expect(0, "0 samples");
    sandbox.cargo(&["run", "--locked", "--bin", "cf-1-a"]).expect(0, "cf-1-a");
    assert_eq!(
        sandbox.settings("cf-1-a"),
        json!({"judge": "codeforces", "time-limit": 2, "memory-limit": 64})
    );
    assert!(sandbox.path("samples/cf-1-a").is_dir());
}

#[test]
fn a_generator_and_a_brute_force_can_come_first_or_later() {
    let sandbox = sandbox();
    sandbox.contest(&["new", "first", "--stress"]).expect(0, "fill in gen.rs");
    sandbox.contest(&["stress", "first", "--runs", "20"]).expect(0, "no difference in 20 runs");
    sandbox.contest(&["stress", "app"]).expect(2, "contest new app --stress");
    sandbox.contest(&["new", "app", "--stress"]).expect(0, "fill in gen.rs");
    let failure = &sandbox
        .contest(&["stress", "app", "--json", "--runs=50", "--shrink-seconds=86400"])
        .expect(1, "")
        .json()["failure"];
    assert_eq!(failure["input"], "1\n0\n");
    let before = sandbox.snapshot();
    sandbox.contest(&["new", "app", "--stress"]).expect(0, "brute force already");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn any_shape_of_workspace_takes_a_problem() {
    let package = "[package]\nname = \"own\"\nversion = \"1.0.0\"\nedition = \"2021\"\n";
    for (root, folder) in [
        ("# Mine.\r\n[workspace]\r\nmembers = [\"a/old\"]\r\n", "crates/fresh"),
        ("[workspace]\nmembers = [\"a/*\"]\n", "a/fresh"),
        ("[workspace]\nmembers = [\"*\"]\nexclude = [\"a\", \"src\", \"target\"]\n", "fresh"),
        (package, "crates/fresh"),
    ] {
        let sandbox = Sandbox::new("//- a/old/Cargo.toml\n//- a/old/src/main.rs\n//- src/main.rs");
        sandbox.write("Cargo.toml", root);
        sandbox.contest(&["new", "fresh"]).expect(0, &format!(": {folder}/src/main.rs"));
        sandbox.cargo(&["check", "--locked", "--package", "fresh"]).expect(0, "Finished");
        assert!(sandbox.read("Cargo.toml").starts_with(&root[..20]));
    }
}

#[test]
fn a_sample_is_pasted_or_copied_and_never_replaces_one() {
    let sandbox = sandbox();
    let paste =
        |args: &[&str], text| Run::of(sandbox.tool(&[&["sample", "app"], args].concat()), text);
    paste(&[], "\u{feff}1 2\r\n\r\n---\r\n3").expect(0, "samples/app/case-1.in");
    assert_eq!(sandbox.read("samples/app/case-1.in"), "1 2\r\n\r\n");
    assert_eq!(sandbox.read("samples/app/case-1.out"), "3\n");
    sandbox.write("grid.txt", "---\n---");
    paste(&["--input", "grid.txt"], "6\n").expect(0, "case-2.in");
    paste(&["--input", "grid.txt", "--output", "grid.txt", "--name", "불"], "").expect(0, "불.in");
    assert_eq!(sandbox.read("samples/app/불.out"), "---\n---");

    let before = sandbox.snapshot();
    paste(&["--name", "case-1"], "1\n---\n1").expect(2, "already");
    paste(&["--name", "../up"], "1\n---\n1").expect(2, "cannot name");
    paste(&[], "---\n---\n1").expect(2, "one line `---`");
    paste(&[], "1\n---\n").expect(2, "no expected output");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_sample_needs_no_answer() {
    let sandbox = Sandbox::with_app("fn main() {}\n//- big.txt\n1\n---\n2");
    let paste = |line: &str, text| Run::of(sandbox.tool(&Vec::from_iter(line.split(' '))), text);
    paste("sample app", "5").expect(0, "case-1.limits.in").expect(0, "only has to keep the limits");
    paste("sample app --input big.txt", "").expect(0, "case-2.limits.in");
    paste("sample app --no-answer --name rule.limits", "1\n---\n").expect(0, "rule.limits.in");
    paste("sample app --name rule", "7").expect(2, "rule.limits.in");
    assert_eq!(sandbox.read("samples/app/rule.limits.in"), "1\n---\n");
    assert_eq!(sandbox.run("judge app --json").verdicts().matches("=OK").count(), 3);

    sandbox.run("new talk --interactor").expect(0, "");
    paste("sample talk", "2\n1 2").expect(0, "talk/case-1.in");
    assert_eq!(sandbox.run("judge talk --json").verdicts(), "case-1=AC");
}

#[test]
fn an_address_names_a_problem_that_the_browser_then_fills() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (typed, clicked, name, judge) in [
        (
            "codeforces.com/contest/118/problem/A",
            "https://codeforces.com/problemset/problem/118/A",
            "cf-118-a",
            Some("codeforces"),
        ),
        (
            "https://atcoder.jp/contests/abc042/tasks/arc058_a?lang=en",
            "https://atcoder.jp/contests/abc042/tasks/arc058_a",
            "abc042-arc058-a",
            Some("atcoder"),
        ),
        (
            "https://leetcode.com/problems/two-sum/description/",
            "https://leetcode.com/problems/two-sum/",
            "lc-two-sum",
            Some("leetcode"),
        ),
        (
            "http://acm.timus.ru/problem.aspx?space=1&num=1098#top",
            "https://acm.timus.ru/problem.aspx?space=1&num=1098",
            "timus-1-1098",
            None,
        ),
    ] {
        sandbox.contest(&["new", typed]).expect(0, &format!("{name}: crates/{name}/src/main.rs"));
        assert_eq!(sandbox.settings(name)["judge"].as_str(), judge);
        sandbox.write("click.json", payload("C - A title", clicked).to_string());
        let click = sandbox.run("new --from click.json").expect(0, &format!("{name}: "));
        assert!(
            click.out.contains("kept as it is, 2 samples added") && !click.err.contains("is kept;")
        );
        let (settings, before) = (sandbox.settings(name), sandbox.snapshot());
        assert_eq!((&settings["url"], &settings["time-limit"]), (&clicked.into(), &1.5.into()));
        sandbox.contest(&["new", typed]).expect(2, "exists already");
        assert_eq!(sandbox.snapshot(), before);
    }
    sandbox.run("new app --from https://cses.fi/problemset/task/1194").expect(0, "");
    assert_eq!(sandbox.settings("app")["judge"], "cses");
    sandbox.run("new https://codeforces.com/contest/118").expect(2, "not the page of one problem");
}

#[test]
fn each_address_of_one_problem_makes_a_problem_of_its_own() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (url, name) in [
        ("https://vjudge.net/contest/7#problem/A", "vjudge-7-a"),
        ("https://vjudge.net/problem/%E6%B4%9B%E8%B0%B7-P1001", "vjudge-p1001"),
        ("https://www.spoj.com/problems/GCD_/", "spoj-gcd"),
        ("https://leetcode.com/problems/two-sum/submissions/12/", "lc-two-sum"),
        ("https://example.org/room#Camp/problems/A", "example-a"),
    ] {
        sandbox.contest(&["new", url]).expect(0, &format!("{name}: "));
        sandbox.contest(&["new", url]).expect(2, "exists already");
    }
    let second = payload("Second", "https://example.org/room#Camp/problems/B");
    sandbox.write("b.json", second.to_string());
    sandbox.run("new example-a --from b.json").expect(2, "is another problem");
    sandbox.run("new --from b.json").expect(0, "example-second: ");
    sandbox.run("new file:///a/b").expect(2, "not a page's address");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let sandbox = Sandbox::new("");
    for command in [
        "new",
        "listen",
        "sample",
        "run",
        "judge",
        "stress",
        "worst",
        "show",
        "bundle",
        "submit",
        "round",
        "list",
        "done",
        "rename",
        "remove",
        "completions",
    ] {
        sandbox.contest(&[command, "--help"]).expect(0, &format!("  contest {command} "));
        sandbox.contest(&["completions", "bash"]).expect(0, command);
    }
}

#[test]
fn an_import_that_was_killed_is_finished_by_the_next() {
    let sandbox = sandbox();
    let entries = [("1.in", "1"), ("1.out", "1"), ("2.in", "2"), ("2.out", "2")];
    import_zip(&sandbox, &entries).expect(0, "2 samples");
    let whole = sandbox.snapshot();
    std::fs::remove_file(sandbox.path("samples/tests/2.in")).unwrap();
    import_zip(&sandbox, &entries).expect(0, "1 sample added");
    assert_eq!(sandbox.snapshot(), whole);
}

#[test]
fn a_sample_does_not_shadow_one_in_other_letter_case() {
    let sandbox = sandbox().with("//- samples/app/big.IN\n1\n//- samples/app/big.OUT\n1");
    Run::of(sandbox.tool(&["sample", "app", "--name", "big"]), "2\n---\n2").expect(2, "already");
}

#[test]
fn a_stray_folder_is_named_with_the_cure() {
    sandbox()
        .with("//- crates/notes/todo.txt")
        .run("judge app")
        .expect(2, "crates/notes has no Cargo.toml");
}
