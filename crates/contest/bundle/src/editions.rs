//! Makes code of one edition mean the same in the judge's, as `cargo fix --edition` does.

use super::diagnostics::{Diagnostic, Finding, Located};
use super::rustc::Rustc;
use super::source::Part;
use super::tokens::Edits;
use anyhow::Result;
use cargo_metadata::diagnostic::Applicability;
use contest_judge::Fault;
use std::collections::BTreeSet;

/// These suggest changes that a bundle does not need.
const NEEDLESS: [&str; 2] = ["edition_2024_expr_fragment_specifier", "unsafe_op_in_unsafe_fn"];
/// The code that these point at drops a value at another time in the other edition.
const DROP_ORDER: [&str; 3] =
    ["if_let_rescope", "tail_expr_drop_order", "rust_2021_incompatible_closure_captures"];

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
        let text: String = parts.iter().flat_map(|part| [&part.code, "\n"]).collect();
        let report = rustc.lint(&text, old, &format!("rust-{new}-compatibility"))?;
        let mut start = 0;
        for part in parts.iter_mut() {
            let bytes = start..start + part.code.len();
            start = bytes.end + 1;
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
                .filter(|found| crosses(part) && !NEEDLESS.contains(&found.code()));
            let (mut edits, mut seen) = (Edits::default(), BTreeSet::new());
            for found in found {
                let upwards = target > old;
                let fix = if upwards { fix(found) } else { by_value(found) };
                if fix.is_empty() && DROP_ORDER.contains(&found.code()) {
                    notes.push(refuse(part, found, target)?);
                }
                // A macro's body is reported once for each call.
                if seen.insert(
                    fix.iter().map(|(bytes, _)| (bytes.start, bytes.end)).collect::<Vec<_>>(),
                ) {
                    fix.into_iter().for_each(|(bytes, with)| edits.replace(bytes, with));
                }
            }
            if !edits.is_empty() {
                part.code = edits.apply(&text, bytes);
            }
        }
    }
    Ok(())
}

type Fix = Vec<(std::ops::Range<usize>, String)>;

fn replacements(help: &Diagnostic) -> Fix {
    help.spans
        .iter()
        .filter_map(|span| Some((span.bytes(), span.suggested_replacement.clone()?)))
        .collect()
}

/// The change that the compiler is sure keeps the old meaning.
fn fix(found: &Diagnostic) -> Fix {
    let is_sure = |help: &&Diagnostic| {
        help.spans
            .iter()
            .any(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable))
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
fn refuse(part: &Part<'_>, found: &Diagnostic, target: u16) -> Result<String> {
    let (name, edition) = (part.krate.manifest.name(), part.krate.edition);
    let problem = format!("`{name}` is edition {edition}, and on the judge's {target} it may drop a value at another time");
    if !part.krate.local {
        return Ok(format!("{problem} ({})", found.code()));
    }
    let rendered = found.rendered.as_deref().unwrap_or_default();
    Err(Fault(format!("{problem}. Give the value a `let` of its own, or set the package's edition to {target}.\n{rendered}")).into())
}
