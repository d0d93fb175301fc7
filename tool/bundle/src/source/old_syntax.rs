//! Syntax of editions 2015 and 2018 that the pruner's parser, or a later edition, does not read.

use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;

/// `text` with the same meaning, in syntax that every edition reads.
pub fn update(text: &str, edition: u16) -> Result<String> {
    let mut edits = Edits::default();
    walk(&lex(text)?, edition == 2015, false, &mut edits);
    Ok(edits.apply(text, 0..text.len()))
}

/// A macro may print its tokens, so `in_macro` only a call of `try!` is changed.
fn walk(tokens: &Tokens, is_2015: bool, in_macro: bool, edits: &mut Edits) {
    for at in 0..tokens.len() {
        if is_2015 && is_later_keyword(tokens, at) && (!in_macro || tokens.is_call(at)) {
            edits.insert(tokens.bytes(at, at).start, "r#");
        }
        if is_2015 && !in_macro && tokens.is(at, "fn") && tokens.word(at + 1).is_some() {
            let list = outside_generics(tokens, at)
                .find(|&at| tokens.delimited(at, Delimiter::Parenthesis));
            list.into_iter().for_each(|list| name_parameters(&tokens.inside(list), edits));
        }
        if let Some(byte) = bare_closure_type(tokens, at).filter(|_| !in_macro) {
            edits.insert(byte, "dyn ");
        }
        if tokens.group(at).is_some() {
            let is_macro =
                tokens.is_call(at.wrapping_sub(2)) || tokens.is_macro_rules(at.wrapping_sub(3));
            walk(&tokens.inside(at), is_2015, in_macro || is_macro, edits);
        }
    }
}

/// The byte at which `dyn` is missing, if the `Fn` of `&Fn()`, `Box<Fn()>` or `&(Fn() + Send)` is here.
fn bare_closure_type(tokens: &Tokens, at: usize) -> Option<usize> {
    let start = |tokens: &Tokens, at: usize| {
        let is_closure = tokens.is_any(at, &["Fn", "FnMut", "FnOnce"])
            && tokens.delimited(at + 1, Delimiter::Parenthesis);
        is_closure.then(|| tokens.bytes(at, at).start)
    };
    let before = at.wrapping_sub(1);
    let is_type = tokens.is_any(before, &["mut", "const", "for"])
        || ['&', '<', '='].iter().any(|&mark| tokens.punct(before, mark))
        || tokens.punct(before.wrapping_sub(1), '\'') && tokens.word(before).is_some();
    is_type.then(|| start(tokens, at).or_else(|| start(&tokens.inside(at), 0)))?
}

/// Whether a name is here that edition 2018 made a keyword.
fn is_later_keyword(tokens: &Tokens, at: usize) -> bool {
    let next = at + 1;
    let starts_bound = tokens.word(next).is_some() && !tokens.is_any(next, &["as", "if", "in"])
        || tokens.punct(next, '\'')
        || tokens.delimited(next, Delimiter::Parenthesis);
    tokens.is_any(at, &["async", "await", "try"]) || tokens.is(at, "dyn") && !starts_bound
}

/// A trait's `fn f(u8)` becomes `fn f(_: u8)`.
fn name_parameters(list: &Tokens, edits: &mut Edits) {
    let places: Vec<_> = outside_generics(list, 0).collect();
    let is_name = |&at: &usize| {
        let is_in_path = list.colons(at) || list.colons(at.wrapping_sub(1));
        let is_self = list.is(at, "self") && !list.colons(at + 1);
        list.punct(at, ':') && !is_in_path || is_self || list.punct(at, '.')
    };
    for parameter in places.split(|&at| list.punct(at, ',')) {
        if let (Some(&first), false) = (parameter.first(), parameter.iter().any(is_name)) {
            edits.insert(list.bytes(first, first).start, "_: ");
        }
    }
}

/// The places from `start` on that are not after an open `<`.
fn outside_generics(tokens: &Tokens, start: usize) -> impl Iterator<Item = usize> + '_ {
    let mut depth = 0;
    (start..tokens.len()).filter(move |&at| {
        let is_outside = depth == 0;
        depth += i32::from(tokens.punct(at, '<'));
        depth -= i32::from(tokens.punct(at, '>') && !tokens.punct(at.wrapping_sub(1), '-'));
        is_outside
    })
}
