//! Which of the functions in the code the site calls.

use super::code::{Declared, Outline};
use super::page::Example;
use super::signature::{Method, Signature};
use anyhow::{bail, ensure, Context, Result};
use judge_function::page::{folded, split};
use judge_function::Type;
use regex_lite::Regex;
use std::cmp::Reverse;

pub fn signature(outline: &Outline<'_>, examples: &[Example], page: &str) -> Result<Signature> {
    refuse_what_the_site_has(outline)?;
    let signature = match constructor(outline, examples) {
        Some(new) => class(outline, new, page)?,
        None => function(outline, examples)?,
    };
    let text = format!("{:?}", signature.settings());
    for name in ["ListNode", "TreeNode"].into_iter().filter(|name| text.contains(name)) {
        ensure!(!outline.types.contains(&name), "the site defines `{name}`, so the code must not");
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
fn constructor<'a>(outline: &'a Outline<'a>, examples: &[Example]) -> Option<&'a Declared<'a>> {
    let all = || outline.functions.iter().filter(|it| it.name == "new" && it.owner.is_some());
    let called = examples.iter().find_map(|example| split(&example.input).calls().ok());
    let is_named = |new: &&Declared<'_>| {
        let owner = new.owner.unwrap_or_default();
        called.as_ref().is_some_and(|calls| folded(&calls[0].0) == folded(owner))
            || outline.code.contains(&format!("obj = {owner}::new("))
    };
    let is_function = |it: &Declared<'_>| {
        !it.has_self && it.name != "new" && it.owner == Some("Solution") || it.name == "solution"
    };
    let has_function = outline.functions.iter().any(is_function);
    all().find(is_named).or_else(|| all().next_back().filter(|_| !has_function))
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
    let mut methods: Vec<_> = own().filter(is_named).collect();
    if methods.is_empty() {
        methods = own().filter(|method| !outline.is_called(method)).collect();
    }
    ensure!(!methods.is_empty(), "`{}` has no method", new.owner.unwrap_or_default());
    let methods = methods.into_iter().map(Method::of).collect::<Result<_>>()?;
    let (owner, entry) = (new.owner.map(String::from), Method::of(new)?);
    Ok(Signature { owner, entry, methods: Some(methods), is_kept: false })
}

fn function(outline: &Outline<'_>, examples: &[Example]) -> Result<Signature> {
    let given = examples.first().map(|example| split(&example.input).values).unwrap_or_default();
    let likelihood = |&(at, function): &(usize, &Declared<'_>)| {
        let names = function.parameters.iter().map(|(name, _)| Some(folded(name)));
        let is_the_sites = function.owner.is_some() || function.name == "solution";
        let has_names = names.eq(given.iter().map(|(name, _)| name.as_deref().map(folded)));
        let has_count = function.parameters.len() == given.len();
        let is_outermost = !outline.is_called(function);
        (is_the_sites, is_outermost, has_count, function.is_public, has_names, Reverse(at))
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
    let shows_list = match examples {
        [] => chosen.owner.is_some(),
        _ => examples.iter().any(|example| {
            example.output.lines().take(2).any(|it| it.contains('[') && !it.starts_with("Expl"))
        }),
    };
    let is_kept = shows_list
        && matches!((&entry.result, changed), (Some(Type::Integer(..)), Some(Type::Vec(_))));
    Ok(Signature { owner: chosen.owner.map(String::from), entry, methods: None, is_kept })
}
