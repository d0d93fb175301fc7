//! The workspace's own sample tests can fail.

use crate::common::{repository, Run, Sandbox};
use std::process::Command;
use std::sync::LazyLock;

/// As `new` writes it, so that Cargo passes over the solution's own tests.
const UNTESTED: &str = "[[bin]]\nname = 'app'\npath = 'src/main.rs'\ntest = false\n";

/// Runs this workspace's sample test on the sandbox's problems.
pub fn run_samples(sandbox: &Sandbox, args: &[&str]) -> Run {
    static HARNESS: LazyLock<String> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository().join("tool"));
        cargo.args(["build", "--package=contest-harness", "--message-format=json"]);
        let messages = Run::of(cargo, "").expect(0, "").out;
        let messages = messages.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        messages.rev().find_map(|message| Some(message["executable"].as_str()?.into())).unwrap()
    });
    Run::of(sandbox.command(&*HARNESS, &[&["samples"], args].concat()), "")
}

/// Gives a virtual workspace this one's root package and its tests, as pulling an update does.
pub fn give_sample_test(sandbox: &Sandbox) {
    for top in ["tests/samples.rs", "tests/problem"] {
        sandbox.copy_from_repository(top);
    }
    let ours = std::fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let [mut ours, theirs] = [ours, sandbox.read("Cargo.toml")]
        .map(|text| text.parse::<toml_edit::DocumentMut>().unwrap());
    ours.remove("profile");
    for key in ["members", "exclude", "metadata"] {
        ours["workspace"][key] = theirs["workspace"].get(key).cloned().unwrap_or_default();
    }
    let shared = ours["workspace"]["dependencies"].as_table_mut().unwrap();
    shared.retain(|name, _| name == "problem-test");
    let launcher = repository().join(".cargo/launcher");
    ours["dev-dependencies"]["contest-launcher"]["path"] =
        toml_edit::value(launcher.to_str().unwrap());
    sandbox.write("Cargo.toml", ours.to_string());
    sandbox.copy_from_repository("Cargo.lock");
}

#[test]
fn a_change_to_the_root_of_a_librarys_workspace_is_seen() {
    let sandbox = Sandbox::with_app(
        "fn main() { println!(\"{}\", outer::N) }\n//- samples/app/1.in\n//- samples/app/1.out\n1",
    );
    let library = Sandbox::new(
        "//- outer/src/lib.rs\npub use inner::N;\n//- inner/Cargo.toml\n[features]\ntwo = []
//- inner/src/lib.rs\npub const N: u8 = 1 + cfg!(feature = \"two\") as u8;",
    );
    let used = format!("[dependencies]\nouter.path = '{}'\n", library.path("outer").display());
    sandbox.append("crates/app/Cargo.toml", &used);
    for (root, up, key) in
        [("Cargo.toml", "", ""), ("top/Cargo.toml", "../", "workspace = '../top'")]
    {
        let head = "[package]\nname = 'outer'\nedition = '2021'";
        library.write(
            "outer/Cargo.toml",
            format!("{head}\n{key}\n[dependencies]\ninner.workspace = true"),
        );
        for (features, status) in [("", 0), ("'two'", 101)] {
            let inner = format!("inner = {{ path = '{up}inner', features = [{features}] }}");
            library
                .write(root, format!("[workspace]\nmembers = ['{up}outer']\ndependencies.{inner}"));
            run_samples(&sandbox, &[]).expect(status, "passed");
        }
        std::fs::remove_file(library.path(root)).unwrap();
    }
}

