//! The words and parameters of edition 2015 that later editions do not parse.

use crate::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;

/// `text` with the same meaning, in syntax that every edition reads.
pub fn update(text: &str) -> Result<String> {
    let mut edits = Edits::default();
    walk(&lex(text)?, false, &mut edits);
    Ok(edits.apply(text, 0..text.len()))
}

/// A macro may print its tokens, so `in_macro` only a call of `try!` is changed.
fn walk(tokens: &Tokens, in_macro: bool, edits: &mut Edits) {
    for at in 0..tokens.len() {
        if tokens.group(at).is_some() {
            let is_macro =
                tokens.is_call(at.wrapping_sub(2)) || tokens.is_macro_rules(at.wrapping_sub(3));
            walk(&tokens.inside(at), in_macro || is_macro, edits);
        } else if is_later_keyword(tokens, at) && (!in_macro || tokens.is_call(at)) {
            edits.insert(tokens.bytes(at, at).start, "r#");
        } else if tokens.is(at, "fn") && tokens.word(at + 1).is_some() && !in_macro {
            let list = outside_generics(tokens, at)
                .find(|&at| tokens.delimited(at, Delimiter::Parenthesis));
            list.into_iter().for_each(|list| name_parameters(&tokens.inside(list), edits));
        }
    }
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
