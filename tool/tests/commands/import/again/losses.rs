//! Only what an import wrote, unchanged since, is replaced or removed.

use crate::common::{payload, Run, Sandbox};
use std::collections::BTreeMap;
use std::path::PathBuf;
use stress_gen::Random;

fn paste(sandbox: &Sandbox, page: &str) -> Run {
    let text = format!("{page}\nfn solution(n: i32) -> Vec<i32> {{}}");
    Run::of(sandbox.tool(&["new", "k", "--from", "-"]), &text).expect(0, "")
}

/// Few values, so that an import often has what the user has.
fn value(random: &mut Random) -> String {
    format!("{}\n", random.int(1..=2))
}

/// Imports a paste, a browser's payload, a package or loose cases. Returns whether it may only add.
fn import(sandbox: &Sandbox, random: &mut Random) -> bool {
    let cases = Vec::from_iter((0..random.int(1..=3)).map(|_| (value(random), value(random))));
    let _ = std::fs::remove_dir_all(sandbox.path("from"));
    let write = |folder: &str| {
        for ((input, answer), number) in cases.iter().zip(1..) {
            sandbox.write(format!("from/{folder}{number}.in"), input);
            sandbox.write(format!("from/{folder}{number}.ans"), answer);
        }
    };
    let kind = random.pick(&["paste", "page", "package", "package", "loose"]);
    match kind {
        "paste" => {
            let example =
                |(n, answer): &(String, String)| format!("Input: {n}Output: [{answer}]\n");
            paste(sandbox, &String::from_iter(cases.iter().map(example)));
            return true;
        }
        "page" => {
            let mut page = payload("K", "");
            let test = |(input, output): &_| serde_json::json!({"input": input, "output": output});
            page["tests"] = cases.iter().map(test).collect();
            page["timeLimit"] = random.pick(&[1000, 2000, 3000]).into();
            sandbox.write("from/page.json", page.to_string());
        }
        "package" => {
            sandbox.write("from/problem.yaml", format!("limits:\n  time_limit: {}", value(random)));
            write("data/sample/");
            write("data/secret/");
        }
        _ => write("sample-"),
    }
    let from = if kind == "page" { "from/page.json" } else { "from" };
    sandbox.run(&format!("new k --from {from}")).expect(0, "");
    kind == "loose"
}

#[test]
fn no_order_of_imports_and_edits_loses_the_users_work() {
    let mut corrections = 0;
    for seed in 0..4 {
        let (sandbox, mut random) = (Sandbox::with_app("fn main() {}"), Random::new(seed));
        paste(&sandbox, "");
        let cases = || {
            let mut all = sandbox.snapshot();
            let folders = ["samples/k", "crates/k/package/data"].map(|it| sandbox.path(it));
            all.retain(|path, _| folders.iter().any(|up| path.starts_with(up)));
            all
        };
        let (mut own, mut limit) = (BTreeMap::<PathBuf, Vec<u8>>::new(), None);
        for step in 0..24 {
            let before = cases();
            let mut keep = |path: PathBuf, text: String| {
                sandbox.write(&path, &text);
                own.insert(path, text.into());
            };
            match random.int(0..=7) {
                0 if !before.is_empty() => {
                    let path = before.keys().nth(random.int(0..=before.len() - 1)).unwrap();
                    keep(path.clone(), format!("{}\n", 100 + step));
                }
                1 | 2 => {
                    let in_package = sandbox.path("crates/k/package").exists() && random.chance(50);
                    let (stem, end) = match in_package {
                        true => ("crates/k/package/data/secret/", "ans"),
                        false => (random.pick(&["samples/k/sample-", "samples/k/example-"]), "out"),
                    };
                    let input = sandbox.path(format!("{stem}{}.in", random.int(1..=4)));
                    if !input.exists() {
                        keep(input.with_extension(end), value(&mut random));
                        keep(input, value(&mut random));
                    }
                }
                3 if sandbox.path("crates/k/.imported.json").exists() => {
                    let seconds = *limit.insert(random.int(1..=3));
                    sandbox.run(&format!("new k --stress --time-limit {seconds}")).expect(0, "");
                }
                _ => {
                    let (only_adds, after) = (import(&sandbox, &mut random), cases());
                    let lost = |files: &BTreeMap<_, _>| {
                        files.iter().any(|(path, bytes)| after.get(path) != Some(bytes))
                    };
                    assert!(!lost(if only_adds { &before } else { &own }), "{seed}, {step}");
                    corrections += usize::from(lost(&before));
                    let manifest = sandbox.read("crates/k/Cargo.toml");
                    let has = |seconds| manifest.contains(&format!("time-limit = {seconds}\n"));
                    assert!(limit.is_none_or(has), "{seed}, {step}");
                }
            }
        }
    }
    assert!(corrections > 0, "no import ever corrected an earlier one");
}

