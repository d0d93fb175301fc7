//! The Rust in a paste. It is only cut into tokens, so a mistake in a body is left to the compiler.

use super::types::Aliases;
use anyhow::{Context, Result};
use rustc_lexer::TokenKind::{BlockComment, LineComment, Whitespace};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many brackets are open around it. A bracket is outside itself.
    pub depth: usize,
    pub is_comment: bool,
}

pub fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut end, mut open) = (0, 0usize);
    rustc_lexer::tokenize(code).filter_map(move |token| {
        let (start, text) = (end, &code[end..end + token.len]);
        end += token.len;
        open = open.saturating_sub(usize::from(["}", ")", "]"].contains(&text)));
        let depth = open;
        open += usize::from(["{", "(", "["].contains(&text));
        let is_comment = matches!(token.kind, LineComment | BlockComment { .. });
        (token.kind != Whitespace).then_some(Token { text, start, depth, is_comment })
    })
}

/// A function at the top of the code, or in an `impl` of no trait.
pub struct Declared<'a> {
    pub owner: Option<&'a str>,
    pub name: &'a str,
    pub is_public: bool,
    pub is_unsafe: bool,
    pub is_generic: bool,
    pub has_self: bool,
    /// It borrows its `self`, and has no attribute that might leave it out of the build.
    pub is_callable: bool,
    /// Each one's name and type. A type has no aliases, paths, lifetimes or needless spaces.
    pub parameters: Vec<(String, String)>,
    pub result: Option<String>,
    /// The bytes between its braces.
    body: Range<usize>,
    pub is_empty: bool,
}

pub struct Outline<'a> {
    pub code: &'a str,
    pub functions: Vec<Declared<'a>>,
    /// The types that it defines at its top.
    pub types: Vec<&'a str>,
    tokens: Vec<Token<'a>>,
}

pub fn outline(code: &str) -> Result<Outline<'_>> {
    let tokens: Vec<_> = tokens(code).filter(|token| !token.is_comment).collect();
    let (mut functions, mut types, mut owner) = (Vec::new(), Vec::new(), None);
    let aliases = Aliases::of(&tokens);
    for (at, token) in tokens.iter().enumerate() {
        let next = tokens.get(at + 1).map_or("", |next| next.text);
        match (token.text, token.depth) {
            ("struct" | "enum", 0) => types.push(next),
            ("impl", 0) => owner = tokens.get(at + 2).filter(|it| it.text == "{").map(|_| next),
            ("}", 0) => owner = None,
            ("fn", depth) if depth == usize::from(owner.is_some()) && next != "(" => {
                let function = declared(&tokens, at, owner, &aliases);
                functions.push(function.with_context(|| format!("`fn {next}` is cut short"))?);
            }
            _ => {}
        }
    }
    let is_whole = tokens.last().is_some_and(|it| it.depth == 0 && ["}", ";"].contains(&it.text));
    is_whole.then_some(Outline { code, functions, types, tokens }).context("the code is cut short")
}

/// The function whose `fn` is at `at`.
fn declared<'a>(
    tokens: &[Token<'a>],
    at: usize,
    owner: Option<&'a str>,
    aliases: &Aliases<'a>,
) -> Option<Declared<'a>> {
    let type_text = |tokens: &[Token<'a>]| aliases.text(tokens);
    let depth = tokens[at].depth;
    let find = |from: usize, text: &str| {
        let within = (from..tokens.len()).take_while(|&at| tokens[at].depth >= depth);
        within.into_iter().find(|&at| tokens[at].depth == depth && tokens[at].text == text)
    };
    let open = find(at, "(")?;
    let close = find(open, ")")?;
    let body = find(close, "{")?;
    let end = find(body, "}")?;
    let mut angles = 0;
    let parameters = tokens[open + 1..close].split(|token| {
        angles += i32::from(token.text == "<") - i32::from(token.text == ">");
        token.text == "," && token.depth == depth + 1 && angles <= 0
    });
    let (mut has_self, mut named) = (false, Vec::new());
    for parameter in parameters.filter(|parameter| !parameter.is_empty()) {
        let colon = parameter.iter().position(|token| token.text == ":").unwrap_or(parameter.len());
        match parameter[..colon].last()?.text {
            "self" => has_self = true,
            name => named.push((name.into(), type_text(parameter.get(colon + 1..)?))),
        }
    }
    let is_marked = |word| tokens[at.saturating_sub(2)..at].iter().any(|token| token.text == word);
    Some(Declared {
        owner,
        name: tokens[at + 1].text,
        is_public: is_marked("pub"),
        is_unsafe: is_marked("unsafe"),
        is_generic: tokens
            .get(at + 2..open)?
            .iter()
            .any(|it| it.text.starts_with(char::is_alphabetic)),
        has_self,
        is_callable: tokens[open + 1].text == "&"
            && !tokens[at.saturating_sub(2)..at]
                .iter()
                .rev()
                .take_while(|it| it.text != "}")
                .any(|it| it.text == "]"),
        parameters: named,
        result: tokens
            .get(close + 3..body)
            .filter(|_| tokens[close + 1].text == "-")
            .map(type_text)
            .filter(|result| result != "()"),
        body: tokens[body].start + 1..tokens[end].start,
        is_empty: end == body + 1,
    })
}

impl Outline<'_> {
    /// Whether the body of another function names this one.
    pub fn is_called(&self, function: &Declared<'_>) -> bool {
        self.tokens.windows(3).any(|near| {
            near[1].text == function.name
                && near[0].text != "fn"
                && near[2].text == "("
                && !function.body.contains(&near[1].start)
        })
    }

    /// The code, with `todo!()` in each empty body that must return something.
    pub fn with_bodies(&self) -> String {
        let mut code = self.code.to_string();
        for function in self.functions.iter().rev().filter(|it| it.is_empty && it.result.is_some())
        {
            let indent = if function.owner.is_some() { "    " } else { "" };
            let held = self.code[function.body.clone()].trim_end();
            code.replace_range(
                function.body.clone(),
                &format!("{held}\n{indent}    todo!()\n{indent}"),
            );
        }
        code + "\n"
    }
}
