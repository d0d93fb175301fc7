//! No verdict is about files that are gone, and a command that fails or is killed does no damage.

use crate::common::{Run, Sandbox};

const SAMPLE: &str = "//- samples/app/1.in\n//- samples/app/1.out\n1";

#[test]
fn a_file_that_comes_with_an_old_time_is_built_again() {
    let sandbox = Sandbox::with_app(&format!(
        "fn main() {{ print!(\"{{}}\", dep::N) }}\n{SAMPLE}\n//- crates/dep/Cargo.toml\n//- crates/dep/src/lib.rs\npub const N: u8 = 1;"
    ));
    sandbox.append("crates/app/Cargo.toml", "[dependencies]\ndep.path = \"../dep\"\n");
    let expect = |status| {
        sandbox.run("judge app").expect(status, "accepted");
        crate::samples::harness::run_samples(&sandbox, &[]).expect(status * 101, "passed");
    };
    expect(0);
    sandbox.write_with_old_time("crates/dep/src/lib.rs", "pub const N: u8 = 2;");
    expect(1);
    sandbox.run("bundle app").expect(1, "the bundle gets WA");
    sandbox
        .write_with_old_time("crates/app/src/main.rs", "fn main() { print!(\"{}\", dep::N - 1) }");
    expect(0);
}

#[test]
fn a_judges_cfg_is_added_to_the_users_own_flags() {
    let sandbox = Sandbox::with_app(&format!(
        "fn main() {{ print!(\"{{}}\", u8::from(cfg!(all(mine, atcoder)))) }}\n{SAMPLE}\n//- .cargo/config.toml\nbuild.rustflags = [\"--cfg\", \"mine\"]"
    ));
    sandbox.append("crates/app/Cargo.toml", "[package.metadata.contest]\njudge = \"atcoder\"\n");
    let mut judge = sandbox.tool(&["judge"]);
    judge.env_remove("RUSTFLAGS");
    Run::of(judge, "").expect(0, "AC");
}

#[test]
#[ignore = "needs g++; .ci/run runs it"]
fn an_edited_header_is_seen_by_a_solution_and_by_a_reference() {
    let source = "#include <cstdio>\n#include \"k.h\"\nint main() { printf(\"%d\", K); }";
    let sandbox = Sandbox::new(&format!(
        "//- a.cpp\n{source}\n//- headers/k.h\n#define K 1\n//- p/metadata.yaml\n//- p/testcase_1.txt\n//- p/correct.cpp\n{source}\n//- p/k.h\n#define K 1"
    ));
    let judge = |status| {
        let mut judge = sandbox.tool(&["judge", "--cases=p", "--command=a.cpp"]);
        judge.env("CPLUS_INCLUDE_PATH", sandbox.path("headers"));
        Run::of(judge, "").expect(status, "accepted");
    };
    judge(0);
    sandbox.write_with_old_time("headers/k.h", "#define K 2\n");
    judge(1);
    sandbox.write_with_old_time("p/k.h", "#define K 2\n");
    judge(0);
}

#[test]
#[ignore = "needs python3; .ci/run runs it"]
fn an_edited_module_outside_a_package_is_seen_by_its_reference() {
    let sandbox = Sandbox::new(
        "//- a.py\nprint(1)\n//- modules/k.py\nK = 1\n//- p/metadata.yaml\n//- p/testcase_1.txt\n//- p/correct.py\nimport k\nprint(k.K)",
    );
    let judge = |status| {
        let mut judge = sandbox.tool(&["judge", "--cases=p", "--command=a.py"]);
        judge.env("PYTHONPATH", sandbox.path("modules"));
        Run::of(judge, "").expect(status, "accepted");
    };
    judge(0);
    sandbox.write_with_old_time("modules/k.py", "K = 2\n");
    judge(1);
}

#[cfg(unix)]
#[test]
fn with_no_room_to_write_nothing_changes() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.cargo(&["update", "--workspace", "--offline"]).expect(0, "");
    let before = sandbox.snapshot();
    let new =
        sandbox.command("sh", &["-c", "ulimit -f 2; exec \"$0\" new full", crate::common::TOOL]);
    Run::of(new, "").expect(2, "nothing was added");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_same_command_mends_what_a_killed_one_left() {
    let sandbox = Sandbox::with_app(
        "fn main() {}\n//- p/problem.yaml\n//- p/data/sample/1.in\n//- p/data/sample/1.ans",
    );
    sandbox.run("new app --checker").expect(0, "");
    let lock = sandbox.read("Cargo.lock");
    sandbox.run("new --from p").expect(0, "");
    let whole = sandbox.snapshot();
    sandbox.write("Cargo.lock", lock);
    sandbox.run("new --from p").expect(0, "");
    assert_eq!(sandbox.snapshot(), whole);
    std::fs::remove_dir_all(sandbox.path("crates/p/package")).unwrap();
    sandbox.write(".contest-left/half", "");
    sandbox.write(".contest-left.lock", "");
    sandbox.run("new --from p").expect(0, "");
    assert_eq!(sandbox.snapshot(), whole);

    sandbox.write("samples/app/.a.pending", "1\n");
    sandbox.write("samples/app/a.out", "2\n");
    Run::of(sandbox.tool(&["sample", "app"]), "3\n---\n4").expect(0, "finished");
    assert_eq!(sandbox.read("samples/app/a.in"), "1\n");
}

#[test]
fn a_moved_file_is_seen_in_any_folder_and_under_any_of_cargos_settings() {
    let host =
        crate::common::Run::of(Sandbox::new("").command("rustc", &["--print", "host-tuple"]), "")
            .out;
    let target = format!("target = '{}'", host.trim());
    for (folder, setting) in
        [("a\u{3000}b c#$", ""), ("w", "dep-info-basedir = '..'"), ("w", &target)]
    {
        let sandbox = Sandbox::new(&format!(
            "//- {folder}/Cargo.toml\n[package]\nname = 'app'\nedition = '2021'\n//- {folder}/src/main.rs\nfn main() {{ println!(\"1\") }}
//- {folder}/.cargo/config.toml\n[build]\n{setting}\n//- {folder}/samples/app/1.in\n//- {folder}/samples/app/1.out\n1"
        ));
        sandbox.within(folder, "judge app").expect(0, "1 of 1 accepted");
        sandbox
            .write_with_old_time(&format!("{folder}/src/main.rs"), "fn main() { println!(\"2\") }");
        sandbox.within(folder, "judge app").expect(1, "got \"2\"");
    }
}
