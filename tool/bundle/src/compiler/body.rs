//! The instructions of one function in LLVM's text: which may follow which, and what memory they name.

use std::collections::HashMap;

pub struct Body<'a> {
    pub lines: Vec<&'a str>,
    /// The line of each register, and of each block's label.
    defined: HashMap<&'a str, usize>,
}

/// Where a pointer leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place<'a> {
    /// Into a variable or a temporary of this function, which is declared on this line.
    Slot(usize),
    /// Into the function's result.
    Result,
    /// This far from some other pointer.
    Offset(&'a str),
}

impl<'a> Body<'a> {
    pub fn read(text: &'a str) -> Self {
        let heads = text.lines().enumerate().filter_map(|(at, line)| {
            let head = line.split_whitespace().next()?;
            Some((head.strip_prefix('%').or(head.strip_suffix(':'))?, at))
        });
        Body { lines: text.lines().collect(), defined: heads.collect() }
    }

    fn line_of(&self, name: &str) -> Option<usize> {
        self.defined.get(name.strip_prefix('%')?).copied()
    }

    /// The lines that `pending` lead to by any branch, depth first. It goes on from none at which it `stops`.
    pub fn reach(&self, mut pending: Vec<usize>, stops: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut seen, mut found) = (vec![false; self.lines.len()], Vec::new());
        while let Some(at) = pending.pop() {
            if seen.get_mut(at).is_none_or(|seen| std::mem::replace(seen, true)) {
                continue;
            }
            found.push(at);
            // An empty line ends a block.
            if !stops(at) && !self.lines[at].is_empty() {
                pending
                    .extend(operands(self.lines[at], "label ").filter_map(|it| self.line_of(it)));
                pending.push(at + 1);
            }
        }
        found
    }

    /// Those of the pointers that this line names.
    pub fn places(&self, at: usize) -> impl Iterator<Item = Place<'a>> + '_ {
        operands(self.lines[at], "ptr ").map(|pointer| self.place(pointer))
    }

    fn place(&self, pointer: &str) -> Place<'a> {
        match self.line_of(pointer) {
            Some(at) if self.lines[at].contains(" = alloca ") => Place::Slot(at),
            Some(at) if self.lines[at].contains(" = getelementptr ") => {
                match self.places(at).next() {
                    Some(Place::Offset(_)) | None => {
                        Place::Offset(self.lines[at].split(", ").nth(2).unwrap_or_default())
                    }
                    Some(whole) => whole,
                }
            }
            None if pointer == "%_0" => Place::Result,
            _ => Place::Offset(""),
        }
    }

    /// Whether this line reads or writes memory that other code may reach, as it cannot a temporary.
    pub fn is_access(&self, at: usize) -> bool {
        let is_shared = |place| match place {
            Place::Slot(at) => {
                !self.lines[at].trim_start_matches([' ', '%', '_']).starts_with(char::is_numeric)
            }
            Place::Result => false,
            Place::Offset(_) => true,
        };
        [" load ", " store ", "@llvm.mem"].iter().any(|word| self.lines[at].contains(word))
            && self.places(at).any(is_shared)
    }

    pub fn never_returns(&self, call: usize) -> bool {
        self.lines.get(call + 1).is_some_and(|next| next.starts_with("  unreachable"))
    }
}

/// The register or the symbol that follows each `kind`, such as `ptr `.
fn operands<'a>(line: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = line.split(kind).skip(1);
    rests.filter_map(|rest| rest.split([' ', ',', ')']).find(|word| word.starts_with(['%', '@'])))
}
