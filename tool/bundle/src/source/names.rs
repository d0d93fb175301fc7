//! Where `name::…` may mean something other than the dependency so named.
//!
//! To Cargo a dependency's name is the last resort: a module, a type, an import or a glob hides it.
//! Where nothing can, a path is rewritten to lead to the library's module. Anywhere else it is left as
//! it is, and its module gets the name through a glob, which gives way to all but another glob. The
//! compiler finds those.

use super::Part;
use crate::compiler::{diagnostics::Diagnostic, rustc::Rustc};
use crate::layout;
use crate::syntax::tokens::{Edits, Tokens};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub const STD_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne \
    eprint eprintln format matches panic print println todo unimplemented unreachable vec write writeln";

/// The modules that a glob from the standard library can bring.
const STD_MODULES: &str = "alloc any arch array ascii atomic backtrace binary_heap borrow boxed btree_map \
    btree_set cell char clone cmp collections consts convert default env error f32 f64 fd ffi fmt fs future \
    hash hash_map hash_set hint io iter linked_list marker mem mpsc net num ops option os panic path pin \
    prelude primitive process ptr range raw rc result slice str string sync task thread time vec vec_deque";

const MAX_ROUNDS: usize = 8;
const LINT: &str = "ambiguous_glob_imports";
const GLOB: &str = "use self::named_crates::*;";

/// The names that some code may give to a module or a type.
#[derive(Default)]
pub struct Bindings {
    /// With the bytes at which it does.
    places: BTreeMap<String, Vec<usize>>,
    /// Those that are a macro's argument, and so may become anything.
    pub handed: BTreeSet<String>,
    pub has_glob: bool,
    /// Other than the standard library's.
    pub calls_macros: bool,
}

impl Bindings {
    /// Of a module and its blocks, without the modules inside it.
    pub fn of_module(tokens: &Tokens) -> Self {
        let mut bindings = Bindings::default();
        bindings.read(tokens, false, false);
        bindings
    }

    pub fn of_all(tokens: &Tokens) -> Self {
        let mut bindings = Bindings::default();
        bindings.read(tokens, true, false);
        bindings
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.places.keys()
    }

    /// Whether `name` is bound anywhere but at the bytes `except`.
    pub fn has(&self, name: &str, except: &Range<usize>) -> bool {
        self.places.get(name).is_some_and(|places| places.iter().any(|at| !except.contains(at)))
    }

    fn add(&mut self, tokens: &Tokens, at: usize) {
        if let Some(name) = tokens.word(at) {
            self.places.entry(name).or_default().push(tokens.bytes(at, at).start);
        }
    }

    fn read(&mut self, tokens: &Tokens, with_modules: bool, in_arguments: bool) {
        let mut at = 0;
        while at < tokens.len() {
            let before = at.wrapping_sub(2);
            if tokens.is(at, "extern") && tokens.is(at + 1, "crate") {
                at = tokens.semicolon(at);
            } else if tokens.is(at, "use") && !tokens.punct(at + 1, '<') {
                self.import(&tokens.slice(at + 1..tokens.semicolon(at)), false);
                at = tokens.semicolon(at);
            } else if tokens.is_any(at, &["mod", "struct", "enum", "union", "trait", "type"]) {
                self.add(tokens, at + 1);
                self.parameters(tokens, at + 2);
            } else if tokens.is_any(at, &["fn", "impl"]) {
                self.parameters(tokens, at + 1 + usize::from(tokens.is(at, "fn")));
            } else if tokens.group(at).is_some() && (with_modules || !tokens.is(before, "mod")) {
                let is_std = STD_MACROS.split(' ').any(|name| tokens.is(before, name));
                let in_arguments = in_arguments || tokens.is_call(before) && !is_std;
                self.calls_macros |= in_arguments;
                self.read(&tokens.inside(at), with_modules, in_arguments);
            } else if in_arguments && stands_alone(tokens, at) {
                self.add(tokens, at);
                self.handed.extend(tokens.word(at));
            }
            at += 1;
        }
    }

    /// `use name;` and `use name::{self}` only pass on what the name means already.
    fn import(&mut self, tree: &Tokens, has_prefix: bool) {
        for branch in tree.split_commas() {
            let last = branch.len() - 1;
            let list = branch.inside(last);
            self.has_glob |= branch.punct(last, '*');
            self.import(&list, has_prefix || last > 0);
            if list.split_commas().iter().any(|it| it.len() == 1 && it.is(0, "self")) {
                (has_prefix || last > 3).then(|| self.add(&branch, last.wrapping_sub(3)));
            } else if has_prefix || last > 0 {
                self.add(&branch, last);
            }
        }
    }

    fn parameters(&mut self, tokens: &Tokens, open: usize) {
        if tokens.punct(open, '<') {
            let starts = open..tokens.closing_angle(open);
            for at in starts.filter(|&at| at == open || tokens.punct(at, ',')) {
                (!tokens.colons(at + 2)).then(|| self.add(tokens, at + 1));
            }
        }
    }
}

