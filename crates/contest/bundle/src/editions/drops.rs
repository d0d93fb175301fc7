//! Values that another edition drops at another time.
//!
//! The compiler's lints name every such value that might have a `Drop`, and so every generic one. A
//! bundle is a whole program, so its code shows what each really does.

use super::effects::{self, Effect};
use super::{Fix, Step};
use crate::compiler::code::Code;
use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::rustc::Report;
use crate::layout::Joined;
use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::Result;
use proc_macro2::Delimiter;
use std::ops::{Range, RangeInclusive};

pub const IF_LET: &str = "if_let_rescope";
const TAIL: &str = "tail_expr_drop_order";
const CLOSURE: &str = "rust_2021_incompatible_closure_captures";

/// A variable whose dropping the lints take seriously.
const WITNESS: &str = "let _witness = ::std::io::stderr().lock(); ";

/// A value that is dropped at another time.
struct Site {
    bytes: Range<usize>,
    kind: Kind,
    /// Of the function around it.
    lines: RangeInclusive<usize>,
}

#[derive(Clone)]
enum Kind {
    /// A temporary of a block's last expression, which 2021 drops after the block's variables.
    Tail,
    /// The same, where 2021 first goes on with the expression around the block.
    InnerTail,
    /// A temporary of an `if let`, which 2021 drops after the `else`. The change makes that a `match`.
    Scrutinee(Fix),
    /// A variable of which a closure takes a field, where 2018 takes all.
    Captured,
}

/// `linted` is the report of the edition's lints, from before their changes were made.
pub fn check(step: &mut Step<'_, '_>, linted: &Report) -> Result<()> {
    let joined = step.joined()?;
    let mut sites = find(step, &joined, linted)?;
    sites.retain(|site| step.holds(&joined, site.bytes.start));
    if sites.is_empty() {
        return Ok(());
    }
    let code = compile(step, &joined, &sites)?;
    let mut matches = Vec::new();
    for (number, site) in sites.iter().enumerate() {
        if code.as_ref().is_some_and(|code| !can_be_seen(code, number, site)) {
            continue;
        }
        let cure = match &site.kind {
            Kind::Scrutinee(fix) if step.is_upwards() => {
                matches.extend((!matches.contains(fix)).then(|| fix.clone()));
                continue;
            }
            Kind::Scrutinee(_) => {
                "Take what you need in a statement before the `if let`, as in \
                 `let found = ….cloned(); if let Some(x) = found`"
            }
            Kind::Tail | Kind::InnerTail => {
                "End the block's last expression with `;`, or write it as `let result = …; result`"
            }
            Kind::Captured => "Move the field into a variable of its own before the closure",
        };
        let change = "a borrow, a lock or a value with a `Drop` would end at another time";
        return Err(step.refusal(&joined, site.bytes.start, change, cure));
    }
    step.edit(&joined, matches.concat());
    Ok(())
}

fn can_be_seen(code: &Code, number: usize, site: &Site) -> bool {
    let own = || code.symbols().filter_map(|symbol| Some((symbol, symbol.own.as_ref()?)));
    let around = own().filter(|(_, (line, _))| site.lines.contains(line));
    let around = effects::of_drops_in(code, around.map(|function| function.0));
    let name = format!("drop_probe_{number}<");
    let probes: Vec<_> = own().filter(|(_, own)| own.1.starts_with(&name)).map(|it| it.0).collect();
    // Without a probe, it may be any value of its function; and a function that is never called has none.
    let value =
        if probes.is_empty() { around } else { effects::of_drops_in(code, probes.into_iter()) };
    match (value, &site.kind) {
        (Effect::FreesMemory, _) => false,
        // Only the program's own `Drop` could run into a borrow or a lock before the block is left.
        (Effect::Releases, Kind::Tail) => around == Effect::Runs,
        _ => true,
    }
}

/// The program, with each site's value passed through a function that shows its type.
fn compile(step: &Step<'_, '_>, joined: &Joined, sites: &[Site]) -> Result<Option<Code>> {
    let mut probed = sites.iter().enumerate().collect::<Vec<_>>();
    probed.retain(|(_, site)| !matches!(site.kind, Kind::Captured));
    probed.sort_by_key(|(_, site)| std::cmp::Reverse(site.bytes.end));
    let (mut edits, mut functions) = (Edits::default(), String::new());
    for (number, site) in probed {
        edits.insert(site.bytes.start, format!(" crate::drop_probe_{number}("));
        edits.insert(site.bytes.end, ")");
        functions += &format!(
            "\nfn drop_probe_{number}<T>(value: T) -> T {{ \
             ::std::hint::black_box(::std::ptr::drop_in_place::<T> as unsafe fn(*mut T)); value }}"
        );
    }
    let edition = if step.is_upwards() { step.new } else { step.old };
    let text = edits.apply(&joined.text, 0..joined.text.len()) + &functions;
    // In a macro, a site's bytes may be no expression.
    match step.rustc.code(&text, edition)? {
        None => step.rustc.code(&joined.text, edition),
        code => Ok(code),
    }
}

