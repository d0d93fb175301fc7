//! Every solution that the docs show, bundled for every built-in judge and run on a case.
//!
//! It takes minutes, so it is left to CI. There `CONTEST_OLD_RUSTC` names the compiler for the oldest profile.

use super::recipes::RECIPES;
use crate::common::{repository, Run, Sandbox};
use contest_judge::problem::judges::{minor_version, Judge};
use std::collections::BTreeMap;
use std::fs;

/// The solutions that are not recipes, each with a case as `contest sample` takes it.
const OTHERS: [(&str, &str); 2] = [
    ("boj-7576", "3 1\n1 0 0\n---\n2\n"),
    (
        "shortest-way",
        "Input: maps = [[1,1],[0,1]]\nOutput: 3\nfn solution(maps: Vec<Vec<i32>>) -> i32 {}\n",
    ),
];

/// By their paths. Where a page mends one, it is the last version.
fn solutions() -> BTreeMap<String, String> {
    let pages = fs::read_dir(repository().join("docs")).unwrap().flatten();
    let pages: String = pages.map(|page| fs::read_to_string(page.path()).unwrap()).collect();
    let blocks = pages.split("```rust\n// crates/").skip(1);
    let blocks = blocks.filter_map(|rest| rest.split("```").next()?.split_once('\n'));
    let solutions = blocks.filter(|(path, _)| path.contains("/src/"));
    solutions.map(|(path, code)| (path.into(), code.into())).collect()
}

/// Those of the table in docs/bundle.md, in groups that give the same file, the oldest first.
fn profiles() -> Vec<Vec<Judge>> {
    let page = fs::read_to_string(repository().join("docs/bundle.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Profile")).skip(2);
    let names = rows.map_while(|row| row.split('`').nth(1));
    let mut judges = Vec::from_iter(
        names.map(|name| Judge::choose(Some(name), None, &serde_json::Value::Null).unwrap()),
    );
    judges.sort_by_key(|judge| judge.rustc.as_deref().and_then(minor_version).unwrap_or(u32::MAX));
    let mut groups = Vec::<Vec<Judge>>::new();
    let key = |judge: &Judge| {
        (
            judge.edition.unwrap_or(2021),
            ["itertools", "proconio"].map(|name| judge.crates.contains_key(name)),
        )
    };
    for judge in judges {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&judge)) {
            Some(group) => group.push(judge),
            None => groups.push(vec![judge]),
        }
    }
    groups
}

#[test]
#[ignore = "it takes minutes"]
fn every_solution_bundles_for_every_judge() {
    let (sandbox, solutions) = (Sandbox::clone_of_repository(), solutions());
    assert_eq!(solutions.len(), RECIPES.len() + OTHERS.len());
    let cases = RECIPES.map(|(name, input, answer, _)| (name, format!("{input}\n---\n{answer}\n")));
    let cases = cases.into_iter().chain(OTHERS.map(|(name, case)| (name, case.into())));
    for (name, case) in cases {
        let (path, code) =
            solutions.iter().find(|(path, _)| path.starts_with(&format!("{name}/"))).unwrap();
        if path.ends_with("solution.rs") {
            Run::of(sandbox.tool(&["new", name, "--from", "-"]), &case).expect(0, "");
        } else {
            sandbox.contest(&["new", name]).expect(0, "");
            Run::of(sandbox.tool(&["sample", name]), &case).expect(0, "");
        }
        sandbox.write(format!("crates/{path}"), code);

        for (at, group) in profiles().iter().enumerate() {
            let mut bundle =
                sandbox.tool(&["bundle", name, "--out", "-", "--judge", &group[0].name]);
            // A function's driver is never submitted, and its dependencies need a newer compiler.
            let is_oldest = at == 0 && path.ends_with("main.rs");
            if let Some(old) = std::env::var_os("CONTEST_OLD_RUSTC").filter(|_| is_oldest) {
                bundle.arg("--rustc").arg(old);
            }
            let Run { out: text, err, .. } = Run::of(bundle, "").expect(0, "passes 1 sample");
            assert!(!err.contains("warning") && !err.contains("unused"), "{name}: {err}");
            for judge in group {
                assert!(
                    text.len() <= judge.max_bytes.unwrap_or(usize::MAX),
                    "{name} for {}",
                    judge.name
                );
                assert!(
                    judge.cfg.iter().all(|cfg| !text.contains(cfg)),
                    "{name} for {}",
                    judge.name
                );
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn deep_recursion_needs_no_thread() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new cses-1674").expect(0, "");
    sandbox.write("crates/cses-1674/src/main.rs", &solutions()["cses-1674/src/main.rs"]);
    sandbox.cargo(&["build", "--quiet", "--package=cses-1674"]).expect(0, "");
    // A limit on processes does not bind root. With too little room for its stack, a thread fails as it would under one.
    let limited = sandbox.command("sh", &["-c", "ulimit -v 100000 && exec target/debug/cses-1674"]);
    Run::of(limited, "5\n1 1 2 3\n").expect(0, "4 1 1 0 0");
}
