//! `contest worst`. The slow solutions count their steps, and the search is bounded by runs.

use crate::common::{Run, Sandbox};
use std::sync::LazyLock;

static SLOW: LazyLock<Sandbox> =
    LazyLock::new(|| Sandbox::kept_clone("slow").with(include_str!("slow.txt")));

fn worst(name: &str, runs: &str) -> Run {
    let mut worst = SLOW.tool(&["worst", name, "--json", "--time-limit=600", "--runs", runs]);
    worst.env("STEPS", "20000000");
    Run::of(worst, "")
}

/// Its first input is a random one of full size.
fn catches(name: &str, verdicts: &[&str], words: &str) {
    let first =
        worst(name, "1").expect(0, "at the limit").expect(0, "A worse input may exist").json();
    assert_eq!((&first["verdict"], &first["overflow"]), (&"OK".into(), &serde_json::Value::Null));
    let found = worst(name, "8").expect(1, words).json();
    assert!(verdicts.iter().any(|verdict| found["verdict"] == *verdict), "{found}");
}

#[test]
fn a_quicksort_meets_a_sorted_list() {
    catches("quicksort", &["RE"], "quicksort-gen.rs:4 rising");
}

#[test]
fn a_union_find_meets_a_star() {
    catches("union-find", &["RE"], "a star");
}

#[test]
fn a_dijkstra_that_keeps_stale_entries_meets_a_hub() {
    catches("stale-heap", &["RE"], "a hub");
}

#[test]
fn recursion_meets_a_path() {
    catches("recursion", &["MLE", "RE"], "a path");
}

#[test]
fn a_table_meets_its_largest_index() {
    catches("short-table", &["RE"], "short-table.rs:3");
}

#[test]
fn both_traps_of_game_map_meet_an_open_field() {
    catches("marks-late", &["MLE", "RE"], "all the first choice");
    catches("depth-first", &["RE"], "all the first choice");
}

#[test]
fn a_narrow_sum_meets_the_largest_values() {
    assert!(worst("narrow-sum", "1").json()["overflow"].is_null());
    let found = worst("narrow-sum", "2").expect(1, "all highest (30000)").json();
    assert_eq!(found["verdict"], "RE");
    assert_eq!(found["overflow"].as_str().unwrap().replace('\\', "/"), "src/bin/narrow-sum.rs:3");
}

#[test]
fn the_three_solutions_are_within_their_limits() {
    for (name, size) in
        [("bfs-basic", "1000000 "), ("boj-4179", "1000 1000"), ("game-map", "100 100")]
    {
        let found = worst(name, "2").expect(0, "").json();
        assert_eq!(found["verdict"], "OK");
        assert!(std::fs::read_to_string(found["input_file"].as_str().unwrap())
            .unwrap()
            .starts_with(size));
    }
}

/// A problem with this generator and this condition on the input's `numbers`, which makes it panic.
fn fails_where(generator: &str, condition: &str) -> Sandbox {
    let sandbox = Sandbox::with_app(&format!(
        "fn main() {{
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(!({condition}));
}}"
    ));
    sandbox.run("new app --stress").expect(0, "");
    let main = format!(
        "fn main() {{\n let mut random = stress_gen::Random::from_args();\n{generator}\n}}"
    );
    sandbox.write("crates/app/stress/gen.rs", main + "\n#[allow(dead_code)]\nmod stress_gen;\n");
    sandbox
}

#[test]
fn a_total_stays_valid_and_a_saved_input_is_judged_and_tested() {
    let generator = "let cases = random.size(1..=100);
        for size in random.split(5000, cases, 1) { println!(\"{size}\") }";
    let sandbox =
        fails_where(generator, "numbers.iter().sum::<usize>() != 5000 || numbers == [5000]");
    for _ in 0..2 {
        sandbox.run("worst app --runs 30 --save").expect(1, "samples/app/worst-1.limits.in");
    }
    assert_eq!(sandbox.read("samples/app/worst-1.limits.in"), "5000\n");
    assert_eq!(sandbox.run("judge app --json").verdicts(), "worst-1.limits=RE");
    crate::samples::harness::run_samples(&sandbox, &[])
        .expect(101, "app::worst-1.limits ... FAILED");
}

#[test]
fn every_shape_is_steered_and_a_retry_loop_is_survived() {
    let generator = "let count = random.size(2..=500);
        let (a, b) = loop { let pair = (random.int(1..=9), random.int(1..=9)); if pair.0 != pair.1 { break pair } };
        println!(\"{a} {b}\");
        if random.chance(1) { println!(\"{}\", stress_gen::spaced(random.permutation(1..=count))) }";
    let sandbox = fails_where(
        generator,
        "numbers[0] == numbers[1] || numbers[2..].iter().copied().eq((1..=500).rev())",
    );
    sandbox.run("worst app --runs 60").expect(1, "gen.rs:6 the last choice, falling");
}

#[test]
fn stress_reaches_the_ends_of_a_size_with_no_brute_force() {
    let sandbox =
        fails_where("println!(\"{}\", random.size(1..=200_000));", "numbers[0] == 200_000");
    let manifest = sandbox.read("crates/app/Cargo.toml");
    sandbox.write("crates/app/Cargo.toml", manifest.replace("app-brute", "unused"));
    let run = sandbox.run("stress app --runs 20 --json").expect(1, "checking only for crashes");
    assert_eq!(run.json()["failure"]["input"], "200000\n");
}

#[test]
fn an_overflow_on_which_both_sides_agree_is_a_warning_unless_debugging() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.run("new sum --stress").expect(0, "");
    for file in ["crates/sum/src/main.rs", "crates/sum/stress/brute.rs"] {
        sandbox.write(file, sandbox.read(file).replace("i64", "i8"));
    }
    sandbox
        .run("stress sum --runs 40 --shrink-seconds 86400")
        .expect(0, "an overflow at crates/sum/src/main.rs:11")
        .expect(0, "input:\n2\n");
    sandbox.run("stress sum --runs 40 --debug").expect(1, "RE on seed");
}

#[cfg(unix)]
#[test]
fn an_outside_generator_is_tried_by_its_seeds() {
    let sandbox = Sandbox::new("");
    let mut worst = sandbox.tool(&[
        "worst",
        "--gen=echo",
        "--command=read n; [ $n != 7 ]",
        "--runs=20",
        "--json",
    ]);
    worst.env("TMPDIR", sandbox.path(""));
    let found = Run::of(worst, "").expect(1, "only tried different seeds").json();
    assert_eq!(std::fs::read_to_string(found["input_file"].as_str().unwrap()).unwrap(), "7\n");
    assert_eq!((&found["runs"], &found["verdict"]), (&7.into(), &"RE".into()));
}
