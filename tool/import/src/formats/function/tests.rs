use super::*;
use contest_judge::problem::rules::Rule;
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
            let Settings { function, free_order, compare, title, .. } = import.settings;
            assert_eq!(
                function.unwrap(),
                "Solution::tall_trees(tree_heights: Vec<Vec<i64>>, floor: i32) -> Vec<i64>"
            );
            assert_eq!((compare, title.unwrap()), (Some(Rule::AnyOrder), "12. Tall Enough".into()));
            assert_eq!(free_order, None);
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
    let prose = "n! (a factorial) is large, so\nuse the rule;\ntype 1: a move\n10! (or more)\n";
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
        ("f(a: &mut Vec<i32>) -> i32", "a = [1]\nOutput: [0]\nExpected: [1]", "[1]\n=> 1\n[1]\n"),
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

/// What the statement is taken to allow, for a function with this result.
fn allowed(result: &str, statement: &str) -> String {
    let settings = of(&format!("f() -> {result}"), statement).unwrap().settings;
    let keys = settings.entries().into_iter().map(|(key, _)| key).filter(|&key| key != "function");
    Vec::from_iter(keys).join(" ")
}

#[test]
fn only_plain_words_on_a_flat_list_set_a_rule_for_the_order() {
    for (sentence, key) in [
        ("Return all of them in any order.", "compare"),
        ("The answer can be returned in **any\norder**.", "compare"),
        ("Return them in <strong>any</strong> arbitrary order\nExample 1:", "compare"),
        ("Return the even values with any order you like.", "compare"),
        ("Notice that the order of the output and of the pairs does not matter.", "compare"),
        ("The returned list may be in any order.", "compare"),
        ("找出所有偶数，按 任意 顺序 返回即可。", "compare"),
        ("返回的列表可以是 **任何顺序** 的。", "compare"),
        ("不考虑答案输出的顺序。", "compare"),
        ("Given a grid, return all lucky numbers in any order.", "compare"),
        ("你可以按 任意顺序 返回答案。", "compare"),
        (
            "Return ans, where ans[i] counts the strings formed using words[i] in any order.",
            "free-order",
        ),
        ("Return the counts of the strings made of its letters in any order.", "free-order"),
        ("Return the sums obtained in any order.", "free-order"),
        ("Return the words that contain a, b and c in any order.", "free-order"),
        ("The letters of the answer can be in any order.", "free-order"),
        ("The array may be in any order.", "free-order"),
        ("If two have the same height, return them in any order.", "free-order"),
        ("For each word, return the letters in any order.", "free-order"),
        ("answer[i] has the digits of n. Return them in any order.", "free-order"),
        ("The order of the output's letters does not matter.", "free-order"),
        ("The order in which you return the letters of a word does not matter.", "free-order"),
        ("返回每个单词的字母按任意顺序排列", "free-order"),
        ("如果高度相同，可以按任意顺序返回。", "free-order"),
        ("You can deal the cards in any order.", "free-order"),
        ("Return the piles, which you can visit in any order.", "free-order"),
        ("Return what is left after dealing in any order.", "free-order"),
        ("返回所有的和（不限顺序）。", "free-order"),
        ("你可以按任意顺序发牌。", "free-order"),
        ("You may return the answer in any order that meets this rule.", "free-order many-answers"),
        ("Return them in sorted order.", ""),
    ] {
        assert_eq!(allowed("Vec<i32>", sentence), key, "{sentence}");
        assert_eq!(allowed("Vec<Vec<i32>>", sentence), key.replace("compare", "free-order"));
        assert_eq!(allowed("i32", sentence), "");
    }
}

#[test]
fn several_answers_are_told_from_a_tolerance_and_from_several_ways() {
    for (result, sentence, has_many) in [
        ("i32", "If there are several peaks, return any of them.", true),
        ("String", "如果有多个答案，返回其中 任意 一个。", true),
        ("Vec<i32>", "Explanation: One possible answer is [2,4].", true),
        ("Vec<i32>", "Explanation: [1,4] and [2,1] are also valid picks.", true),
        ("Vec<i32>", "解释：[1,4] 也是正确答案。", true),
        ("i32", "Explanation: One possible solution is to take both.", false),
        ("Vec<i32>", "Return all possible sums.", false),
        ("f64", "A result within 10-5 of the true one will be accepted.", false),
        ("Vec<f64>", "Any answer within 10^-5 of the true one is also accepted.", false),
        ("Vec<f64>", "返回任意一个误差不超过 10-5 的答案。", false),
    ] {
        assert_eq!(allowed(result, sentence) == "many-answers", has_many, "{sentence}");
    }
}

