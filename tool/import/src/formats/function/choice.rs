//! Which of the functions in the code the site calls.

use super::code::{Declared, Outline};
use super::page::Example;
use super::signature::{shows_list, Method, Signature};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::Function;
use judge_function::page::{folded, split};
use judge_function::Type;
use regex_lite::Regex;
use std::cmp::Reverse;

/// `known` is what the site called before the code was edited. That stays, as far as the code has it.
pub fn signature(
    outline: &Outline<'_>,
    examples: &[Example],
    page: &str,
    known: Option<&Signature>,
) -> Result<Signature> {
    refuse_what_the_site_has(outline)?;
    let signature = match constructor(outline, examples, known) {
        Some(new) => class(outline, new, page)?,
        None => function(outline, examples, known)?,
    };
    let text = format!("{:?}", signature.settings());
    for name in Function::NODES.into_iter().filter(|name| text.contains(name)) {
        ensure!(
            !outline.types.contains(&name),
            "the signature needs the site's `{name}`, so the code must not define its own"
        );
    }
    Ok(signature)
}

fn refuse_what_the_site_has(outline: &Outline<'_>) -> Result<()> {
    let hidden = r"(?s)(Forward declaration|is (already )?defined for you).*?(\w+)\(";
    if let Some(found) = Regex::new(hidden)?.captures(outline.code) {
        bail!("it is not supported: it needs `{}`, a hidden function of the site's", &found[3]);
    }
    let has_main = outline.functions.iter().any(|it| it.owner.is_none() && it.name == "main");
    ensure!(!has_main, "the code has `fn main`, where a site that calls a function has its own");
    Ok(())
}

/// The `new` of the class that the examples call, or that the code alone shows to be the problem.
fn constructor<'a>(
    outline: &'a Outline<'a>,
    examples: &[Example],
    known: Option<&Signature>,
) -> Option<&'a Declared<'a>> {
    let all = || outline.functions.iter().filter(|it| it.name == "new" && it.owner.is_some());
    if let Some(entry) = outline.functions.iter().find(|it| is_entry(it, known)) {
        return Some(entry).filter(|_| known.is_some_and(|known| known.methods.is_some()));
    }
    let called = examples.iter().find_map(|it| Some(split(&it.input).calls().ok()?.next()?.0));
    let has_known_method = |owner| {
        let methods = || known.into_iter().flat_map(|known| known.methods.iter().flatten());
        outline
            .functions
            .iter()
            .any(|it| it.owner == Some(owner) && methods().any(|method| method.name == it.name))
    };
    let is_named = |new: &&'a Declared<'a>| {
        let owner = new.owner.unwrap_or_default();
        called.as_ref().is_some_and(|class| folded(class) == folded(owner))
            || has_known_method(owner)
            || outline.code.contains(&format!("obj = {owner}::new("))
    };
    let is_function = |it: &Declared<'_>| {
        !it.has_self && it.name != "new" && it.owner == Some("Solution") || it.name == "solution"
    };
    let has_function = outline.functions.iter().any(is_function);
    all().find(is_named).or_else(|| all().next_back().filter(|_| !has_function))
}

fn is_entry(function: &Declared<'_>, of: Option<&Signature>) -> bool {
    of.is_some_and(|it| it.owner.as_deref() == function.owner && it.entry.name == function.name)
}

fn class(outline: &Outline<'_>, new: &Declared<'_>, page: &str) -> Result<Signature> {
    let (page, code) = (folded(page), folded(outline.code));
    let is_named = |method: &&Declared<'_>| {
        let name = folded(method.name);
        let is_on_page =
            page.contains(&format!("\"{name}\"")) || page.contains(&format!(" {name}("));
        method.is_empty || is_on_page || code.contains(&format!("obj.{name}("))
    };
    let own = || outline.functions.iter().filter(|it| it.owner == new.owner && it.has_self);
    let is_offered =
        |it: &&Declared<'_>| it.is_callable && !outline.is_called(it) && Method::of(it).is_ok();
    let mut methods: Vec<_> = own().filter(|it| is_named(it) || is_offered(it)).collect();
    if methods.is_empty() {
        methods = own().filter(|method| !outline.is_called(method)).collect();
    }
    ensure!(!methods.is_empty(), "`{}` has no method", new.owner.unwrap_or_default());
    let methods = methods.into_iter().map(Method::of).collect::<Result<_>>()?;
    let (owner, entry) = (new.owner.map(String::from), Method::of(new)?);
    Ok(Signature { owner, entry, methods: Some(methods), is_kept: false })
}

fn function(
    outline: &Outline<'_>,
    examples: &[Example],
    known: Option<&Signature>,
) -> Result<Signature> {
    let first = examples.first().map(|example| split(&example.input)).unwrap_or_default();
    let given = Vec::from_iter(first.values().map(|(name, _)| name.map(folded)));
    let likelihood = |&(at, function): &(usize, &Declared<'_>)| {
        let names = function.parameters.iter().map(|(name, _)| Some(folded(name)));
        let is_the_sites = function.owner.is_some() || function.name == "solution";
        let has_names = names.eq(given.iter().cloned());
        let has_count = function.parameters.len() == given.len();
        let is_outermost = !outline.is_called(function);
        (
            is_entry(function, known),
            is_the_sites,
            is_outermost,
            has_count,
            function.is_public,
            has_names,
            Reverse(at),
        )
    };
    let candidates =
        outline.functions.iter().filter(|it| it.owner.is_none_or(|it| it == "Solution"));
    let (_, chosen) = candidates.take(100).enumerate().max_by_key(likelihood).context(
        "the code has no `impl Solution`, no `fn solution` and no class with a `fn new`",
    )?;
    ensure!(
        !chosen.has_self,
        "`{}` is not supported: it takes a `self` that only the site can make",
        chosen.name
    );
    let entry = Method::of(chosen)?;
    let changed = entry.changed().map(|parameter| &parameter.kind);
    ensure!(
        entry.result.is_some() || changed.is_some(),
        "`{}` is not supported: it returns nothing, and changes no `&mut` argument",
        entry.name
    );
    let shows_list = match (examples, known) {
        ([], None) => chosen.owner.is_some(),
        _ => {
            known.is_some_and(|known| known.is_kept)
                || examples.iter().any(|it| it.output.as_deref().is_some_and(shows_list))
        }
    };
    let is_kept = shows_list
        && matches!((&entry.result, changed), (Some(Type::Integer(..)), Some(Type::Vec(_))));
    Ok(Signature { owner: chosen.owner.map(String::from), entry, methods: None, is_kept })
}
