//! Reading what the compiler says of a bundle.

pub use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::diagnostic::{DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::ops::Range;

/// The name under which a bundle is compiled.
pub const FILE: &str = "bundle.rs";

pub trait Located {
    /// Empty, and past any text, if the span is in another file.
    fn bytes(&self) -> Range<usize>;
}

impl Located for DiagnosticSpan {
    fn bytes(&self) -> Range<usize> {
        if self.file_name == FILE {
            self.byte_start as usize..self.byte_end as usize
        } else {
            usize::MAX..usize::MAX
        }
    }
}

pub trait Finding {
    /// A lint's name or an error's number.
    fn code(&self) -> &str;
    fn is_error(&self) -> bool;
    /// The identifiers that its message, labels and notes put in backticks.
    fn quoted_names(&self) -> BTreeSet<String>;

    fn is_lint(&self) -> bool {
        self.code().starts_with(char::is_lowercase)
    }
}

impl Finding for Diagnostic {
    fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    fn is_error(&self) -> bool {
        matches!(self.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            && !self.message.starts_with("aborting due to")
    }

    fn quoted_names(&self) -> BTreeSet<String> {
        let notes = self
            .children
            .iter()
            .filter(|child| {
                child.level == DiagnosticLevel::Note || child.message.contains("not implemented")
            })
            .map(|child| &child.message);
        let texts = [&self.message]
            .into_iter()
            .chain(self.spans.iter().flat_map(|span| &span.label))
            .chain(notes);
        let quoted = texts.flat_map(|text| text.split('`').skip(1).step_by(2));
        // An old compiler names the feature that a method belongs to, and only points at the method.
        let lines = self
            .spans
            .iter()
            .filter(|span| span.is_primary && self.code() == "E0658")
            .flat_map(|span| &span.text);
        quoted
            .chain(
                lines.filter_map(|line| {
                    line.text.get(line.highlight_start - 1..line.highlight_end - 1)
                }),
            )
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect()
    }
}
