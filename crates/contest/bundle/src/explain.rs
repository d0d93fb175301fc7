//! Why a bundle cannot be made.

use crate::crates::Role;
use crate::diagnostics::Diagnostic;
use crate::judge::Judge;
use crate::rustc::{Report, Rustc};
use crate::source::Part;
use crate::tokens::lex;
use anyhow::{bail, Result};
use contest_judge::{text, Fault};

/// Why `text` does not compile under `prover`: a crate that cannot be inlined, code that is too new
/// for the judge, or else the compiler's words alone. `usual` is the compiler that Cargo ran.
pub fn failure(
    text: &str,
    report: &Report,
    parts: &[Part<'_>],
    judge: &Judge,
    [prover, usual]: [&Rustc; 2],
) -> Fault {
    let errors = excerpt(report.errors().take(3));
    if let Some(fault) = parts.iter().find_map(|part| obstacle(part, &errors)) {
        return fault;
    }
    let passes =
        |edition| usual.check(text, edition).is_ok_and(|report| report.errors().next().is_none());
    let newest = parts.iter().map(|part| part.krate.edition).max().unwrap_or(0);
    let (name, edition) = (&judge.name, judge.edition);
    let cause = if prover.path != usual.path && passes(edition) {
        format!(
            "the bundle does not compile on Rust {}: the code is too new for the compiler of the judge `{name}`:", prover.version
        )
    } else if newest > edition && passes(newest) {
        format!(
            "the bundle does not compile on edition {edition}: the code is too new for the edition of the judge `{name}`, and \
             needs {newest}. With `edition = \"{edition}\"` in its Cargo.toml, Cargo shows each place to rewrite:"
        )
    } else {
        format!("the bundle does not compile on edition {edition}:")
    };
    Fault(format!("{cause}\n{errors}"))
}

/// The refusal, if `part` is of a kind that cannot be inlined. `errors` are the compiler's words.
pub fn obstacle(part: &Part<'_>, errors: &str) -> Option<Fault> {
    let what = match () {
        _ if part.krate.role == Role::ProcMacro => {
            "is a procedural macro, which runs inside the compiler"
        }
        _ if part.is_oversized => "has over 2 MB of source, as bindings to native code do",
        _ if part.code.contains("\"OUT_DIR\"") => "includes code that its build script generates",
        _ if part.krate.links_native_code && errors.contains("link") => "links native code",
        _ => return None,
    };
    let name = part.krate.manifest.name();
    Some(Fault(format!(
        "`{name}` cannot be inlined: it {what}.\nWrite that part out by hand; or, if the judge has the crate, list it under \
         `more-crates` in [workspace.metadata.contest.judges.NAME].\n{errors}"
    )))
}

pub fn excerpt<'a>(errors: impl Iterator<Item = &'a Diagnostic>) -> String {
    let errors: String = errors.filter_map(|error| error.rendered.as_deref()).collect();
    text::excerpt(errors.as_bytes(), 60)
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
