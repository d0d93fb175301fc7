//! A workspace that each release saved still opens whole.

use crate::common::Sandbox;

#[test]
fn version_1() {
    let sandbox = Sandbox::new(&include_str!("../../stored/version-1.txt").replace("␍\n", "\r\n"));
    sandbox
        .contest(&["judge", "boj-1"])
        .expect(0, "2 of 2 accepted")
        .expect(0, "of 1.5 s")
        .expect(0, "of 128 MB");
    sandbox.contest(&["judge", "halves"]).expect(0, "in/1  AC").expect(0, "of 3 s");
    sandbox.contest(&["stress", "boj-1", "--runs", "20"]).expect(0, "no difference in 20 runs");
    sandbox.run("worst boj-1 --runs 3").expect(0, "gen.rs:5 at the limit (100)");
    sandbox.contest(&["bundle", "halves"]).expect(0, "of 5000 bytes; judge club, edition 2018");
    sandbox.contest(&["new", "next"]).expect(0, "");
    assert!(sandbox.read("crates/next/src/main.rs").contains("// next"));
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "3 passed");
}

#[test]
fn version_2() {
    let sandbox = Sandbox::new(include_str!("../../stored/version-2.txt"));
    sandbox.run("judge pk --all").expect(0, "2 of 2 accepted").expect(0, "of 99 MB");
    sandbox.run("judge many").expect(0, "1 of 1 accepted").expect(0, "of 4 s");
    sandbox.run("bundle pk").expect(0, "passes 1 sample");
    sandbox.run("new next --judge club").expect(0, "");
    assert!(sandbox.read("crates/next/src/main.rs").contains("println!(\"next\")"));
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "3 passed");

    // A rule of its package that this version did not write into the manifest holds too.
    sandbox.write("crates/boj-7/src/main.rs", "fn main() { println!(\"6 7\") }");
    assert_eq!(sandbox.run("judge boj-7 --json").verdicts(), "sample-1=WA testcase_2=AC");
}

#[test]
fn version_3() {
    let sandbox = Sandbox::new(include_str!("../../stored/version-3.txt"));
    sandbox
        .run("judge cf-1-a")
        .expect(0, "1 of 1 accepted, and 1 not compared")
        .expect(0, "of 1.5 s");
    // This version left out the sample that has a tolerance of its own.
    sandbox.run("judge pk").expect(0, "2 of 2 accepted").expect(0, "of 3 s");
    let migrated = sandbox.snapshot();
    sandbox.run("judge pk --all").expect(0, "3 of 3 accepted");
    assert!(sandbox.snapshot() == migrated);
    sandbox.run("bundle pk").expect(0, "passes 2 samples");
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "4 passed");
}

#[test]
fn version_4() {
    let sandbox = Sandbox::new(include_str!("../../stored/version-4.txt"));
    sandbox
        .run("judge lc-7")
        .expect(0, "1 of 1 accepted")
        .expect(0, "judge-function is now today's");
    assert!(sandbox.settings("pk")["stderr-is-output"].is_null());
    sandbox.run("judge tally").expect(0, "1 of 1 accepted");
    assert!(sandbox.read("crates/tally/src/main.rs").contains("mod solution;"));
    sandbox.run("bundle lc-7").expect(0, "passes 1 sample");
    crate::samples::harness::run_samples(&sandbox, &[]).expect(0, "3 passed");

    // Its `compare` frees the outer list and no other.
    let path = "crates/lc-7/src/solution.rs";
    sandbox
        .write(path, sandbox.read(path).replace("n, 2 * n", "2 * n, n").replace("pairs", "twins"));
    sandbox.run("judge lc-7").expect(1, "example-1  WA");

    // Its record lists a sample of the user's, and none of the package's files.
    sandbox.write("crates/pk/package/data/secret/1.ans", "mended");
    let sandbox = sandbox.with(
        "//- p/problem.yaml\nname: pk\n//- p/data/secret/1.in\n1\n5\n//- p/data/secret/1.ans\n5",
    );
    sandbox.run("new pk --from p").expect(0, "`data/secret/1.ans`, and yours are kept");
    assert_eq!(sandbox.read("crates/pk/package/data/secret/1.ans"), "mended");
    assert_eq!(sandbox.read("samples/pk/mine.out"), "3\n");
}

#[test]
fn version_5() {
    let sandbox = Sandbox::clone_of_repository().with(include_str!("../../stored/version-5.txt"));
    sandbox.append("Cargo.toml", "[workspace.metadata.contest.judges.club]\nmax-bytes = 50_000\n");
    sandbox.cargo(&["update", "--workspace", "--offline"]).expect(0, "");
    let before = sandbox.snapshot();
    let states = crate::practice::states(&sandbox, "sum boj-1000 lc-2 week");
    assert_eq!(states, "a=edited b=done boj-1000=new lc-2=edited sum=done");
    sandbox.run("judge sum").expect(0, "sum-loop  1 of 1 accepted").expect(0, "of 1.5 s");
    assert_eq!(
        sandbox.run("judge lc-2 week --json").verdicts(),
        "example-1=AC case-1=AC case-1=AC"
    );
    sandbox.run("bundle sum --out -").expect(0, "fn total").expect(0, "of 50000 bytes; judge club");
    sandbox.run("stress sum-loop --runs 3").expect(0, "no difference");
    assert!(sandbox.snapshot() == before);
}

#[test]
fn the_problems_of_every_version_get_their_test_and_lose_nothing() {
    for stored in [
        include_str!("../../stored/version-1.txt"),
        include_str!("../../stored/version-2.txt"),
        include_str!("../../stored/version-3.txt"),
        include_str!("../../stored/version-4.txt"),
    ] {
        let sandbox = Sandbox::new(&stored.replace("␍\n", "\r\n"));
        sandbox.run("list").expect(0, "");
        crate::samples::harness::give_sample_test(&sandbox);
        let before = sandbox.snapshot();
        let names = sandbox.run("list --json").expect(0, "so that `cargo test -p NAME`").json();
        for problem in names["problems"].as_array().unwrap() {
            let name = problem["name"].as_str().unwrap();
            let manifest = sandbox.read(&format!("crates/{name}/Cargo.toml"));
            assert!(manifest.contains(&format!("name = \"{name}-samples\"")), "{manifest}");
        }
        let after = sandbox.snapshot();
        for (path, old) in before.iter().filter(|(path, _)| !path.ends_with("Cargo.lock")) {
            let mut lines = after[path].split_inclusive(|&byte| byte == b'\n');
            let is_kept = |old: &[u8]| lines.any(|line| line == old);
            assert!(old.split_inclusive(|&byte| byte == b'\n').all(is_kept), "{path:?}");
        }
        assert_eq!(sandbox.run("list").err, "");
        assert!(sandbox.snapshot() == after);
    }
}
