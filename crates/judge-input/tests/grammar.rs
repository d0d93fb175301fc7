//! `input!` takes what proconio's takes, and gives the same.

use proconio::marker::{self, Bytes, Chars, Isize1, Usize1};
use proconio::source::{once::OnceSource, Readable, Source};
use std::fmt::Debug;
use std::io::BufRead;
use std::str::FromStr;

/// A user's own type of two words.
enum Sum {}

impl Readable for Sum {
    type Output = i64;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> i64 {
        judge_input::input! { from source, a: i64, b: i64 }
        a + b
    }
}

/// Reads the `text` with both macros, and compares the `results`.
macro_rules! same {
    ($text:expr => $results:expr; $($body:tt)*) => {{
        let theirs = {
            proconio::input! { from OnceSource::from($text), $($body)* }
            format!("{:?}", $results)
        };
        judge_input::input! { from judge_input::Input::new($text.as_bytes()), $($body)* }
        assert_eq!(format!("{:?}", $results), theirs);
    }};
}

#[test]
fn every_form_reads_what_proconio_does() {
    same!("" => (););
    same!("1 x 2.5 true" => (a, b, c, d); a: u8, b: char, c: f64, d: bool,);
    same!("1 2" => { a += b; a }; mut a: i32, b: std::primitive::i32);
    same!("1 2 3" => (a, b); (a, _): (u8, u8), b: u8, (): (),);
    same!("1 2 3" => b; _: u8, b: (u8,), _: (u8));
    same!("2 1 2 3 4 5 6" => rows; n: usize, rows: [[i32; n + 1]; n]);
    same!("2 1 7 0" => lists; lists: [[marker::Usize1]]);
    same!("1 2 ab 2 5 6" => all; n: u8, all: [(marker::Usize1, Chars, [Isize1],); n]);
    same!("1 2 3 4" => (a, b); a: [std::num::NonZeroU8; 2], b: ((Usize1, u8), ()));
    same!("ab 1 2 3 4" => (word, sums); word: Bytes, sums: [Sum; 2]);
    same!("3 4" => (a, b); a: with judge_input::number("a", 1..=3), b: with judge_input::number("b", a..=9));
}

#[test]
fn a_type_may_be_a_parameter() {
    fn parsed<T: FromStr<Err = impl Debug> + Debug>() {
        same!("1 2" => items; items: [T; 2]);
    }
    fn readable<T: Readable<Output = impl Debug>>() {
        same!("1 2" => items; items: [T; 2]);
    }
    parsed::<u8>();
    readable::<Usize1>();
}

#[test]
#[should_panic(expected = "`input!` expected a value of type u8, found \"300\"")]
fn with_no_handle_on_stdin_a_bad_word_is_a_panic() {
    judge_input::input! { from OnceSource::from("300"), _: u8 }
}
