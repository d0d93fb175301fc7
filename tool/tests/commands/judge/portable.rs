//! What differs between systems, with every program in Rust, so that it runs on each of them.

use crate::common::{Daemon, Sandbox};
use std::path::MAIN_SEPARATOR_STR;

const CASE: &str = "//- cases/1.in\n21\n//- cases/1.out\n42";

fn judge(sandbox: &Sandbox, body: &str, more: &str) -> crate::common::Run {
    sandbox.write(
        "a.rs",
        format!("#![allow(warnings)]\nuse std::hint::black_box;\nfn main() {{ {body} }}"),
    );
    sandbox.run(format!("judge --cases cases --command a.rs {more}").trim_end())
}

#[test]
fn a_source_file_is_held_to_its_limits_and_gets_the_judges_stack() {
    let sandbox = Sandbox::new(CASE);
    judge(&sandbox, "loop {}", "--time-limit 0.5").expect(1, "TLE");
    let fills = "let all = vec![1u8; 600 << 20]; loop { black_box(&all); }";
    judge(&sandbox, fills, "--time-limit 600").expect(1, "MLE");
    let deep = "fn down(left: u32) { let room = [0u8; 1000]; if left > 0 { down(left - 1) } black_box(&room); }
        down(50_000); print!(\"42\")";
    let run = judge(&sandbox, deep, "--time-limit 600").expect(0, "AC");
    assert!(!run.out.contains(" 0.0 M") && !run.out.contains(" 0.0 m"), "{}", run.out);
}

const ASKS: &str = "fn main() {
    print!(\"{}\", std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap());
    let reply = std::io::stdin().lines().next().unwrap().unwrap();
    std::process::exit(if reply == \"42\" { ACCEPTS } else { ACCEPTS + 1 })\n}";

#[test]
fn an_interactor_in_rust_talks_to_the_solution() {
    let sandbox = Sandbox::new(&format!("{CASE}\n//- asks.rs\n{}", ASKS.replace("ACCEPTS", "0")));
    let times = |factor: u8| {
        format!("println!(\"{{}}\", std::io::stdin().lines().next().unwrap().unwrap().parse::<u8>().unwrap() * {factor})")
    };
    judge(&sandbox, &times(2), "--interactor asks.rs --time-limit 600").expect(0, "AC");
    judge(&sandbox, &times(3), "--interactor asks.rs --time-limit 600").expect(1, "WA");
}

#[test]
fn a_package_with_a_validator_in_rust_is_judged_in_place_and_imported() {
    let sandbox = Sandbox::with_app(&format!(
        "fn main() {{ println!(\"42\") }}\n//- pk/problem.yaml\nvalidation: custom\nlimits: {{time_limit: 600}}
//- pk/data/sample/1.in\n//- pk/data/sample/1.ans\nanything\n//- pk/output_validators/v/v.rs\n{}",
        ASKS.replace("ACCEPTS", "42")
    ));
    sandbox.run("judge app --cases pk").expect(0, "1 of 1 accepted");
    let source = "crates/pk/src/main.rs".replace('/', MAIN_SEPARATOR_STR);
    sandbox.run("new --from pk").expect(0, &source);
    sandbox.write(source, "fn main() { println!(\"41\") }");
    sandbox.run("judge pk").expect(1, "WA");
}

#[test]
fn a_watch_judges_each_save() {
    let sandbox = Sandbox::with_app("fn main() {}\n//- samples/app/1.in\n//- samples/app/1.out\n1");
    let watch = Daemon::start(sandbox.tool(&["judge", "--watch", "--time-limit=600"]));
    watch.wait_for("0 of 1 accepted");
    watch.wait_for("waiting for a save");
    sandbox.write("crates/app/src/main.rs", "fn main() { println!(\"1\") }");
    watch.wait_for("1 of 1 accepted");
    watch.wait_for("the bundle is ready");
}

#[cfg(windows)]
#[test]
#[ignore = "it replaces what is on the clipboard; .ci/run runs it"]
fn a_copy_keeps_hangul() {
    let sandbox = Sandbox::with_app("// 불! é\nfn main() {}");
    sandbox.run("bundle --copy").expect(0, "copied to the clipboard");
    let copied = clipboard_win::get_clipboard_string().unwrap();
    assert!(
        copied.starts_with("// 불! é\nfn main() {}\n") && copied == sandbox.read("bundles/app.rs")
    );
}
