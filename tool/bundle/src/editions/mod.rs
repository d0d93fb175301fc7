//! Makes code of one edition mean the same in the judge's, or says where it cannot.

mod captures;
mod drops;
mod fragments;

pub use drops::check;

use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::rustc::{Report, Rustc};
use crate::explain::{self, place};
use crate::layout::{self, Joined};
use crate::source::Part;
use crate::syntax::tokens::{lex, Edits};
use anyhow::{Error, Result};
use contest_judge::Fault;
use std::collections::BTreeSet;
use std::ops::Range;

/// These suggest changes that a bundle does not need, or gets only where they can be seen.
const NEEDLESS: [&str; 2] = ["unsafe_op_in_unsafe_fn", "if_let_rescope"];
/// This one's are needed only if some macro is given what `$e:expr` has come to take.
const FRAGMENT: &str = "edition_2024_expr_fragment_specifier";
/// Mending one error can show the next, as in `impl Iterator<Item = impl Display>`.
const MAX_MENDINGS: usize = 8;

/// Makes the changes that the compiler knows of. What they leave is for [`check`].
pub fn migrate(parts: &mut [Part<'_>], target: u16, rustc: &Rustc) -> Result<()> {
    let mut steps = [(2018, 2021), (2021, 2024)];
    steps.rotate_left(usize::from(target == 2018));
    for (old, new) in steps {
        let mut step = Step { parts, old, new, target, rustc };
        if (0..step.parts.len()).any(|at| step.crosses(at)) {
            step.take()?;
        }
    }
    Ok(())
}

/// The move between two neighbouring editions, for the parts that are not on the judge's side.
struct Step<'a, 'p> {
    parts: &'a mut [Part<'p>],
    old: u16,
    new: u16,
    target: u16,
    rustc: &'a Rustc,
}

impl Step<'_, '_> {
    fn take(&mut self) -> Result<()> {
        let lowers_2024 = self.new == 2024 && !self.is_upwards();
        if lowers_2024 {
            let joined = join(self.parts)?;
            self.edit_crossing(&joined, captures::from_lists(&joined.text)?);
        }
        let (mut joined, mut report) = self.lint()?;
        for _ in 0..MAX_MENDINGS {
            let mut fix = mendings(&joined.text, &report)?;
            let is_of_2024 = |part: usize| self.parts[part].krate.edition == 2024;
            fix.retain(|(bytes, _)| joined.part_at(bytes.start).is_some_and(is_of_2024));
            if fix.is_empty() {
                break;
            }
            edit(self.parts, &joined, fix);
            (joined, report) = self.lint()?;
        }
        if lowers_2024 {
            if let Some(at) = fragments::other_arm(&joined.text, |at| self.holds(&joined, at))? {
                let (change, cure) =
                    ("a macro may take another arm", "Put the argument in brackets");
                return Err(refusal(self.parts, self.target, &joined, at, change, cure));
            }
        }
        if report.errors().next().is_some() {
            return self.unchecked(&joined, &report);
        }
        self.edit_crossing(&joined, self.fixes(&joined.text, &report)?);
        Ok(())
    }

    fn is_upwards(&self) -> bool {
        self.target > self.old
    }

    fn crosses(&self, part: usize) -> bool {
        (self.parts[part].krate.edition <= self.old) == self.is_upwards()
    }

    /// Whether this byte is in a part that crosses.
    fn holds(&self, joined: &Joined, byte: usize) -> bool {
        joined.part_at(byte).is_some_and(|part| self.crosses(part))
    }

    /// Lints run on the older edition, and only if it takes the whole text. Where it does not, the parts
    /// that no crossing part needs are blanked, and so is each newer function that has an error.
    fn lint(&self) -> Result<(Joined, Report)> {
        let (joined, lints) = (join(self.parts)?, format!("rust-{}-compatibility", self.new));
        let (root, mut text) = (lex(&joined.text)?, joined.text.clone());
        let (mut unneeded, mut rustc) = (self.unneeded(), self.rustc.clone());
        loop {
            let whole = [&text, captures::definition(&text)].concat();
            let report = rustc.lint(&whole, self.old, &lints)?;
            // A borrow that is not named is mended, since its function's type is in its body.
            let errors = report.errors().filter_map(|error| Some((error.place()?, error.code())));
            let (mut blanks, mut has_newer_errors) = (Vec::new(), false);
            for (bytes, code) in errors {
                let at = bytes.start;
                has_newer_errors |= !self.holds(&joined, at);
                let is_stubbed = !self.holds(&joined, at) && code != captures::ERROR;
                let function = root.function_around(at).filter(|_| is_stubbed);
                blanks.extend(function.map(|(_, body)| (body, "{loop{}}")));
            }
            for part in unneeded.extract_if(.., |_| has_newer_errors) {
                blanks.push((joined.ranges[part].clone(), ""));
                if part == 0 {
                    rustc.appendix = "\nfn main() {}".into();
                }
            }
            let before = text.clone();
            for (bytes, stub) in
                blanks.into_iter().filter(|(bytes, stub)| bytes.len() >= stub.len())
            {
                let spaces = " ".repeat(bytes.len() - stub.len());
                text.replace_range(bytes, &[stub, &spaces].concat());
            }
            if text == before {
                return Ok((joined, report));
            }
        }
    }

