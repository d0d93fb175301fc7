//! Makes a crate's text work from its new place: a library as a module beside the solution.

use super::names::{self, Bindings, STD_MACROS};
use super::scope::{self, Scope};
use crate::syntax::tokens::{lex, Edits, Tokens, KEYWORDS};
use anyhow::Result;
use proc_macro2::Delimiter;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

pub fn relocate(text: &str, scope: &Scope) -> Result<String> {
    let mut mover = Mover {
        text,
        scope,
        edits: Edits::default(),
        exported: String::new(),
        doubted: BTreeSet::new(),
    };
    mover.module(&lex(text)?, &Place::default(), text.len());
    let moved = mover.edits.apply(text, 0..text.len());
    Ok(match mover.exported {
        none if none.is_empty() => moved,
        // `#[macro_export]` would put them in the bundle's root. A module of their own gives each a
        // path without importing a function or module of the same name along with it.
        macros => format!("#[macro_use] mod exported_macros {{\n{macros}}}\npub(crate) use self::exported_macros::*;\n{moved}"),
    })
}

struct Mover<'a> {
    text: &'a str,
    scope: &'a Scope,
    edits: Edits,
    exported: String,
    /// The names of crates that were left as they are in the present module.
    doubted: BTreeSet<String>,
}

#[derive(Clone, Default)]
struct Place {
    /// How many modules deep.
    depth: usize,
    /// What this module may hide a crate's name with.
    bindings: Rc<Bindings>,
    /// The macros that a `use` has put in place of `#[macro_use]`'s.
    own_macros: Rc<BTreeSet<String>>,
    /// The `#[cfg]`s of the modules around.
    gates: String,
    /// The module imports the macros of `#[macro_use]`, so they need no path.
    has_imports: bool,
    in_definition: bool,
    in_arguments: bool,
    /// In a macro that another crate may expand, whose `pub(crate)` then means that crate.
    in_shared_macro: bool,
    in_exported_macro: bool,
    local_inner_macros: bool,
    in_use: bool,
    /// The bytes of that `use` item.
    import: Range<usize>,
    /// In `path::{…}`, where a name continues that path.
    in_branch: bool,
}

