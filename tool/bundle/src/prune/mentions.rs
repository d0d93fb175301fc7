//! The names in a piece of code. It reads tokens, so macro bodies are no different from the rest,
//! and it may take a variable for an item, which only keeps too much.

use crate::syntax::tokens::{plain, Tokens};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

pub type Path = Vec<String>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Plain,
    /// `path!(…)`
    Call,
    /// Handed to a macro or finished by one, which may do anything with it.
    Loose,
    /// `use path;`, which must resolve whether or not it is needed.
    Import,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<(Path, Usage)>,
    /// Names that may be those of methods or associated constants.
    pub members: BTreeSet<String>,
    /// Functions and constants inside blocks, which may belong to an impl of a library's trait.
    pub definitions: BTreeSet<String>,
    /// Imports inside blocks: the name (none for a glob), and what it stands for.
    pub imports: Vec<(Option<String>, Path)>,
    /// The names that `#[cfg]`s test.
    pub conditions: BTreeSet<String>,
}

impl Mentions {
    pub fn of(tokens: &Tokens) -> Self {
        let mut mentions = Mentions::default();
        mentions.scan(tokens, false, false);
        mentions
    }

    fn scan(&mut self, tokens: &Tokens, loose: bool, nested: bool) {
        let mut at = 0;
        while at < tokens.len() {
            match &tokens.0[at] {
                TokenTree::Group(group) => {
                    let inside = tokens.inside(at);
                    if group.delimiter() == Delimiter::Bracket
                        && inside.is_any(0, &["cfg", "cfg_attr"])
                    {
                        let predicate =
                            inside.inside(1).split_commas().into_iter().next().unwrap_or_default();
                        self.conditions.extend(
                            predicate
                                .words()
                                .into_iter()
                                .filter(|word| !["all", "any", "not"].contains(&&**word)),
                        );
                    }
                    if tokens.punct(at.wrapping_sub(1), '#') {
                        // An attribute or a derive may be a procedural macro's call.
                        let paths = Mentions::of(&inside).paths.into_iter();
                        self.paths.extend(paths.map(|(path, _)| (path, Usage::Call)));
                    }
                    self.scan(&inside, loose || tokens.is_call(at.wrapping_sub(2)), true);
                }
                TokenTree::Literal(literal) => self.format_arguments(&literal.to_string()),
                TokenTree::Punct(_) => {}
                TokenTree::Ident(_) => at = self.name(tokens, at, loose, nested),
            }
            at += 1;
        }
    }

    /// Reads the path or other name at `at`, and returns its last token.
    fn name(&mut self, tokens: &Tokens, mut at: usize, loose: bool, nested: bool) -> usize {
        let (name, before) = (tokens.word(at).unwrap_or_default(), at.wrapping_sub(1));
        if tokens.punct(before, '\'') || tokens.punct(before, '$') && name != "crate" {
            return at;
        }
        if name == "use" {
            let tree = tokens.slice(at + 1..tokens.semicolon(at));
            let undollared = tree
                .0
                .iter()
                .filter(|token| token.to_string() != "$" || !tree.is(1, "crate"))
                .cloned();
            if let Ok(tree) = syn::parse2::<syn::UseTree>(
                undollared.skip_while(|token| token.to_string() == ":").collect(),
            ) {
                self.import(&tree, Vec::new());
                return tokens.semicolon(at);
            }
        }
        let defines = tokens.is(before, "fn")
            || tokens.is(before, "const") && tokens.punct(at + 1, ':') && !tokens.colons(at + 1);
        if defines && !loose {
            self.definitions.extend(nested.then_some(name));
            return at;
        }
        if loose || tokens.is_member(at) || tokens.colons(at.wrapping_sub(2)) {
            self.definitions.extend(defines.then(|| name.clone()));
            self.members.insert(name.clone());
        }
        if tokens.is_member(at) {
            return at;
        }
        let mut path = vec![name];
        while let Some(next) = tokens.word(at + 3).filter(|_| tokens.colons(at + 1)) {
            self.members.insert(next.clone());
            path.push(next);
            at += 3;
        }
        let usage = match () {
            _ if tokens.punct(at + 1, '!')
                && tokens.0.get(at + 2).is_some_and(|_| !tokens.punct(at + 2, '=')) =>
            {
                Usage::Call
            }
            _ if loose || tokens.colons(at + 1) && !tokens.punct(at + 3, '<') => Usage::Loose,
            _ => Usage::Plain,
        };
        self.paths.insert((path, usage));
        at
    }

    fn import(&mut self, tree: &syn::UseTree, mut path: Path) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(plain(&step.ident));
                self.import(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.import(tree, path.clone()))
            }
            leaf => {
                let (name, path) = leaf_of(leaf, path);
                self.paths.insert((path.clone(), Usage::Import));
                self.imports.push((name, path));
            }
        }
    }

    /// `"{LIMIT:>WIDTH$}"` names two things.
    fn format_arguments(&mut self, literal: &str) {
        for field in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let names = field
                .0
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            self.paths.extend(
                names.filter(|name| !name.is_empty()).map(|name| (vec![name.into()], Usage::Plain)),
            );
        }
    }
}

/// The name that the end of a `use` tree brings in (none for a glob), and its whole path.
pub fn leaf_of(leaf: &syn::UseTree, mut path: Path) -> (Option<String>, Path) {
    let (last, rename) = match leaf {
        syn::UseTree::Name(name) => (&name.ident, None),
        syn::UseTree::Rename(rename) => (&rename.ident, Some(plain(&rename.rename))),
        _ => return (None, path),
    };
    if last != "self" || path.is_empty() {
        path.push(plain(last));
    }
    (rename.or(path.last().cloned()), path)
}
