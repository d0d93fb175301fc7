//! Finding code that means something else in edition 2024, where the compiler's lints miss it.

use crate::compiler::diagnostics::{Finding, Located};
use crate::compiler::rustc::Rustc;
use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;
use std::collections::BTreeSet;
use std::ops::Range;

/// A value whose dropping the compiler takes seriously.
const PROBE: &str = "{ let _probe = ::std::io::stderr().lock(); ";

/// Where in `within` an `if let` with an `else` holds a guard, such as a `RefCell`'s, that only
/// edition 2024 drops before the `else`.
///
/// The lint for that misses a guard that is dereferenced. The lint for a block's last expression does
/// not, so it is shown each scrutinee as one.
pub fn guard_held_in_else(
    text: &str,
    within: Range<usize>,
    rustc: &Rustc,
) -> Result<Option<usize>> {
    let mut scrutinees = Vec::new();
    lex(text)?.walk(|tokens, at| {
        scrutinees.extend(scrutinee(tokens, at).filter(|bytes| within.contains(&bytes.start)))
    });
    scrutinees.sort_by_key(|bytes| bytes.start);
    scrutinees.dedup_by(|inner, outer| inner.start < outer.end);
    if scrutinees.is_empty() {
        return Ok(None);
    }
    let mut edits = Edits::default();
    for bytes in &scrutinees {
        edits.insert(bytes.start, PROBE);
        edits.insert(bytes.end, "}");
    }
    let report = rustc.lint(&edits.apply(text, 0..text.len()), 2021, "tail_expr_drop_order")?;
    let found = report.diagnostics.iter().filter(|found| found.code() == "tail_expr_drop_order");
    let found: Vec<_> = found
        .flat_map(|found| &found.spans)
        .filter(|span| span.is_primary)
        .map(|span| span.bytes().start)
        .collect();
    let is_found = |(before, bytes): &(usize, &Range<usize>)| {
        let start = bytes.start + before * (PROBE.len() + 1) + PROBE.len();
        found.iter().any(|at| (start..start + bytes.len()).contains(at))
    };
    Ok(scrutinees.iter().enumerate().find(is_found).map(|(_, bytes)| bytes.start))
}

/// For `if let … = E {…} else`, the bytes of E, if it calls anything.
fn scrutinee(tokens: &Tokens, at: usize) -> Option<Range<usize>> {
    (tokens.is(at, "if") && tokens.is(at + 1, "let")).then_some(())?;
    let first =
        1 + (at..tokens.len()).find(|&at| tokens.punct(at, '=') && !tokens.punct(at - 1, '.'))?;
    let body = (first + 1..tokens.len()).find(|&at| tokens.delimited(at, Delimiter::Brace))?;
    let calls = (first..body).any(|at| tokens.group(at).is_some());
    (calls && tokens.is(body + 1, "else")).then(|| tokens.bytes(first, body - 1))
}

/// From 2024 on, `$e:expr` takes `_` and `const {…}`. Returns each call of one of the bundle's macros
/// that has either among its arguments: its macro's name, and whether an argument starts so.
pub fn calls_with_new_expressions(text: &str) -> Result<Vec<(usize, String, bool)>> {
    let (tokens, mut calls) = (lex(text)?, Vec::new());
    let mut defined = BTreeSet::new();
    tokens.walk(|tokens, at| {
        defined.extend(tokens.is_macro_rules(at).then(|| tokens.word(at + 2)).flatten())
    });
    let is_new = |tokens: &Tokens, at: usize| {
        tokens.is(at, "_") || tokens.is(at, "const") && tokens.group(at + 1).is_some()
    };
    tokens.walk(|tokens, at| {
        let Some(name) =
            tokens.word(at).filter(|name| tokens.is_call(at) && defined.contains(name))
        else {
            return;
        };
        let arguments = tokens.inside(at + 2);
        if arguments.anywhere(&mut |tokens, at| is_new(tokens, at)) {
            let is_whole = arguments
                .split_commas()
                .iter()
                .any(|argument| is_new(argument, 0) && !argument.punct(1, ':'));
            calls.push((tokens.bytes(at, at).start, name, is_whole));
        }
    });
    Ok(calls)
}

/// Whether `code` defines this macro with an `expr` fragment that a later arm could take over from.
pub fn has_rival_arms(code: &str, name: &str) -> Result<bool> {
    Ok(lex(code)?.anywhere(&mut |tokens, at| {
        let body = || tokens.inside(at + 3);
        tokens.is_macro_rules(at) && tokens.is(at + 2, name) && {
            let arms: Vec<_> = crate::syntax::expand::arms(&body()).collect();
            arms.iter().rev().skip(1).any(|&arm| body().inside(arm).words().contains("expr"))
        }
    }))
}
