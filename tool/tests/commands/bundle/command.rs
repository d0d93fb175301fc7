//! `contest bundle` as a command: profiles, proofs, and what cannot be inlined.

use crate::common::{Run, Sandbox};

/// `app` prints `dep::value()`, and `files` make `dep`.
fn with_dependency(files: &str) -> Sandbox {
    let sandbox =
        Sandbox::with_app(&format!("fn main() {{ println!(\"{{}}\", dep::value()); }}\n{files}"));
    depend_on(&sandbox, "dep = { path = \"../dep\" }");
    sandbox
}

fn depend_on(sandbox: &Sandbox, line: &str) {
    let manifest = sandbox.read("crates/app/Cargo.toml");
    sandbox.write("crates/app/Cargo.toml", format!("{manifest}[dependencies]\n{line}\n"));
}

const PLAIN: &str =
    "//- crates/dep/Cargo.toml\n//- crates/dep/src/lib.rs\npub fn value() -> u8 {\n    7\n}";

#[test]
fn a_failure_leaves_the_earlier_file_untouched() {
    let sandbox =
        with_dependency(&format!("{PLAIN}\n//- samples/app/1.in\n//- samples/app/1.out\n7"));
    sandbox.contest(&["bundle", "app"]).expect(0, "passes 1 sample");
    let earlier = sandbox.read("bundles/app.rs");
    sandbox.write("crates/app/src/main.rs", "fn main() { println!(\"8\") }");
    let refusal = sandbox.run("bundle app").expect(1, "gets WA on the sample `1`");
    refusal.expect(1, "--force").expect(1, "compare").expect(1, "--checker");
    sandbox
        .run("bundle app --force --out -")
        .expect(0, "warning: the bundle gets WA")
        .expect(0, "fn main");
    for own in ["crates/app/src/main.rs", "crates/dep/src/lib.rs", "Cargo.toml", "Cargo.lock"] {
        sandbox.contest(&["bundle", "app", "--force", "--out", own]).expect(2, "is a source file");
    }
    sandbox
        .contest(&["bundle", "app", "--judge", "codeforce"])
        .expect(2, "did you mean `codeforces`");
    sandbox.contest(&["bundle", "app", "--rustc", "no/rustc"]).expect(2, "cannot run");
    sandbox.write("crates/app/src/main.rs", "fn main() { oops }");
    sandbox.run("bundle app --force").expect(1, "does not compile");
    assert_eq!(sandbox.read("bundles/app.rs"), earlier);
}

#[test]
fn the_same_sources_give_the_same_bytes_anywhere() {
    let bundle = || {
        with_dependency(PLAIN).contest(&["bundle", "app", "--out", "-"]).expect(0, "mod dep").out
    };
    assert_eq!(bundle(), bundle());
}

#[test]
fn a_users_profile_sets_the_edition_and_the_limit() {
    let sandbox = with_dependency(PLAIN);
    let root = sandbox.read("Cargo.toml");
    let bundle = |judge: &str, keys: &str| {
        sandbox.write(
            "Cargo.toml",
            format!("{root}[workspace.metadata.contest.judges.{judge}]\n{keys}"),
        );
        sandbox.contest(&["bundle", "app", "--judge", judge, "--out", "-"])
    };
    let size = bundle("boj", "edition = 2018").expect(0, "edition 2018").out.len();
    assert!(
        bundle("mine", &format!("max-bytes = {}", size - 1)).expect(0, ", dense;").out.len() < size
    );
    bundle("mine", "max-bytes = 20").expect(1, "even minified");
    bundle("mine", "size = 20").expect(2, "unknown field `size`");
    assert!(!bundle("mine", "crates = [\"dep\"]").expect(0, "dep::value").out.contains("mod dep"));
}

#[test]
fn atcoders_own_crates_are_left_out() {
    let sandbox = Sandbox::clone_of_repository();
    let bundle = sandbox.contest(&["bundle", "bfs-basic", "--judge", "atcoder", "--out", "-"]);
    let text = bundle.expect(0, "edition 2024; compiled, and passes").out;
    assert!(
        text.contains("mod grid_queue")
            && !text.contains("mod proconio")
            && !text.contains("mod itertools")
    );
}

