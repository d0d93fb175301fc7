//! From crates on disk to the parts of one file: the solution, and a module for each library.

mod attributes;
mod fastout;
mod inline;
pub mod names;
mod old_syntax;
mod older;
mod relocate;
mod scope;
pub mod site;

use crate::graph::crates::{Crate, Role};
use crate::graph::judge::Judge;
use crate::syntax::tokens::{lex, Tokens};
use anyhow::{Context, Result};
use names::{Bindings, Rivals};
pub use scope::taken_in_root;
use scope::Scope;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Of a library's source, without its docs and tests. Bindings such as libc hold every system's
/// declarations, and take minutes to read.
const MAX_CRATE_BYTES: usize = 2 << 20;

/// One crate's share of the bundle.
pub struct Part<'a> {
    pub krate: &'a Crate,
    /// That crate's place among those of the build.
    pub at: usize,
    /// A library's is one `mod` item.
    pub code: String,
    /// It is past `MAX_CRATE_BYTES`, and its module is empty.
    pub is_oversized: bool,
    pub read: inline::Reading,
    /// The solution's own dependency whose code first names this crate. It may be this crate.
    pub chosen: &'a Crate,
}

impl Part<'_> {
    /// Its module holds none of its code, so whatever uses that cannot compile.
    pub fn is_hollow(&self) -> bool {
        self.is_oversized || self.krate.role == Role::ProcMacro
    }
}

/// A crate that some code mentions, with its files in one text.
struct Loaded<'a> {
    at: usize,
    krate: &'a Crate,
    text: String,
    tokens: Tokens,
    words: BTreeSet<String>,
    is_oversized: bool,
    read: inline::Reading,
    chosen: &'a Crate,
}

/// The solution, then the libraries in the order in which they are first needed.
pub fn gather<'a>(crates: &'a [Crate], judge: &Judge) -> Result<Vec<Part<'a>>> {
    let (loaded, rivals) = load_all(crates, judge)?;
    let modules = module_names(&loaded, &rivals);
    let rivals = Rc::new(rivals);
    let scope = |one: &Loaded<'a>| {
        let mut scope = Scope {
            path: modules.get(&one.at).map_or("crate".into(), |module| format!("crate::{module}")),
            edition: one.krate.edition,
            target_edition: judge.edition,
            rivals: rivals.clone(),
            macros: scope::defined_macros(&one.tokens),
            ..Scope::default()
        };
        let others = || loaded.iter().filter(|other| other.at != one.at);
        scope.shared_macros = scope
            .macros
            .iter()
            .filter(|name| others().any(|other| other.words.contains(*name)))
            .cloned()
            .collect();
        if one.at == 0 {
            let called = loaded.iter().flat_map(|any| scope::called_in_definitions(&any.tokens));
            scope.called_macros = called.collect();
        }
        for (name, at) in &one.krate.dependencies {
            scope.provided.extend((crates[*at].role == Role::Provided).then(|| name.clone()));
            if let Some(module) = modules.get(at) {
                scope.crates.insert(name.clone(), format!("crate::{module}"));
            } else if crates[*at].role == Role::Provided
                && (*name != crates[*at].name || one.at != 0)
            {
                scope.crates.insert(name.clone(), format!("::{}", crates[*at].name));
            }
        }
        let exports = |name: &str| {
            one.krate
                .dependencies
                .get(name)
                .map(|&at| exports(crates, &loaded, at, judge))
                .unwrap_or_default()
        };
        scope.read_root(&one.tokens, exports);
        scope
    };
    let scopes: Vec<_> = loaded.iter().map(scope).collect();
    let part = |(one, scope): (&Loaded<'a>, &Scope)| {
        let others = || scopes.iter().filter(|other| other.path != scope.path);
        let mut scope = scope.clone();
        if others().any(|other| other.imported_macros.values().any(|from| *from == scope.path)) {
            scope.macro_used = exports(crates, &loaded, one.at, judge);
            scope.macro_used.retain(|name| others().all(|other| !other.macros.contains(name)));
        }
        let code = relocate::relocate(&one.text, &scope)?;
        let code = modules
            .get(&one.at)
            .map_or(code.clone(), |module| format!("mod {module} {{\n{code}\n}}"));
        Ok(Part {
            krate: one.krate,
            at: one.at,
            code,
            is_oversized: one.is_oversized,
            read: one.read.clone(),
            chosen: one.chosen,
        })
    };
    loaded.iter().zip(&scopes).map(part).collect()
}

/// The solution, and each crate that is mentioned by one before it, or by a macro that that one may call.
fn load_all<'a>(crates: &'a [Crate], judge: &Judge) -> Result<(Vec<Loaded<'a>>, Rivals)> {
    let (mut loaded, mut rivals) = (vec![load(crates, 0, judge)?], Rivals::new());
    rivals.add(&loaded[0].tokens);
    loop {
        let mut mentioned = loaded.iter().flat_map(|user| {
            let is_named = |name| user.words.contains(name) || rivals.in_macros.contains(name);
            let named = user.krate.dependencies.iter().filter(move |(name, _)| is_named(*name));
            named.map(move |(_, &at)| (at, if user.at == 0 { &crates[at] } else { user.chosen }))
        });
        let is_new = |at: usize| loaded.iter().all(|other| other.at != at);
        let next = mentioned.find(|&(at, _)| crates[at].role != Role::Provided && is_new(at));
        drop(mentioned);
        let Some((at, chosen)) = next else { break };
        let library = Loaded { chosen, ..load(crates, at, judge)? };
        rivals.add(&library.tokens);
        loaded.push(library);
    }

    let all = || loaded.iter().flat_map(|user| &user.krate.dependencies);
    for (name, at) in all() {
        // A macro's path is looked up among the dependencies of the crate that calls it.
        let is_foreign = |one: &Loaded<'_>| {
            one.krate.dependencies.get(name) != Some(at)
                && rivals.in_macros.contains(name)
                && one.words.contains(name)
        };
        if loaded.iter().any(is_foreign) || all().any(|other| other.0 == name && other.1 != at) {
            rivals.anywhere.insert(name.clone());
        }
    }
    // A glob may also take a module from a crate that the judge has.
    if loaded.len() > 1 {
        let globbers = loaded.iter().filter(|user| Bindings::of_all(&user.tokens).has_glob);
        let named = globbers
            .flat_map(|user| user.krate.dependencies.iter().filter(|it| user.words.contains(it.0)));
        let provided = named.map(|(_, &at)| at).filter(|&at| crates[at].role == Role::Provided);
        for theirs in
            BTreeSet::from_iter(provided).into_iter().flat_map(|at| load(crates, at, judge))
        {
            rivals.anywhere.extend(Bindings::of_all(&theirs.tokens).names().cloned());
        }
    }
    Ok((loaded, rivals))
}