/// Whether a word is here that is no part of a path or a call.
fn stands_alone(tokens: &Tokens, at: usize) -> bool {
    !tokens.colons(at + 1)
        && !tokens.colons(at.wrapping_sub(2))
        && !tokens.punct(at + 1, '.')
        && !tokens.punct(at.wrapping_sub(1), '$')
        && !tokens.is_member(at)
        && !tokens.is_call(at)
}

/// What the whole program says of its names.
#[derive(Default)]
pub struct Rivals {
    /// Those that a glob may bring, or that mean different crates in different places.
    pub anywhere: BTreeSet<String>,
    /// Those that a macro's definition binds, wherever it is called.
    pub by_macros: BTreeSet<String>,
    /// Those that start a path in a macro's definition, and so are looked up where it is called.
    pub in_macros: BTreeSet<String>,
}

impl Rivals {
    pub fn new() -> Self {
        Rivals { anywhere: STD_MODULES.split(' ').map(String::from).collect(), ..Self::default() }
    }

    pub fn add(&mut self, root: &Tokens) {
        self.anywhere.extend(Bindings::of_all(root).names().cloned());
        root.walk(|tokens, at| {
            if tokens.is_macro_rules(at) {
                self.by_macros.extend(Bindings::of_all(&tokens.inside(at + 3)).names().cloned());
                self.in_macros.extend(path_starts(&tokens.inside(at + 3)));
            }
        });
    }

    /// Whether something may hide the crate `name` in the module that has these `bindings`.
    pub fn may_hide(&self, name: &str, bindings: &Bindings) -> bool {
        bindings.has(name, &(0..0))
            || self.by_macros.contains(name)
            || bindings.has_glob && self.anywhere.contains(name)
    }
}

fn path_starts(code: &Tokens) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    code.walk(|tokens, at| {
        let starts = tokens.colons(at + 1)
            && !tokens.colons(at.wrapping_sub(2))
            && !tokens.punct(at.wrapping_sub(1), '$');
        names.extend(tokens.word(at).filter(|_| starts));
    });
    names
}

/// The items that give a module these names for crates, each with its path.
///
/// A macro that is handed a name may export it, which a private glob would not allow.
pub fn last_resort(crates: &[(&String, &String)], is_handed: bool) -> String {
    let imports = crates.iter().map(|(name, path)| format!("pub(crate) use {path} as {name}; "));
    let (imports, allow) = (String::from_iter(imports), "#[allow(unused_imports)]");
    let visibility = if is_handed { "pub(crate) " } else { "" };
    format!("\n{allow}\nmod named_crates {{ {imports}}}\n{allow}\n{visibility}{GLOB}\n")
}

/// Where a glob of the user's brings a crate's name, it comes to import that name outright.
pub fn settle(parts: &mut [Part<'_>], rustc: &Rustc) -> Result<()> {
    if !parts.iter().any(|part| part.code.contains(GLOB)) {
        return Ok(());
    }
    // One module's clash can lie behind another's.
    for _ in 0..MAX_ROUNDS {
        // Each name is used once in each such module, so that no `cfg` hides a clash.
        let probe = |part: &Part<'_>| {
            let paths = part.krate.dependencies.keys().map(|name| format!("r#{name}::Probe, "));
            format!("{GLOB} const _: [({}); 0] = [];", String::from_iter(paths))
        };
        let codes = parts.iter().map(|part| part.code.replace(GLOB, &probe(part)));
        let joined = layout::join(&codes.collect::<Vec<_>>())?;
        let (text, mut stars) = (&joined.text, BTreeMap::<usize, BTreeSet<&str>>::new());
        let report = rustc.lint(text, 2021, LINT)?;
        for clash in report.diagnostics.iter().filter(|it| ["E0659", LINT].contains(&it.code())) {
            let name = clash.message.split('`').nth(1).unwrap_or_default();
            if parts.iter().any(|part| part.krate.dependencies.contains_key(name)) {
                users_glob(text, clash).map(|star| stars.entry(star).or_default().insert(name));
            }
        }
        if stars.is_empty() {
            break;
        }
        let lists = stars.into_iter().map(|(at, names)| {
            (at..at + 1, format!("{{*, {}}}", Vec::from_iter(names).join(", ")))
        });
        let mut edits = Edits::from_iter(lists);
        for (at, part) in parts.iter_mut().enumerate() {
            part.code = joined.edited(at, &mut edits).replace(&probe(part), GLOB);
        }
    }
    Ok(())
}

/// Of the two globs that clash, the byte of the `*` of the one that does not bring the crate.
fn users_glob(text: &str, clash: &Diagnostic) -> Option<usize> {
    let spans = clash.children.iter().flat_map(|note| &note.spans);
    let globs =
        spans.filter_map(|span| text.get(..span.bytes().end).filter(|it| it.ends_with('*')));
    let ranked = globs.map(|up_to| {
        let path = up_to.rsplit("use ").next().unwrap_or_default();
        let mut steps = path.split("::").map(|step| step.trim_start_matches('{'));
        // The crate may also come by way of `use super::*`.
        let is_from_above = steps.all(|step| ["super", "crate", "*"].contains(&step));
        ((!path.contains("named_crates"), !is_from_above), up_to.len() - 1)
    });
    match ranked.collect::<Vec<_>>()[..] {
        [one, other] if one.0 != other.0 => Some(one.max(other).1),
        _ => None,
    }
}
