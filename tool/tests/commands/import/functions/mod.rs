//! Problems that are a function, from the paste to the bundle.

mod signatures;
mod verdicts;

use crate::common::{Run, Sandbox};
use crate::samples::harness::run_samples;

const PAIRS: &str = "7. Twin Pairs
Return each pair of places whose tags are equal, in any order.
Example 1:
Input: tagList = [\"a b\", \"c\", \"a b\", \"c\"], most = 9
Output: [[0, 2], [1, 3]]
impl Solution {
    pub fn twin_pairs(tag_list: Vec<String>, most: i64) -> Vec<Vec<i32>> {

    }
}";

const TWINS: &str = "use itertools::Itertools;
pub struct Solution;
impl Solution {
    pub fn twin_pairs(tags: Vec<String>, most: i64) -> Vec<Vec<i32>> {
        std::io::Write::write_all(&mut std::io::stdout(), b\"thinking\").unwrap();
        let pairs = (0..tags.len()).tuple_combinations().filter(|&(a, b)| tags[a] == tags[b]);
        pairs.take(most as usize).map(|(a, b)| vec![a as i32, b as i32]).collect()
    }
}";

const CLASS: &str = "Input
[\"Shelf\", \"addBook\", \"addBook\", \"meanPages\"]
[[[5, null, 7]], [3], [1], []]
Output
[null, null, null, 3.00000]
use std::{cell::RefCell, rc::Rc};
struct Shelf { pages: Vec<i32> }
impl Shelf {
    fn new(root: Option<Rc<RefCell<TreeNode>>>) -> Self { Shelf { pages: vec![root.unwrap().borrow().val] } }
    fn add_book(&mut self, pages: i32) { self.pages.push(pages) }
    fn mean_pages(&self) -> f64 { self.total() / self.pages.len() as f64 }
    fn total(&self) -> f64 { self.pages.iter().sum::<i32>().into() }
}
/**
 * let obj = Shelf::new(root);
 */";

const KEPT: &str = "Input: drop = \"b\", letters = [\"a\",\"b\",\"c\"]
Output: 2, letters = [\"a\",\"c\",_]
impl Solution {
    pub fn sift(drop: char, letters: &mut Vec<char>) -> i32 {
        letters.sort_by_key(|&letter| letter == drop);
        letters.iter().filter(|&&letter| letter != drop).count() as i32
    }
}";

const LISTS: &str = "Input: lists = [[2], [], [1, 9]]
Output: [2]
impl PartialOrd for ListNode {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> { self.val.partial_cmp(&other.val) }
}
impl Solution {
    pub fn greatest(lists: Vec<Option<Box<ListNode>>>) -> Option<Box<ListNode>> {
        lists.into_iter().fold(None, |best, list| if list > best { list } else { best })
    }
}";

fn paste(sandbox: &Sandbox, line: &str, text: &str) -> Run {
    Run::of(sandbox.tool(&Vec::from_iter(line.split(' '))), text)
}

#[test]
fn a_function_goes_from_a_paste_to_a_bundle() {
    let sandbox = Sandbox::clone_of_repository();
    let solve = |code: &str| sandbox.write("crates/lc-7/src/solution.rs", code);
    paste(&sandbox, "new --from -", PAIRS).expect(0, "lc-7: crates/lc-7/src/solution.rs, 1 sample");
    assert_eq!(sandbox.read("samples/lc-7/example-1.in"), "[\"a b\",\"c\",\"a b\",\"c\"]\n9\n");
    sandbox.run("judge lc-7").expect(1, "not yet implemented");
    solve(TWINS);
    sandbox.run("judge lc-7").expect(0, "1 of 1 accepted").expect(0, "thinking");
    assert_eq!(paste(&sandbox, "run lc-7", "most = 1, tags = ['x', 'x']").out, "[[0,1]]\n");
    let piped = |input| Run::of(sandbox.command(env!("CARGO"), &["run", "-qp", "lc-7"]), input);
    piped("[\"x\", 2]\n1").expect(2, "the argument `tags: Vec<String>`: at [1], expected a string");

    paste(&sandbox, "sample lc-7", "Input: tagList = [], most = 1\nOutput: []")
        .expect(0, "case-1.in");
    paste(&sandbox, "sample lc-7", "[]\n1.5\n---\n[]").expect(2, "the argument `most: i64`");
    run_samples(&sandbox, &["lc-7"]).expect(0, "2 passed");
    let bundle = sandbox
        .run("bundle lc-7 --out -")
        .expect(0, "judge leetcode, edition 2024; compiled, and passes 2 samples");
    assert!(bundle.out.starts_with(&TWINS.replace("pub struct Solution;\n", "")), "{}", bundle.out);
    // The struct is gone, and two lines of comment end the file.
    assert_eq!(bundle.out.lines().count(), TWINS.lines().count() - 1 + 2);

    solve(&TWINS.replace("a as i32, b as i32", "b as i32, a as i32"));
    sandbox.run("judge lc-7").expect(2, "tags = [\"a b\"").expect(2, "most = 9");
    sandbox
        .run("judge lc-7 --compare any-order")
        .expect(1, "`contest new lc-7 --compare any-inner-order`");
    sandbox.run("judge lc-7 --compare any-inner-order").expect(0, "2 of 2 accepted");
    solve(&format!("{TWINS}\n#[allow(dead_code)] struct TreeNode;"));
    sandbox.run("bundle lc-7").expect(0, "own `TreeNode` hides the site's");
    sandbox.append("crates/lc-7/src/main.rs", "use itertools::Itertools;\n");
    solve(&TWINS.replace("use itertools::Itertools;", "fn _f(_: impl Itertools) {}"));
    sandbox.run("bundle lc-7").expect(1, "without the rest of main.rs");
}

#[test]
fn every_shape_is_judged_stressed_and_bundled_in_any_workspace() {
    let sandbox = Sandbox::with_app("fn main() {}");
    for (name, text) in [("shelf", CLASS), ("sift", KEPT), ("greatest", LISTS)] {
        paste(&sandbox, &format!("new {name} --from - --stress"), text).expect(0, "1 sample");
        sandbox.run(&format!("judge {name}")).expect(0, "1 of 1 accepted");
        sandbox.run(&format!("stress {name} --runs 1")).expect(2, "not yet implemented");
        sandbox.write(
            format!("crates/{name}/stress/solution.rs"),
            sandbox.read(&format!("crates/{name}/src/solution.rs")),
        );
        sandbox.write(
            format!("crates/{name}/stress/brute.rs"),
            sandbox.read(&format!("crates/{name}/src/main.rs")),
        );
        sandbox.run(&format!("stress {name} --runs 20")).expect(0, "no difference");
        sandbox.run(&format!("new {name} --checker")).expect(0, "");
        let bundle =
            sandbox.run(&format!("bundle {name} --out -")).expect(0, "passes 1 sample").out;
        assert!(!["fn main", "judge_function", "struct ListNode", "struct TreeNode"]
            .iter()
            .any(|it| bundle.contains(it)));
    }
    sandbox.run("worst sift --runs 2 --time-limit 600").expect(0, "at the limit (100000)");
    let long = format!("[{:?}, [1]]", Vec::from_iter(0..100_000));
    let debug = sandbox.command(env!("CARGO"), &["run", "-qp", "greatest"]);
    assert_eq!(Run::of(debug, &long).expect(0, "").out, "[1]\n");

    // It is pasted over whole, with the comment that ends the site's starter.
    let code = &CLASS[CLASS.find("use std").unwrap()..];
    sandbox.write("crates/shelf/src/solution.rs", code.replace("self.total() /", "self.total() *"));
    sandbox.run("judge shelf --compare values").expect(1, "at result[3], of call 4, meanPages()");
}

#[test]
fn a_paste_changes_nothing_of_the_users() {
    let sandbox = Sandbox::with_app("fn main() {}");
    sandbox.run("new lc-7").expect(0, "`contest new lc-7 --from -` makes it one");
    paste(&sandbox, "new lc-7 --from -", PAIRS).expect(0, "solution.rs, 1 sample");
    sandbox.write("crates/lc-7/src/solution.rs", "// mine");
    let before = sandbox.snapshot();
    paste(&sandbox, "new lc-7 --from -", PAIRS).expect(0, "is kept as it is, 0 samples added");
    paste(&sandbox, "new lc-7 --from -", KEPT).expect(2, "is another function");
    paste(&sandbox, "new app --from -", KEPT).expect(2, "is a program of yours");
    paste(&sandbox, "new lc-8 --from -", &KEPT.replace("drop: char", "drop: Sieve"))
        .expect(2, "`Sieve`");
    assert!(sandbox.snapshot() == before);
}
