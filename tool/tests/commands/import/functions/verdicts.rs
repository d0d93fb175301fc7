//! A function's verdict claims only what is known, in every command.

use super::paste;
use crate::common::Sandbox;
use crate::samples::harness::run_samples;

/// Makes the problem `name` from a page and the one function of its `impl Solution`.
fn problem(sandbox: &Sandbox, name: &str, page: &str, function: &str) {
    let text = format!("{page}\nimpl Solution {{ pub fn {function} }}");
    paste(sandbox, &format!("new {name} --from -"), &text).expect(0, "");
}

fn orders(sandbox: &Sandbox) {
    let echo = "echo(lists: Vec<Vec<i32>>) -> Vec<Vec<i32>> { lists }";
    let given = ["[[1,2],[3]]", "[[3],[1,2]]", "[[2,1],[3]]", "[[3],[2,1]]", "[[1],[2,3]]"];
    let examples = given.map(|lists| format!("Input: lists = {lists}\nOutput: [[1,2],[3]]\n"));
    problem(sandbox, "order", &format!("Return them in any order.\n{}", examples.concat()), echo);
    let verdicts = || {
        let named = sandbox.run("judge order --json").verdicts();
        Vec::from_iter(named.split(' ').map(|one| &one[one.len() - 2..])).join(" ")
    };
    assert_eq!(verdicts(), "AC UD UD UD WA");
    sandbox.run("judge order").expect(1, "1 of 5 accepted, and 3 undecided");
    sandbox
        .run("judge order --case example-3")
        .expect(2, "at result[0][0]")
        .expect(2, "`contest new order --compare only-inner-order`");

    let wrong = ["in", "out"].map(|end| format!("samples/order/example-5.{end}"));
    wrong.iter().for_each(|path| std::fs::remove_file(sandbox.path(path)).unwrap());
    run_samples(sandbox, &["order::"]).expect(0, "3 ignored").expect(0, "--compare any-order");
    sandbox.run("bundle order").expect(0, "it is undecided on 3 samples");
    assert!(sandbox.read("bundles/order.rs").contains("fn echo"));
    if cfg!(unix) {
        let helpers = ["--gen=sh -c 'echo \"[[1],[2]]\"'", "--brute=echo '[[2],[1]]'"];
        sandbox.contest(&[&["stress", "order"], &helpers[..]].concat()).expect(2, "UD on seed 1");
    }
    for (rule, expected) in [
        ("values", "AC WA WA WA"),
        ("any-order", "AC AC WA WA"),
        ("only-inner-order", "AC WA AC WA"),
        ("any-inner-order", "AC AC AC AC"),
    ] {
        sandbox.run(&format!("new order --compare {rule}")).expect(0, rule);
        assert_eq!(verdicts(), expected);
    }
}

fn many_answers(sandbox: &Sandbox) {
    let page = "Return any of the values.\nInput: v = [4,5]\nOutput: 5";
    problem(sandbox, "many", page, "pick(v: Vec<i32>) -> i32 { v[0] }");
    sandbox.run("judge many").expect(2, "`contest new many --checker`");
    sandbox.run("new many --one-answer").expect(0, "");
    problem(sandbox, "many", page, "pick(v: Vec<i32>) -> i32 {}");
    sandbox.run("judge many").expect(1, "example-1  WA");
}

fn kept_items_and_panes(sandbox: &Sandbox) {
    let wipe = "sift(cells: &mut Vec<i32>) -> i32 { cells.fill(0); 2 }";
    problem(sandbox, "kept", "Input: cells = [1,4,8]\nOutput: 2\nExplanation: [4,8] stay.", wipe);
    sandbox.run("judge kept").expect(0, "the items of `cells` were not compared");
    let pane = "Wrong Answer\nInput\ncells =\n[2,6]\nOutput\n[0,0]\nExpected\n[2,6]";
    paste(sandbox, "sample kept", pane).expect(0, "case-1.in");
    paste(sandbox, "sample kept", "Last Executed Input\ncells =\n[3]")
        .expect(0, "case-2.limits.in");
    let verdicts = sandbox.run("judge kept --json").verdicts();
    assert_eq!(verdicts, "case-1=WA case-2.limits=OK example-1=OK");
}

fn statics(sandbox: &Sandbox) {
    let sum = "sum(v: Vec<i32>) -> i32 {
        thread_local!(static TOTAL: std::cell::Cell<i32> = std::cell::Cell::new(0));
        /* reset */
        v.iter().for_each(|item| TOTAL.set(TOTAL.get() + item));
        TOTAL.get()
    }";
    problem(sandbox, "leak", "Input: v = [1,2]\nOutput: 3", sum);
    let why = "a static or a thread_local keeps its value";
    sandbox.run("judge leak").expect(1, why).expect(1, "got 6");
    sandbox.run("bundle leak").expect(1, why);
    run_samples(sandbox, &["leak::"]).expect(101, why);
    let path = "crates/leak/src/solution.rs";
    let code = sandbox.read(path);
    sandbox.write(path, code.replace("/* reset */", "assert_eq!(TOTAL.get(), 0);"));
    sandbox.run("judge leak").expect(1, why).expect(1, " RE ");
    sandbox.write(path, code.replace("/* reset */", "TOTAL.set(0);"));
    sandbox.run("judge leak").expect(0, "1 of 1 accepted");
}

/// In one workspace, so that the driver is compiled once.
#[test]
fn no_verdict_claims_more_than_is_known() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for part in [orders, many_answers, kept_items_and_panes, statics] {
        part(&sandbox);
    }
}