#[test]
fn a_pane_gives_what_it_expects_and_never_the_users_output() {
    let signature = Signature::of(&of("f(a: Vec<i32>, n: i32) -> i32", "").unwrap().settings);
    let signature = signature.unwrap().unwrap();
    for (pane, answers) in [
        ("Input\n@Output\n8\nExpected\n14", "14"),
        ("Input:\n[1]\n7\nOutput:\n8\nExpected:\n14", "14"),
        ("Input: a = [1], n = 7\nOutput: 8\nExpected: 14", "14"),
        ("Wrong Answer\n5 / 68 testcases passed\n\nInput\nUse Testcase\n@Output\n8\nExpected\n14\nCode\nRust", "14"),
        ("Input\n@\nUse Testcase\nStdout\nInput: a = [2], n = 1\nOutput: 3\nOutput\n8\nExpected\n14", "14"),
        ("解答错误\n5 / 68 个通过的测试用例\n输入\n@添加到测试用例\n标准输出\n1\n输出\n8\n预期结果\n14", "14"),
        ("Time Limit Exceeded\nLast Executed Input\nUse Testcase\n@Code\nRust", "-"),
        ("超出时间限制\n最后执行的输入\n添加到测试用例\n@", "-"),
        ("Runtime Error\nLine 3: overflow\nStdout\nOutput: 2\nLast Executed Input\n@", "-"),
        ("Wrong Answer\nInput\n@Output\n8", "-"),
        ("Last Executed Input\n@Stdout\n1\nInput\n@Output\n8\nExpected\n14", "- 14"),
        ("Input: a = [1], n = 7\nOutput: 14\nExplanation:\nExpected 3 more", "14"),
        ("Input: a = [1], n = 7\nOutput: 14\nExpected time is linear.", "14"),
    ] {
        for ending in ["\n", "\r\n", "\n\n"] {
            let pane = pane.replace('@', "a =\n[1]\nn =\n7\n").replace('\n', ending);
            let answer = |example: &Example| {
                let (input, answer) = sample(&signature, example).expect(&pane);
                assert_eq!(input, b"[1]\n7\n", "{pane}");
                String::from_utf8(answer.unwrap_or("-".into())).unwrap().trim().to_string()
            };
            assert_eq!(Vec::from_iter(examples(&pane).iter().map(answer)).join(" "), answers, "{pane}");
        }
    }
    let typed = Example::new("[1] 7".into(), Some("Output:\n8\nExpected:\n14".into()));
    assert_eq!(sample(&signature, &typed).unwrap().1.unwrap(), b"14\n");
}

#[test]
fn a_contests_heading_gives_the_title_and_the_name() {
    let import = of("f() -> i32", "Q2. Tall Enough\nMedium\n4 pt.").unwrap();
    assert_eq!(import.settings.title.unwrap(), "Q2. Tall Enough");
    assert_eq!(import.label.unwrap(), "lc-Tall Enough");
}

#[test]
fn the_signature_follows_an_edit() {
    let revised = |paste: &str, code: &str| {
        let known = Signature::of(&read(paste.as_bytes()).unwrap().settings).unwrap().unwrap();
        let signature = revise(&known, code, &[]).map_err(|error| error.to_string())?;
        let Settings { function, methods, .. } = signature.ok_or("unknown")?.settings();
        Ok(Vec::from_iter(function.into_iter().chain(methods.into_iter().flatten())).join("; "))
    };
    let function = "impl Solution { pub fn f(n: i32) -> i32 {} }";
    for (paste, code, expected) in [
        (function, "impl Solution { fn h() {} pub fn g(n: u8) -> bool { Self::h() } }", Ok("Solution::g(n: u8) -> bool")),
        (function, "impl Solution { pub fn g(a: u8) -> u8 {} fn f() -> u8 {} }", Ok("Solution::f() -> u8")),
        (
            function,
            "type ll = i64; type Grid<T> = Vec<Row<T>>; type Row<T> = std::vec::Vec<T>; type S<'a> = &'a str;
            impl Solution { pub fn f(a: &Grid<ll>, s: S<'_>) -> Row<ll> {} }",
            Ok("Solution::f(a: &Vec<Vec<i64>>, s: &String) -> Vec<i64>"),
        ),
        (function, "type A = Vec<A>; impl Solution { pub fn f(a: A) -> u8 {} }", Err("is not supported")),
        (function, "impl Solution { pub fn g(n: u8) -> u8 {", Err("unknown")),
        (function, "mod other; fn helper(n: u8) -> u8 { n }", Err("unknown")),
        (
            CLASS,
            "impl Count { fn new(n: u8) -> Self {} fn add_all(&mut self, n: u8) { self.own() } fn own(&self) { 1; }
                fn top(&self) -> u8 { 1 } fn end(self) -> u8 { 1 } } impl Node { fn new() -> Self {} }",
            Ok("Count::new(n: u8); add_all(n: u8); top() -> u8"),
        ),
    ] {
        let found: Result<String, String> = revised(paste, code);
        match (found, expected) {
            (Err(found), Err(why)) => assert!(found.contains(why), "{found}"),
            (found, expected) => assert_eq!(found.ok().as_deref(), Some(expected.unwrap())),
        }
    }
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
