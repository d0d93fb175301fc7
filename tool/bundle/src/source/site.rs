//! A solution that is a function. Its bundle has no `main`, so wherever it is compiled, a stand-in for
//! the rest of the site's file follows it.

use crate::syntax::tokens::{lex, Edits};
use anyhow::{Context, Result};
use contest_judge::problem::workspace::Binary;
use contest_judge::problem::{Function, Problem};
use contest_judge::{files, Fault};

/// The site's types, and the `main` of the problem's driver. Nothing else of that file is taken, since
/// the site has none of it.
pub fn stand_in(binary: &Binary) -> Result<String> {
    let path = &binary.target.src_path;
    let text = files::read_text(path)?;
    let tokens = lex(&text)?;
    let main = (0..tokens.len()).find(|&at| tokens.is(at, "fn") && tokens.is(at + 1, "main"));
    let main = main.with_context(|| format!("{} has no `fn main`", files::show(path)))?;
    Ok(format!("\njudge_function::site!();\n{}\n", &text[tokens.bytes(main, main + 3)]))
}

/// The solution's code without a `struct Solution;`, which keeps an editor content and which the site has.
pub fn without_marker(code: &str, function: &Function) -> Result<String> {
    let tokens = lex(code)?;
    let is_marker = |&at: &usize| {
        let is_bare = tokens.punct(at + 2, ';')
            || tokens.group(at + 2).is_some_and(|it| it.stream().is_empty());
        tokens.is(at, "struct") && tokens.is(at + 1, "Solution") && is_bare && !function.is_class
    };
    let mut edits = Edits::default();
    if let Some(at) = (0..tokens.len()).find(is_marker) {
        edits.remove(code, tokens.bytes(tokens.item_start(at), at + 2));
    }
    Ok(edits.apply(code, 0..code.len()))
}

/// Why the site could not compile `bundle`, although the stand-in can.
pub fn clash(bundle: &str, function: &Function) -> Result<Option<String>> {
    let tokens = lex(bundle)?;
    if tokens.words().contains("judge_function") {
        return Err(Fault("the solution uses `judge_function`, which the site lacks".into()).into());
    }
    // A class may be called `Solution`, and then the site leaves that name to it.
    let is_taken = crate::source::taken_in_root(&tokens).contains("Solution") && !function.is_class;
    Ok(is_taken.then(|| {
        "the solution has a `Solution` of its own, and so has the site's file; rename it".into()
    }))
}

/// A note on each of the site's nodes whose name the solution gives to a type of its own.
pub fn own_types(problem: &Problem) -> Result<Vec<String>> {
    if problem.rules.function.is_none() {
        return Ok(Vec::new());
    }
    let code = files::read_text(&Function::source(problem.binary()?))?;
    let taken = crate::source::taken_in_root(&lex(&code)?);
    Ok(Function::NODES
        .into_iter()
        .filter(|&name| taken.contains(name))
        .map(Function::hides)
        .collect())
}
