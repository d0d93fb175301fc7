//! A profile's keys for how its judge runs a solution. `.ci/judges` holds them against the real DMOJ.
#![cfg(target_os = "linux")]

use crate::common::Sandbox;
use contest_judge::problem::{settings::Settings, Outside, Problem, Sources};
use serde_json::json;

/// Its input says what it does, and its answer is the lines 1 and 2.
const SOLUTION: &str = r#"use std::{hint::black_box, thread::Builder};
fn main() {
    let answer = || println!("1\n2");
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "abort" => std::process::abort(),
        "bom" => print!("\u{feff}"),
        "cr" => return println!("1\r2"),
        "fallback" => return Builder::new().spawn(answer).map_or_else(|_| answer(), |it| it.join().unwrap()),
        "grown" => {
            let mut numbers = Vec::new();
            (0..5_000_000u64).for_each(|number| numbers.push(number));
            black_box(numbers);
        }
        "mute" => return drop(Builder::new().spawn(answer).map(|it| it.join())),
        "sized" => drop(black_box(Vec::from_iter(0..5_000_000u64))),
        "stderr" => eprint!("{}", " ".repeat(2 << 20)),
        "stdout" => return println!("1\n2{}", " ".repeat(25 << 20)),
        _ => return std::thread::spawn(answer).join().unwrap(),
    }
    answer()
}"#;
const AS_DMOJ: &str =
    "abort=RE bom=WA cr=AC fallback=AC grown=MLE mute=WA sized=AC stderr=OLE stdout=OLE thread=RE";
const PLAINLY: &str =
    "abort=RE bom=AC cr=WA fallback=AC grown=AC mute=AC sized=AC stderr=AC stdout=AC thread=AC";

#[test]
fn dmojs_rules_are_keys_that_any_profile_can_set() {
    let sandbox = Sandbox::with_app(SOLUTION);
    for (name, _) in AS_DMOJ.split(' ').filter_map(|case| case.split_once('=')) {
        sandbox.write(format!("samples/app/{name}.in"), name);
        sandbox.write(format!("samples/app/{name}.out"), "1\n2\n");
    }
    let [root, manifest] = ["Cargo.toml", "crates/app/Cargo.toml"].map(|path| sandbox.read(path));
    let choose = |judge: &str, keys: &str| {
        let own = format!("judge = '{judge}'\nmemory-limit = 64\ntime-limit = 60");
        sandbox
            .write("crates/app/Cargo.toml", format!("{manifest}[package.metadata.contest]\n{own}"));
        sandbox.write(
            "Cargo.toml",
            format!("{root}[workspace.metadata.contest.judges.{judge}]\n{keys}"),
        );
    };
    let keys = |is_on: bool, stdout: u32, stderr: u32| {
        let switches = ["counts-reserved-memory", "bans-threads", "bom-is-text", "cr-ends-line"];
        let switches = String::from_iter(switches.map(|key| format!("{key} = {is_on}\n")));
        format!("{switches}output-limit = {stdout}\nstderr-limit = {stderr}")
    };
    for (judge, keys, verdicts) in [
        ("mine", String::new(), PLAINLY),
        ("mine", keys(true, 24, 1), AS_DMOJ),
        ("dmoj", keys(false, 64, 64), PLAINLY),
        ("dmoj", String::new(), AS_DMOJ),
    ] {
        choose(judge, &keys);
        assert_eq!(sandbox.run("judge app --json").verdicts(), verdicts, "{judge}: {keys}");
    }
    sandbox.run("judge app --case grown").expect(1, "dmoj counts memory when it is asked for");
    sandbox.run("judge app --case thread").expect(1, "it needs a thread, and dmoj allows none");
    sandbox.run("judge app --case mute").expect(1, "it needs a thread, and dmoj allows none");
    sandbox.run("run app --case thread").expect(0, "1\n2");
    choose("dmoj", "stderr-limit = -1");
    sandbox.run("judge app").expect(2, "in `stderr-limit`");
}

#[test]
fn a_package_runs_in_its_judges_sandbox_and_a_functions_driver_does_not() {
    for (table, bans_threads) in [
        (json!({"judge": "dmoj", "package": "package"}), true),
        (json!({"judge": "dmoj", "function": "solution(n: i32) -> i32"}), false),
    ] {
        let suite = Outside { settings: Settings::read(&table).unwrap(), ..Outside::default() };
        let problem = Problem::load(Sources { suite, ..Sources::default() }).unwrap();
        assert_eq!(problem.rules.checking.limits.sandbox.bans_threads, bans_threads, "{table}");
    }
}
