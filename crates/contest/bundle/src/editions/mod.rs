//! Makes code of one edition mean the same in the judge's, as `cargo fix --edition` does.

mod unlinted;

use crate::compiler::diagnostics::{Diagnostic, Finding, Located};
use crate::compiler::rustc::Rustc;
use crate::layout::{self, Joined};
use crate::source::Part;
use crate::syntax::tokens::Edits;
use anyhow::Result;
use cargo_metadata::diagnostic::Applicability;
use contest_judge::Fault;
use std::collections::BTreeSet;

/// This suggests changes that a bundle does not need.
const NEEDLESS: &str = "unsafe_op_in_unsafe_fn";
/// This one's are needed only if some macro is given what `$e:expr` has come to take.
const FRAGMENT: &str = "edition_2024_expr_fragment_specifier";
/// The code that these point at drops a value at another time in the other edition.
const DROP_ORDER: [&str; 3] =
    ["if_let_rescope", "tail_expr_drop_order", "rust_2021_incompatible_closure_captures"];

/// What may change, and the cure.
type Change = (&'static str, &'static str);
const DROPS: Change = ("it may drop a value earlier or later", "Give the value a `let` of its own");

pub fn migrate(
    parts: &mut [Part<'_>],
    target: u16,
    rustc: &Rustc,
    notes: &mut Vec<String>,
) -> Result<()> {
    for (old, new) in [(2018, 2021), (2021, 2024)] {
        let crosses = |part: &Part<'_>| (part.krate.edition <= old) != (target <= old);
        if !parts.iter().any(crosses) {
            continue;
        }
        let Joined { text, ranges, head } =
            layout::join(&parts.iter().map(|part| part.code.clone()).collect::<Vec<_>>())?;
        let report = rustc.lint(&text, old, &format!("rust-{new}-compatibility"))?;
        let new_expressions = unlinted::calls_with_new_expressions(&text)?;
        for (at, (part, bytes)) in
            parts.iter_mut().zip(ranges).enumerate().filter(|(_, (part, _))| crosses(part))
        {
            let upwards = target > old;
            if new == 2024 && !upwards {
                let line = |at: usize| {
                    text[text[..at].rfind('\n').map_or(0, |end| end + 1)..]
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .trim()
                };
                if let Some(at) = unlinted::guard_held_in_else(&text, bytes.clone(), rustc)? {
                    notes.push(refuse(part, DROPS, line(at), target)?);
                }
                for (at, name, _) in new_expressions.iter().filter(|call| call.2) {
                    if unlinted::has_rival_arms(&part.code, name)? {
                        notes.push(refuse(
                            part,
                            ("a macro may take another arm", "Put the argument in brackets"),
                            line(*at),
                            target,
                        )?);
                    }
                }
            }
            let is_here = |found: &&Diagnostic| {
                found
                    .spans
                    .iter()
                    .any(|span| span.is_primary && bytes.contains(&span.bytes().start))
            };
            let found = report
                .diagnostics
                .iter()
                .filter(is_here)
                // An error's suggestion is a guess at what was meant, where a lint's keeps the meaning.
                .filter(|found| found.is_lint())
                .filter(|found| {
                    found.code() != NEEDLESS
                        && (found.code() != FRAGMENT || !new_expressions.is_empty())
                });
            let (mut edits, mut seen) = (Edits::default(), BTreeSet::new());
            for found in found {
                let fix = if upwards { fix(found) } else { by_value(found) };
                if fix.is_empty() && DROP_ORDER.contains(&found.code()) {
                    notes.push(refuse(
                        part,
                        DROPS,
                        found.rendered.as_deref().unwrap_or_default(),
                        target,
                    )?);
                }
                // A macro's body is reported once for each call.
                if seen.insert(
                    fix.iter().map(|(bytes, _)| (bytes.start, bytes.end)).collect::<Vec<_>>(),
                ) {
                    fix.into_iter().for_each(|(bytes, with)| edits.replace(bytes, with));
                }
            }
            if !edits.is_empty() {
                part.code = [&text[..if at == 0 { head } else { 0 }], &edits.apply(&text, bytes)]
                    .join(if at == 0 && head > 0 { "\n" } else { "" });
            }
        }
    }
    notes.dedup();
    Ok(())
}

type Fix = Vec<(std::ops::Range<usize>, String)>;

fn replacements(help: &Diagnostic) -> Fix {
    help.spans
        .iter()
        .filter_map(|span| Some((span.bytes(), span.suggested_replacement.clone()?)))
        .collect()
}

/// The change that the compiler is sure keeps the old meaning. Inside a macro it is never sure, but
/// a pattern that it rewrites wrongly does not compile.
fn fix(found: &Diagnostic) -> Fix {
    let is_sure = |help: &&Diagnostic| {
        help.spans.iter().any(|span| match &span.suggestion_applicability {
            Some(Applicability::MaybeIncorrect) => found.code() == "rust_2024_incompatible_pat",
            sureness => *sureness == Some(Applicability::MachineApplicable),
        })
    };
    found.children.iter().find(is_sure).map(replacements).unwrap_or_default()
}

/// `array.into_iter()` yields values from 2021 on, as does a boxed slice's from 2024. Spelled as a
/// function call, it does so in every edition.
fn by_value(found: &Diagnostic) -> Fix {
    let explicit =
        found.children.iter().find(|help| help.message.contains("`IntoIterator::into_iter("));
    explicit.filter(|_| found.code().ends_with("_into_iter")).map(replacements).unwrap_or_default()
}

/// Only a note, where the code is not the user's to change.
fn refuse(part: &Part<'_>, (change, cure): Change, place: &str, target: u16) -> Result<String> {
    let (name, edition) = (part.krate.manifest.name(), part.krate.edition);
    let problem = format!("`{name}` is edition {edition}, and on the judge's {target} {change}");
    if !part.krate.local {
        return Ok(problem);
    }
    Err(Fault(format!("{problem}. {cure}, or set the package's edition to {target}.\n{place}"))
        .into())
}
