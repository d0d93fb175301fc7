//! A library's code as the bundle shows it.

use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};

/// Formats `code`, indented with tabs: modules nest deeply, and spaces would be a quarter of it.
pub fn format(code: &str) -> Result<String> {
    let spaced = pretty(code)?;
    let mut literals = Vec::new();
    lex(&spaced)?.walk(|tokens, at| {
        if matches!(&tokens.0[at], TokenTree::Literal(literal) if literal.to_string().contains('\n')) {
            literals.push(tokens.bytes(at, at));
        }
    });
    let (mut tabbed, mut start) = (String::new(), 0);
    for line in spaced.split_inclusive('\n') {
        let in_literal = literals.iter().any(|bytes| bytes.start < start && start < bytes.end);
        let levels =
            if in_literal { 0 } else { line.bytes().take_while(|&byte| byte == b' ').count() / 4 };
        tabbed.extend([&"\t".repeat(levels), &line[levels * 4..]]);
        start += line.len();
    }
    Ok(tabbed)
}

/// prettyplease rewrites the arguments of the macros that it knows, and can lose some on the way:
/// the last item of a `thread_local!` with no `;`, for one. So its result is checked.
fn pretty(code: &str) -> Result<String> {
    let mut edits = Edits::default();
    lex(code)?.walk(|tokens, at| {
        let items = tokens.inside(at + 2);
        if tokens.is(at, "thread_local")
            && items.is_any(0, &["static", "pub"])
            && !items.punct(items.len() - 1, ';')
        {
            edits.insert(items.bytes(0, items.len()).end, ";");
        }
        // It also drops the `;` after a block's last `if let`, whose temporaries would then live longer.
        let block = tokens.inside(at);
        if tokens.delimited(at, Delimiter::Brace) && ends_with_if_let(&block) {
            edits.insert(block.bytes(0, block.len()).end, "()");
        }
    });
    let pretty = prettyplease::unparse(&syn::parse_str(&edits.apply(code, 0..code.len()))?);
    Ok(if words(&pretty)? == words(code)? { pretty } else { without_gaps(code)? })
}

/// With a `;` and no last `else`, and outside a macro's definition.
fn ends_with_if_let(block: &Tokens) -> bool {
    let Some(last) = block.len().checked_sub(1).filter(|&last| block.punct(last, ';')) else {
        return false;
    };
    let ends_in_if = block.delimited(last.wrapping_sub(1), Delimiter::Brace)
        && (0..last)
            .rev()
            .take_while(|&at| !block.punct(at, ';'))
            .any(|at| block.is(at, "if") && block.is(at + 1, "let"));
    ends_in_if
        && syn::parse::Parser::parse2(syn::Block::parse_within, block.stream()).is_ok_and(|all| {
            matches!(all.last(), Some(syn::Stmt::Expr(syn::Expr::If(_), _)))
                && !block.is(last.wrapping_sub(2), "else")
        })
}

fn words(code: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    lex(code)?.walk(|tokens, at| {
        if matches!(tokens.0[at], TokenTree::Ident(_) | TokenTree::Literal(_))
            && !tokens.is(at, "in")
        {
            words.push(tokens.0[at].to_string());
        }
    });
    Ok(words)
}

/// The author's own layout, less comments and the blank space that pruning leaves.
fn without_gaps(code: &str) -> Result<String> {
    let mut pieces = Vec::new();
    lex(code)?.walk(|tokens, at| match tokens.group(at) {
        Some(group) => {
            pieces.extend([group.span_open().byte_range(), group.span_close().byte_range()])
        }
        None => pieces.push(tokens.bytes(at, at)),
    });
    pieces.sort_by_key(|bytes| bytes.start);
    let (mut kept, mut done) = (String::new(), 0);
    for bytes in pieces.into_iter().filter(|bytes| !bytes.is_empty()) {
        let gap = code.get(done..bytes.start).unwrap_or_default();
        kept += match gap.rfind('\n') {
            Some(line) if gap[line..].trim().is_empty() => &gap[line..],
            _ if gap.is_empty() => "",
            _ => " ",
        };
        kept += &code[bytes.start.max(done)..bytes.end];
        done = bytes.end;
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_loses_nothing_and_leaves_strings_alone() {
        let formatted = format("mod m { thread_local!(static A: &str = \"a\n    b\"); }").unwrap();
        assert!(formatted.contains("\n\t\tstatic A: &str = \"a\n    b\";"), "{formatted}");
    }

    #[test]
    fn the_fallback_keeps_the_layout() {
        let code = "fn f<'a>(x: &'a u8) { // why\n   \n\n    x  /* c */ .y()\n}";
        assert_eq!(without_gaps(code).unwrap(), "fn f<'a>(x: &'a u8) {\n    x .y()\n}");
    }
}