    /// The parts that do not cross, and that no crossing part depends on.
    fn unneeded(&self) -> Vec<usize> {
        let (mut pending, mut unneeded): (Vec<_>, Vec<_>) =
            (0..self.parts.len()).partition(|&at| self.crosses(at));
        while let Some(user) = pending.pop() {
            let dependencies = &self.parts[user].krate.dependencies;
            pending.extend(unneeded.extract_if(.., |at| {
                dependencies.values().any(|&used| used == self.parts[*at].at)
            }));
        }
        unneeded
    }

    /// Going down, the judge's compiler will fail too, and that is explained. Going up, it may not.
    fn unchecked(&self, joined: &Joined, report: &Report) -> Result<()> {
        let text = &joined.text;
        if !self.is_upwards() || self.rustc.check(text, self.new)?.errors().next().is_some() {
            return Ok(());
        }
        Err(Fault(format!(
            "code of edition {old} uses code that only edition {} takes, so its move to the judge's \
             edition cannot be checked. Rewrite these places as edition {old} would have them:\n{}",
            self.new,
            explain::errors(text, report.errors(), self.parts),
            old = self.old
        ))
        .into())
    }

    /// The changes that the compiler is sure keep the meaning.
    fn fixes(&self, text: &str, report: &Report) -> Result<Fix> {
        let needs_fragments = fragments::has_new_expressions(text)?;
        let is_wanted = |found: &&Diagnostic| {
            !NEEDLESS.contains(&found.code()) && (found.code() != FRAGMENT || needs_fragments)
        };
        let found = report.diagnostics.iter().filter(|found| found.is_lint()).filter(is_wanted);
        let mut fixes: Vec<_> = found.map(if self.is_upwards() { fix } else { by_value }).collect();
        // A macro's body is reported once for each call.
        let mut seen = BTreeSet::new();
        fixes
            .retain(|fix| seen.insert(Vec::from_iter(fix.iter().map(|it| (it.0.start, it.0.end)))));
        Ok(fixes.concat())
    }

    fn edit_crossing(&mut self, joined: &Joined, mut fix: Fix) {
        fix.retain(|(bytes, _)| self.holds(joined, bytes.start));
        edit(self.parts, joined, fix);
    }
}

type Fix = Vec<(Range<usize>, String)>;

fn join(parts: &[Part<'_>]) -> Result<Joined> {
    layout::join(&parts.iter().map(|part| part.code.clone()).collect::<Vec<_>>())
}

fn edit(parts: &mut [Part<'_>], joined: &Joined, fix: Fix) {
    let edited: BTreeSet<_> = fix.iter().filter_map(|it| joined.part_at(it.0.start)).collect();
    let mut edits = Edits::from_iter(fix);
    for &at in &edited {
        parts[at].code = joined.edited(at, &mut edits);
    }
    let all: String = parts.iter().map(|part| &*part.code).collect();
    parts[0].code += captures::definition(&all);
}

/// Says what the move to edition `target` would `change` at the byte `at`.
fn refusal(
    parts: &[Part<'_>],
    target: u16,
    joined: &Joined,
    at: usize,
    change: &str,
    cure: &str,
) -> Error {
    let part = joined.part_at(at).unwrap_or(0);
    let place = place::of(&joined.text, at, &parts[part..=part]);
    // Where the place is in an argument of a macro, it is the macro's crate that moves.
    let mut crates = [part].into_iter().chain(0..parts.len()).map(|at| parts[at].krate);
    let krate = crates.find(|krate| krate.edition != target).unwrap_or(parts[part].krate);
    let (name, edition) = (krate.manifest.name(), krate.edition);
    let first =
        if parts[part].krate.local { "" } else { "Depend on a copy of the crate by its path. " };
    Fault(format!(
        "`{name}` is edition {edition}, and on the judge's {target} {change}:\n    {place}\n{first}{cure}."
    ))
    .into()
}

/// For the errors that edition 2021 finds in code of 2024, the changes that say what 2024 means.
fn mendings(text: &str, report: &Report) -> Result<Fix> {
    let mut fix = captures::name_borrows(text, report)?;
    // A block's last temporaries go before its variables.
    let ends_temporaries = |help: &&Diagnostic| {
        ["consider adding semicolon after", "save the expression's value in a new local variable"]
            .iter()
            .any(|words| help.message.contains(words))
    };
    for help in report.errors().flat_map(|error| &error.children).filter(ends_temporaries) {
        let change = help.replacements();
        if !change.iter().all(|edit| fix.contains(edit)) {
            fix.extend(change);
        }
    }
    Ok(fix)
}

/// The change that the compiler is sure keeps the old meaning. Inside a macro it is never sure, but
/// a pattern that it rewrites wrongly does not compile.
fn fix(found: &Diagnostic) -> Fix {
    let is_sure = |help: &&Diagnostic| {
        help.spans.iter().any(|span| match span.suggestion_applicability.as_deref() {
            Some("MaybeIncorrect") => found.code() == "rust_2024_incompatible_pat",
            sureness => sureness == Some("MachineApplicable"),
        })
    };
    found.children.iter().find(is_sure).map(Diagnostic::replacements).unwrap_or_default()
}

/// `array.into_iter()` yields values from 2021 on, as does a boxed slice's from 2024. Spelled as a
/// function call, it does so in every edition.
fn by_value(found: &Diagnostic) -> Fix {
    let mut helps = found.children.iter().filter(|_| found.code().ends_with("_into_iter"));
    let explicit = helps.find(|help| help.message.contains("`IntoIterator::into_iter("));
    explicit.map(Diagnostic::replacements).unwrap_or_default()
}
