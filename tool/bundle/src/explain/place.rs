//! From a place in a bundle to the file and line that it came from.
//!
//! Inlining, pruning and formatting all move code, but they keep its words in order. So a place is
//! found by the words around it.

use crate::source::Part;
use crate::syntax::tokens::{lex, Tokens};
use contest_judge::{files, text};
use proc_macro2::TokenTree;
use std::path::Path;

/// How many words on either side are compared. Two copies of a function differ within that.
const CONTEXT: usize = 400;
/// How many words a bundle may have added or lost at one place, as in `crate::name::`.
const SLACK: usize = 3;

/// The file, the line and its text, for the code at byte `at` of a `bundle` made from `parts`.
pub fn of(bundle: &str, at: usize, parts: &[Part<'_>]) -> String {
    let ours = words(bundle);
    let (before, after) = ours.split_at(ours.partition_point(|word| word.0 < at));
    let best_in = |file: &Path| {
        let source = files::read_text(file).ok()?;
        let theirs = words(&source);
        let score = |at: usize| {
            likeness(after.iter(), theirs[at..].iter())
                + likeness(before.iter().rev(), theirs[..at].iter().rev())
        };
        // The word itself may be one that the bundle added.
        let is_near = |at: &usize| after.iter().take(SLACK).any(|word| word.1 == theirs[*at].1);
        let (score, at) = (0..theirs.len()).filter(is_near).map(|at| (score(at), at)).max()?;
        let line = source[..theirs[at].0].matches('\n').count();
        let code = text::window(source.lines().nth(line)?.trim().as_bytes(), 0, 160);
        Some((score, format!("{}:{}: {code}", files::show(file), line + 1)))
    };
    let files = parts.iter().flat_map(|part| &part.read.files);
    files.filter_map(|file| best_in(file)).max().unwrap_or_default().1
}

/// A name or a literal, and the byte at which it starts.
type Word = (usize, String);

/// Without those of attributes, which a bundle drops.
fn words(code: &str) -> Vec<Word> {
    fn add(tokens: &Tokens, words: &mut Vec<Word>) {
        let mut at = 0;
        while at < tokens.len() {
            match &tokens.0[at] {
                TokenTree::Punct(_) => at = tokens.attribute(at).unwrap_or(at),
                TokenTree::Group(_) => add(&tokens.inside(at), words),
                word => words.push((tokens.bytes(at, at).start, word.to_string())),
            }
            at += 1;
        }
    }
    let mut words = Vec::new();
    add(&lex(code).unwrap_or_default(), &mut words);
    words
}

/// Two points for each word that both go on with, and one off for each gap, until they part for good.
fn likeness<'a>(
    ours: impl Iterator<Item = &'a Word> + Clone,
    theirs: impl Iterator<Item = &'a Word> + Clone,
) -> isize {
    let (mut ours, mut theirs) = (ours.map(|word| &word.1), theirs.map(|word| &word.1));
    let gaps = (0..=SLACK).flat_map(|gap| [(gap, 0), (0, gap), (gap, gap)]);
    let mut score = 0;
    for _ in 0..CONTEXT {
        let meets = |&(left, right): &(usize, usize)| {
            ours.clone().nth(left).is_some_and(|word| Some(word) == theirs.clone().nth(right))
        };
        let Some((left, right)) = gaps.clone().find(meets) else { break };
        score += 2 - 3 * isize::from(left + right > 0);
        ours.nth(left);
        theirs.nth(right);
    }
    score
}
