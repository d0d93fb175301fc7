//! Macro calls that another edition may match with another arm.

use crate::syntax::tokens::{lex, Tokens};
use anyhow::Result;
use std::collections::BTreeSet;

pub fn has_new_expressions(text: &str) -> Result<bool> {
    Ok(!calls_with_new_expressions(text)?.is_empty())
}

/// The byte of a call whose arm would change if the macros at the bytes that `moves` were of 2021.
pub fn other_arm(text: &str, moves: impl Fn(usize) -> bool) -> Result<Option<usize>> {
    let (root, calls) = (lex(text)?, calls_with_new_expressions(text)?);
    let mut whole = calls.into_iter().filter(|call| call.2);
    Ok(whole.find(|(_, name, _)| has_rival_arms(&root, name, &moves)).map(|call| call.0))
}

/// From 2024 on, `$e:expr` takes `_` and `const {…}`. Returns each call of one of the bundle's macros
/// that has either among its arguments: its macro's name, and whether an argument starts so.
fn calls_with_new_expressions(text: &str) -> Result<Vec<(usize, String, bool)>> {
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

/// Whether this macro has an `expr` fragment that a later arm could take over from.
fn has_rival_arms(root: &Tokens, name: &str, moves: impl Fn(usize) -> bool) -> bool {
    root.anywhere(&mut |tokens, at| {
        let body = || tokens.inside(at + 3);
        tokens.is_macro_rules(at)
            && tokens.is(at + 2, name)
            && moves(tokens.bytes(at, at).start)
            && {
                let arms: Vec<_> = crate::syntax::expand::arms(&body()).collect();
                arms.iter().rev().skip(1).any(|&arm| body().inside(arm).words().contains("expr"))
            }
    })
}