#[test]
fn a_git_dependency_is_inlined() {
    let sandbox = Sandbox::with_app("fn main() { println!(\"{}\", dep::value()); }");
    let elsewhere = Sandbox::new(&PLAIN.replace("crates/", ""));
    let commit = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-m",
        ".",
    ];
    for args in [&["init"][..], &["add", "."], &commit] {
        Run::of(elsewhere.command("git", args), "").expect(0, "");
    }
    let url = format!("file://{}", elsewhere.path("").display());
    depend_on(&sandbox, &format!("dep = {{ git = {url:?} }}"));
    let mut bundle = sandbox.tool(&["bundle", "app", "--out", "-"]);
    bundle.env("CARGO_HOME", sandbox.path("target/home"));
    assert!(!Run::of(bundle, "").expect(0, "mod dep").out.contains(&url));
}

#[test]
fn what_cannot_be_inlined_is_named_with_a_way_out() {
    let macros = "//- crates/dep/Cargo.toml\n[dependencies]\nmagic = { path = \"../magic\" }
//- crates/dep/src/lib.rs\npub fn value() -> u8 { magic::seven!() }
//- crates/magic/Cargo.toml\n[lib]\nproc-macro = true
//- crates/magic/src/lib.rs\n#[proc_macro]
pub fn seven(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"7\".parse().unwrap() }";
    let generated = "//- crates/dep/Cargo.toml
//- crates/dep/src/lib.rs\ninclude!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));
//- crates/dep/build.rs\nfn main() {
    std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", \"pub fn value() -> u8 { 7 }\").unwrap();
}";
    let native = "//- crates/dep/Cargo.toml
//- crates/dep/src/lib.rs\nextern \"C\" { fn seven() -> u8; }\npub fn value() -> u8 { unsafe { seven() } }
//- crates/dep/seven.rs\n#![no_std]\n#[no_mangle]\npub extern \"C\" fn seven() -> u8 { 7 }
//- crates/dep/build.rs\nfn main() {
    let object = std::env::var(\"OUT_DIR\").unwrap() + \"/seven.o\";
    let args = [\"seven.rs\", \"--crate-type=lib\", \"--emit=obj\", \"-o\", &object];
    std::process::Command::new(\"rustc\").args(args).status().unwrap();
    std::process::Command::new(\"ar\").args([\"rcs\", &object.replace(\"seven.o\", \"libseven.a\"), &object]).status().unwrap();
    println!(\"cargo:rustc-link-search={}\\ncargo:rustc-link-lib=static=seven\", std::env::var(\"OUT_DIR\").unwrap());
}";
    let derived = macros
        .replace(
            "pub fn value() -> u8 { magic::seven!() }",
            "#[derive(magic::Nothing)] struct A;\npub fn value() -> u8 { let _ = A; 7 }",
        )
        .replace("#[proc_macro]", "#[proc_macro_derive(Nothing)]")
        .replace("\"7\"", "\"\"");
    let huge = format!("{PLAIN}\npub const TABLE: &str = \"{}\";", "7".repeat(3 << 20));
    let kinds = [
        (&*derived, "`dep` 0.1.0 cannot be inlined: it uses `magic`, which is a procedural macro"),
        (&huge, "`dep` 0.1.0 cannot be inlined: it has over 2 MB of source"),
        (macros, "`dep` 0.1.0 cannot be inlined: it uses `magic`, which is a procedural macro"),
        (
            generated,
            "`dep` 0.1.0 cannot be inlined: it includes code that its build script generates",
        ),
        (native, "`dep` 0.1.0 cannot be inlined: it links native code"),
    ];
    // The last one needs `ar`.
    for (files, message) in kinds.into_iter().take(if cfg!(unix) { 5 } else { 4 }) {
        with_dependency(files).contest(&["bundle", "app"]).expect(1, message).expect(1, "by hand");
    }
}

#[cfg(unix)]
#[test]
fn a_copy_goes_to_the_clipboards_program() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = with_dependency(&format!("{PLAIN}\n//- bin/pbcopy\n#!/bin/sh\ncat > clipboard"));
    std::fs::set_permissions(sandbox.path("bin/pbcopy"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut bundle = sandbox.tool(&["bundle", "app", "--copy"]);
    bundle.env(
        "PATH",
        format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap()),
    );
    bundle.env_remove("SSH_CONNECTION").env_remove("SSH_TTY");
    Run::of(bundle, "").expect(0, "copied to the clipboard");
    assert_eq!(sandbox.read("clipboard"), sandbox.read("bundles/app.rs"));
}

#[test]
fn a_file_that_a_macro_names_is_refused_with_its_place() {
    let sandbox = Sandbox::with_app(
        "macro_rules! t { ($n:literal) => {\n include_str!(concat!($n, \".txt\")) } }\nfn main() { print!(\"{}\", t!(\"table\")) }\n//- crates/app/src/table.txt\n7",
    );
    sandbox.run("bundle").expect(2, "main.rs:2").expect(2, "Write the path there in full");
}

#[test]
fn a_crate_of_another_version_than_the_judges_is_named_first() {
    let sandbox = with_dependency(&format!(
        "//- crates/dep/Cargo.toml\n[dependencies]\nhuge = {{ path = \"../huge\" }}\n//- crates/dep/src/lib.rs\npub use huge::value;
//- crates/huge/Cargo.toml\n//- crates/huge/src/lib.rs\npub fn value() -> usize {{ \"{}\".len() }}",
        "7".repeat(3 << 20)
    ));
    sandbox.append(
        "Cargo.toml",
        "[workspace.metadata.contest.judges.mine]\ncrates = { dep = \"0.9.2\" }\n",
    );
    let run = sandbox
        .run("bundle --judge mine")
        .expect(1, "`dep` 0.1.0 cannot be inlined: it uses `huge`");
    run.expect(1, "But the judge has dep 0.9.2");
}

#[test]
fn a_kept_draft_never_changes_the_bytes_or_the_outcome() {
    let library = |number: u8| {
        format!(
        "pub fn value() -> u8 {{ {number} }}\npub fn other() -> u8 {{ {number} + 0 }}\npub fn idle() -> u8 {{ 9 - {number} }}\n"
    )
    };
    let sandbox =
        with_dependency(&format!("{PLAIN}\n//- samples/app/1.in\n//- samples/app/1.out\n7"));
    sandbox.write("crates/dep/src/lib.rs", library(7));
    let (root, mut random) = (sandbox.read("Cargo.toml"), stress_gen::Random::new(3));
    let mut statuses = std::collections::BTreeSet::new();
    for _ in 0..16 {
        let (number, call) = (random.pick(&[7, 7, 8]), random.pick(&["value", "other"]));
        let (path, text) = random.pick(&[
            (
                "crates/app/src/main.rs",
                format!("// {number}\nfn main() {{ println!(\"{{}}\", dep::{call}()); }}\n"),
            ),
            ("crates/dep/src/lib.rs", library(number)),
            ("samples/app/1.out", number.to_string()),
            (
                "Cargo.toml",
                format!(
                    "{root}[workspace.metadata.contest.judges.default]\nmax-bytes = {}\n",
                    [115, 999][usize::from(number - 7)]
                ),
            ),
        ]);
        sandbox.write_with_old_time(path, &text);
        let bundle = || Some(sandbox.run("bundle app --out -")).map(|run| (run.status, run.out));
        let with_drafts = bundle();
        std::fs::remove_dir_all(sandbox.path("target/contest/cache")).unwrap();
        assert_eq!(with_drafts, bundle(), "after {path}:\n{text}");
        statuses.extend(with_drafts.map(|(status, _)| status));
    }
    assert_eq!(statuses, [0, 1].into());
}

#[cfg(unix)]
#[test]
fn a_watch_gets_the_bundle_ready_and_nothing_is_made_twice() {
    let sandbox =
        with_dependency(&format!("{PLAIN}\n//- samples/app/1.in\n//- samples/app/1.out\n7"));
    crate::common::Daemon::start(sandbox.tool(&["judge", "--watch"]))
        .wait_for("the bundle is ready");
    let drafts = || {
        std::fs::read_dir(sandbox.path("target/contest/cache"))
            .unwrap()
            .flatten()
            .map(|entry| std::os::unix::fs::DirEntryExt::ino(&entry))
            .collect::<Vec<_>>()
    };
    let before = drafts();
    assert!(!before.is_empty() && !sandbox.path("bundles").exists());
    sandbox.run("bundle").expect(0, "passes 1 sample");
    assert_eq!(drafts(), before);
}

#[test]
fn judge_and_bundle_take_the_same_features() {
    let sandbox = Sandbox::with_app("fn main() { println!(\"{}\", cfg!(feature = \"a\")) }\n//- samples/app/1.in\n//- samples/app/1.out\ntrue");
    sandbox.append("crates/app/Cargo.toml", "[features]\ndefault = [\"a\"]\na = []\n");
    for command in ["judge", "bundle"] {
        sandbox.run(&format!("{command} --no-default-features")).expect(1, "WA");
        sandbox.run(&format!("{command} --no-default-features --features a")).expect(0, "");
    }
}

#[test]
fn out_replaces_only_an_earlier_bundle_or_an_empty_file() {
    let sandbox = Sandbox::with_app("fn main() {}\n//- a.cc\nint main() {}\n//- empty.rs");
    sandbox.run("bundle app --out a.cc").expect(2, "a.cc is no earlier bundle");
    assert_eq!(sandbox.read("a.cc"), "int main() {}\n");
    for _ in 0..2 {
        sandbox.run("bundle app --out empty.rs").expect(0, "");
    }
    sandbox.write("empty.rs", sandbox.read("empty.rs").replace("{}", "{ /* mine */ }"));
    sandbox.run("bundle app --out empty.rs").expect(2, "is no earlier bundle");
    sandbox.run("bundle app --out a.cc --force").expect(0, "");
}

#[test]
fn an_unrelated_variable_excuses_no_difference_from_cargos_build() {
    let source = "fn main() { let _ = option_env!(\"MINE\"); println!(\"{}\", file!()) }";
    let sandbox = Sandbox::with_app(&format!("{source}\n//- samples/app/1.limits.in"));
    let bundle = || {
        let mut bundle = sandbox.tool(&["bundle", "app"]);
        bundle.env("MINE", "1");
        crate::common::Run::of(bundle, "")
    };
    bundle().expect(2, "the bundle differs from its source");
    sandbox
        .write("crates/app/src/main.rs", "fn main() { println!(\"{:?}\", option_env!(\"MINE\")) }");
    bundle().expect(0, "only with your own `MINE`");
}

#[test]
fn a_crate_that_the_solution_does_not_use_is_not_blamed() {
    let user = "\n[dependencies]\nhuge = { path = \"../huge\" }";
    let sandbox = with_dependency(&format!(
        "//- crates/dep/Cargo.toml{user}\n//- crates/dep/src/lib.rs\npub use huge::value;
//- crates/aaa/Cargo.toml{user}\n//- crates/aaa/src/lib.rs\npub use huge::value;
//- crates/huge/Cargo.toml\n//- crates/huge/src/lib.rs\npub fn value() -> usize {{ \"{}\".len() }}",
        "7".repeat(3 << 20)
    ));
    sandbox.append("crates/app/Cargo.toml", "aaa = { path = \"../aaa\" }\n");
    let run = sandbox.run("bundle app").expect(1, "`dep` 0.1.0 cannot be inlined");
    assert!(!run.err.contains("`aaa`"), "{}", run.err);
}

/// Nightly Cargo keeps a library's metadata in a file of its own.
#[test]
fn a_judges_crate_is_found_where_its_metadata_is_apart() {
    let sandbox = with_dependency(PLAIN);
    sandbox.append(
        "Cargo.toml",
        "[workspace.metadata.contest.judges.mine]\ncrates = { dep = \"0.1\" }\n",
    );
    let mut bundle = sandbox.tool(&["bundle", "app", "--judge", "mine", "--out", "-"]);
    bundle.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    assert!(!Run::of(bundle, "").expect(0, "dep::value").out.contains("mod dep"));
}

#[test]
fn an_edited_bundle_in_the_usual_place_is_kept_aside() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for number in 1..=2 {
        sandbox.run("bundle app").expect(0, "");
        sandbox.append("bundles/app.rs", &format!("// mine {number}\n"));
        sandbox.run("bundle app").expect(0, &format!("kept as bundles/app.edited-{number}.rs"));
    }
    assert!(sandbox.read("bundles/app.edited-1.rs").ends_with("// mine 1\n"));
    assert_eq!(std::fs::read_dir(sandbox.path("bundles")).unwrap().count(), 3);
}
