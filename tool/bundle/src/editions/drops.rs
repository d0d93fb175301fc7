//! Values that another edition drops at another time.
//!
//! The compiler's lints name every such value that might have a `Drop`, and so every generic one. A
//! bundle is a whole program, so its code shows what each really does.

use super::effects::{self, Effect, Effects};
use super::scopes::Scope;
use super::{Fix, Step};
use crate::compiler::code::Code;
use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::rustc::Report;
use crate::layout::Joined;
use crate::syntax::tokens::{lex, Edits};
use anyhow::Result;
use std::ops::{Range, RangeInclusive};

pub const IF_LET: &str = "if_let_rescope";
const TAIL: &str = "tail_expr_drop_order";
const CLOSURE: &str = "rust_2021_incompatible_closure_captures";

/// A value that is dropped at another time.
struct Site {
    bytes: Range<usize>,
    /// Those bytes are the value. Otherwise it may be any of its function.
    is_exact: bool,
    kind: Kind,
    /// Of the function around it.
    lines: RangeInclusive<usize>,
}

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
    let code = if effects::probe(step.rustc)? { compile(step, &joined, &sites)? } else { None };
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
    let Some(effects) = Effects::of(code) else { return true };
    let own = || code.symbols().filter_map(|symbol| Some((symbol, symbol.own.as_ref()?)));
    let around = own().filter(|(_, (line, _))| site.lines.contains(line));
    let around = effects.of_drops_in(around.map(|function| function.0));
    let name = format!("drop_probe_{number}<");
    let probes: Vec<_> = own().filter(|(_, own)| own.1.starts_with(&name)).map(|it| it.0).collect();
    // Without a probe, it may be any value of its function; and a function that is never called has none.
    let value = if probes.is_empty() { around } else { effects.of_drops_in(probes.into_iter()) };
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
    probed.retain(|(_, site)| site.is_exact);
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
    let mut scopes = if step.new == 2024 { Scope::all(&root) } else { Vec::new() };
    scopes.retain(|scope| step.holds(joined, scope.bytes.start));
    // Going up, the lint's own change has each closure take the whole variable.
    let is_mended = lint == CLOSURE && step.is_upwards();
    if is_mended || scopes.is_empty() && linted.diagnostics.iter().all(|found| found.code() != lint)
    {
        return Ok(Vec::new());
    }
    let line = |byte: usize| joined.text[..byte].matches('\n').count() + 1;
    let site = |places: &[Range<usize>], is_exact: bool| {
        let bytes = places.first().filter(|bytes| bytes.end <= joined.text.len())?.clone();
        let around = scopes.iter().filter(|scope| scope.bytes.contains(&bytes.start));
        let kind = match around.min_by_key(|scope| scope.bytes.len()) {
            Some(scope) => scope.as_match.clone().map_or(Kind::InnerTail, Kind::Scrutinee),
            None if lint == TAIL => Kind::Tail,
            None => Kind::Captured,
        };
        let function = places.iter().find_map(|place| root.function_around(place.start));
        let function = function.map_or(0..joined.text.len(), |(start, body)| start..body.end);
        Some(Site { bytes, is_exact, kind, lines: line(function.start)..=line(function.end) })
    };

    let (mut shown, mut sites) = (Vec::from_iter(&scopes), Vec::new());
    loop {
        let witnesses: Fix = shown.iter().flat_map(|scope| scope.witness()).collect();
        let (report, edits) =
            (step.lint_with(joined, witnesses.clone(), lint)?, Edits::from_iter(witnesses));
        let places = |found: &Diagnostic| -> Vec<_> {
            let places = found.primary().into_iter().flat_map(|span| span.outwards());
            places.map(|bytes| edits.original(bytes.start)..edits.original(bytes.end)).collect()
        };
        if report.errors().next().is_none() || shown.is_empty() {
            let found = report.diagnostics.iter().filter(|found| found.code() == lint);
            sites.extend(found.filter_map(|found| site(&places(found), lint == TAIL)));
            return Ok(sites);
        }
        // Where a function does not compile with its witnesses, each of its scopes is in doubt.
        let function = |bytes: &Range<usize>| root.function_around(bytes.start);
        let broken: Vec<_> =
            report.errors().flat_map(places).map(|bytes| function(&bytes)).collect();
        let is_broken = |scope: &&Scope| broken.contains(&function(&scope.bytes));
        let is_anyone = shown.iter().any(is_broken);
        let doubted = shown.extract_if(.., |scope| !is_anyone || is_broken(scope));
        sites.extend(doubted.filter_map(|scope| site(std::slice::from_ref(&scope.bytes), false)));
    }
}
