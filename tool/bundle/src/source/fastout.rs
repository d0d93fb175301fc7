//! proconio's `#[fastout]`, the one procedural macro that contestants cannot do without.
//!
//! A procedural macro runs inside the compiler and has no source to inline, so its effect is
//! written out: within the function, `print!` and `println!` go to a buffer, flushed as it ends.

use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;

const BUFFERING: &str = r#"
    #[allow(unused)]
    let mut fastout = std::io::BufWriter::new(std::io::stdout().lock());
    #[allow(unused)]
    macro_rules! print {
        ($($text:tt)*) => { std::io::Write::write_fmt(&mut fastout, format_args!($($text)*)).unwrap() };
    }
    #[allow(unused)]
    macro_rules! println {
        () => { print!("\n") };
        ($($text:tt)*) => { print!("{}\n", format_args!($($text)*)) };
    }"#;

pub fn expand(text: &str) -> Result<String> {
    let mut edits = Edits::default();
    lex(text)?.walk(|tokens, at| {
        if tokens.is(at, "use") {
            drop_import(&tokens.slice(at + 1..tokens.semicolon(at)), &mut edits).then(|| {
                edits.remove(text, tokens.bytes(tokens.item_start(at), tokens.semicolon(at)))
            });
        }
        let Some(bracket) = tokens.attribute(at) else { return };
        let meta = tokens.inside(bracket);
        let body = (bracket..tokens.len()).find(|&body| tokens.delimited(body, Delimiter::Brace));
        if let (true, Some(body)) = (meta.is(meta.len().wrapping_sub(1), "fastout"), body) {
            edits.remove(text, tokens.bytes(at, bracket));
            edits.insert(tokens.bytes(body, body).start + 1, BUFFERING);
        }
    });
    Ok(edits.apply(text, 0..text.len()))
}

/// Takes `fastout` out of a `use` tree. Returns true, with no edit, if the whole tree should go.
fn drop_import(tree: &Tokens, edits: &mut Edits) -> bool {
    let last = tree.len().wrapping_sub(1);
    let list = tree.inside(last);
    let branches = list.split_commas();
    let gone: Vec<_> = branches.iter().filter(|branch| drop_import(branch, edits)).collect();
    if gone.len() == branches.len() {
        return !gone.is_empty() || tree.is(last, "fastout");
    }
    for branch in gone {
        // With the comma after it, up to the next branch.
        let bytes = branch.bytes(0, branch.len());
        let next =
            branches.iter().map(|other| other.bytes(0, 0).start).find(|&start| start > bytes.start);
        edits.replace(bytes.start..next.unwrap_or(list.bytes(0, list.len()).end), "");
    }
    false
}