#[test]
fn each_kind_of_bad_sample_fails_its_own_test() {
    let sandbox = Sandbox::with_app(
        "fn main() { println!(\"1\\n2\") }
//- samples/app/right.in\n//- samples/app/right.out\n1\n2
//- samples/app/wrong.in\n//- samples/app/wrong.out\n1\n3
//- samples/app/half.in\n//- samples/app/orphan.out\n1\n//- samples/app/big.limits.in
//- samples/gone/1.in\n//- samples/gone/1.out",
    );
    run_samples(&sandbox, &["app::right"]).expect(0, "1 passed");
    run_samples(&sandbox, &["app::wrong"]).expect(101, " 1\n-3\n+2\n");
    run_samples(&sandbox, &["app::half"]).expect(101, "half.in has no .out or .ans");
    run_samples(&sandbox, &["gone"]).expect(101, "no problem is named `gone`");
    run_samples(&sandbox, &["app::"]).expect(101, "orphan.out is an answer with no input");
    run_samples(&sandbox, &[]).expect(101, "2 passed; 4 failed");
    sandbox.write("crates/app/src/main.rs", "fn main() { oops }");
    run_samples(&sandbox, &["app::right"]).expect(101, "cannot find value `oops`");
}

#[test]
fn the_tool_and_the_benchmark_are_no_problems() {
    let names = contest_judge::problem::workspace::Workspace::around(repository()).unwrap().names();
    let has = |name: &str| names.iter().any(|one| one == name);
    assert!(has("boj-4179"));
    assert!(![
        "contest",
        "contest-harness",
        "contest-launcher",
        "bench",
        "floor",
        "fire-pathfinding"
    ]
    .into_iter()
    .any(has));
}

#[test]
fn the_root_workspace_holds_none_of_the_tool_and_does_not_build_the_driver_unasked() {
    let lock = std::fs::read_to_string(repository().join("Cargo.lock")).unwrap();
    let ours = lock.lines().filter(|line| line.starts_with("name = \"contest"));
    assert_eq!(Vec::from_iter(ours), ["name = \"contest-launcher\""]);
    let workspace = contest_judge::problem::workspace::Workspace::around(repository()).unwrap();
    assert!(workspace.packages.iter().all(|package| package.name != "judge-function"));
}

#[test]
fn the_usual_test_arguments_reach_a_solutions_own_tests() {
    let sandbox = Sandbox::with_app(
        "fn main() {}
mod tests {
    #[test] fn talks() { println!(\"hello\") }
    #[test] fn is_wrong() { panic!() }
    #[test] #[ignore] fn slow() { panic!() }
}
//- samples/app/1.in\n//- samples/app/1.out",
    );
    sandbox.append("crates/app/Cargo.toml", UNTESTED);
    for (args, status, said) in [
        ("is_wrong", 101, "tests::is_wrong ... FAILED"),
        ("tests::is_wrong --exact", 101, "tests::is_wrong ... FAILED"),
        ("app::(its", 101, "tests::is_wrong ... FAILED"),
        ("talks", 0, "1 passed"),
        ("elsewhere", 0, "0 passed"),
        ("app::1 --exact --nocapture", 0, "1 passed"),
        ("--skip is_wrong --test-threads 1", 0, "2 passed"),
        ("talks --nocapture", 0, "hello"),
        ("talks --no-capture", 0, "hello"),
        ("talks --show-output", 0, "hello"),
        ("--ignored", 101, "tests::slow ... FAILED"),
        ("--ignored --skip=slow", 0, "1 passed"),
        ("--include-ignored --skip is_wrong", 101, "tests::slow ... FAILED"),
        ("--list --format terse", 0, "app::1: test"),
    ] {
        run_samples(&sandbox, &Vec::from_iter(args.split(' '))).expect(status, said);
    }
}

#[test]
fn a_solutions_own_tests_run_and_no_copy_is_left() {
    let source = "fn main() {}\n#[test]\nfn adds() { assert_eq!(1 + 1, 2) }";
    let sandbox =
        Sandbox::with_app(&format!("{source}\n//- samples/app/1.in\n//- samples/app/1.out"));
    sandbox.append("crates/app/Cargo.toml", UNTESTED);
    run_samples(&sandbox, &[]).expect(0, "2 passed");
    run_samples(&sandbox, &["app::1"]).expect(0, "1 passed");
    let mut files = walkdir::WalkDir::new(sandbox.path("target")).into_iter().flatten();
    assert!(!files.any(|file| file.file_name().to_string_lossy().starts_with(".contest-")));
    sandbox.write("crates/app/src/main.rs", source.replace("1, 2", "1, 3"));
    run_samples(&sandbox, &[]).expect(101, "test adds ... FAILED");
}
