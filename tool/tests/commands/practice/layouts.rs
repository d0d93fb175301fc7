//! Repositories that the user had before: `src/bin`, a package for each contest, and cargo-compete.

use super::{states, RIGHT, WRONG};
use crate::common::{Run, Sandbox};

const ROOT_PACKAGE: &str =
    "//- Cargo.toml\n[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'";

#[test]
fn a_problem_is_named_by_any_of_its_files() {
    let sandbox = Sandbox::new(&format!(
        "{ROOT_PACKAGE}\n[workspace]\nmembers = ['crates/*']\n//- README.md\n//- src/lib.rs
//- src/bin/a.rs\n{RIGHT}\n//- src/bin/b/main.rs\n//- src/bin/b/part.rs\n//- examples/b-gen.rs
//- crates/app/Cargo.toml\n//- crates/app/src/main.rs\n//- crates/app/src/deep/er.rs
//- crates/library/Cargo.toml\n//- crates/library/src/lib.rs
//- samples/a/1.in\n//- samples/a/1.out\n1\n//- samples/app/1.in"
    ));
    sandbox.run("new crates/app/src/main.rs --solution fast").expect(0, "app-fast");
    for (path, name) in [
        ("src/bin/a.rs", "a"),
        ("./src/../src/bin/a.rs", "a"),
        ("src/bin/b/part.rs", "b"),
        ("examples/b-gen.rs", "b"),
        ("crates/app/", "app"),
        ("crates/app/Cargo.toml", "app"),
        ("crates/app/src/deep/er.rs", "app"),
        ("samples/app/1.in", "app"),
    ] {
        assert_eq!(states(&sandbox, path), format!("{name}=edited"), "{path}");
    }
    sandbox.run("judge src/lib.rs").expect(2, "name one of these problems: a, b");
    sandbox.run("judge crates/library/src/lib.rs").expect(2, "belongs to no problem");
    sandbox.run("judge README.md").expect(2, "belongs to no problem");
    sandbox.run("judge src/bin/c.rs").expect(2, "there is no such file");

    sandbox.within("src/bin", "judge a.rs").expect(0, "1 of 1 accepted");
    sandbox
        .contest(&["done", sandbox.path("src/bin/a.rs").to_str().unwrap()])
        .expect(0, "a is done");
    sandbox.run("new src/bin/a.rs --float 0.5").expect(0, "a now has `float = 0.5`");
    sandbox.run("remove crates/app/src-fast/deep/er.rs").expect(0, "moved app-fast");
}

#[test]
fn a_new_problem_can_be_a_file_in_src_bin() {
    let sandbox = Sandbox::new(&format!("{ROOT_PACKAGE}\n//- src/bin/1000.rs\n{RIGHT}"));
    let manifest = sandbox.read("Cargo.toml");
    sandbox.run("new 1001").expect(2, "`contest new src/bin/1001.rs`");
    sandbox.run("new src/bin/1001.rs").expect(0, "1001: src/bin/1001.rs");
    assert_eq!(sandbox.read("Cargo.toml"), manifest);
    Run::of(sandbox.tool(&["sample", "1001"]), "2\n3 4\n---\n7").expect(0, "samples/1001");
    sandbox.run("judge 1001").expect(0, "1 of 1 accepted");
    sandbox.run("new src/bin/1000.rs").expect(2, "exists already");
    sandbox.within("src/bin", "new 1002.rs --time-limit 3").expect(0, "`time-limit = 3.0`");
    sandbox.run("new src/1003.rs").expect(2, "not in a package's src/bin");

    sandbox.write("page", "impl Solution { pub fn f(a: i32) -> i32 { a } }");
    for file in ["src/bin/1001.rs", "src/bin/1003.rs"] {
        sandbox.run(&format!("new {file} --from page")).expect(2, "a package of its own");
    }
    let listed = "\nautobins = false\n[[bin]]\nname = '1000'\npath = 'src/bin/1000.rs'";
    sandbox.write("Cargo.toml", manifest + listed);
    sandbox.run("new src/bin/1003.rs").expect(2, "list it under [[bin]]");
    assert!(!sandbox.path("src/bin/1003.rs").exists() && !sandbox.path("src/main.rs").exists());
}

