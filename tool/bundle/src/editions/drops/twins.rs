//! Compiling one text with each of its parts in an edition of its own.
//!
//! A token keeps the edition of the crate whose macro wrote it. So the parts of each other edition become
//! the body of a macro, in a crate of that edition. All the parts then come out of one last macro, since
//! a name from one expansion may not hide a name in another. Every file keeps the lines of the text.

use crate::compiler::rustc::{Report, Rustc};
use crate::syntax::tokens::{lex, Edits};
use anyhow::Result;
use contest_judge::problem::judges::minor_version;
use std::collections::BTreeSet;
use std::ops::Range;

const LAST_MACRO: &str =
    "macro_rules! bundle_parts { ($dollar:tt $({$($code:tt)*})*) => { $($($code)*)* } }";

pub struct Twins<'a> {
    text: &'a str,
    /// The crate's own attributes, which no macro may write.
    head: String,
    /// In the order of the text.
    parts: Vec<Piece>,
    target: u16,
}

struct Piece {
    line: usize,
    /// Unless it is of the judge's edition, it is fit to be a macro's body.
    code: String,
    edition: u16,
}

impl<'a> Twins<'a> {
    pub fn new(text: &'a str, mut parts: Vec<(Range<usize>, u16)>, target: u16) -> Result<Self> {
        let root = lex(text)?;
        let is_inner = |&at: &usize| root.attribute(at) == Some(at + 2);
        let head = root.slice(0..3 * (0..).step_by(3).take_while(is_inner).count());
        let start = head.0.last().map_or(0, |last| last.span().byte_range().end);
        let mut dollars = Edits::default();
        root.walk(|tokens, at| match tokens.word(at + 1).as_deref() {
            _ if !tokens.punct(at, '$') => {}
            Some("crate") => dollars.replace(tokens.bytes(at, at), " "),
            Some(_) => {}
            None => dollars.replace(tokens.bytes(at, at), "$bundle_dollar "),
        });
        parts.sort_by_key(|(bytes, _)| bytes.start);
        let parts = parts.into_iter().map(|(bytes, edition)| {
            let bytes = bytes.start.max(start)..bytes.end;
            let line = text[..bytes.start].matches('\n').count() + 1;
            let code =
                if edition == target { text[bytes].into() } else { dollars.apply(text, bytes) };
            Piece { line, code, edition }
        });
        Ok(Twins { text, head: head.stream().to_string(), parts: parts.collect(), target })
    }

    /// The program as its crates mean it, and as the judge would take it.
    pub fn build(&self, rustc: &Rustc) -> Result<[Report; 2]> {
        let compiles = |builds: &[Report; 2]| builds.iter().all(|it| it.errors().next().is_none());
        let mixed = self.mixed(rustc)?;
        if compiles(&mixed) {
            return Ok(mixed);
        }
        // A module that a macro wrote may not hide a glob's. If the oldest and the newest edition agree on
        // all of the text, so does any mixture.
        let editions =
            BTreeSet::from_iter(self.parts.iter().map(|it| it.edition).chain([self.target]));
        let whole = |edition: Option<&u16>| {
            rustc.code(&format!("\n{}", self.text), *edition.unwrap_or(&self.target))
        };
        let ends = [whole(editions.first())?, whole(editions.last())?];
        Ok(if compiles(&ends) { ends } else { mixed })
    }

    fn mixed(&self, rustc: &Rustc) -> Result<[Report; 2]> {
        let Twins { head, parts, target, .. } = self;
        let others =
            BTreeSet::from_iter(parts.iter().map(|it| it.edition).filter(|it| it != target));
        let (mut call, mut crates) = ("bundle_parts!".to_string(), Vec::new());
        let names: String = (0..parts.len()).map(|at| format!("$bundle_{at}:tt ")).collect();
        // Older compilers always give a macro's code the line of its call, and lack the attribute.
        let has_lines = minor_version(&rustc.version) >= Some(79);
        let attribute = if has_lines { "#[collapse_debuginfo(no)]" } else { "" };
        for edition in others {
            let text = format!(
                "#[macro_export] {attribute} macro_rules! parts {{ ($bundle_dollar:tt {names} $bundle_rest:tt) => \
                 {{ {call} {{ $bundle_dollar {} $bundle_rest }} }} }}",
                self.lay_out(edition)
            );
            call = format!("bundle_{edition}::parts!");
            crates.push((edition, text));
        }
        let own = self.lay_out(*target);
        let program = format!("{head} {LAST_MACRO} {call} {{ $ {own} {{ {}\n}} }}", rustc.appendix);
        let build = |is_moved: bool| {
            let mut rustc = Rustc { appendix: String::new(), ..rustc.clone() };
            let mut kept = Vec::new();
            for (edition, text) in &crates {
                let name = format!("bundle_{edition}");
                let made = rustc.library(text, if is_moved { *target } else { *edition }, &name)?;
                rustc.externs.push(format!("--extern={name}={}", made.library().display()).into());
                kept.push(made);
            }
            rustc.code(&program, *target)
        };
        std::thread::scope(|scope| {
            let moved = scope.spawn(|| build(true));
            Ok([build(false)?, moved.join().expect("running rustc does not panic")?])
        })
    }

    /// The parts of this edition in braces, each a line further down than in the text, and a stand-in
    /// for each other.
    fn lay_out(&self, wanted: u16) -> String {
        let mut laid = String::new();
        for (at, Piece { line, code, edition }) in self.parts.iter().enumerate() {
            let breaks = "\n".repeat(line.saturating_sub(laid.matches('\n').count()));
            laid += &match (*edition == wanted, wanted == self.target) {
                (true, _) => format!("{{{breaks}{code}\n}}"),
                (false, true) => "{}".into(),
                (false, false) => format!(" $bundle_{at} "),
            };
        }
        laid
    }

    /// The byte of the text at a line and a column of a build.
    pub fn byte(&self, (line, column): (usize, usize)) -> usize {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.saturating_sub(2)).map(str::len).sum();
        let letters = lines.next().unwrap_or_default().trim_end().char_indices();
        start + letters.take(column).last().map_or(0, |(at, _)| at)
    }
}
