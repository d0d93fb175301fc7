//! A type as the code writes it, in the one spelling that a signature knows.

use super::code::Token;
use std::collections::HashMap;

/// No supported type takes this many aliases or words, and one that is cyclic would take no end.
const MOST: usize = 1000;

/// The `type` items at the top of the code: each one's parameters, and what it stands for.
pub struct Aliases<'a>(HashMap<&'a str, (Vec<Vec<&'a str>>, Vec<&'a str>)>);

/// Without paths and lifetimes.
fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let is_colon = |at: usize| tokens.get(at).is_some_and(|token| token.text == ":");
    let is_path = |at: usize| {
        is_colon(at) || is_colon(at + 1) && tokens[at].text.starts_with(char::is_alphabetic)
    };
    let kept = (0..tokens.len()).filter(|&at| !is_path(at));
    kept.map(|at| tokens[at].text).filter(|word| !word.starts_with('\'')).collect()
}

/// What is between the angle brackets that `words` start with, and how many words those take.
fn arguments<'a>(words: &[&'a str]) -> (Vec<Vec<&'a str>>, usize) {
    let (mut all, mut depth) = (vec![Vec::new()], 0);
    for (at, &word) in words.iter().enumerate().take_while(|_| words[0] == "<") {
        depth += i32::from(word == "<") - i32::from(word == ">");
        match (word, depth) {
            (_, 0) => return (all.into_iter().filter(|it| !it.is_empty()).collect(), at + 1),
            (",", 1) => all.push(Vec::new()),
            _ if at > 0 => all.last_mut().expect("there is a first").push(word),
            _ => {}
        }
    }
    (Vec::new(), 0)
}

impl<'a> Aliases<'a> {
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let alias = |at: usize| {
            let item = tokens[at + 1..].split(|it| it.depth == 0 && it.text == ";").next()?;
            let (head, body) = item.split_at(item.iter().position(|it| it.text == "=")?);
            let (name, parameters) = head.split_first()?;
            Some((name.text, (arguments(&words(parameters)).0, words(&body[1..]))))
        };
        let starts =
            (0..tokens.len()).filter(|&at| tokens[at].depth == 0 && tokens[at].text == "type");
        Aliases(starts.filter_map(alias).collect())
    }

    /// With every alias replaced, and no needless spaces.
    pub fn text(&self, tokens: &[Token<'a>]) -> String {
        let mut words = words(tokens);
        for _ in 0..MOST {
            let alias = words.iter().position(|word| self.0.contains_key(word));
            let Some(at) = alias.filter(|_| words.len() < MOST) else { break };
            let ((parameters, body), (given, length)) =
                (&self.0[words[at]], arguments(&words[at + 1..]));
            let filled = body.iter().flat_map(|word| {
                let place = parameters.iter().position(|parameter| parameter[0] == *word);
                place.and_then(|at| given.get(at)).map_or(std::slice::from_ref(word), |it| it)
            });
            words.splice(at..=at + length, filled.copied().take(MOST));
        }
        words.into_iter().map(|word| if word == "mut" { "mut " } else { word }).collect()
    }
}
