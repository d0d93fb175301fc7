//! Looking at Rust as tokens, and editing the text that they came from.

use anyhow::{anyhow, Result};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

pub fn lex(text: &str) -> Result<Tokens> {
    let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        anyhow!("line {}: {error}", error.span().start().line)
    })?;
    Ok(stream.into())
}

/// The tokens of one level. Every question about a place outside them has the answer no, so that
/// `at.wrapping_sub(1)` and `at + 1` need no checks.
#[derive(Clone, Default)]
pub struct Tokens(pub Vec<TokenTree>);

impl From<TokenStream> for Tokens {
    fn from(stream: TokenStream) -> Self {
        Tokens(stream.into_iter().collect())
    }
}

impl Tokens {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// An identifier or keyword, without any `r#`.
    pub fn word(&self, at: usize) -> Option<String> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(plain(ident)),
            _ => None,
        }
    }

    pub fn is(&self, at: usize, word: &str) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Ident(ident)) if ident == word)
    }

    pub fn is_any(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(at, word))
    }

    pub fn punct(&self, at: usize, mark: char) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
    }

    /// Whether `::` starts here.
    pub fn colons(&self, at: usize) -> bool {
        let joint = matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
        joint && self.punct(at, ':') && self.punct(at + 1, ':')
    }

    /// Whether the token here follows a `.` that is not part of `..`.
    pub fn is_member(&self, at: usize) -> bool {
        self.punct(at.wrapping_sub(1), '.') && !self.punct(at.wrapping_sub(2), '.')
    }

    pub fn group(&self, at: usize) -> Option<&Group> {
        match self.0.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn delimited(&self, at: usize, delimiter: Delimiter) -> bool {
        self.group(at).is_some_and(|group| group.delimiter() == delimiter)
    }

    /// What the group here holds; nothing if there is none.
    pub fn inside(&self, at: usize) -> Tokens {
        self.group(at).map(|group| group.stream().into()).unwrap_or_default()
    }

    pub fn string(&self, at: usize) -> Option<String> {
        let TokenTree::Literal(literal) = self.0.get(at)? else { return None };
        match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        }
    }

    /// Whether a macro's name is here: `name!(…)`, but not `if !(…)`.
    pub fn is_call(&self, at: usize) -> bool {
        self.punct(at.wrapping_add(1), '!')
            && self.group(at.wrapping_add(2)).is_some()
            && self.word(at).is_some()
            && !self.is_any(at, KEYWORDS)
    }

    /// Whether `macro_rules! name {…}` starts here.
    pub fn is_macro_rules(&self, at: usize) -> bool {
        self.is(at, "macro_rules") && self.punct(at + 1, '!') && self.group(at + 3).is_some()
    }

    /// The place of the bracket of the attribute that starts here.
    pub fn attribute(&self, at: usize) -> Option<usize> {
        let bracket = at + 1 + usize::from(self.punct(at + 1, '!'));
        (self.punct(at, '#') && self.delimited(bracket, Delimiter::Bracket)).then_some(bracket)
    }

    /// Where the item whose keyword is at `keyword` starts: at its attributes or its visibility.
    pub fn item_start(&self, keyword: usize) -> usize {
        let mut start = keyword;
        if self.delimited(start.wrapping_sub(1), Delimiter::Parenthesis)
            && self.is(start.wrapping_sub(2), "pub")
        {
            start -= 1;
        }
        start -= usize::from(self.is(start.wrapping_sub(1), "pub"));
        while start >= 2 && self.attribute(start - 2) == Some(start - 1) {
            start -= 2;
        }
        start
    }

    /// For the outermost function whose body holds `byte`: the byte of its `fn`, and those of that body.
    pub fn function_around(&self, byte: usize) -> Option<(usize, Range<usize>)> {
        let at = (0..self.len()).find(|&at| self.bytes(at, at).contains(&byte))?;
        let is_in_head =
            |&at: &usize| !self.delimited(at, Delimiter::Brace) && !self.punct(at, ';');
        let mut head = (0..at).rev().take_while(is_in_head);
        match head.find(|&at| self.is(at, "fn") && !self.delimited(at + 1, Delimiter::Parenthesis))
        {
            Some(keyword) => Some((self.bytes(keyword, keyword).start, self.bytes(at, at))),
            None => self.inside(at).function_around(byte),
        }
    }

    /// The place of the next `;`, or the end.
    pub fn semicolon(&self, from: usize) -> usize {
        (from..self.len()).find(|&at| self.punct(at, ';')).unwrap_or(self.len())
    }

    /// The place of the `>` that closes the `<` here, or the end.
    pub fn closing_angle(&self, open: usize) -> usize {
        let mut depth = 0;
        let closes = |&at: &usize| {
            depth += i32::from(self.punct(at, '<'));
            depth -= i32::from(self.punct(at, '>') && !self.punct(at - 1, '-'));
            depth == 0
        };
        (open..self.len()).find(closes).unwrap_or(self.len())
    }

    /// Whether the `>` here ends a type, as in `<T>::name`. That of `impl<T>`, `->` or `a > b` does not.
    pub fn ends_type(&self, close: usize) -> bool {
        let is_inside = |&at: &usize| {
            let is_doubled = |mark| self.punct(at, mark) && self.punct(at + 1, mark);
            !self.punct(at, ';')
                && !self.delimited(at, Delimiter::Brace)
                && !is_doubled('&')
                && !is_doubled('|')
        };
        let opens = |open: usize| {
            self.punct(open, '<')
                && self.closing_angle(open) == close
                && !self.is_any(open.wrapping_sub(1), &["impl", "for"])
        };
        self.punct(close, '>')
            && !self.punct(close.wrapping_sub(1), '=')
            && (0..close).rev().take_while(is_inside).any(opens)
    }

    pub fn slice(&self, range: Range<usize>) -> Tokens {
        Tokens(self.0[range].to_vec())
    }

    pub fn split_commas(&self) -> Vec<Tokens> {
        let parts = self
            .0
            .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','));
        parts.filter(|part| !part.is_empty()).map(|part| Tokens(part.to_vec())).collect()
    }

    pub fn stream(&self) -> TokenStream {
        self.0.iter().cloned().collect()
    }

    /// The bytes of the text from the `first` token to the `last`.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.0[first].span().byte_range().start
            ..self.0[last.min(self.len() - 1)].span().byte_range().end
    }

    /// How many tokens from `from` on `parser` takes.
    pub fn parsed_length<T>(
        &self,
        from: usize,
        parser: fn(syn::parse::ParseStream<'_>) -> syn::Result<T>,
    ) -> Option<usize> {
        let rest = |input: syn::parse::ParseStream<'_>| {
            parser(input).and_then(|_| input.parse::<TokenStream>())
        };
        let rest =
            syn::parse::Parser::parse2(rest, self.0[from..].iter().cloned().collect()).ok()?;
        (self.len() - from).checked_sub(rest.into_iter().count())
    }

    /// Whether `test` holds at some place, at any depth.
    pub fn anywhere(&self, test: &mut impl FnMut(&Tokens, usize) -> bool) -> bool {
        (0..self.len())
            .any(|at| test(self, at) || self.group(at).is_some() && self.inside(at).anywhere(test))
    }

    /// Calls `visit` for every place, at any depth.
    pub fn walk(&self, mut visit: impl FnMut(&Tokens, usize)) {
        self.anywhere(&mut |tokens, at| {
            visit(tokens, at);
            false
        });
    }

    /// Every identifier, at any depth.
    pub fn words(&self) -> BTreeSet<String> {
        let mut words = BTreeSet::new();
        self.walk(|tokens, at| words.extend(tokens.word(at)));
        words
    }
}

