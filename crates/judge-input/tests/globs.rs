//! A glob import of the shared crates changes no call to std, proconio or itertools.
//!
//! A trait's method can hide another of its name, above all one that is reached through `Deref`. So
//! these calls have the names of the shared traits' methods, on owned values and on references.

// Beside a glob, this settles which `println!` is meant.
#[allow(unused_imports)]
#[macro_use]
extern crate judge_input;

#[allow(unused_imports)]
use {grid_queue::*, judge_input::*, stress_gen::*};

use itertools::*;
use proconio::{marker::*, source::once::OnceSource};
use std::cmp::Ordering::*;
use std::collections::*;
use std::ops::{Bound, RangeBounds};

#[test]
fn methods_of_std_keep_their_meaning() {
    let (text, numbers) = (String::from("a b"), Vec::from([1usize, 0, 2]));
    assert_eq!(text.split(' ').count(), 2);
    assert_eq!(numbers.split(|&number| number == 0).count(), 2);
    assert_eq!([1usize, 0, 2].split(|&number| number == 0).count(), 2);
    assert_eq!(Box::<str>::from("a b").split(' ').next(), Some("a"));
    assert_eq!((0..3usize).count() + numbers.iter().by_ref().skip(1).count(), 5);
    assert!((Bound::Included(1usize), Bound::Excluded(2usize)).contains(&1));
    assert_eq!(std::panic::Location::caller().column().min(1), 1);
    assert!(matches!(VecDeque::from([1]).cmp(&VecDeque::from([1])), Equal));
}

#[test]
fn proconio_and_itertools_keep_theirs() {
    input! { from OnceSource::from("2 1 3 ab"), vertices: [Usize1], word: Chars }
    assert_eq!(vertices.iter().tuple_windows().map(|(a, b)| b - a).collect_vec(), [2]);
    assert_eq!(join(rev(&word), "-"), "b-a");
    assert!(equal(word.iter().positions(|&letter| letter == 'b'), [1]));
    assert_eq!(word.iter().counts().len(), 2);
}

/// The list above stays whole: a new trait method that takes `self` must be weighed and added here.
#[test]
fn the_shared_traits_have_no_other_methods() {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut paths = ["grid-queue", "judge-input", "stress-gen"]
        .map(|name| crates.join(name).join("src"))
        .to_vec();
    let mut methods = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap().replace('\r', "");
        for rest in source.split("\npub trait ").skip(1) {
            let lines = rest.lines().take_while(|&line| line != "}");
            let functions = lines.filter_map(|line| line.strip_prefix("    fn ")?.split_once('('));
            let takes_self = |inputs: &str| {
                inputs.trim_start_matches("&mut ").trim_start_matches('&').starts_with("self")
            };
            methods.extend(
                functions
                    .filter(|(_, inputs)| takes_self(inputs))
                    .map(|(name, _)| name.to_string()),
            );
        }
    }
    assert_eq!(
        sorted(methods).join(" "),
        "bounds column count is_within node pack parts plus shape volume"
    );
}