#[test]
fn a_contests_samples_and_helpers_stay_its_own_as_other_contests_come_and_go() {
    let round = |name: &str| format!("//- {name}/Cargo.toml\n//- {name}/src/bin/a.rs\n{RIGHT}");
    let sandbox =
        Sandbox::new(&format!("//- Cargo.toml\n[workspace]\nmembers = ['r*']\n{}", round("r1")));
    Run::of(sandbox.tool(&["sample", "a"]), "0\n---\n1").expect(0, "samples/r1-a/case-1.in");
    sandbox.run("new a --stress").expect(0, "");
    let sandbox = sandbox.with(&round("r2"));
    sandbox.within("r1", "judge a").expect(0, "1 of 1 accepted");
    sandbox
        .within("r1", "new r1-a --stress")
        .expect(0, "has a generator and a brute force already");
    sandbox.within("r2", "judge a").expect(2, "there is no case");

    // A folder with the short name is not guessed at, and is never passed over in silence.
    sandbox.write("samples/a/1.in", "");
    sandbox.within("r2", "judge a").expect(2, "samples/a is not used");
    std::fs::remove_dir_all(sandbox.path("r2")).unwrap();
    sandbox.run("judge a").expect(2, "1 of 1 accepted").expect(2, "samples/a are not run");
}

#[test]
fn contests_that_share_a_target_folder_share_their_libraries_and_nothing_else() {
    // Cargo takes the two packages for one, since their names are the same.
    let contest = |folder: &str, number: u8| {
        format!(
            "//- {folder}/app/Cargo.toml\n[dependencies]\nhelper = '0.1'
//- {folder}/app/src/lib.rs\npub const N: u8 = {number};
//- {folder}/app/src/main.rs\nfn main() {{ println!(\"{{}}\", helper::ONE * app::N) }}
//- {folder}/app/samples/app/1.in\n//- {folder}/app/samples/app/1.out\n{number}"
        )
    };
    let sandbox = Sandbox::new(&format!(
        "//- .cargo/config.toml\n[source]\ncrates-io.replace-with = 'own'\nown.directory = 'vendor'
//- vendor/helper/Cargo.toml\n//- vendor/helper/src/lib.rs\npub const ONE: u8 = 1;
//- vendor/helper/.cargo-checksum.json\n{{\"files\":{{}}}}\n{}\n{}",
        contest("r1", 1),
        contest("r2", 2)
    ));
    let builds = || {
        let files = walkdir::WalkDir::new(sandbox.path("target")).into_iter().flatten();
        let built =
            files.filter(|file| file.file_name().to_string_lossy().starts_with("libhelper-"));
        Vec::from_iter(
            built.map(|file| (file.metadata().unwrap().modified().unwrap(), file.into_path())),
        )
    };
    sandbox.run("judge r1/app").expect(0, "1 of 1 accepted");
    let first = builds();
    for folder in ["r2/app", "r1/app", "r2/app"] {
        sandbox.within(folder, "judge").expect(0, "1 of 1 accepted");
    }
    assert!(!first.is_empty() && builds() == first);
}

/// A contest with the binary `a` and the example `b`, in a repository that has no manifest at its root.
fn compete() -> Sandbox {
    let suite =
        "type: Batch\ntimelimit: 4s\nmatch: Lines\ncases:\n  - {name: one, in: '0', out: '1'}";
    Sandbox::new(&format!(
        "//- compete.toml\ntest-suite = '{{{{ manifest_dir }}}}/testcases/{{{{ bin_name }}}}.yml'
//- r1/Cargo.toml
[package.metadata.cargo-compete.bin]
r1-a = {{ alias = 'a', problem = 'https://atcoder.jp/contests/r1/tasks/r1_a' }}
[package.metadata.cargo-compete.example]
r1-b = {{ alias = 'b', problem = 'https://atcoder.jp/contests/r1/tasks/r1_b' }}
[[bin]]\nname = 'r1-a'\npath = 'src/bin/a.rs'\n[[example]]\nname = 'r1-b'\npath = 'examples/b.rs'
//- r1/src/bin/a.rs\n{RIGHT}\n//- r1/examples/b.rs\n{WRONG}
//- r1/testcases/r1-a.yml\n{suite}\n//- r1/testcases/r1-b.yml\n{suite}"
    ))
}

