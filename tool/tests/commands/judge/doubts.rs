//! An answer that a judge may accept is not refused, and each doubt has a command that settles it.

use crate::common::{Run, Sandbox};

/// A problem of `judge`, whose solution prints its input.
fn echo(judge: &str) -> Sandbox {
    let sandbox = Sandbox::with_app(
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    );
    sandbox.append(
        "crates/app/Cargo.toml",
        &format!("[package.metadata.contest]\njudge = '{judge}'\n"),
    );
    sandbox
}

fn set_case(sandbox: &Sandbox, name: &str, expected: &str, printed: &str) {
    sandbox.write(format!("samples/app/{name}.in"), printed);
    sandbox.write(format!("samples/app/{name}.out"), expected);
}

/// The commands that a run offers, without the tool's name.
fn offers(run: &Run) -> Vec<String> {
    let said = format!("{}{}", run.out, run.err);
    Vec::from_iter(
        said.split('`')
            .filter_map(|it| it.strip_prefix("contest new"))
            .map(|it| format!("new{it}")),
    )
}

#[test]
fn each_judge_has_its_own_doubts() {
    let sandbox = echo("default");
    set_case(&sandbox, "case", "YES\n", "Yes\n");
    set_case(&sandbox, "fraction", "0.3333333333\n", "0.333333\n");
    set_case(&sandbox, "spacing", "1 2\n", "1\n2\n");
    set_case(&sandbox, "whole", "1000000000\n", "1000000001\n");
    let manifest = sandbox.read("crates/app/Cargo.toml");
    for (judge, flags, verdicts) in [
        ("default", "", "case=WA fraction=UD spacing=WA whole=WA"),
        ("codeforces", "", "case=UD fraction=UD spacing=AC whole=WA"),
        ("codeforces", " --compare tokens", "case=WA fraction=WA spacing=AC whole=WA"),
        ("codeforces", " --float 0", "case=WA fraction=WA spacing=AC whole=WA"),
        ("atcoder", "", "case=WA fraction=UD spacing=AC whole=WA"),
        ("kattis", "", "case=AC fraction=UD spacing=AC whole=WA"),
    ] {
        sandbox.write("crates/app/Cargo.toml", manifest.replace("default", judge));
        let judged = sandbox.run(&format!("judge app --json{flags}"));
        assert_eq!(judged.verdicts(), verdicts, "{judge}{flags}");
    }
}

#[test]
fn the_command_that_is_offered_settles_it() {
    let sandbox = echo("codeforces");
    let manifest = sandbox.read("crates/app/Cargo.toml");
    set_case(&sandbox, "1", "YES\n0.3333333333\n", "Yes\n0.333333\n");
    let doubt = offers(&sandbox.run("bundle app").expect(0, "it is undecided on 1 sample"));
    assert!(sandbox.read("bundles/app.rs").contains("fn main"));
    assert_eq!(offers(&sandbox.run("judge app").expect(2, "UD")), doubt);
    for (at, status, words) in [(0, 0, "1 of 1 accepted"), (1, 1, "WA")] {
        sandbox.write("crates/app/Cargo.toml", &manifest);
        sandbox.run(&doubt[at]).expect(0, "now has");
        sandbox.run("judge app").expect(status, words);
    }
    for (expected, printed) in [("0.33333", "0.3333"), ("Alice", "ALICE"), ("1 2", "2 1")] {
        sandbox.write("crates/app/Cargo.toml", &manifest);
        set_case(&sandbox, "1", expected, printed);
        let refusal = offers(&sandbox.run("bundle app").expect(1, "gets WA"));
        sandbox.run(&refusal[0]).expect(0, "now has");
        sandbox.run("bundle app").expect(0, "bundles/app.rs");
    }
}
