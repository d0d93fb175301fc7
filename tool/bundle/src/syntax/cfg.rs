//! `cfg` conditions: deciding what Cargo decided, and leaving the rest to the judge's compiler.

use crate::syntax::tokens::Tokens;
use std::collections::BTreeSet;

/// Set by tools and never by a judge.
const NEVER: &[&str] = &[
    "feature", "test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "kani", "fuzzing",
];
/// Set by the judge or its compiler, as are all that start with `target_`.
const JUDGES_OWN: &[&str] =
    &["ONLINE_JUDGE", "debug_assertions", "overflow_checks", "panic", "unix", "windows"];

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Known(bool),
    /// What is left to decide, as source text.
    Open(String),
}

impl Condition {
    pub fn text(&self) -> &str {
        match self {
            Condition::Known(true) => "all()",
            Condition::Known(false) => "any()",
            Condition::Open(text) => text,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cfg<'a> {
    /// What is on: `name` or `name="value"`.
    pub set: Option<&'a BTreeSet<String>>,
    /// If given, names that are neither here nor well known are off. A registry's crates test for
    /// many flags of their own; the user's may test for one that only their judge sets.
    pub only_open: Option<&'a [String]>,
}

impl Cfg<'_> {
    pub fn decide(&self, predicate: &Tokens) -> Condition {
        let predicate = &predicate.split_commas().pop().unwrap_or_default();
        let name = predicate.word(0).unwrap_or_default();
        if predicate.group(1).is_some() {
            let parts =
                predicate.inside(1).split_commas().iter().map(|part| self.decide(part)).collect();
            return combine(&name, parts);
        }
        let text = predicate.string(2).map_or(name.clone(), |value| format!("{name}={value:?}"));
        let is_open = JUDGES_OWN.contains(&&*name)
            || name.starts_with("target_")
            || self.only_open.is_none_or(|names| names.contains(&text));
        match &*name {
            "true" | "false" => Condition::Known(name == "true"),
            _ if self.set.is_some_and(|set| set.contains(&text)) => Condition::Known(true),
            // Cargo's release build has them off, and a registry's crates only test themselves with them.
            "debug_assertions" if self.only_open.is_some() => Condition::Known(false),
            _ if NEVER.contains(&&*name) || !is_open => Condition::Known(false),
            _ => Condition::Open(
                predicate.string(2).map_or(text, |value| format!("{name} = {value:?}")),
            ),
        }
    }
}

/// `not`, `all` or `any` of the parts.
pub fn combine(operator: &str, mut parts: Vec<Condition>) -> Condition {
    if let ("not", [Condition::Known(value)]) = (operator, &parts[..]) {
        return Condition::Known(!value);
    }
    if operator != "not" {
        let decisive = Condition::Known(operator == "any");
        if parts.contains(&decisive) {
            return decisive;
        }
        parts.retain(|part| matches!(part, Condition::Open(_)));
        if parts.len() <= 1 {
            return parts.pop().unwrap_or(Condition::Known(operator == "all"));
        }
    }
    Condition::Open(format!(
        "{operator}({})",
        parts.iter().map(Condition::text).collect::<Vec<_>>().join(", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_decided_and_the_judges_own_are_left() {
        let set = BTreeSet::from([r#"feature="fastest""#.to_string()]);
        let cfg = Cfg { set: Some(&set), only_open: Some(&[]) };
        let decide =
            |text| cfg.decide(&crate::syntax::tokens::lex(text).unwrap()).text().to_string();
        assert_eq!(decide(r#"all(feature = "fastest", not(test))"#), "all()");
        assert_eq!(decide(r#"any(feature = "std", nightly)"#), "any()");
        assert_eq!(decide(r#"all(feature = "fastest", not(ONLINE_JUDGE),)"#), "not(ONLINE_JUDGE)");
        assert_eq!(
            decide(r#"any(test, unix, target_os = "wasi")"#),
            r#"any(unix, target_os = "wasi")"#
        );
    }
}
