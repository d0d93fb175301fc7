//! The expressions whose temporaries live on in edition 2021 while other code runs.
//!
//! The lint for a block's last expression finds temporaries that the one for `if let` misses, but only
//! where the block has a variable. So each of these expressions is shown to it as such a block.

use super::Fix;
use crate::syntax::tokens::Tokens;
use proc_macro2::Delimiter;
use std::ops::Range;

/// A variable whose dropping the lints take seriously.
const WITNESS: &str = "let _witness = ::std::io::stderr().lock();";

#[derive(Clone)]
pub struct Scope {
    pub bytes: Range<usize>,
    /// For what an `if let` tests, the change that makes that a `match`, as it is in 2021.
    pub as_match: Option<Fix>,
    /// How it is borrowed, if it is a place that a block would move out of.
    borrow: Option<&'static str>,
}

impl Scope {
    pub fn all(root: &Tokens) -> Vec<Scope> {
        let mut all = Vec::new();
        root.walk(|tokens, at| {
            all.extend(scrutinee(tokens, at).or_else(|| inner_tail(tokens, at)))
        });
        all
    }

    pub fn witness(&self) -> Fix {
        let (open, close) = match self.borrow {
            Some(borrow) => (format!("*{{ {WITNESS} {borrow}("), ")}"),
            None => (format!("{{ {WITNESS} "), "}"),
        };
        let Range { start, end } = self.bytes;
        vec![(start..start, open), (end..end, close.into())]
    }
}

/// E in `if let P = E {…} else …`, if both E and the `else` call anything.
fn scrutinee(tokens: &Tokens, at: usize) -> Option<Scope> {
    (tokens.is(at, "if") && tokens.is(at + 1, "let")).then_some(())?;
    let (first, body) = condition(tokens, at)?;
    let mut last = body;
    while tokens.is(last + 1, "else") {
        last = if tokens.is(last + 2, "if") { condition(tokens, last + 2)?.1 } else { last + 2 };
    }
    let mut is_call =
        |tokens: &Tokens, at| tokens.group(at).is_some() && !tokens.delimited(at, Delimiter::Brace);
    let otherwise = tokens.slice(body + 1..tokens.len().min(last + 1));
    if !tokens.slice(first..body).anywhere(&mut is_call) || !otherwise.anywhere(&mut is_call) {
        return None;
    }

    let (bytes, pattern) = (tokens.bytes(first, body - 1), tokens.slice(at + 2..first - 1));
    let (open, close) = if tokens.is(at.wrapping_sub(1), "else") { ("{ ", " }") } else { ("", "") };
    let end = tokens.bytes(last, last).end;
    let as_match = vec![
        (tokens.bytes(at, first - 1), format!("{open}match")),
        (bytes.end..bytes.end, format!(" {{ {} =>", pattern.stream())),
        (tokens.bytes(body + 1, body + 1), "_ =>".into()),
        (end..end, format!(" }}{close}")),
    ];
    let ends_in_call =
        tokens.delimited(body - 1, Delimiter::Parenthesis) || tokens.punct(body - 1, '?');
    let is_place = tokens.punct(first, '*') || !tokens.punct(first, '&') && !ends_in_call;
    let changes =
        pattern.anywhere(&mut |pattern, at| pattern.is(at, "ref") && pattern.is(at + 1, "mut"));
    let borrow = is_place.then_some(if changes { "&mut " } else { "&" });
    Some(Scope { bytes, as_match: Some(as_match), borrow })
}

/// For the `if` here, where the expression that it tests starts, and where its block is.
fn condition(tokens: &Tokens, at: usize) -> Option<(usize, usize)> {
    let is_equals = |&at: &usize| tokens.punct(at, '=') && !tokens.punct(at - 1, '.');
    let first = 1 + if tokens.is(at + 1, "let") { (at..tokens.len()).find(is_equals)? } else { at };
    let is_body =
        |&at: &usize| tokens.delimited(at, Delimiter::Brace) && !tokens.is(at - 1, "unsafe");
    Some((first, (first + 1..tokens.len()).find(is_body)?))
}

/// The last expression of a block that is an operand or an argument, or that a `match` or a method is given.
fn inner_tail(tokens: &Tokens, at: usize) -> Option<Scope> {
    tokens.delimited(at, Delimiter::Brace).then_some(())?;
    let before = at.checked_sub(1 + usize::from(tokens.is(at.wrapping_sub(1), "unsafe")));
    let is_operand = match before {
        Some(before) => {
            "=+-*/%&^,".chars().any(|mark| tokens.punct(before, mark))
                || tokens.is_any(before, &["match", "in"])
        }
        None => tokens.word(at + 1).is_none(),
    };
    // A function's body may follow the comma that ends its bounds.
    let mut head = (0..at)
        .rev()
        .take_while(|&at| !tokens.delimited(at, Delimiter::Brace) && !tokens.punct(at, ';'));
    let is_operand = is_operand && !head.any(|at| tokens.is(at, "where"));
    (is_operand && at + 1 < tokens.len() && !tokens.punct(at + 1, ';')).then_some(())?;
    let block: syn::Block = syn::parse2(tokens.slice(at..at + 1).stream()).ok()?;
    let syn::Stmt::Expr(tail, None) = block.stmts.last()? else { return None };
    let tail = Tokens::from(quote::ToTokens::to_token_stream(tail));
    let calls = (0..tail.len()).any(|at| tail.delimited(at, Delimiter::Parenthesis));
    calls.then(|| Scope { bytes: tail.bytes(0, tail.len()), as_match: None, borrow: None })
}
