//! What shows why a solution is wrong: a failure in full, `contest run`, and overflow checks.

use crate::common::{Run, Sandbox};

const SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    eprintln!("read {} bytes", text.len());
    let sum: i32 = text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum();
    println!("sum\n{sum}");
}
//- samples/app/small.in
1 2
//- samples/app/small.out
sum
3
//- samples/app/large.in
2000000000 2000000000
//- samples/app/large.out
sum
4000000000"#;

#[test]
fn a_failure_is_shown_in_full_with_the_line_of_its_overflow() {
    let sandbox = Sandbox::with_app(SUM);
    let table = sandbox.run("judge app").expect(1, "1 of 2 accepted").out;
    let overflow = "an overflow at crates/app/src/main.rs:4";
    for words in [
        "2000000000 2000000000",
        "> 4000000000",
        "> -294967296",
        "read 22 bytes",
        "read 4 bytes",
        overflow,
    ] {
        assert!(table.contains(words), "{words}:\n{table}");
    }
    assert_eq!(sandbox.run("judge app --debug --json").verdicts(), "large=RE small=AC");
    assert_eq!(
        sandbox.run("judge app --case small --json").expect(0, "").json()["cases"][0]["stderr"],
        "read 4 bytes\n"
    );
    assert_eq!(sandbox.run("judge app --cases samples/app/large.in --json").verdicts(), "large=WA");
    sandbox.run("judge app --case smal").expect(2, "did you mean `small`");

    sandbox.write("samples/app/half.in", "20 22");
    sandbox.write("samples/app/big.limits.in", "1");
    sandbox.run("judge app --case half --case small").expect(2, "42").expect(2, "1 of 1 accepted");
    assert_eq!(
        sandbox.run("judge app --case big.limits --json").expect(0, "").verdicts(),
        "big.limits=OK"
    );
}

#[test]
fn run_passes_everything_through_with_checks_on() {
    let sandbox = Sandbox::with_app(SUM);
    let run = Run::of(sandbox.tool(&["run", "app"]), "40 2").expect(0, "of 256 MB");
    assert!(run.out == "sum\n42\n" && run.err.starts_with("read 4 bytes\n"), "{}", run.err);
    sandbox.run("run app --case large").expect(1, "with overflow").expect(1, "src/main.rs:4");
}

#[test]
fn a_looser_comparison_is_named_and_can_be_chosen() {
    let sandbox = Sandbox::with_app(
        "fn main() { print!(\"YES 1\") }\n//- samples/app/1.in\n//- samples/app/1.out\nyes\n1",
    );
    sandbox.run("judge app").expect(1, "run `contest new app --compare any-case`");
    for (rule, verdict) in [("tokens", "1=WA"), ("any-case", "1=AC"), ("none", "1=OK")] {
        assert_eq!(sandbox.run(&format!("judge app --json --compare {rule}")).verdicts(), verdict);
    }
    sandbox.append("crates/app/Cargo.toml", "[package.metadata.contest]\njudge = \"kattis\"\n");
    sandbox.run("judge app").expect(0, "1 of 1 accepted");
    sandbox.append("crates/app/Cargo.toml", "compare = \"lines\"\n");
    sandbox.run("judge app").expect(1, "WA");
}

#[test]
fn the_judges_cfg_is_set() {
    let sandbox = Sandbox::with_app(
        "#![allow(unexpected_cfgs)]\nfn main() { print!(\"{}\", cfg!(ONLINE_JUDGE)) }\n//- samples/app/1.in\n//- samples/app/1.out\ntrue",
    );
    sandbox.run("judge app").expect(1, "WA");
    sandbox.append("crates/app/Cargo.toml", "[package.metadata.contest]\njudge = \"codeforces\"\n");
    sandbox.run("judge app").expect(0, "1 of 1 accepted");
}

#[test]
fn a_new_checker_and_a_new_interactor_work_as_they_come() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (helper, shown) in
        [("checker", "the checker says: expected 7, found 8"), ("interactor", "solution: 8")]
    {
        let name = format!("with-{helper}");
        sandbox.run(&format!("new {name} --{helper} --stress")).expect(0, &format!("{helper}.rs"));
        sandbox.write(format!("samples/{name}/1.in"), "2\n3 4\n");
        sandbox.write(format!("samples/{name}/1.out"), "7\n");
        sandbox.run(&format!("judge {name}")).expect(0, "1 of 1 accepted");
        sandbox.run(&format!("stress {name} --runs 5")).expect(0, &format!("the {helper}"));
        let source = format!("crates/{name}/src/main.rs");
        sandbox.write(
            &source,
            sandbox
                .read(&source)
                .replace("numbers.iter().sum()", "numbers.iter().sum::<i64>() + 1"),
        );
        sandbox.run(&format!("judge {name} --{helper} {name}-{helper}")).expect(1, shown);
        sandbox.run(&format!("stress {name} --runs 5")).expect(1, "WA on seed 1");
    }
}

