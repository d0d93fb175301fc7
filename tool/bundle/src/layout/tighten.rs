//! Shorter ways to write a library's imports and lists, for the layouts that have no room to spare.

use crate::syntax::tokens::{lex, Edits, Tokens, KEYWORDS};
use anyhow::Result;
use proc_macro2::Delimiter;

/// `code` is one `mod` item. Macros are left alone, as they may tell the two forms apart.
pub fn tighten(code: &str) -> Result<String> {
    let (tokens, mut edits) = (lex(code)?, Edits::default());
    let name = tokens.word(1).unwrap_or_default();
    walk(&tokens.inside(2), &name, 0, code, &mut edits);
    Ok(edits.apply(code, 0..code.len()))
}

/// `depth` counts the modules between here and the library's own.
fn walk(tokens: &Tokens, library: &str, depth: usize, code: &str, edits: &mut Edits) {
    let is_import = |at: usize| {
        tokens.is(at, "use") && tokens.item_start(at) == at && !tokens.punct(at + 1, '<')
    };
    let mut at = 0;
    while at < tokens.len() {
        let is_own = |at: usize| {
            depth < 2
                && tokens.is(at, "crate")
                && tokens.colons(at + 1)
                && tokens.is(at + 3, library)
        };
        // How many tokens an import's first step has, which the next import may share.
        let step = |at: usize| if is_own(at + 1) { 6 } else { 3 };
        let rest = |at: usize| {
            (tokens.colons(at + step(at) - 1) && tokens.word(at + 1).is_some())
                .then(|| at + step(at) + 1)
        };
        let start = |at: usize| rest(at).map(|rest| &code[tokens.bytes(at + 1, rest - 1)]);
        let run = std::iter::successors(Some(at), |&at| Some(tokens.semicolon(at) + 1));
        let run: Vec<_> = run
            .take_while(|&next| {
                is_import(next) && start(next).is_some() && start(next) == start(at)
            })
            .collect();
        if let [_, .., last] = run[..] {
            let branches = run
                .iter()
                .filter_map(|&at| Some(&code[tokens.bytes(rest(at)?, tokens.semicolon(at) - 1)]));
            let first = if is_own(at + 1) {
                ["self::", "super::"][depth]
            } else {
                start(at).unwrap_or_default()
            };
            let end = tokens.semicolon(last);
            edits.replace(
                tokens.bytes(at, end),
                format!("use {first}{{{}}};", branches.collect::<Vec<_>>().join(",")),
            );
            at = end;
        } else if is_own(at) && tokens.colons(at + 4) {
            edits.replace(tokens.bytes(at, at + 3), ["self", "super"][depth]);
        } else if tokens.group(at).is_some()
            && !tokens.is_call(at.wrapping_sub(2))
            && !tokens.is_macro_rules(at.wrapping_sub(3))
        {
            let inside = tokens.inside(at);
            // `(a,)` is a tuple, and `(a)` is not.
            let is_call = tokens.word(at.wrapping_sub(1)).is_some()
                && !tokens.is_any(at - 1, KEYWORDS)
                && !tokens.punct(at.wrapping_sub(2), '\'');
            let is_list = is_call || !tokens.delimited(at, Delimiter::Parenthesis);
            if is_list && inside.punct(inside.len().wrapping_sub(1), ',') {
                edits.replace(inside.bytes(inside.len() - 1, inside.len()), "");
            }
            walk(
                &inside,
                library,
                depth + usize::from(tokens.is(at.wrapping_sub(2), "mod")),
                code,
                edits,
            );
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn imports_are_merged_and_macros_and_tuples_are_kept() {
        let code = "mod l { mod a { use crate::l::b::B; use crate::l::{C, D}; use std::io; #[cfg(x)] use std::fs; \
            fn f() { g(1, 2,); (h::<A, B>(),); crate::l::i(); m!(crate::l::i, 2,); } } }";
        let short =
            "mod l { mod a { use super::{b::B,{C, D}}; use std::io; #[cfg(x)] use std::fs; \
            fn f() { g(1, 2); (h::<A, B>(),); super::i(); m!(crate::l::i, 2,); } } }";
        assert_eq!(crate::layout::tighten(code).unwrap(), short);
    }
}