impl Mover<'_> {
    /// `end` is the byte at which items can be added.
    fn module(&mut self, tokens: &Tokens, place: &Place, end: usize) {
        let has_imports = !self.scope.is_library() && !place.in_definition && !place.in_arguments;
        let (bindings, outer) =
            (Rc::new(Bindings::of_module(tokens)), std::mem::take(&mut self.doubted));
        let own_macros = Rc::new(self.scope.own_imports(tokens));
        self.walk(
            tokens,
            &Place { bindings: bindings.clone(), own_macros, has_imports, ..place.clone() },
        );
        let doubted = std::mem::replace(&mut self.doubted, outer);
        let imports = self.scope.macro_imports(tokens);
        if has_imports && !imports.is_empty() {
            self.edits.insert(end, format!("\n{imports}"));
        }
        if self.scope.edition >= 2021 && self.scope.target_edition < 2021 && !place.in_definition {
            self.edits.insert(end, super::older::prelude_imports(tokens));
        }
        let is_root = !self.scope.is_library() && place.depth == 0;
        let mut crates: Vec<_> = self.scope.crates.iter().collect();
        crates.retain(|(name, path)| {
            let is_needed = doubted.contains(*name)
                || bindings.handed.contains(*name)
                || bindings.calls_macros
                    && self.scope.rivals.in_macros.contains(*name)
                    && self.scope.rivals.anywhere.contains(*name);
            is_needed && !(is_root && **path == format!("crate::{name}"))
        });
        if !crates.is_empty() {
            let is_handed = crates.iter().any(|(name, _)| bindings.handed.contains(*name));
            self.edits.insert(end, names::last_resort(&crates, is_handed));
        }
    }

    /// Whether `name` may mean something other than a crate here.
    fn is_doubtful(&self, name: &str, place: &Place) -> bool {
        let rivals = &self.scope.rivals;
        match place {
            Place { in_definition: true, .. } => rivals.anywhere.contains(name),
            // The compiler lets no glob and no macro hide a crate from an import.
            Place { in_use: true, in_arguments: false, .. } => {
                place.bindings.has(name, &place.import)
            }
            _ => rivals.may_hide(name, &place.bindings),
        }
    }

    fn walk(&mut self, tokens: &Tokens, place: &Place) {
        let (mut at, mut place) = (0, place.clone());
        let whole_use = place.in_use;
        while at < tokens.len() {
            if tokens.punct(at, ';') {
                place.in_use = whole_use;
            } else if tokens.is(at, "use") {
                // `impl Trait + use<T>` is no import.
                place.in_use |= !tokens.punct(at + 1, '<');
                place.import = tokens.bytes(at, tokens.semicolon(at));
            } else if tokens.is(at, "extern") && tokens.is(at + 1, "crate") {
                at = self.extern_crate(tokens, at, &place);
            } else if let Some(end) = self.exported_macro(tokens, at, &place) {
                at = end;
            } else if tokens.is(at, "pub") {
                at = self.visibility(tokens, at, &place);
            } else if tokens.group(at).is_some() {
                self.group(tokens, at, &place);
            } else if !tokens.is_member(at) && !tokens.is(at, "as") {
                self.name(tokens, at, &place);
            }
            at += 1;
        }
    }

    fn group(&mut self, tokens: &Tokens, at: usize, place: &Place) {
        let (inside, before) = (tokens.inside(at), at.wrapping_sub(2));
        if tokens.is(before, "mod") {
            let gates = place.gates.clone()
                + &self.gates(tokens, tokens.item_start(before)..before)
                + &self.gates(&inside, 0..3);
            return self.module(
                &inside,
                &Place { depth: place.depth + 1, gates, ..place.clone() },
                tokens.bytes(at, at).end - 1,
            );
        }
        if self.scope.edition >= 2021 && self.scope.target_edition < 2021 {
            super::older::panic_message(tokens, before, &mut self.edits);
        }
        let imported = self.scope.own_imports(&inside);
        let place = Place {
            own_macros: match imported.is_empty() {
                true => place.own_macros.clone(),
                false => Rc::new(&imported | &place.own_macros),
            },
            in_definition: place.in_definition || tokens.is_macro_rules(at.wrapping_sub(3)),
            in_arguments: place.in_arguments || tokens.is_call(before),
            in_branch: place.in_use && (place.in_branch || tokens.colons(before)),
            ..place.clone()
        };
        self.walk(&inside, &place);
    }

    /// The `cfg` attributes that start within `range`, as outer ones.
    fn gates(&self, tokens: &Tokens, range: Range<usize>) -> String {
        let brackets = range
            .filter_map(|at| tokens.attribute(at))
            .filter(|&at| tokens.inside(at).is(0, "cfg"));
        brackets.map(|at| format!("#{} ", &self.text[tokens.bytes(at, at)])).collect()
    }

    fn name(&mut self, tokens: &Tokens, at: usize, place: &Place) {
        let Some(name) = tokens.word(at) else { return };
        let (scope, bytes) = (self.scope, tokens.bytes(at, at));
        if tokens.is(at, "crate") {
            return self.edits.replace(bytes, scope.path.clone());
        }
        if tokens.is(at, "gen") && scope.edition < 2024 && scope.target_edition >= 2024 {
            return self.edits.replace(bytes, "r#gen");
        }
        // The compiler's own advice would miss this under another system's `cfg`.
        let is_unsafe = ["link_section", "export_name"].contains(&&*name) && tokens.len() == 3;
        if is_unsafe && tokens.punct(1, '=') && scope.edition < 2024 && scope.target_edition >= 2024
        {
            self.edits.insert(bytes.start, "unsafe(");
            return self.edits.insert(tokens.bytes(2, 2).end, ")");
        }
        let after_colons = tokens.colons(at.wrapping_sub(2));
        let before = at.wrapping_sub(3);
        let follows_name = tokens.word(before).is_some()
            && !tokens.is_any(before, KEYWORDS)
            && !tokens.punct(before.wrapping_sub(1), '\'');
        let continues = follows_name || after_colons && tokens.ends_type(before);
        if after_colons && continues || place.in_branch || tokens.punct(at.wrapping_sub(1), '$') {
            return;
        }
        // In the solution's root, and nowhere else, the libraries' modules are in scope.
        let at_root = !scope.is_library() && place.depth == 0 && !place.in_definition;

        if tokens.is_call(at) && !after_colons {
            let own = scope.macros.contains(&name) || place.own_macros.contains(&name);
            let is_sibling = place.in_exported_macro && scope.macro_used.contains(&name);
            let prefix = match scope.imported_macros.get(&name) {
                _ if place.local_inner_macros || is_sibling => format!("${}", scope.path),
                Some(path) if !own && !place.has_imports => path.clone(),
                _ => return,
            };
            return self.edits.insert(bytes.start, prefix + "::");
        }

        let leads = tokens.colons(at + 1) && !tokens.punct(at + 3, '<');
        let is_rooted = scope.edition == 2015 && after_colons;
        if !leads && !is_rooted && (!place.in_use || tokens.is(at.wrapping_sub(1), "as")) {
            return;
        }
        let from_root = scope.edition == 2015
            && (after_colons || place.in_use)
            && !["self", "super", "std", "core"].contains(&&*name);
        let path = match scope.crates.get(&name) {
            Some(_) if !after_colons && !from_root && self.is_doubtful(&name, place) => {
                self.doubted.extend((!place.in_definition).then_some(name));
                return;
            }
            Some(path) => path.clone(),
            None if from_root => format!("{}::{name}", scope.path),
            _ => return,
        };
        let is_defined =
            !scope.is_library() && place.depth == 0 && path == format!("crate::{name}");
        self.self_import(&tokens.inside(at + 3), &name, is_defined);
        if !(at_root && !after_colons && path == format!("crate::{name}")) {
            let keeps_name = leads
                || !place.in_use
                || tokens.is(at + 1, "as")
                || path.ends_with(&format!("::{name}"));
            let first = if after_colons { at - 2 } else { at };
            self.edits.replace(
                tokens.bytes(first, at),
                if keeps_name { path } else { format!("{path} as {name}") },
            );
        }
    }

    /// `use library::{self, …}` would import the module's name in place of the crate's, or else a name
    /// that `is_defined` here already.
    fn self_import(&mut self, list: &Tokens, name: &str, is_defined: bool) {
        let is_alone =
            |at: usize| list.is(at, "self") && (at + 1 == list.len() || list.punct(at + 1, ','));
        match (0..list.len()).find(|&at| is_alone(at)) {
            Some(at) if !is_defined => {
                self.edits.insert(list.bytes(at, at).end, format!(" as {name}"))
            }
            Some(at) => self.edits.replace(list.bytes(at, at + 1), ""),
            None => {}
        }
    }

    /// Returns the last token of the visibility.
    fn visibility(&mut self, tokens: &Tokens, at: usize, place: &Place) -> usize {
        let in_macro = place.in_definition || place.in_arguments;
        if tokens.is(at + 1, "use") && !place.in_arguments {
            // An exported macro is now visible in the bundle alone, and cannot be imported as more.
            self.edits.replace(tokens.bytes(at, at), "pub(crate)");
        }
        let limit = tokens.inside(at + 1);
        if !(tokens.delimited(at + 1, Delimiter::Parenthesis)
            && limit.len() == 1
            && limit.is(0, "crate"))
        {
            return at;
        }
        // Left as it is, the item would be seen by the solution's globs and method calls.
        if self.scope.is_library() && !place.in_shared_macro {
            let narrower = match place.depth {
                _ if in_macro => format!("pub(in {})", self.scope.path),
                0 => String::new(),
                1 => "pub(super)".into(),
                _ => format!("pub(in {})", self.scope.path),
            };
            self.edits.replace(tokens.bytes(at, at + 1), narrower);
        }
        at + 1
    }

    /// Turns `extern crate a as b;` into an import, and returns its last token.
    fn extern_crate(&mut self, tokens: &Tokens, at: usize, place: &Place) -> usize {
        let (start, end) = (tokens.item_start(at), tokens.semicolon(at));
        let (Some(name), Some(alias)) = (tokens.word(at + 2), tokens.word(end - 1)) else {
            return end;
        };
        let Some(path) = self.scope.extern_path(&name) else { return end };
        let at_root = !self.scope.is_library() && place.depth == 0;
        let is_public = (start..at).any(|at| tokens.is(at, "pub"));
        let head = format!(
            "{}{}use",
            self.gates(tokens, start..at),
            if is_public { "pub(crate) " } else { "" }
        );

        let import = match at_root && path == format!("crate::{alias}") || alias == "_" {
            true => String::new(),
            false => format!("#[allow(unused_imports)] {head} {path} as {alias};"),
        };
        // What follows on its line is about the import, and goes with it.
        let bytes = tokens.bytes(start, end);
        let rest = self.text[bytes.end..].split_inclusive('\n').next().unwrap_or_default();
        let is_gone = import.is_empty() && rest.trim_start().starts_with("//");
        self.edits.replace(bytes.start..bytes.end + if is_gone { rest.len() } else { 0 }, import);
        end
    }

    /// Moves a library's `#[macro_export]` macro that starts here, and returns its last token.
    fn exported_macro(&mut self, tokens: &Tokens, start: usize, place: &Place) -> Option<usize> {
        if !self.scope.is_library() || place.in_definition || place.in_arguments {
            return None;
        }
        let (at, export) = scope::exported_macro(tokens, start)?;
        let outer = std::mem::take(&mut self.edits);
        let in_shared_macro = tokens.word(at + 2).is_some_and(|name| {
            !self.scope.shared_macros.is_empty()
                && (self.scope.shared_macros.contains(&name) || name.starts_with('_'))
        });
        let local_inner_macros = export.inside(1).is(0, "local_inner_macros");
        self.group(
            tokens,
            at + 3,
            &Place {
                in_exported_macro: true,
                local_inner_macros,
                in_shared_macro,
                ..place.clone()
            },
        );
        let end = at + 3 + usize::from(tokens.punct(at + 4, ';'));
        let definition =
            std::mem::replace(&mut self.edits, outer).apply(self.text, tokens.bytes(at, end));

        let (gates, name) = (
            place.gates.clone() + &self.gates(tokens, start..at),
            &self.text[tokens.bytes(at + 2, at + 2)],
        );
        if STD_MACROS.split(' ').any(|std| std == name) {
            // On older compilers `use println;` is ambiguous, so it is exported from another name. The
            // library's own calls still need the first.
            let (head, rules) = definition.split_once(name).unwrap_or_default();
            let is_called = lex(self.text)
                .is_ok_and(|all| all.anywhere(&mut |all, at| all.is(at, name) && all.is_call(at)));
            self.exported += &format!(
                "{gates}{head}own_{name}{rules}\n{gates}pub(crate) use own_{name} as {name};\n"
            );
            self.exported.extend(is_called.then(|| format!("{gates}{definition}\n")));
        } else {
            self.exported += &format!("{gates}{definition}\n{gates}pub(crate) use {name};\n");
        }
        self.edits.remove(self.text, tokens.bytes(start, end));
        Some(end)
    }
}