fn load<'a>(crates: &'a [Crate], at: usize, judge: &Judge) -> Result<Loaded<'a>> {
    let krate = &crates[at];
    // Docs and tests are seldom a third of a crate, so one that large is not even read.
    let sizes =
        contest_judge::problem::cases::files_below(krate.root.parent().unwrap_or(&krate.root), 16)
            .flatten();
    let sizes =
        sizes.filter(|(name, _)| name.ends_with(".rs")).flat_map(|(_, path)| path.metadata());
    let is_huge = !krate.local
        && sizes.map(|file| file.len() as usize).sum::<usize>() > MAX_CRATE_BYTES * 3 / 2;
    let inlined = if is_huge { Ok(Default::default()) } else { inline::inline(krate, &judge.cfg) };
    let (mut text, read) =
        inlined.with_context(|| format!("cannot inline `{}`", krate.manifest.name()))?;
    if krate.edition <= 2018 {
        text = old_syntax::update(&text, krate.edition)?;
    }
    // Where the judge has the crate that it comes from, the judge expands it.
    let lacks_fastout = krate.dependencies.values().any(|&at| {
        ["proconio", "proconio_derive"].contains(&&*crates[at].name)
            && crates[at].role != Role::Provided
    });
    let is_oversized = krate.role == Role::Library && (is_huge || text.len() > MAX_CRATE_BYTES);
    if is_oversized {
        // It may never be reached, as when rand is given a seed.
        text.clear();
    } else if krate.role == Role::ProcMacro {
        text = placeholders(&lex(&text)?);
    } else if lacks_fastout && text.contains("fastout") {
        text = fastout::expand(&text)?;
    }
    let tokens = lex(&text)?;
    Ok(Loaded { at, krate, words: tokens.words(), tokens, text, is_oversized, read, chosen: krate })
}

/// For each procedural macro, a macro that matches nothing. Imports of it still resolve, and if one
/// is left when the bundle fails to compile, it shows which crate is to blame.
fn placeholders(root: &Tokens) -> String {
    let name = |at: usize| match root.inside(at).word(0)?.as_str() {
        "proc_macro_derive" => root.inside(at).inside(1).word(0),
        "proc_macro" | "proc_macro_attribute" => {
            root.word((at..root.len()).find(|&at| root.is(at, "fn"))? + 1)
        }
        _ => None,
    };
    (0..root.len())
        .filter_map(name)
        .map(|name| format!("#[macro_export] macro_rules! {name} {{ (@procedural) => {{}}; }}\n"))
        .collect()
}

/// Each library's module takes the name that the solution knows it by, where that is free.
fn module_names(loaded: &[Loaded<'_>], rivals: &Rivals) -> BTreeMap<usize, String> {
    let solution = &loaded[0];
    let mut taken = scope::taken_in_root(&solution.tokens);
    let root = Bindings::of_module(&solution.tokens);
    let mut names = BTreeMap::new();
    for library in &loaded[1..] {
        let known_as = solution
            .krate
            .dependencies
            .iter()
            .find(|(_, &at)| at == library.at)
            .map(|(name, _)| name);
        let mut name = known_as.unwrap_or(&library.krate.name).clone();
        while taken.contains(&name)
            || rivals.may_hide(&name, &root)
            || solution.words.contains(&name) && known_as != Some(&name)
        {
            name += "_crate";
        }
        taken.insert(name.clone());
        names.insert(library.at, name);
    }
    names
}

/// The macros that `#[macro_use]` takes from a crate: its own, and those that its root passes on.
fn exports(crates: &[Crate], loaded: &[Loaded<'_>], at: usize, judge: &Judge) -> BTreeSet<String> {
    let provided =
        (crates[at].role == Role::Provided).then(|| load(crates, at, judge).ok()).flatten();
    let Some(Loaded { krate, tokens, .. }) =
        provided.as_ref().or(loaded.iter().find(|one| one.at == at))
    else {
        return BTreeSet::new();
    };
    let mut names = BTreeSet::new();
    tokens.walk(|tokens, at| {
        names.extend(scope::exported_macro(tokens, at).and_then(|(at, _)| tokens.word(at + 2)))
    });
    for at in (1..tokens.len()).filter(|&at| tokens.is(at, "use") && tokens.is(at - 1, "pub")) {
        let end = tokens.semicolon(at);
        let words = tokens.slice(at..end).words();
        for &from in words.iter().filter_map(|word| krate.dependencies.get(word)) {
            let passed = exports(crates, loaded, from, judge).into_iter();
            names.extend(passed.filter(|name| words.contains(name) || tokens.punct(end - 1, '*')));
        }
    }
    names
}
