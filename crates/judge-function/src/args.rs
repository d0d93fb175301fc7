//! The arguments of one call.

use crate::page::{self, Split};
use crate::process::refuse;
use crate::Argument;

/// The arguments of one call, to be taken in order.
pub struct Args<'a> {
    split: Split<'a>,
    names: &'a [&'a str],
    taken: usize,
    /// For a design class, the call's number and its method.
    call: Option<(usize, &'a str)>,
}

impl<'a> Args<'a> {
    pub(crate) fn read(text: String, names: &'a [&'a str]) -> Self {
        let mut split = page::split(text);
        split.arrange(names).unwrap_or_else(|why| refuse(&why));
        Args { split, names, taken: 0, call: None }
    }

    pub(crate) fn of_call(call: (usize, &'a str), values: &'a str, names: &'a [&'a str]) -> Self {
        let call = Some(call);
        let split = Split::of_call(values, names).unwrap_or_else(|why| refuse_in(call, &why));
        Args { split, names, taken: 0, call }
    }

    /// The next argument. If it is missing or is no `T`, the program ends with status 2.
    pub fn take<T: Argument>(&mut self) -> T {
        let value = self.split.take(self.taken, self.names[self.taken]);
        self.taken += 1;
        if self.taken == self.names.len() {
            // The text's memory is the solution's from here on.
            self.split = Split::default();
        }
        value.unwrap_or_else(|why| refuse_in(self.call, &why))
    }
}

pub(crate) fn refuse_in(call: Option<(usize, &str)>, why: &str) -> ! {
    match call {
        Some((number, method)) => refuse(&format!("call {number}, {method:?}: {why}")),
        None => refuse(why),
    }
}