#[test]
fn a_contest_is_a_unit() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.run("new cf-9-a cf-9-b cf-91-a").expect(0, "cf-91-a:");
    for (name, answer) in [("cf-9-a", "5"), ("cf-9-b", "6")] {
        sandbox.write(format!("samples/{name}/1.in"), "1 5");
        sandbox.write(format!("samples/{name}/1.out"), answer);
    }
    let judged = sandbox.run("judge cf-9 --json").expect(1, "");
    assert_eq!(
        (judged.verdicts(), &judged.json()["cases"][1]["problem"]),
        ("1=AC 1=WA".into(), &"cf-9-b".into())
    );
    assert_eq!(sandbox.within("crates/cf-9-a", "judge b --json").verdicts(), "1=WA");
    sandbox.run("bundle cf-9-a cf-91-a").expect(0, "bundles/cf-91-a.rs");

    let edited = std::fs::File::options()
        .append(true)
        .open(sandbox.path("crates/cf-9-a/src/main.rs"))
        .unwrap();
    edited.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(60)).unwrap();
    sandbox.run("judge").expect(0, "taking cf-9-a, which was edited last");
}

#[test]
fn what_was_printed_before_a_kill_is_shown_from_its_start() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new talk").expect(0, "");
    sandbox.write("samples/talk/1.limits.in", "");
    let source = |main: &str| {
        let head = "#[macro_use]\nextern crate judge_input;";
        sandbox.write("crates/talk/src/main.rs", format!("{head}\nfn main() {{ {main} }}"));
    };
    let lines = "(0..3000).for_each(|line| println!(\"line {line}\"));";
    source(&format!("{lines} loop {{}}"));
    let hang =
        sandbox.run("judge talk --time-limit 1").expect(1, "line 0\n").expect(1, "may be missing");
    assert!(!hang.err.contains("no buffer"));
    source(&format!("{lines} panic!()"));
    let panic = sandbox.run("judge talk --time-limit 60").expect(1, "and 2980 lines more");
    assert!(!panic.out.contains("may be missing"));
}

#[test]
fn the_place_that_turned_the_buffer_off_is_named_once_where_lines_are_many() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new talk").expect(0, "");
    sandbox.write("samples/talk/1.limits.in", "");
    sandbox.write("samples/talk/2.limits.in", "");
    // It prints at once and then uses up its time, so that no machine's speed matters.
    let notes = |door: &str, lines: usize| {
        let main = format!("print!(\"{{}}\", \"\\n\".repeat({lines}));\n{door}\nloop {{}}");
        let source = format!("#[macro_use] extern crate judge_input;\nfn main() {{ {main} }}");
        sandbox.write("crates/talk/src/main.rs", source);
        let said =
            sandbox.run("judge talk --time-limit 0.5").expect(1, "TLE").err.replace('\\', "/");
        said.matches("because of `stdout` at crates/talk/src/main.rs:3; print with").count()
    };
    let door = "let _ = std::io::stdout();";
    assert_eq!([notes(door, 50_000), notes(door, 49_000), notes("", 50_000)], [1, 0, 0]);
}

#[test]
fn an_offered_command_is_spelled_as_the_tool_was_started() {
    let sandbox = Sandbox::with_app(
        "fn main() { eprintln!(\"my `contest new`\"); println!(\"yes\") }
//- samples/app/1.in\n//- samples/app/1.out\nYES",
    );
    let run = |args: &[&str]| {
        let mut tool = sandbox.tool(args);
        tool.env("CONTEST_STARTED_AS", "cargo contest");
        Run::of(tool, "")
    };
    run(&["judge", "app"])
        .expect(1, "run `cargo contest new app --compare any-case`")
        .expect(1, "my `contest new`");
    run(&["stress", "app"]).expect(2, "`cargo contest new app --stress`");
    run(&["--help"]).expect(0, "&& cargo contest judge");
    run(&["sample", "--help"])
        .expect(0, "Usage: cargo contest sample")
        .expect(0, "\n  cargo contest sample")
        .expect(0, "| cargo contest sample");
}