/// The keywords that can stand before `!(…)` or before a path that starts with `::`.
pub const KEYWORDS: &[&str] = &[
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
    "mut", "pub", "ref", "return", "use", "where", "while",
];

/// Pairs of marks that mean something else when they touch.
pub const OPERATORS: &[&str] = &[
    "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=",
    "%=", "^=", "&=", "|=", "..", ".=", "//", "/*", "##",
];

pub fn plain(ident: &proc_macro2::Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

/// Replacements in a text, each by the place that it has in the original.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl FromIterator<(Range<usize>, String)> for Edits {
    fn from_iter<I: IntoIterator<Item = (Range<usize>, String)>>(edits: I) -> Self {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        Edits(edits)
    }
}

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, with: impl Into<String>) {
        self.0.push((bytes, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `bytes`, and the line with them if they had it to themselves.
    pub fn remove(&mut self, text: &str, bytes: Range<usize>) {
        let before = text[..bytes.start].trim_end_matches([' ', '\t']);
        let alone =
            (before.is_empty() || before.ends_with('\n')) && text[bytes.end..].starts_with('\n');
        self.replace(if alone { before.len()..bytes.end + 1 } else { bytes }, "");
    }

    /// The part `within` of `text`, edited. An edit that overlaps an earlier one is left out.
    /// Edits start and end between tokens, and never make two tokens one.
    pub fn apply(&mut self, text: &str, within: Range<usize>) -> String {
        self.0.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut edited, mut done) = (String::new(), within.start);
        for (bytes, with) in &self.0 {
            if bytes.start >= done && bytes.end <= within.end {
                append_apart(&mut edited, &text[done..bytes.start]);
                append_apart(&mut edited, with);
                done = bytes.end;
            }
        }
        append_apart(&mut edited, &text[done..within.end]);
        edited
    }
}

/// Puts a space before `code` if its first token would otherwise merge with the last of `text`.
fn append_apart(text: &mut String, code: &str) {
    if let (Some(last), Some(first)) = (text.chars().next_back(), code.chars().next()) {
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let joins_word = is_word(last) && (is_word(first) || "\"'#".contains(first));
        if joins_word || OPERATORS.contains(&&*format!("{last}{first}")) {
            text.push(' ');
        }
    }
    *text += code;
}
