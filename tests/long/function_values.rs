//! A function's values come back as they went in, and no text panics the reader.

use judge_function::{json, level_order, page, Argument, Json, Type};
use std::cell::RefCell;
use std::fmt::Debug;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use stress_gen::Random;

judge_function::site!();

type List = Option<Box<ListNode>>;
type Tree = Option<Rc<RefCell<TreeNode>>>;

fn read<T: Argument>(text: &str) -> Result<T, String> {
    let mut split = page::split(text);
    split.arrange(&["x"])?;
    split.take(0, "x")
}

fn comes_back<T: Argument + Json + PartialEq + Debug>(value: T) {
    assert_eq!(read(&json(&value)).as_ref(), Ok(&value));
    assert_eq!(Type::named(&T::kind().to_string()), Some(T::kind()));
}

fn is_written_as_read<T: Argument + Json>(text: &str) {
    assert!(json(&*ManuallyDrop::new(read::<T>(text).unwrap())) == text);
}

#[test]
fn values_come_back_as_they_went_in() {
    comes_back(vec![i64::MIN, i64::MAX, (1 << 53) + 1]);
    comes_back(u64::MAX);
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let length = random.int(0..=12);
        comes_back(vec![random.list(length, i32::MIN..=i32::MAX), vec![]]);
        comes_back(vec![vec![vec![random.chance(50)]]]);
        let float = f64::from_bits(random.int(0..=u64::MAX));
        comes_back(if float.is_finite() { float } else { 0.5 });
        let text = random.string(length, "a\"'\\ \u{a0}\n\r\t“”,=[]한😀\0\u{feff}");
        comes_back(Vec::from_iter(text.chars()));
        comes_back(text);
        let values = random.list(length, -9..=9);
        is_written_as_read::<Vec<List>>(&json(&vec![values.clone(), vec![]]));
        is_written_as_read::<Tree>(&json(&level_order(values, || random.chance(40))));
    }
}

#[test]
fn a_tree_is_read_in_level_order() {
    let root = read::<Tree>("[1,null,2,3,null,null,null]").unwrap().unwrap();
    let right = root.borrow().right.clone().unwrap();
    assert!(root.borrow().left.is_none() && right.borrow().right.is_none());
    assert_eq!(right.borrow().left.as_ref().unwrap().borrow().val, 3);
    assert_eq!(json(&Some(root)), "[1,null,2,3]");
    assert_eq!(read::<Tree>("[null]"), Ok(None));
}

#[test]
fn a_long_list_and_a_deep_tree_need_no_stack() {
    let values = Vec::from_iter(0..200_000);
    is_written_as_read::<List>(&json(&values));
    is_written_as_read::<Tree>(&json(&level_order(values, || true)));
}

#[test]
fn the_page_and_the_lines_give_the_same_values() {
    for text in [
        "[\"a b\"]\n9\n",
        "words = [\"a b\"], maxWidth = 9",
        "Example 1:\r\nInput: max_width = 9,\rwords\u{a0}= [\r\n\u{a0} 'a\u{a0}b'\n]\nOutput: it's 3",
        "Input\n[“a b”] 9",
    ] {
        let mut split = page::split(text);
        split.arrange(&["words", "max_width"]).unwrap();
        let values: Vec<_> = (0..split.values().len()).flat_map(|at| split.value(at, &Type::Any)).collect();
        assert_eq!(json(&values), "[[\"a b\"],9]", "{text}");
    }
}

#[test]
fn an_error_names_the_argument_its_type_and_the_place() {
    let deep = "[".repeat(100_000);
    for (text, why) in [
        ("[[1],[2,\"3\"]]", "at [1][1], expected a whole number from 0 to 255, found \"3\""),
        ("[[256]]", "at [0][0], expected a whole number from 0 to 255, found 256"),
        ("[[1.5]]", "found 1.5"),
        ("x = [[1],\n [2 3]]", "expected `,` or `]`, at line 2, column 5"),
        ("x = [[1]", "the input ends too soon, at line 1, column 8"),
        ("", "it is missing"),
        (&deep, "nested over 127 deep"),
    ] {
        let error = read::<Vec<Vec<u8>>>(text).unwrap_err();
        assert!(
            error.starts_with("the argument `x: Vec<Vec<u8>>`") && error.contains(why),
            "{error}"
        );
    }
    assert!(read::<u8>("1 2").unwrap_err().contains("there are 2 values"));
    assert!(read::<Tree>("[1,null,null,2]")
        .unwrap_err()
        .contains("at [3], the node has no parent"));
}

#[test]
fn reading_a_type_agrees_with_checking_a_value() {
    fn agrees<T: Argument>(text: &str) -> bool {
        let is_valid = T::kind().check(&text.parse().unwrap()).is_ok();
        assert_eq!(T::read(text).is_some(), is_valid, "{text} as {}", T::kind());
        is_valid
    }
    fn value(random: &mut Random, depth: usize) -> String {
        let leaves = [
            "1",
            "1",
            "null",
            "-0",
            "256",
            "1e2",
            "true",
            r#""]""#,
            r#""\\""#,
            r#""\",""#,
            r#"{"a":1,"b":2}"#,
        ];
        if depth == 0 {
            return random.pick(&leaves).into();
        }
        let items = Vec::from_iter((0..random.int(0..=4)).map(|_| value(random, depth - 1)));
        format!("[ {}\n]", items.join(" , "))
    }
    let checks: [fn(&str) -> bool; 7] = [
        agrees::<u8>,
        agrees::<Vec<f32>>,
        agrees::<Vec<char>>,
        agrees::<Vec<Vec<String>>>,
        agrees::<Vec<Vec<i64>>>,
        agrees::<List>,
        agrees::<Tree>,
    ];
    let texts =
        Vec::from_iter((0..6000).map(|seed| value(&mut Random::new(seed), seed as usize % 3)));
    for check in checks {
        assert!((1..texts.len()).contains(&texts.iter().filter(|text| check(text)).count()));
    }
}

#[test]
fn garbled_text_gives_a_value_or_an_error() {
    let pieces =
        ["[", "]", "1", "-", ",", "\"", "'", "\\", "x", " = ", "\n", "null", "한", "Input"];
    let results = (0..5000).map(|seed| {
        let mut random = Random::new(seed);
        let text: String = (0..random.int(0..=6)).map(|_| random.pick(&pieces)).collect();
        read::<Tree>(&text).is_ok()
    });
    assert!((1..5000).contains(&results.filter(|&is_read| is_read).count()));
}
