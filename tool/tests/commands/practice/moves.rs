//! `rename` and `remove` lose and overwrite nothing.

use super::{sandbox, states, RIGHT};
use crate::common::Sandbox;
use std::fs;

#[test]
fn a_renamed_problem_keeps_its_samples_helpers_solutions_and_state() {
    let sandbox = sandbox();
    sandbox.run("new old --stress --checker").expect(0, "");
    sandbox.append("crates/old/src/main.rs", "// Mine\n");
    sandbox.run("new old --solution fast").expect(0, "");
    sandbox.write("samples/old/1.in", "2\n3 4\n");
    sandbox.write("samples/old/1.out", "7\n");
    sandbox.run("judge old").expect(0, "");
    let before = sandbox.snapshot();

    sandbox.run("rename old fresh").expect(0, "old is now fresh, in crates/fresh");
    assert_eq!(sandbox.settings("fresh")["checker"], "fresh-checker");
    assert!(!sandbox.read("crates/fresh/Cargo.toml").contains("old"));
    assert_eq!(states(&sandbox, ""), "app=edited fresh=passing");
    assert_eq!(sandbox.run("judge fresh --json").verdicts(), "1=AC 1=AC");
    sandbox.run("stress fresh-fast --runs 3").expect(0, "no failure");
    sandbox.run("rename fresh old").expect(0, "");
    assert_eq!(sandbox.snapshot(), before);

    sandbox.run("rename old cf-1-a").expect(0, "`judge = \"codeforces\"`");
}

#[test]
fn a_package_of_any_layout_is_renamed_and_removed() {
    let sandbox = Sandbox::new(
        "//- Cargo.toml\n[workspace]\nmembers = ['./a/', 'b']\ndefault-members = ['a', 'b']\n[profile.release.package.a]
//- a/Cargo.toml\n//- a/src/main.rs\nfn main() { println!(\"{}\", a::N) }\n//- a/src/lib.rs\npub const N: u8 = 1;
//- a/examples/a-gen.rs\nfn main() { println!(\"0\") }\n//- a/examples/a-brute.rs\nfn main() { println!(\"1\") }
//- b/Cargo.toml\n//- b/src/main.rs\nfn main() {}",
    );
    sandbox.within("a/src", "rename a c").expect(0, "");
    assert!(sandbox.read("Cargo.toml").contains("[profile.release.package.c]"));
    sandbox.run("stress c --runs 2").expect(0, "no difference");
    sandbox.run("remove c").expect(0, "removed/c");
    assert_eq!(states(&sandbox, ""), "b=edited");
}

#[test]
fn what_would_overwrite_or_break_something_is_refused() {
    let sandbox = sandbox().with(
        "//- crates/user/Cargo.toml\n[dev-dependencies]\nused.path = '../used'\n//- crates/user/src/main.rs
//- crates/used/Cargo.toml\n//- crates/used/src/main.rs\n//- crates/used/src/lib.rs
//- crates/abc/Cargo.toml\n//- crates/abc/src/bin/abc-a.rs\n//- samples/stray/1.in
//- crates/abc/src/bin/abc-b.rs\ninclude!(\"abc-a.rs\");\n//- crates/abc/src/bin/abc-b-gen.rs
//- crates/abc/tests/run.rs\nconst B: &str = env!(\"CARGO_BIN_EXE_abc-b\");
//- crates/script/Cargo.toml\nmetadata.contest.problem = false\n//- crates/script/src/main.rs
//- crates/xtask/Cargo.toml\n//- crates/xtask/src/main.rs",
    );
    sandbox.cargo(&["update", "--workspace", "--offline"]).expect(0, "");
    let before = sandbox.snapshot();
    for (line, why) in [
        ("rename app User", "is taken"),
        ("rename app stray", "samples/stray is in the way"),
        ("rename app ../up", "cannot name a problem"),
        ("rename used other", "`user` depends on `used`"),
        ("remove used", "`user` depends on `used`"),
        ("remove abc-a", "abc-b.rs uses `abc-a`"),
        ("rename abc-a c", "abc-b.rs uses `abc-a`"),
        ("rename abc-b c", "run.rs uses `abc-b`"),
        ("rename abc-b app", "is taken"),
        ("remove abc-b-gen", "it is a helper of `abc-b`"),
        ("remove app script", "is a tool and no problem"),
        ("rename xtask other", "is a tool and no problem"),
        ("remove samples/app/1.in", "give the whole name"),
        ("remove app nothing", "no problem is named"),
        ("remove abc", "name one of these"),
    ] {
        sandbox.run(line).expect(2, why);
        assert_eq!(sandbox.snapshot(), before, "{line}");
    }
}

#[test]
fn the_same_rename_finishes_one_that_was_killed() {
    for steps in [&["crates"][..], &["crates", "samples"]] {
        let sandbox = sandbox();
        for top in steps {
            fs::rename(sandbox.path(top).join("app"), sandbox.path(top).join("next")).unwrap();
        }
        sandbox.run("rename app next").expect(0, "");
        sandbox.run("judge next").expect(0, "1 of 1 accepted");
    }
}

#[test]
fn a_removed_problem_is_kept_out_of_gits_and_cargos_sight() {
    let sandbox = Sandbox::new("//- Cargo.toml\n[workspace]\nmembers = ['*']\nexclude = ['target']\n//- b/Cargo.toml\n//- b/src/main.rs");
    let git = |args: &[&str]| sandbox.command("git", args).output().unwrap().stdout;
    for place in ["removed/a", "removed/a-2"] {
        sandbox.run("new a").expect(0, "");
        sandbox.write("a/src/main.rs", format!("{RIGHT} // {place}"));
        sandbox.write("samples/a/1.in", place);
        sandbox.run("remove a").expect(0, &format!("moved a to {place}\n"));
    }
    sandbox.cargo(&["update", "--workspace", "--locked", "--offline"]).expect(0, "");
    sandbox.cargo(&["clean"]).expect(0, "");
    for place in ["removed/a", "removed/a-2"] {
        assert!(sandbox.read(&format!("{place}/a/src/main.rs")).ends_with(place));
        assert_eq!(sandbox.read(&format!("{place}/samples/a/1.in")), place);
    }
    assert_eq!(states(&sandbox, ""), "b=edited");
    git(&["init", "--quiet"]);
    let seen = String::from_utf8(git(&["status", "--short"])).unwrap();
    assert!(seen.contains("Cargo.toml") && !seen.contains("removed"), "{seen}");
}
