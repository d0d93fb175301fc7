//! How `input!` reads one value. It parses for itself, so that it can name a bad word with its type.

use crate::reader::{is_space, Lack};
use crate::stdin;
use proconio::marker::Usize1;
pub use proconio::source::RuntimeReadable;
use proconio::source::{Readable, Source};
use std::io::{self, BufRead};
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::OnceLock;

/// A word that was refused, or why there was none.
pub type Found<'a> = Result<&'a str, Lack>;

/// What reports broken input, once [`stdin`](crate::stdin) has been called.
pub static REPORT: OnceLock<fn(&str, Found<'_>) -> !> = OnceLock::new();

#[cold]
#[track_caller]
pub fn refuse(expected: &str, found: Found<'_>) -> ! {
    if let Some(report) = REPORT.get() {
        report(expected, found);
    }
    let found = found.map_or_else(|lack| lack.words().into(), |word| format!("{:?}", word));
    panic!("`input!` expected {}, found {}", expected, found)
}

/// The source of an `input!`.
pub struct Words {
    /// The last word that it gave.
    last: String,
}

#[allow(clippy::new_without_default)]
impl Words {
    #[inline]
    pub fn new() -> Self {
        Words { last: String::with_capacity(24) }
    }
}

// `Source` wants a reader type that it never uses.
impl Source<io::Empty> for Words {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        match stdin::with(|reader| reader.word(&mut self.last, |_| false)) {
            Ok(()) => Some(&self.last),
            Err(Lack::End) => None,
            Err(lack) => refuse("a value", Err(lack)),
        }
    }

    fn next_token_unwrap(&mut self) -> &str {
        self.next_token().unwrap_or_else(|| refuse("another value", Err(Lack::End)))
    }

    fn is_empty(&mut self) -> bool {
        stdin::with(|reader| reader.take_while(|c| c <= ' ' || is_space(c))) == Err(Lack::End)
    }
}

/// A type in an `input!`. Where its `read` does not apply, the call goes on to a [`Marker`].
pub struct Kind<T>(pub PhantomData<T>);

/// The same for proconio's markers. Any other goes on to [`Other`].
pub struct Marker<T>(PhantomData<T>);

pub struct Other<T>(PhantomData<T>);

impl<T: FromStr> Kind<T> {
    #[track_caller]
    pub fn read<R: BufRead>(&self, source: &mut impl Source<R>) -> T {
        let word = source.next_token().ok_or(Lack::End);
        let expected = match word.map(str::parse) {
            Ok(Ok(value)) => return value,
            Ok(_) => format!("a value of type {}", std::any::type_name::<T>()),
            Err(_) => "another value".into(),
        };
        refuse(&expected, word)
    }
}

impl Marker<Usize1> {
    #[track_caller]
    pub fn read<R: BufRead>(&self, source: &mut impl Source<R>) -> usize {
        match Kind::<usize>(PhantomData).read(source) {
            0 => refuse("a number from 1", Ok("0")),
            number => number - 1,
        }
    }
}

impl<T: Readable> Other<T> {
    pub fn read<R: BufRead>(&self, source: &mut impl Source<R>) -> T::Output {
        T::read(source)
    }
}

impl<T> Deref for Kind<T> {
    type Target = Marker<T>;

    fn deref(&self) -> &Marker<T> {
        &Marker(PhantomData)
    }
}

impl<T> Deref for Marker<T> {
    type Target = Other<T>;

    fn deref(&self) -> &Other<T> {
        &Other(PhantomData)
    }
}
