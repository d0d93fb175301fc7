//! A state is true of today's files.

use super::{sandbox, states, RIGHT, WRONG};
use crate::common::{Run, Sandbox};

#[test]
fn a_run_holds_until_something_that_it_rests_on_changes() {
    let sandbox =
        sandbox().with("//- crates/dep/Cargo.toml\n[features]\nx = []\n//- crates/dep/src/lib.rs");
    let manifest = "crates/app/Cargo.toml";
    sandbox.append(manifest, "[dependencies]\ndep.path = '../dep'\n[package.metadata.contest]\n");
    assert_eq!(states(&sandbox, ""), "app=edited");
    assert!(!sandbox.path("target/contest").exists(), "it builds nothing");
    sandbox.run("judge app").expect(0, "");
    assert_eq!(states(&sandbox, ""), "app=passing");

    let with_feature = sandbox.read(manifest).replace("dep.path", "dep.features = ['x']\ndep.path");
    for (path, text) in [
        ("crates/app/src/main.rs", WRONG.into()),
        ("crates/dep/src/lib.rs", "pub fn f() {}".into()),
        ("samples/app/1.in", "0".into()),
        ("samples/app/1.out", "2".into()),
        ("samples/app/2.limits.in", String::new()),
        (manifest, sandbox.read(manifest) + "time-limit = 1"),
        (manifest, with_feature),
        (
            "Cargo.toml",
            sandbox.read("Cargo.toml") + "metadata.contest.judges.default.compare = 'exact'",
        ),
    ] {
        let old = std::fs::read(sandbox.path(path));
        sandbox.write_with_old_time(path, &text);
        assert_eq!(states(&sandbox, ""), "app=edited", "{path}");
        old.map_or_else(
            |_| std::fs::remove_file(sandbox.path(path)).unwrap(),
            |it| sandbox.write(path, it),
        );
        assert_eq!(states(&sandbox, ""), "app=passing", "{path}");
    }

    sandbox.append(manifest, "title = 'A title' # A comment\n");
    sandbox.run("new abc001-a --stress").expect(0, "");
    sandbox.run("new app --stress").expect(0, "");
    assert_eq!(states(&sandbox, ""), "abc001-a=new app=passing");

    sandbox.write("crates/dep/src/lib.rs", "oops");
    sandbox.run("judge app").expect(1, "does not compile");
    assert_eq!(states(&sandbox, "app"), "app=failing");
    sandbox.write("crates/dep/src/lib.rs", "// Mended");
    assert_eq!(states(&sandbox, "app"), "app=edited");
}

#[test]
fn only_a_whole_run_by_the_problems_own_rules_counts() {
    let sandbox = sandbox().with("//- samples/app/2.in\n//- samples/app/2.out\n2");
    for flags in ["--case 1", "--compare none", "--cases samples/app/1.in"] {
        sandbox.run(&format!("judge app {flags}")).expect(0, "");
        assert_eq!(states(&sandbox, ""), "app=edited", "{flags}");
    }
    sandbox.run("judge app").expect(1, "");
    sandbox.run("judge app --case 1").expect(0, "");
    assert_eq!(states(&sandbox, ""), "app=failing");
}

#[test]
fn a_solution_is_new_until_it_is_changed_whatever_becomes_of_the_template() {
    let sandbox = sandbox().with(&format!("//- templates/main.rs\n// {{{{date}}}}\n{RIGHT}"));
    sandbox.run("new a b").expect(0, "");
    Run::of(sandbox.tool(&["new", "f", "--from", "-"]), "fn solution(n: i32) -> i32 {}")
        .expect(0, "");
    // `app` is older than the setting `starter`, so it is compared with the template.
    assert_eq!(states(&sandbox, ""), "a=new app=new b=new f=new");
    sandbox.write("templates/main.rs", WRONG);
    sandbox
        .write("crates/a/src/main.rs", sandbox.read("crates/a/src/main.rs").replace('\n', "\r\n"));
    sandbox.append("crates/b/src/main.rs", "fn more() {}");
    sandbox.write("crates/f/src/solution.rs", "fn solution(n: i32) -> i32 { n }");
    assert_eq!(states(&sandbox, ""), "a=new app=edited b=edited f=edited");
    assert_eq!(states(&sandbox, "--state new,done"), "a=new");
}

#[test]
fn done_is_kept_in_the_manifest_and_undone_without_a_trace() {
    let sandbox = sandbox();
    sandbox.run("judge app").expect(0, "");
    let before = sandbox.snapshot();
    sandbox.run("done app nothing").expect(2, "no problem is named");
    sandbox.within("crates/app", "done").expect(0, "app is done");
    assert_eq!(sandbox.settings("app")["done"], true);
    assert_eq!(states(&sandbox, ""), "app=done");
    sandbox.run("done app --undo").expect(0, "no longer done");
    assert_eq!(states(&sandbox, ""), "app=passing");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_lines_are_in_order_of_editing_and_line_up_in_any_script() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (name, title) in [("불", "미로 탈출"), ("b", "e\\u0301\\n\\u001b[2J")] {
        let head = format!("[package]\nname = '{name}'\nmetadata.contest.title = \"{title}\"");
        sandbox.write(format!("crates/{name}/Cargo.toml"), head);
        sandbox.write_with_old_time(&format!("crates/{name}/src/main.rs"), RIGHT);
    }
    let list = sandbox.run("list").out;
    let starts = [
        "b    e\u{301}  [2J     edited   ",
        "불   미로 탈출  edited   ",
        "app             edited   ",
        "3 problems: 3 edited",
    ];
    assert!(
        list.lines().count() == 4 && list.lines().zip(starts).all(|(a, b)| a.starts_with(b)),
        "{list}"
    );
    assert_eq!(
        sandbox.run("list b --json").json()["problems"][0]["edited"],
        "2004-01-10T13:37:04Z"
    );
}

#[test]
fn a_prefix_that_ends_at_a_hyphen_means_all_of_its_problems() {
    let sandbox = sandbox();
    for (name, source) in
        [("lc-49", RIGHT), ("lc-1293", WRONG), ("lc-two-sum", RIGHT), ("lcp-1", RIGHT)]
    {
        sandbox.write(
            format!("crates/{name}/Cargo.toml"),
            format!("[package]\nname = '{name}'\nedition = '2021'"),
        );
        sandbox.write(format!("crates/{name}/src/main.rs"), source);
        sandbox.write(format!("samples/{name}/1.in"), "");
        sandbox.write(format!("samples/{name}/1.out"), "1");
    }
    assert_eq!(sandbox.run("judge lc --json").expect(1, "").verdicts(), "1=AC 1=WA 1=AC");
    for prefix in ["lc", "lc-"] {
        assert_eq!(states(&sandbox, prefix), "lc-1293=failing lc-49=passing lc-two-sum=passing");
    }
    sandbox.run("bundle lc-").expect(1, "lc-1293").expect(1, "bundles/lc-two-sum.rs");
    sandbox.run("list lc-12").expect(2, "did you mean");
}