fn find(step: &Step<'_, '_>, joined: &Joined, linted: &Report) -> Result<Vec<Site>> {
    let (root, lint) = (lex(&joined.text)?, if step.new == 2024 { TAIL } else { CLOSURE });
    let mut scopes = Vec::new();
    if step.new == 2024 {
        root.walk(|tokens, at| {
            scopes.extend(scrutinee(tokens, at).or_else(|| inner_block(tokens, at)))
        });
        scopes.retain(|(bytes, _)| step.holds(joined, bytes.start));
    }
    if scopes.is_empty() && linted.diagnostics.iter().all(|found| found.code() != lint) {
        return Ok(Vec::new());
    }
    // The lint for a block's last expression finds temporaries that the one for `if let` misses, but
    // only where the block has a variable. So each scope is shown to it as such a block.
    let mut witnesses = Fix::new();
    for (bytes, _) in &scopes {
        witnesses.push((bytes.start..bytes.start, format!("{{ {WITNESS}")));
        witnesses.push((bytes.end..bytes.end, "}".into()));
    }
    let mut report = step.lint_with(joined, witnesses.clone(), lint)?;
    if report.errors().next().is_some() {
        witnesses.clear();
        report = step.lint_with(joined, Fix::new(), lint)?;
    }
    let edits = Edits::from_iter(witnesses);
    let line = |byte: usize| joined.text[..byte].matches('\n').count() + 1;
    let site = |found: &Diagnostic| {
        let places = || {
            let places = found.primary().into_iter().flat_map(|span| span.outwards());
            places.map(|bytes| edits.original(bytes.start)..edits.original(bytes.end))
        };
        let bytes = places().next().filter(|bytes| bytes.end <= joined.text.len())?;
        let scope = scopes.iter().filter(|(scope, _)| scope.contains(&bytes.start));
        let kind = match scope.min_by_key(|(scope, _)| scope.len()) {
            Some((_, kind)) => kind.clone(),
            None if lint == TAIL => Kind::Tail,
            None => Kind::Captured,
        };
        let function = places().find_map(|place| root.function_around(place.start));
        let function = function.map_or(0..joined.text.len(), |(start, body)| start..body.end);
        Some(Site { bytes, kind, lines: line(function.start)..=line(function.end) })
    };
    let found = report.diagnostics.iter().filter(|found| found.code() == lint);
    let mut sites: Vec<_> = found.filter_map(site).collect();
    // Going up, the lint's own change has each closure take the whole variable.
    sites.retain(|site| !(step.is_upwards() && matches!(site.kind, Kind::Captured)));
    Ok(sites)
}

/// For `if let P = E {…} else …`, the bytes of E, if it calls anything.
fn scrutinee(tokens: &Tokens, at: usize) -> Option<(Range<usize>, Kind)> {
    (tokens.is(at, "if") && tokens.is(at + 1, "let")).then_some(())?;
    let (first, body) = condition(tokens, at)?;
    let mut last = body;
    while tokens.is(last + 1, "else") {
        last = if tokens.is(last + 2, "if") { condition(tokens, last + 2)?.1 } else { last + 2 };
    }
    // An `else` that calls nothing cannot tell what is still held.
    let mut is_call =
        |tokens: &Tokens, at| tokens.group(at).is_some() && !tokens.delimited(at, Delimiter::Brace);
    let calls = (first..body).any(|at| tokens.group(at).is_some())
        && tokens.slice(body + 1..tokens.len().min(last + 1)).anywhere(&mut is_call);
    if !calls {
        return None;
    }
    let bytes = tokens.bytes(first, body - 1);
    let (pattern, end) = (tokens.slice(at + 2..first - 1).stream(), tokens.bytes(last, last).end);
    let as_match = vec![
        (
            tokens.bytes(at, first - 1),
            if tokens.is(at.wrapping_sub(1), "else") { "{ match" } else { "match" }.into(),
        ),
        (bytes.end..bytes.end, format!(" {{ {pattern} =>")),
        (tokens.bytes(body + 1, body + 1), "_ =>".into()),
        (end..end, if tokens.is(at.wrapping_sub(1), "else") { " } }" } else { " }" }.into()),
    ];
    Some((bytes, Kind::Scrutinee(as_match)))
}

/// For the `if` here, where the expression that it tests starts, and where its block is.
fn condition(tokens: &Tokens, at: usize) -> Option<(usize, usize)> {
    let first = match tokens.is(at + 1, "let") {
        true => {
            1 + (at..tokens.len())
                .find(|&at| tokens.punct(at, '=') && !tokens.punct(at - 1, '.'))?
        }
        false => at + 1,
    };
    let is_body =
        |&at: &usize| tokens.delimited(at, Delimiter::Brace) && !tokens.is(at - 1, "unsafe");
    Some((first, (first + 1..tokens.len()).find(is_body)?))
}

/// The inside of a block that is an operand or an argument, or that a `match` or a method is given.
fn inner_block(tokens: &Tokens, at: usize) -> Option<(Range<usize>, Kind)> {
    let (inside, before) = (
        tokens.inside(at),
        at.wrapping_sub(1 + usize::from(tokens.is(at.wrapping_sub(1), "unsafe"))),
    );
    let follows = |marks: &str| marks.chars().any(|mark| tokens.punct(before, mark));
    let is_operand =
        follows("=+-*/%&^,") || tokens.is_any(before, &["match", "in"]) || before == usize::MAX;
    let goes_on = at + 1 < tokens.len() && !tokens.punct(at + 1, ';');
    let is_expression = || syn::parse2::<syn::Block>(tokens.slice(at..at + 1).stream()).is_ok();
    let first = (0..inside.len()).rfind(|&at| inside.punct(at, ';')).map_or(0, |at| at + 1);
    let calls = (first..inside.len()).any(|at| inside.delimited(at, Delimiter::Parenthesis));
    let is_statement = before == usize::MAX && tokens.word(at + 1).is_some();
    (tokens.delimited(at, Delimiter::Brace)
        && is_operand
        && goes_on
        && !is_statement
        && calls
        && is_expression())
    .then(|| (inside.bytes(first, inside.len()), Kind::InnerTail))
}