#[test]
fn every_solution_under_cargo_compete_has_its_problems_suite_and_judge() {
    let sandbox = compete();
    assert_eq!(sandbox.run("judge r1 --json").verdicts(), "one=AC one=WA");
    sandbox.run("new r1/src/bin/a.rs --solution alt").expect(0, "r1/src/bin/a-alt.rs");
    sandbox.run("judge r1/src/bin/a-alt.rs").expect(0, "of 4 s");
    sandbox.within("r1", "bundle r1-a-alt").expect(0, "judge atcoder");
    sandbox.write("r1/src/bin/a-alt.rs", WRONG);
    assert_eq!(sandbox.within("r1", "judge a --json").verdicts(), "one=AC one=WA");

    sandbox.write("r1/examples/b.rs", RIGHT);
    sandbox.within("r1", "bundle b").expect(0, "passes 1 sample");

    sandbox.run("new r2").expect(2, "cargo compete new");
    sandbox.append("r1/Cargo.toml", "broken");
    sandbox.within("r1", "new a --stress").expect(2, "cargo metadata failed");
}

#[test]
fn under_cargo_compete_a_problem_is_renamed_and_removed_with_its_suite() {
    let sandbox = compete();
    sandbox.within("r1", "new b --solution alt").expect(0, "examples/b-alt.rs");
    sandbox.within("r1", "rename r1-b second").expect(0, "r1-b is now second");
    assert_eq!(sandbox.within("r1", "judge b --json").verdicts(), "one=WA one=WA");
    sandbox.within("r1", "remove second").expect(0, "removed/second");
    assert!(sandbox.path("r1/removed/second/testcases/second.yml").exists());
    assert!(!sandbox.read("r1/Cargo.toml").contains("r1_b"));
    assert_eq!(sandbox.run("judge r1 --json").verdicts(), "one=AC");
}

#[test]
fn a_numbered_problem_in_src_bin_is_renamed_and_removed_with_all_that_is_its_own() {
    // With no edition, Cargo stops looking for binaries once the manifest lists one.
    for root in [ROOT_PACKAGE, &ROOT_PACKAGE.replace("edition = '2021'", "")] {
        let sandbox = Sandbox::new(&format!(
            "{root}\n[dependencies]\n//- src/bin/1000.rs\n{RIGHT}\n//- src/bin/1000-2.rs\n//- src/bin/b/main.rs\n//- src/bin/b/part.rs
//- p/problem.yaml\n//- p/data/sample/1.in\n//- p/data/sample/1.ans\n1\n//- p/data/secret/2.in\n//- p/data/secret/2.ans\n1"
        ));
        sandbox.run("new 1000 --from p --stress").expect(0, "");
        sandbox.run("new 1000 --solution fast").expect(0, "src/bin/1000-fast.rs");
        sandbox.run("done 1000").expect(0, "");

        sandbox
            .run("rename src/bin/1000.rs 2000")
            .expect(0, "1000 is now 2000, in src/bin/2000.rs");
        sandbox.run("rename b c").expect(0, "in src/bin/c");
        assert!(sandbox.read("Cargo.toml").ends_with("[dependencies]\n"));
        assert_eq!(states(&sandbox, ""), "1000-2=edited 2000=done c=edited");
        sandbox.run("judge 2000 --all").expect(0, "2000-fast  2 of 2 accepted");
        let files = sandbox.snapshot();
        let old = files.iter().filter(|(path, text)| {
            let path = path.strip_prefix(sandbox.path("")).unwrap().to_string_lossy();
            path.contains("1000")
                || path.ends_with("Cargo.toml") && String::from_utf8_lossy(text).contains("1000")
        });
        assert!(old.map(|(path, _)| path).eq([&sandbox.path("src/bin/1000-2.rs")]));
        sandbox.run("new 2000 --from p").expect(0, "0 samples added");
        assert!(sandbox.snapshot() == files);

        sandbox.run("remove 2000 c").expect(0, "removed/2000");
        assert_eq!(states(&sandbox, ""), "1000-2=edited");
        assert!(!sandbox.read("Cargo.toml").contains("2000"));
        for kept in ["src/bin/2000-fast.rs", "stress/2000/gen.rs", "package/2000", "samples/2000"] {
            assert!(
                sandbox.path("removed/2000").join(kept).exists() && !sandbox.path(kept).exists()
            );
        }
        assert!(sandbox.path("removed/c/src/bin/c/part.rs").exists());
        sandbox.run("remove 1000-2").expect(2, "its package's last program");
    }
}

