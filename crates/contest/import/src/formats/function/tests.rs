use super::*;
use stress_gen::Random;

const PAGE: &str = "12. Tall Enough
Return the heights above floor. You may return the answer in any order.

Example 1:

Input: treeHeights = [[4, 9],
\u{a0}   [7]], floor = 5
Output: [9, 7]
Explanation: use the rule; 4 isn't enough {
Example 2:
Input: treeHeights = [], floor = 0
Output: no tree at all

Constraints:
1 <= floor <= 10
";

const CODE: &str = "use std::collections::HashSet; // Input: not here
impl Solution {
    fn is_tall(height: i64, floor: i32) -> bool { height > floor.into() && \"}\" != \"\" }

    pub fn tall_trees(mut tree_heights: Vec<Vec<i64>>, floor: i32) -> Vec<i64> {
        tree_heights.concat().into_iter().filter(|&it| Self::is_tall(it, floor)).collect()
    }
}
";

const CLASS: &str = "struct Tally {

}

/**
 * `&self` means the method takes an immutable reference.
 */
impl Tally {
    fn new() -> Self {

    }

    fn add_all(&self, words: Vec<String>) {

    }

    fn r#move(&mut self) -> i32 {
    }

    fn tidy(&mut self, seen: &HashMap<i32, i32>) { drop(seen) }
}

/**
 * let obj = Tally::new();
 */
