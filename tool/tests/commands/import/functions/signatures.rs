//! `solution.rs` is the one file that the user edits.

use super::paste;
use crate::common::Sandbox;

#[test]
fn every_command_follows_the_signature_in_the_solution() {
    let sandbox = Sandbox::with_app("fn main() {}");
    let page =
        "Q2. Add Up\nInput: v = [1,2]\nOutput: 3\nimpl Solution { pub fn f(v: Vec<u8>) -> u8 {} }";
    paste(&sandbox, "new --from -", page).expect(0, "lc-add-up: ");
    let [main, solution] = ["main", "solution"].map(|it| format!("crates/lc-add-up/src/{it}.rs"));
    let solve = |name: &str, item: &str| {
        let function = format!("pub fn {name}(v:&[ll])->ll{{v.iter().sum()}}");
        sandbox.write(
            &solution,
            format!("#[allow(non_camel_case_types)] type ll={item};impl Solution{{{function}}}"),
        );
    };

    solve("sum", "i32");
    sandbox.run("judge lc-add-up").expect(0, "1 of 1 accepted");
    if sandbox.cargo(&["fmt", "--version"]).status == 0 {
        sandbox.cargo(&["fmt", "--package=lc-add-up"]).expect(0, "");
        assert!(sandbox.read(&solution).contains("pub fn sum(v: &[ll]) -> ll {\n"));
    }
    solve("total", "i64");
    paste(&sandbox, "sample lc-add-up", "Input: v = [5000000000]\nOutput: 5000000000")
        .expect(0, "");
    solve("add", "u64");
    assert_eq!(paste(&sandbox, "run lc-add-up", "[4,5]").out, "9\n");
    solve("add_all", "i64");
    sandbox.run("bundle lc-add-up").expect(0, "passes 2 samples");
    solve("last", "i64");
    sandbox.run("new lc-add-up --stress").expect(0, "");
    assert!(sandbox.read("crates/lc-add-up/stress/brute.rs").contains("fn last(v: &Vec<i64>)"));

    solve("last", "i128");
    sandbox.run("judge lc-add-up").expect(1, "`v` has the type `&[i128]`");
    sandbox.append(&main, "// mine\n");
    let mine = sandbox.read(&main);
    solve("other", "i64");
    sandbox.run("judge lc-add-up").expect(1, "has changes of yours, so it is left alone");
    assert_eq!(sandbox.read(&main), mine);
}
