//! The names that one crate's code can use for other crates and their macros.

use super::names::Rivals;
use crate::syntax::tokens::Tokens;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Scope {
    /// What `crate` becomes: itself for the solution, `crate::name` for a library.
    pub path: String,
    pub edition: u16,
    pub target_edition: u16,
    /// The new path for each name of a crate.
    pub crates: BTreeMap<String, String>,
    pub rivals: Rc<Rivals>,
    /// The names of its dependencies that the judge has.
    pub provided: Vec<String>,
    /// The macros that macros call by a bare name, and so look up where they are expanded.
    pub called_macros: BTreeSet<String>,
    /// Those that the crate defines.
    pub macros: BTreeSet<String>,
    /// Those that `#[macro_use] extern crate` brings in and the crate mentions, with their crate's path.
    pub imported_macros: BTreeMap<String, String>,
    /// For each dependency and for std, the macros that a `use` of it can put in place of those.
    pub rival_macros: BTreeMap<String, BTreeSet<String>>,
    /// Those of its own that another crate mentions, and so may expand.
    pub shared_macros: BTreeSet<String>,
    /// Those that another crate takes with `#[macro_use]`, so that they can call each other with no path.
    pub macro_used: BTreeSet<String>,
}

impl Scope {
    pub fn is_library(&self) -> bool {
        self.path != "crate"
    }

    /// The new path for `extern crate name`; `None` if that line can stay as it is.
    pub fn extern_path(&self, name: &str) -> Option<String> {
        match name {
            "self" => Some(self.path.clone()),
            // Only the bundle's root could bring in `alloc`, and `std` has all that it has.
            "alloc" | "std" | "core" if self.is_library() => Some("::std".into()),
            _ => self.crates.get(name).cloned(),
        }
    }

    /// Takes in the root's `extern crate` lines. `exports` gives the macros of the crate so named.
    pub fn read_root(&mut self, root: &Tokens, exports: impl Fn(&str) -> BTreeSet<String>) {
        let (words, mut own) = (&root.words() | &self.called_macros, BTreeSet::new());
        crate::syntax::expand::macros_in_scope_below(root, &mut own);
        for at in (0..root.len()).filter(|&at| root.is(at, "extern") && root.is(at + 1, "crate")) {
            let (Some(name), Some(alias)) = (root.word(at + 2), root.word(root.semicolon(at) - 1))
            else {
                continue;
            };
            let Some(path) = self.extern_path(&name) else { continue };
            let attributes = (root.item_start(at)..at).map(|at| root.inside(at));
            for listed in
                attributes.filter(|meta| meta.is(0, "macro_use")).map(|meta| meta.inside(1).words())
            {
                let wanted = |name: &String| {
                    words.contains(name)
                        && (listed.is_empty() || listed.contains(name))
                        && !own.contains(name)
                };
                self.imported_macros.extend(
                    exports(&name).into_iter().filter(wanted).map(|name| (name, path.clone())),
                );
            }
            if !["std", "core", "_"].contains(&&*alias) {
                self.crates.insert(alias, path);
            }
        }
        if !self.imported_macros.is_empty() {
            let all = self.imported_macros.keys().cloned().collect();
            let named = self.crates.keys().chain(self.provided.iter());
            let named = named.filter(|name| words.contains(*name));
            self.rival_macros = named.map(|name| (name.clone(), exports(name))).collect();
            self.rival_macros.insert("std".into(), all);
        }
    }

    /// The macros that the `use` items of this module or block put in place of `#[macro_use]`'s.
    pub fn own_imports(&self, block: &Tokens) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for at in (0..block.len()).filter(|&at| block.is(at, "use")) {
            let tree = block.slice(at + 1..block.semicolon(at));
            let rivals = tree.words().into_iter().filter_map(|word| self.rival_macros.get(&word));
            let rivals: BTreeSet<_> = rivals.flatten().collect();
            tree.walk(|tree, at| {
                let is_rival = |at| tree.word(at).is_some_and(|name| rivals.contains(&name));
                let first = if tree.is(at.wrapping_sub(1), "as") { at - 2 } else { at };
                names.extend(tree.word(at).filter(|_| is_leaf(tree, at) && is_rival(first)));
            });
        }
        names
    }

    /// The lines that bring a module of the solution what `#[macro_use]` gives it under Cargo: every
    /// macro that it may call, but for those that it imports itself.
    pub fn macro_imports(&self, module: &Tokens) -> String {
        let wanted = &(&module.words() | &self.called_macros) - &self.own_imports(module);
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for (name, path) in self.imported_macros.iter().filter(|(name, _)| wanted.contains(*name)) {
            by_path.entry(path).or_default().push(name.as_str());
        }
        let line = |(path, names): (_, Vec<_>)| {
            format!("#[allow(unused_imports)]\nuse {path}::{{{}}};\n", names.join(", "))
        };
        by_path.into_iter().map(line).collect()
    }
}

/// Every name that a module of the same name in the solution's root would clash with.
pub fn taken_in_root(root: &Tokens) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for at in 0..root.len() {
        if root.is_any(at, &["mod", "struct", "enum", "union", "trait", "type"]) {
            names.extend(root.word(at + 1));
        } else if root.is(at, "use") {
            root.slice(at + 1..root.semicolon(at)).walk(|tree, at| {
                names.extend(tree.word(at).filter(|_| is_leaf(tree, at)));
            });
        }
    }
    names
}

fn is_leaf(tree: &Tokens, at: usize) -> bool {
    at + 1 == tree.len() || tree.punct(at + 1, ',')
}

/// The macros that the definitions in `tokens` call by a bare name.
pub fn called_in_definitions(tokens: &Tokens) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    tokens.walk(|tokens, at| {
        if tokens.is_macro_rules(at) {
            tokens.inside(at + 3).walk(|body, at| {
                let is_bare = body.is_call(at) && !body.colons(at.wrapping_sub(2));
                names.extend(body.word(at).filter(|_| is_bare));
            });
        }
    });
    names
}

pub fn defined_macros(tokens: &Tokens) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    tokens.walk(|tokens, at| {
        names.extend(tokens.is_macro_rules(at).then(|| tokens.word(at + 2)).flatten())
    });
    names
}

/// For attributes from `start` on that export a macro: where `macro_rules` is, and the export.
pub fn exported_macro(tokens: &Tokens, start: usize) -> Option<(usize, Tokens)> {
    let (mut at, mut export) = (start, None);
    while tokens.attribute(at) == Some(at + 1) {
        export = Some(tokens.inside(at + 1)).filter(|meta| meta.is(0, "macro_export")).or(export);
        at += 2;
    }
    export.filter(|_| tokens.is_macro_rules(at)).map(|export| (at, export))
}