Input
[\"Tally\", \"addAll\", \"move\"]
[[], [[\"a\"]], [null]]
Output
[null, null, 1]
";

fn samples(import: &Import) -> Vec<String> {
    let text = |sample: &Sample| {
        String::from_utf8(
            [&sample.input[..], b"=> ", sample.answer.as_deref().unwrap_or(b"none")].concat(),
        )
    };
    import.samples.iter().flat_map(text).collect()
}

fn of(signature: &str, page: &str) -> Result<Import> {
    read(format!("{page}\nimpl Solution {{\n    pub fn {signature} {{\n    }}\n}}").as_bytes())
}

#[test]
fn a_paste_is_read_in_either_order_and_however_it_was_saved() {
    for paste in [[PAGE, CODE].concat(), [CODE, PAGE].concat(), format!("{PAGE}```rust\n{CODE}```")]
    {
        let utf16 = format!("\u{feff}{paste}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms =
            [paste.replace('\n', "\r\n"), paste.replace('\n', "\r"), paste.replace(' ', "\u{a0}")];
        for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
            let import = read(&form).unwrap();
            assert_eq!(import.code.as_deref(), Some(CODE));
            assert_eq!(samples(&import), ["[[4,9],[7]]\n5\n=> [9,7]\n"]);
            assert!(import.notes[0]
                .text
                .contains("example 2 is left out: its output is not a value"));
            let Settings { function, compare, title, .. } = import.settings;
            assert_eq!(
                function.unwrap(),
                "Solution::tall_trees(tree_heights: Vec<Vec<i64>>, floor: i32) -> Vec<i64>"
            );
            assert_eq!((compare, title.unwrap()), (Some(Rule::AnyOrder), "12. Tall Enough".into()));
        }
    }
}

#[test]
fn every_item_is_kept_wherever_it_stands() {
    let items = [
        "type ll = i64;",
        "pub(in crate::a) type Grid<T>=Vec<Vec<T>>;",
        "const ORIGIN: Point = Point { x: 0 }.turned();",
        "static mut SIZE : usize = if true { 1 } else { 2 };",
        "use std as s;",
        "use ::std::{cmp::*, mem};",
        "async unsafe fn wait() {}",
        "extern \"C\" { fn rand() -> i32; }",
        "pub extern \"C\" fn call() {}",
        "union Bits { a: u8 }",
        "unsafe impl Send for Bits {}",
        "impl dyn Shape {}",
        "impl\n    Shape for i32 {}",
        "struct\nPair(i32, i32);",
        "trait 形 {}",
        "macro_rules! twice [($x:expr) => { $x * 2 }];",
        "thread_local![static A: u8 = 0];",
        "#[derive(Clone)] /* a note */ pub enum Turn { Left }",
        "#[cfg(test)]\nmod tests {\n    // Input: n = 1\n}",
    ];
    let prose = "n! (a factorial) is large, so\nuse the rule; type 1 counts.\n";
    for item in items {
        let item = &format!("{item}\n")[..];
        for paste in
            [[prose, PAGE, item, CODE], [CODE, item, prose, PAGE], [item, prose, PAGE, CODE]]
        {
            let import = read(paste.concat().as_bytes()).expect(item);
            assert_eq!(samples(&import).len(), 1, "{item}");
            let code = import.code.unwrap();
            assert!(code.contains(item) && code.contains(CODE), "{code}");
            assert_eq!(
                code.trim().replace('\n', "").len(),
                [item, CODE].concat().replace('\n', "").len()
            );
        }
    }
}

#[test]
fn code_that_is_no_item_is_refused_with_its_line() {
    for stray in [
        "}",
        "let limit = 5;",
        "fun half(n: i32) {",
        "fn half(n: i32) {",
        "pubb fn f() {}",
        "const N = 1;",
    ] {
        let paste = format!("{CODE}{stray}\n{PAGE}");
        let error = read(paste.as_bytes()).err().expect(stray).to_string();
        assert!(error.starts_with("line 9 ") && error.ends_with(stray), "{error}");
    }
}

#[test]
fn a_class_has_its_methods_and_not_its_helpers() {
    let import = read(CLASS.as_bytes()).unwrap();
    assert_eq!(
        samples(&import),
        ["[\"Tally\",\"addAll\",\"move\"]\n[[],[[\"a\"]],[]]\n=> [null,null,1]\n"]
    );
    assert_eq!(
        import.settings.methods.clone().unwrap(),
        ["add_all(words: Vec<String>)", "r#move() -> i32"]
    );
    let code = import.code.unwrap();
    assert!(code.matches("todo!()").count() == 2 && code.contains("/*\n * let obj"), "{code}");
    assert_eq!(Signature::of(&import.settings).unwrap().unwrap().settings(), import.settings);
}

#[test]
fn each_form_of_output_becomes_values() {
    for (signature, example, sample) in [
        (
            "f(a: &mut Vec<char>) -> i32",
            "a = ['_','b']\nOutput: 1, a = [\"_\",_]",
            "[\"_\",\"b\"]\n=> 1\n[\"_\"]\n",
        ),
        ("f(a: &mut Vec<i32>) -> i32", "a = [1]\nOutput: 7\nExplanation: [1] is", "[1]\n=> 7\n"),
        ("f(a: &mut Vec<i32>)", "a = [1]\nOutput:\n[\n 2\n]", "[1]\n=> [2]\n"),
        ("f(a: &str) -> f64", "a = \"x = 1, y\"\nOutput: 0.50000", "\"x = 1, y\"\n=> 0.5\n"),
        ("f() -> Option<std::rc::Rc<RefCell<TreeNode>>>", "\nOutput: [1,null,null]", "=> [1]\n"),
    ] {
        assert_eq!(samples(&of(signature, &format!("Input: {example}")).unwrap()), [sample]);
    }
    let table = read(
        b"maps\tn\tanswer\n[[1, 0]]\t2\t-1\nfn solution(maps: &[Vec<u8>], n: usize) -> i32 {}",
    );
    assert_eq!(samples(&table.unwrap()), ["[[1,0]]\n2\n=> -1\n"]);
}

#[test]
fn only_a_free_order_of_the_answer_is_taken_for_one() {
    for (sentence, is_free) in [
        ("Return all of them in any order.", true),
        ("The answer can be returned in any order.", true),
        ("Notice that the order of the output and of the pairs does not matter.", true),
        ("The returned list may be in any order.", true),
        ("You can deal the cards in any order.", false),
        ("Return the piles, which you can visit in any order.", false),
        ("You may return the answer in any order that meets this rule.", false),
    ] {
        assert_eq!(
            of("f() -> Vec<i32>", sentence).unwrap().settings.compare.is_some(),
            is_free,
            "{sentence}"
        );
    }
    let tree = of("f() -> Option<Box<ListNode>>", "Return them in any order.").unwrap();
    assert_eq!(tree.settings.compare, None);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (signature, page, why) in [
        ("f(a: &Hills) -> i32", "", "`a` has the type `&Hills`"),
        ("f(a: i32) -> HashMap<i32, i32>", "", "its result has the type `HashMap<i32,i32>`"),
        ("f(&self, a: i32) -> i32", "", "`f` is not supported: it takes a `self`"),
        ("f(a: i32)", "", "returns nothing"),
        (
            "f(a: i32) -> i32",
            "// The API is_odd is defined for you.\n// is_odd(n: i32)",
            "needs `is_odd`",
        ),
        ("f(a: i32) -> i32", "Input: a = 1, secret = 2\nOutput: 3", "`secret` is one too many"),
        (
            "f(p: Option<Box<ListNode>>) -> i32",
            "Input: p = 1\nOutput: 3",
            "the argument `p: Option<Box<ListNode>>`",
        ),
    ] {
        let error = format!("{:#}", of(signature, page).err().expect(why));
        assert!(error.contains(why), "{error}");
    }
    assert!(read(PAGE.as_bytes()).is_err() && read(&vec![b' '; MAX_BYTES + 1]).is_err());
}

#[test]
fn no_paste_panics_however_it_is_cut_or_garbled() {
    let junk = [
        "{", "}", "(", ")", "\"", "'", "/*", "fn ", "impl ", "<", ",", ":", "->", "\n", "é", "r#",
        "[", "&mut ",
    ];
    let mut imported = 0;
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut paste = Vec::from_iter(random.pick(&[&*[PAGE, CODE].concat(), CLASS]).chars());
        for _ in 0..random.int(1..=4) {
            let start = random.int(0..=paste.len());
            let end = paste.len().min(start + random.pick(&[0, 1, 5, 40, 1000]));
            paste.splice(start..end, random.pick(&junk).chars());
        }
        let Ok(import) = read(String::from_iter(paste).as_bytes()) else { continue };
        let signature = Signature::of(&import.settings).unwrap().unwrap();
        assert!(signature.driver().contains(&signature.entry.name));
        imported += 1;
    }
    assert!((50..400).contains(&imported), "{imported}");
}
