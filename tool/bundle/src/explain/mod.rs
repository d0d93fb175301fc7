//! Why a bundle cannot be made.

pub mod place;

use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::rustc::{Report, Rustc};
use crate::graph::crates::Role;
use crate::graph::judge::Judge;
use crate::source::Part;
use crate::syntax::tokens::lex;
use anyhow::{anyhow, bail, Error, Result};
use contest_judge::{text, Fault};

/// Why `text` does not compile under `prover`: a crate that cannot be inlined, code that is too new
/// for the judge, or else a fault of the bundler's. `usual` is the compiler that Cargo ran.
pub fn failure(
    text: &str,
    report: &Report,
    parts: &[Part<'_>],
    judge: &Judge,
    [prover, usual]: [&Rustc; 2],
) -> Error {
    let errors = errors(text, report.errors(), parts);
    if let Some(fault) = parts.iter().find_map(|part| obstacle(part, part, &errors)) {
        return fault.into();
    }
    if let Err(error) = check_includes(parts, report.errors()) {
        return error;
    }
    let passes =
        |edition| usual.check(text, edition).is_ok_and(|report| report.errors().next().is_none());
    let newest = parts.iter().map(|part| part.krate.edition).max().unwrap_or(0);
    let oldest = parts.iter().map(|part| part.krate.edition.max(2018)).min().unwrap_or(0);
    let (name, edition) = (&judge.name, judge.edition);
    let cause = if prover.path != usual.path && passes(edition) {
        format!(
            "the bundle does not compile on Rust {}: the code is too new for the compiler of the judge `{name}`:", prover.version
        )
    } else if newest > edition && passes(newest) {
        format!(
            "the bundle does not compile on edition {edition}: the code is too new for the edition of the judge `{name}`. \
             Rewrite these places as edition {edition} would have them:"
        )
    } else if oldest < edition && passes(oldest) {
        format!(
            "the bundle does not compile on edition {edition}, which the judge `{name}` has. If a temporary value ends \
             too soon there, give it a `let` of its own:"
        )
    } else if !usual.appendix.is_empty() && report.errors().any(is_unresolved) {
        "the solution does not compile without the rest of main.rs, which the site lacks:".into()
    } else {
        return anyhow!(
            "the bundle does not compile on edition {edition}, although Cargo builds the solution. That is the bundler's \
             fault and not your solution's:\n{errors}"
        );
    };
    Fault(format!("{cause}\n{errors}")).into()
}

fn is_unresolved(error: &Diagnostic) -> bool {
    error.message.starts_with("cannot find") || ["E0432", "E0433"].contains(&error.code())
}

/// Fails if the compiler misses a file that an `include` names in a way that cannot be followed.
pub fn check_includes<'a>(
    parts: &[Part<'_>],
    mut errors: impl Iterator<Item = &'a Diagnostic>,
) -> Result<()> {
    let places: Vec<_> =
        parts.iter().flat_map(|part| &part.read.unknown_includes).take(3).cloned().collect();
    match errors.find(|error| error.message.starts_with("couldn't read")) {
        Some(error) if !places.is_empty() => bail!(
            "the bundler cannot tell which file is included at {}. Write the path there in full, as in \
             `include_str!(\"table.txt\")`, and pass the macro the result.\n{}",
            places.join(", or at "),
            error.message
        ),
        _ => Ok(()),
    }
}

/// The refusal, if `part` is of a kind that cannot be inlined. `user` is the part whose code needs it, or
/// else itself, and `errors` are the compiler's words.
pub fn obstacle(part: &Part<'_>, user: &Part<'_>, errors: &str) -> Option<Fault> {
    let what = match () {
        _ if part.krate.role == Role::ProcMacro => "is a procedural macro",
        _ if part.is_oversized => "has over 2 MB of source",
        _ if part.code.contains("\"OUT_DIR\"") => "includes code that its build script generates",
        _ if part.krate.links_native_code && errors.contains("link") => "links native code",
        _ => return None,
    };
    let name = part.krate.manifest.name();
    let blamed = if user.krate.role == Role::Solution { part.chosen } else { user.chosen };
    if blamed.role == Role::Solution {
        return Some(Fault(format!(
            "`{name}` cannot be bundled: it {what}. Write that part out by hand.\n{errors}"
        )));
    }
    let (chosen, version) = (blamed.manifest.name(), blamed.manifest.version());
    let why = if chosen == name {
        format!("it {what}")
    } else {
        format!("it uses `{name}`, which {what}")
    };
    let way_out = match &blamed.misfit {
        Some(misfit) => format!("But {misfit}. Ask in Cargo.toml for what the judge has, and nothing needs to be inlined"),
        None => "Write that part out by hand; or, if the judge has the crate, list it under `more-crates` in \
                 [workspace.metadata.contest.judges.NAME]".into(),
    };
    Some(Fault(format!("`{chosen}` {version} cannot be inlined: {why}.\n{way_out}.\n{errors}")))
}

/// The first few errors in `text`, each with its place in the sources. The compiler's help is left out,
/// since it may be for a newer compiler than the judge's.
pub fn errors<'a>(
    text: &str,
    errors: impl Iterator<Item = &'a Diagnostic>,
    parts: &[Part<'_>],
) -> String {
    let told = errors.take(3).map(|error| match error.place().filter(|at| at.start < text.len()) {
        Some(bytes) => {
            let label = error.primary().and_then(|span| span.label.as_ref());
            let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
            let (said, place) = (
                text::safe(&(error.message.clone() + &label)),
                place::of(text, bytes.start, parts),
            );
            format!("{said}\n    {place}")
        }
        None => text::excerpt(error.rendered.as_deref().unwrap_or_default().as_bytes(), 20),
    });
    told.collect::<Vec<_>>().join("\n")
}

/// `cfg(feature = $name)` would compile, with every feature silently off.
pub fn check_features(part: &Part<'_>) -> Result<()> {
    let has_features = part.krate.cfg.iter().any(|cfg| cfg.starts_with("feature="));
    let is_hidden = has_features
        && lex(&part.code)?.anywhere(&mut |tokens, at| {
            let is_cfg = tokens.is_any(at, &["cfg", "cfg_attr"]);
            let predicate = || tokens.inside(at + 1 + usize::from(tokens.punct(at + 1, '!')));
            is_cfg
                && predicate().anywhere(&mut |tokens, at| {
                    tokens.is(at, "feature") && tokens.punct(at + 2, '$')
                })
        });
    if is_hidden {
        let name = part.krate.manifest.name();
        bail!(Fault(format!("`{name}` cannot be inlined: a macro tests `cfg(feature = $name)`. Pass the macro the whole condition, as a `$condition:meta`.")));
    }
    Ok(())
}
