//! From edition 2024 on, a returned `impl Trait` may borrow from every argument. Before, it must name
//! what it borrows from.
//!
//! `use<'a>` says that, but needs Rust 1.82; and `+ 'a` says more, which may be untrue. A bound on a
//! trait that every type has says just enough, to any compiler.

use super::Fix;
use crate::compiler::rustc::Report;
use crate::syntax::tokens::{lex, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;
use std::collections::BTreeSet;
use std::ops::Range;

/// The compiler's, for a borrow that is not named.
pub const ERROR: &str = "E0700";
const TRAIT: &str = "crate::MayBorrow<";
const DEFINITION: &str = "\n\npub trait MayBorrow<'a> {}\nimpl<T: ?Sized> MayBorrow<'_> for T {}\n";

/// What the root of `text` lacks, if anything.
pub fn definition(text: &str) -> &'static str {
    if text.contains(TRAIT) && !text.contains(DEFINITION.trim()) {
        DEFINITION
    } else {
        ""
    }
}

fn bounds(lifetimes: impl IntoIterator<Item = String>) -> String {
    lifetimes.into_iter().map(|name| format!(" + {TRAIT}'{name}>")).collect()
}

fn lifetime(tokens: &Tokens, at: usize) -> Option<String> {
    tokens.word(at + 1).filter(|name| tokens.punct(at, '\'') && name != "static")
}

/// Takes the place of each `+ use<…>`.
pub fn from_lists(text: &str) -> Result<Fix> {
    let mut fix = Fix::new();
    lex(text)?.walk(|tokens, at| {
        if tokens.punct(at, '+') && tokens.is(at + 1, "use") && tokens.punct(at + 2, '<') {
            let end = tokens.closing_angle(at + 2);
            let named = (at..end).filter_map(|at| lifetime(tokens, at));
            fix.push((tokens.bytes(at, end), bounds(named).trim_start().into()));
        }
    });
    Ok(fix)
}

/// Gives each `impl Trait` that the compiler faults for it every lifetime of its function.
pub fn name_borrows(text: &str, report: &Report) -> Result<Fix> {
    let spans = report.errors().filter(|error| error.code() == ERROR).flat_map(|it| &it.spans);
    let types = spans.filter(|span| span.label.as_deref() == Some("opaque type defined here"));
    let types: BTreeSet<_> = types.map(|span| (span.bytes().start, span.bytes().end)).collect();
    let (root, mut fix) = (lex(text)?, Fix::new());
    for (start, end) in types {
        let mut lifetimes = Lifetimes::default();
        lifetimes.of_function(&root, start, None);
        // With none in sight, a type such as `Chars` hides it.
        let names = if lifetimes.names.is_empty() { ["_".into()].into() } else { lifetimes.names };
        fix.push((end..end, bounds(names)));
        lifetimes.fix.retain(|edit| !fix.contains(edit));
        fix.extend(lifetimes.fix);
    }
    Ok(fix)
}

/// Those in scope of a return type, and the changes that give a name to each that had none.
#[derive(Default)]
struct Lifetimes {
    names: BTreeSet<String>,
    fix: Fix,
}

impl Lifetimes {
    /// `byte` is in the return type. `around` is the head of the impl whose items `tokens` are.
    fn of_function(&mut self, tokens: &Tokens, byte: usize, around: Option<&Tokens>) {
        let Some(at) = (0..tokens.len()).find(|&at| tokens.bytes(at, at).end > byte) else {
            return;
        };
        let is_end =
            |&end: &usize| tokens.delimited(end, Delimiter::Brace) || tokens.punct(end, ';');
        let head = tokens.slice((0..at).rfind(is_end).map_or(0, |end| end + 1)..at);
        let keyword = (0..head.len()).find(|&at| head.is_any(at, &["fn", "impl"]));
        if tokens.delimited(at, Delimiter::Brace) {
            let head =
                keyword.filter(|&at| head.is(at, "impl")).map(|at| head.slice(at..head.len()));
            return self.of_function(&tokens.inside(at), byte, head.as_ref());
        }
        let Some(name) = keyword.map(|at| at + 1) else { return };
        let list = if head.punct(name + 1, '<') { head.closing_angle(name + 1) } else { name } + 1;
        self.add(&head, name, &head.inside(list), "arg");
        if let Some(head) = around {
            self.add(head, 0, head, "own");
        }
    }

    /// Takes those that `head` declares after the token `before`, and declares those that `types` elide.
    fn add(&mut self, head: &Tokens, before: usize, types: &Tokens, stem: &str) {
        let has_list = head.punct(before + 1, '<');
        let end = if has_list { head.closing_angle(before + 1) } else { before };
        let is_declared = |&at: &usize| at == before + 2 || head.punct(at - 1, ',');
        self.names
            .extend((before + 2..end).filter(is_declared).filter_map(|at| lifetime(head, at)));

        let (mut elided, mut declared) = (Vec::new(), String::new());
        find_elided(types, &mut elided);
        for (number, bytes) in elided.into_iter().enumerate() {
            let name = format!("{stem}{number}");
            declared += &format!("'{name}, ");
            self.fix.push((bytes, format!("'{name} ")));
            self.names.insert(name);
        }
        if !declared.is_empty() {
            let last = before + usize::from(has_list);
            let list = if has_list {
                declared
            } else {
                format!("<{}>", declared.trim_end_matches([',', ' ']))
            };
            let at = head.bytes(last, last).end;
            self.fix.push((at..at, list));
        }
    }
}

/// Where a lifetime's name can go, for each `&` that has none and each `'_`.
fn find_elided(types: &Tokens, found: &mut Vec<Range<usize>>) {
    // Those of `Fn(&T) -> &U` are the closure's own.
    let mut in_closure = false;
    for at in 0..types.len() {
        in_closure = in_closure && !types.punct(at, ',')
            || types.is_any(at, &["fn", "Fn", "FnMut", "FnOnce"]);
        let is_pattern = types.punct(at + 2, ':') && !types.colons(at + 2);
        if in_closure {
            continue;
        } else if types.punct(at, '&') && !types.punct(at + 1, '\'') && !is_pattern {
            found.push(types.bytes(at, at).end..types.bytes(at, at).end);
        } else if types.punct(at, '\'') && types.is(at + 1, "_") {
            found.push(types.bytes(at, at + 1));
        }
        find_elided(&types.inside(at), found);
    }
}
