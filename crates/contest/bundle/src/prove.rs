//! Compiles a bundle as the judge would, runs the samples on it, and explains a failure.

use super::crates::Role;
use super::rustc::Report;
use super::source::Part;
use super::tokens::lex;
use anyhow::{bail, Result};
use contest_judge::builder::Builder;
use contest_judge::process::Program;
use contest_judge::settings::Overrides;
use contest_judge::workspace::Problem;
use contest_judge::{cases, text, Fault};

/// Returns the number of samples that passed, which is all of them.
pub fn run_samples(problem: &Problem, compiled: &Report, builder: Builder) -> Result<usize> {
    let samples = cases::find_if_any(&problem.samples)?;
    if samples.is_empty() || problem.settings()?.lacks_interactor() {
        return Ok(0);
    }
    let referee = builder.referee(Some(problem), &Overrides::default())?;
    let bundle = Program::executable(compiled.executable());
    for case in &samples {
        referee.require_files(case)?;
        let ruling = referee.judge(&bundle, case)?;
        if ruling.verdict.is_failure() {
            bail!(Fault(format!(
                "the bundle gets {} on the sample `{}`\n{}",
                ruling.verdict.code(),
                case.name,
                text::indent(&ruling.reason())
            )));
        }
    }
    Ok(samples.len())
}

/// Why the bundle does not compile: a crate that cannot be inlined, or else the compiler's words.
pub fn explain(report: &Report, parts: &[Part<'_>], edition: u16) -> Fault {
    let errors: Vec<_> =
        report.errors().take(3).filter_map(|error| error.rendered.as_deref()).collect();
    let errors = text::excerpt(errors.concat().as_bytes(), 60);
    let obstacle = |part: &Part<'_>| {
        let what = match () {
            _ if part.krate.role == Role::ProcMacro => {
                "is a procedural macro, which runs inside the compiler"
            }
            _ if part.is_oversized => "has over 2 MB of source, as bindings to native code do",
            _ if part.code.contains("\"OUT_DIR\"") => {
                "includes code that its build script generates"
            }
            _ if part.krate.links_native_code && errors.contains("link") => "links native code",
            _ => return None,
        };
        Some((part.krate.manifest.name(), what))
    };
    Fault(match parts.iter().find_map(obstacle) {
        Some((name, what)) => format!(
            "`{name}` cannot be inlined: it {what}.\nWrite that part out by hand; or, if the judge has the crate, list it under \
             `crates` in [workspace.metadata.contest.judges.NAME].\n{errors}"
        ),
        None => format!("the bundle does not compile on edition {edition}:\n{errors}"),
    })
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
