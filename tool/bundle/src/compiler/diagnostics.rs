//! Reading what the compiler says of a bundle.

use serde::Deserialize;
use std::collections::BTreeSet;
use std::ops::Range;

/// The name under which a bundle is compiled.
pub const FILE: &str = "bundle.rs";

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    code: Option<Number>,
    level: String,
    pub spans: Vec<Span>,
    /// Its notes and its help.
    pub children: Vec<Diagnostic>,
    pub rendered: Option<String>,
}

#[derive(Deserialize)]
struct Number {
    code: String,
}

#[derive(Deserialize)]
pub struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    pub line_start: usize,
    pub column_start: usize,
    pub is_primary: bool,
    pub label: Option<String>,
    text: Vec<Line>,
    pub suggested_replacement: Option<String>,
    pub suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Line {
    text: String,
    highlight_start: usize,
    highlight_end: usize,
}

#[derive(Deserialize)]
struct Expansion {
    /// The macro's call.
    span: Span,
}

impl Span {
    /// Empty, and past any text, if the span is in another file.
    pub fn bytes(&self) -> Range<usize> {
        match self.file_name == FILE {
            true => self.byte_start..self.byte_end,
            false => usize::MAX..usize::MAX,
        }
    }

    /// This place and then the calls of the macros that wrote it, as far as they are in the bundle.
    pub fn outwards(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let spans = std::iter::successors(Some(self), |span| Some(&span.expansion.as_ref()?.span));
        spans.filter(|span| span.file_name == FILE).map(Span::bytes)
    }
}

impl Diagnostic {
    /// A lint's name or an error's number.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |number| &number.code)
    }

    pub fn is_error(&self) -> bool {
        self.level.starts_with("error") && !self.message.starts_with("aborting due to")
    }

    pub fn is_lint(&self) -> bool {
        self.code().starts_with(char::is_lowercase)
    }

    pub fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// The bytes of the bundle that it is about.
    pub fn place(&self) -> Option<Range<usize>> {
        self.primary()?.outwards().next()
    }

    /// The change that a help suggests.
    pub fn replacements(&self) -> Vec<(Range<usize>, String)> {
        let replacement = |span: &Span| Some((span.bytes(), span.suggested_replacement.clone()?));
        self.spans.iter().filter_map(replacement).collect()
    }

    /// The identifiers that its message, labels and notes put in backticks.
    pub fn quoted_names(&self) -> BTreeSet<String> {
        let notes = self.children.iter();
        let notes = notes.filter(|it| it.level == "note" || it.message.contains("not implemented"));
        let texts = [&self.message]
            .into_iter()
            .chain(self.spans.iter().flat_map(|span| &span.label))
            .chain(notes.map(|note| &note.message));
        let quoted = texts.flat_map(|text| text.split('`').skip(1).step_by(2));
        // An old compiler names the feature that a method belongs to, and only points at the method.
        let lines = self.primary().filter(|_| self.code() == "E0658");
        let marked = lines
            .into_iter()
            .flat_map(|span| &span.text)
            .filter_map(|line| line.text.get(line.highlight_start - 1..line.highlight_end - 1));
        quoted
            .chain(marked)
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect()
    }
}