#[test]
fn a_second_paste_only_adds() {
    let sandbox = Sandbox::with_app("fn main() {}");
    paste(
        &sandbox,
        "Return them in any order.\nInput: n = 1\nOutput: [1]\nInput: n = 2\nOutput: [2]",
    );
    sandbox.write("samples/k/example-2.out", "[22]\n");
    paste(
        &sandbox,
        "Input: n = 9\nOutput: [9]\nInput: n = 2\nOutput: [2]\nInput: n = 1\nOutput: [1]",
    )
    .expect(0, "1 sample added")
    .expect(0, "your `example-2` differs");
    let answer = |number| sandbox.read(&format!("samples/k/example-{number}.out"));
    assert_eq!([1, 2, 3].map(answer), ["[1]\n", "[22]\n", "[9]\n"]);
    assert_eq!(sandbox.settings("k")["compare"], "any-order");
}

#[test]
fn a_paste_keeps_the_notes_in_a_program_that_it_replaces() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.run("new k").expect(0, "");
    sandbox.append("crates/k/src/main.rs", "// try two pointers\n");
    paste(&sandbox, "");
    assert!(sandbox.read("crates/k/src/solution.rs").starts_with("// try two pointers\nfn"));
}

#[test]
fn a_package_is_updated_around_the_users_files_and_a_killed_imports_are_cleared() {
    let sandbox = Sandbox::with_app("fn main() {}\n//- p/problem.yaml\nname: k");
    let fill = |names: &[&str], text: &str| {
        for name in names {
            sandbox.write(format!("p/data/secret/{name}.in"), text);
            sandbox.write(format!("p/data/secret/{name}.ans"), text);
        }
    };
    fill(&["mended", "updated", "dropped"], "old");
    sandbox.run("new k --from p").expect(0, "");
    let copy = |name: &str| format!("crates/k/package/data/secret/{name}");
    for name in ["mended.ans", "mine.in", "mine.ans"] {
        sandbox.write(copy(name), "mine");
    }
    let left = ["", "crates/k/", "samples/k/"].map(|up| {
        [".contest-a.lock", ".contest-a/removed", ".contest-b.part"].map(|it| format!("{up}{it}"))
    });
    left.iter().flatten().for_each(|path| sandbox.write(path, ""));
    std::fs::remove_dir_all(sandbox.path("p/data")).unwrap();
    fill(&["mended", "updated"], "new");

    sandbox
        .run("new k --from p")
        .expect(0, "in `data/secret/mended.ans`, `data/secret/mended.in`, and yours are kept")
        .expect(0, "has `data/secret/mine.ans`, `data/secret/mine.in`, which the import lacks");
    let held =
        ["mended.in", "mended.ans", "updated.in", "mine.in"].map(|it| sandbox.read(&copy(it)));
    assert_eq!(held, ["old", "mine", "new", "mine"]);
    assert!(!left
        .iter()
        .flatten()
        .chain([&copy("dropped.in")])
        .any(|it| sandbox.path(it).exists()));
}