#[test]
fn an_address_finds_the_letter_in_its_contests_package() {
    let sandbox = Sandbox::with_app("").with(
        "//- crates/abc1/Cargo.toml\n//- crates/abc1/src/bin/c.rs\n//- crates/abc1/src/bin/d.rs",
    );
    sandbox
        .run("new https://atcoder.jp/contests/abc1/tasks/abc1_c")
        .expect(0, "c now has the address");
    sandbox.run("rename app abc1-d").expect(2, "is taken");
    assert_eq!(states(&sandbox, ""), "app=edited c=edited d=edited");
}

#[test]
fn a_letter_is_renamed_within_its_contest() {
    let sandbox = Sandbox::new(&format!(
        "//- Cargo.toml\n[workspace]\nmembers = ['r*']\n//- r1/Cargo.toml\n//- r1/src/bin/a.rs\n{RIGHT}
//- r2/Cargo.toml\n//- r2/src/bin/a.rs\n//- r2/src/bin/b.rs\n//- r3/Cargo.toml\n//- r3/src/bin/b.rs
//- samples/r1-a/1.in\n//- samples/r1-a/1.out\n1"
    ));
    sandbox.within("r1", "new a --solution fast").expect(0, "r1-a-fast: src/bin/a-fast.rs");
    sandbox.within("r1", "new a --stress").expect(0, "in stress/a");
    sandbox
        .run("new r1-a --from https://cses.fi/problemset/task/1")
        .expect(0, "now has the address");
    sandbox.within("r1", "rename a b").expect(0, "r1-a is now r1-b, in src/bin/b.rs");
    sandbox.run("judge r1-b").expect(0, "r1-b-fast  1 of 1 accepted");
    sandbox.run("new r1-b --stress").expect(0, "has a generator and a brute force already");
    sandbox.run("remove r1-b r2-a").expect(0, "");
    assert_eq!(states(&sandbox, ""), "r2-b=edited r3-b=edited");
}

#[test]
fn the_tools_folders_are_not_taken_for_members() {
    let members = |pattern: &str| {
        format!("//- Cargo.toml\n[workspace]\nmembers = ['{pattern}']\nexclude = ['target']")
    };
    for (pattern, folder) in [("*", "app"), ("s*", "sum"), ("*/*", "week/app"), ("c*", "cat")] {
        let sandbox = Sandbox::new(&format!(
            "{}\n//- {folder}/Cargo.toml\n//- {folder}/src/main.rs",
            members(pattern)
        ));
        Run::of(sandbox.tool(&["sample"]), "0\n---\n1").expect(0, "case-1.in");
        sandbox.run("new next").expect(0, "");
        sandbox.run(&format!("rename {folder}/src/main.rs first")).expect(0, "");
        assert_eq!(states(&sandbox, ""), "first=edited next=new", "{pattern}");
    }
}

#[test]
fn packages_below_a_root_that_becomes_a_workspace_still_build() {
    let nested = ["old", "2020/may/r1", "crates/used", "apart"];
    let packages = nested.map(|folder| format!("//- {folder}/Cargo.toml\n//- {folder}/src/lib.rs"));
    let sandbox = Sandbox::new(&format!(
        "{ROOT_PACKAGE}\n[dependencies]\nused.path = 'crates/used'\napart.path = 'apart'\n//- src/bin/a.rs\n{}",
        packages.join("\n")
    ));
    sandbox.append("apart/Cargo.toml", "[workspace]\n");
    sandbox.run("new boj-1000").expect(0, "crates/boj-1000");
    for folder in nested {
        let manifest = format!("{folder}/Cargo.toml");
        sandbox.cargo(&["check", "--manifest-path", &manifest]).expect(0, "");
    }
    assert_eq!(states(&sandbox, ""), "a=edited boj-1000=new");
}
