//! A bundle and its judge: features, editions, compilers, crates, and the proof against Cargo's build.

use crate::common::{Run, Sandbox};

fn for_judge(judge: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with_app(source);
    sandbox.append(
        "crates/app/Cargo.toml",
        &format!("[package.metadata.contest]\njudge = \"{judge}\"\n"),
    );
    sandbox
}

#[test]
fn a_default_feature_is_named_and_can_be_turned_off() {
    let source = "#[cfg(feature = \"local\")]\nfn main() { print!(\"harness\") }\n#[cfg(not(feature = \"local\"))]\nfn main() { print!(\"answer\") }";
    let sandbox = for_judge("codeforces", source);
    let manifest = sandbox.read("crates/app/Cargo.toml");
    let bundle = |keys: &str, flags: &str| {
        sandbox.write(
            "crates/app/Cargo.toml",
            format!("{manifest}{keys}\n[features]\ndefault = [\"local\"]\nlocal = []\n"),
        );
        sandbox.run(&format!("bundle app --out -{flags}"))
    };
    assert!(bundle("", "").expect(0, "harness").err.contains("local"));
    assert!(!bundle("", " --no-default-features").expect(0, "answer").out.contains("harness"));
    assert!(!bundle("default-features = false", "").expect(0, "answer").out.contains("harness"));
    bundle("default-features = false", " --features local").expect(0, "harness");
}

#[test]
fn what_an_older_edition_would_change_is_refused_in_words() {
    let capture = "struct G { a: Vec<u8>, b: u8 }\nfn main() { let mut g = G { a: vec![1], b: 0 }; let mut set = |v| g.b = v; for &v in &g.a { set(v) } }";
    let sandbox = for_judge("cses", capture);
    sandbox.append(
        "Cargo.toml",
        "[workspace.metadata.contest.judges.cses]\nedition = 2018\nmax-bytes = 10\n",
    );
    assert!(!sandbox.run("bundle app").expect(1, "edition 2018").err.contains("even minified"));

    let guard = "fn main() {\n let memo = std::cell::RefCell::new(vec![0u8; 0]);\n if let Some(x) = memo.borrow().first() { print!(\"{x}\") } else { memo.borrow_mut().push(1) };\n}";
    let sandbox = for_judge("kattis", guard);
    sandbox.write(
        "crates/app/Cargo.toml",
        sandbox.read("crates/app/Cargo.toml").replace("2021", "2024"),
    );
    sandbox.run("bundle app --force").expect(1, "memo.borrow().first()");
}

#[test]
fn a_call_that_is_too_new_for_the_judge_is_pointed_out() {
    let sandbox =
        for_judge("old", "fn main() { println!(\"{}\", std::hint::black_box(50u64).isqrt()) }");
    // No release had this number and `isqrt`; and rustup is unlikely to hold it.
    sandbox.append("Cargo.toml", "[workspace.metadata.contest.judges.old]\nrustc = \"1.57\"\n");
    let said = sandbox.run("bundle app").expect(0, "isqrt").err;
    let last = said.lines().last().unwrap();
    assert!(last.contains("not checked that it compiles on the judge's 1.57"), "{last}");
    assert!(last.contains("`rustup toolchain install 1.57`") && !last.contains("proved"), "{last}");
    sandbox.run("bundle app --judge default").expect(0, "proved with rustc");
}

#[test]
fn a_bundle_that_differs_is_the_bundlers_fault_unless_the_solution_is_random() {
    let sample = "\n//- samples/app/1.in\n//- samples/app/1.out";
    let bundle = |printed: &str| {
        let sandbox =
            for_judge("boj", &format!("fn main() {{ println!(\"{{:?}}\", {printed}) }}{sample}"));
        sandbox.append("crates/app/Cargo.toml", "compare = \"none\"\n");
        sandbox.run("bundle app --force")
    };
    bundle("std::env::current_exe().unwrap().file_name()").expect(2, "the bundler's fault");
    bundle("std::hash::BuildHasher::hash_one(&std::collections::hash_map::RandomState::new(), 1)")
        .expect(0, "changes from run to run");
}

#[test]
fn an_atcoder_problem_starts_with_atcoders_crates_and_its_bundle_holds_none() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new abc1-a").expect(0, "");
    let source = "use itertools::Itertools;\n#[proconio::fastout]\nfn main() {
    proconio::input! { n: usize }
    println!(\"{} {}\", (0..n).join(\"+\"), ac_library::Dsu::new(n).groups().len());\n}";
    sandbox.write("crates/abc1-a/src/main.rs", source);
    sandbox.write("samples/abc1-a/1.in", "3");
    sandbox.write("samples/abc1-a/1.out", "0+1+2 3");
    sandbox.append("Cargo.toml", "\n[profile.release]\npanic = \"abort\"\nlto = true\n");
    let host = Run::of(sandbox.command("rustc", &["--print", "host-tuple"]), "").out;
    let mut bundle = sandbox.tool(&["bundle", "abc1-a", "--out", "-"]);
    bundle.env("CARGO_BUILD_TARGET", host.trim());
    let text = Run::of(bundle, "").expect(0, "passes 1 sample").out;
    assert_eq!(text.split("\n// rustc --edition 2024\n").next(), Some(source));

    sandbox.write("crates/abc1-a/src/main.rs", "use rand::Rng;\nfn main() {}");
    sandbox.run("judge abc1-a").expect(1, "cargo add --package abc1-a rand@0.9.2");

    let sandbox = sandbox.with(
        "//- crates/mine/Cargo.toml\n//- crates/mine/src/lib.rs\npub mod rand { pub struct Rng; }",
    );
    sandbox.cargo(&["add", "--offline", "--package=abc1-a", "--path=crates/mine"]).expect(0, "");
    sandbox.write("crates/abc1-a/src/main.rs", "use mine::*;\nfn main() -> u8 { rand::Rng }");
    assert!(!sandbox.run("judge abc1-a").expect(1, "mismatched").err.contains("cargo add"));
}
