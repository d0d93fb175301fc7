//! Edition 2024 ends the temporaries of an `if let` before its `else`. A `match` keeps them in every edition.

use crate::editions::Fix;
use crate::syntax::tokens::lex;
use anyhow::Result;
use std::ops::Range;
use syn::{parse::Parse, spanned::Spanned, Expr, ExprIf};

/// For each `if let` with an `else`: the bytes of what it tests, and the change that makes it a `match`.
pub fn as_matches(text: &str) -> Result<Vec<(Range<usize>, Fix)>> {
    let mut all = Vec::new();
    // A macro's `$name` becomes a name, so that the macro's body can be parsed.
    lex(&text.replace('$', "_"))?.walk(|tokens, at| {
        let is_one = tokens.is(at, "if") && tokens.is(at + 1, "let");
        let length = is_one.then(|| tokens.parsed_length(at, ExprIf::parse)).flatten();
        let Some(whole) = length.map(|length| tokens.slice(at..at + length)) else { return };
        let Ok(ExprIf { cond, else_branch: Some((otherwise, _)), .. }) =
            syn::parse2(whole.stream())
        else {
            return;
        };
        let Expr::Let(test) = *cond else { return };
        let (bytes, tested) = (whole.bytes(0, whole.len()), test.expr.span().byte_range());
        let (open, close) =
            if tokens.is(at.wrapping_sub(1), "else") { ("{ ", " }") } else { ("", "") };
        let fix = vec![
            (bytes.start..tested.start, format!("{open}match ")),
            (tested.end..tested.end, format!(" {{ {} =>", &text[test.pat.span().byte_range()])),
            (otherwise.span.byte_range(), "_ =>".into()),
            (bytes.end..bytes.end, format!(" }}{close}")),
        ];
        all.push((tested, fix));
    });
    // Where two end at one byte, the inner one must close first.
    all.reverse();
    Ok(all)
}
