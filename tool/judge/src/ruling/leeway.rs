//! An output that differs from the answer in a way that a judge may forgive, and the command that
//! would settle it.

use super::referee::Finding;
use crate::problem::rules::{Checking, Comparison, Doubts, Rule, Tolerance};
use crate::TOOL;
use contest_scan::number;

/// The error that most statements allow.
const USUAL_ERROR: f64 = 1e-6;

/// A rule, a tolerance or both, in place of a problem's own.
#[derive(Clone, Copy)]
pub(super) struct Leeway<'a> {
    /// With what it forgives.
    pub rule: Option<(&'a str, Rule)>,
    pub error: Option<f64>,
}

impl Leeway<'_> {
    /// Says what alone differs, and how to forgive it for good.
    pub fn offer(self, problem: Option<&str>) -> String {
        let rule = self.rule.map(|(what, rule)| (what, format!("--compare {}", rule.name())));
        let error = self.error.map(|error| ("the rounding", format!("--float {error:e}")));
        let (whats, flags): (Vec<_>, Vec<_>) = rule.into_iter().chain(error).unzip();
        format!(
            "only {} {}\nif the statement allows that, {}",
            whats.join(" and "),
            if whats.len() == 1 { "differs" } else { "differ" },
            settling(problem, &flags.join(" "))
        )
    }
}

/// Cases that belong to no problem have nowhere to keep a setting.
fn settling(problem: Option<&str>, flags: &str) -> String {
    problem.map_or(format!("give {flags}"), |name| format!("run `{TOOL} new {name} {flags}`"))
}

impl Checking {
    /// Compares an output of words with the answer.
    pub(super) fn examine(&self, problem: Option<&str>, expected: &[u8], actual: &[u8]) -> Finding {
        let comparison = self.comparison;
        let first = match comparison.examine(expected, actual) {
            Ok(note) => return Finding::Right(note),
            Err(found) => found,
        };
        let mut met = Doubts::default();
        let beyond_doubt = comparison.examine_excusing(expected, actual, &mut |wanted, got| {
            let rounding = self.doubts.rounding && is_rounded(wanted, got, comparison);
            let yes_no = self.doubts.yes_no && is_yes_or_no(wanted, got);
            met = Doubts { rounding: met.rounding || rounding, yes_no: met.yes_no || yes_no };
            rounding || yes_no
        });
        if let Err(found) = beyond_doubt {
            let leeway = comparison.would_forgive(expected, actual);
            return Finding::Different(found, leeway.map(|leeway| leeway.offer(problem)));
        }
        let leeway = Leeway {
            rule: met.yes_no.then_some(("the letter case of YES or NO", Rule::AnyCase)),
            error: met.rounding.then_some(USUAL_ERROR),
        };
        let strictly = settling(problem, &format!("--compare {}", comparison.rule.name()));
        let doubt = format!("undecided: {}\nif it does not, {strictly}", leeway.offer(problem));
        Finding::Undecided(first, doubt)
    }
}

/// Whether two numbers are nearly the same, and a point shows that they need not be whole.
fn is_rounded(wanted: &[u8], got: &[u8], comparison: Comparison) -> bool {
    let is_fraction = wanted.contains(&b'.')
        || got.contains(&b'.') && number(got).is_some_and(|(_, value)| value.fract() != 0.0);
    let error = match is_fraction {
        true => USUAL_ERROR,
        false if got.contains(&b'.') => 0.0,
        false => return false,
    };
    Tolerance::either(error).allows(wanted, got, comparison.dialect)
}

fn is_yes_or_no(wanted: &[u8], got: &[u8]) -> bool {
    let is_both = |word: &[u8]| wanted.eq_ignore_ascii_case(word) && got.eq_ignore_ascii_case(word);
    is_both(b"yes") || is_both(b"no")
}

impl Comparison {
    /// The strictest looser setting under which the outputs agree.
    fn would_forgive(self, expected: &[u8], actual: &[u8]) -> Option<Leeway<'static>> {
        let looser = [("the spacing", Rule::Tokens), ("the letter case", Rule::AnyCase)];
        let looser = looser.into_iter().filter(|&(_, rule)| rule > self.rule).map(Some);
        let errors = [1e-9, 1e-6, 1e-5, 1e-4].into_iter().filter(|_| self.tolerance.is_none());
        let tries = [None].into_iter().chain(errors.map(Some)).flat_map(|error| {
            [None].into_iter().chain(looser.clone()).map(move |rule| Leeway { rule, error })
        });
        tries.skip(1).find(|&Leeway { rule, error }| {
            let rule = rule.map_or(self.rule, |(_, rule)| rule);
            let tolerance = error.map(Tolerance::either).or(self.tolerance);
            let agreement = Comparison { rule, tolerance, ..self }.examine(expected, actual);
            // Two whole numbers that differ are no matter of rounding.
            agreement.is_ok_and(|note| note.is_none() || error.is_none())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::settings::Settings;

    fn examine(doubts: Doubts, expected: &str, actual: &str) -> Finding {
        let limits = Settings::default().limits().unwrap();
        let checking = Checking { limits, comparison: Comparison::default(), doubts, args: vec![] };
        checking.examine(Some("a"), expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn the_setting_that_would_forgive_a_difference_is_named() {
        for (expected, actual, flags) in [
            ("5.000000000000", "5.000000", Some("--float 1e-9")),
            ("0.3333333333", "0.333333", Some("--float 1e-6")),
            ("YES", "Yes", Some("--compare any-case")),
            ("0.5 1", "0.50\n1", Some("--compare tokens --float 1e-9")),
            ("1000000000", "1000000001", None),
            ("0.5", "0.6", None),
        ] {
            let Finding::Different(_, hint) = examine(Doubts::default(), expected, actual) else {
                panic!("{actual} is not wrong");
            };
            let command = flags.map(|flags| format!("contest new a {flags}"));
            assert_eq!(hint.as_ref().and_then(|it| it.split('`').nth(1)), command.as_deref());
        }
    }

    #[test]
    fn only_near_fractions_and_the_case_of_yes_and_no_are_in_doubt() {
        let long = "9".repeat(50);
        for (expected, actual, flags) in [
            ("0.3333333333", "0.333333", Some("--float 1e-6")),
            ("2.000000", "2", Some("--float 1e-6")),
            ("2", "2.000", Some("--float 1e-6")),
            ("2", "1.9999999", Some("--float 1e-6")),
            ("0.000", "-0", Some("--float 1e-6")),
            ("0.5", "0.500001", Some("--float 1e-6")),
            ("1000000000.5", "1000000900.5", Some("--float 1e-6")),
            ("YES\nNo", "yes\nNO", Some("--compare any-case")),
            ("YES 0.5", "Yes 0.50", Some("--compare any-case --float 1e-6")),
            ("0.5", "0.500002", None),
            ("0.5", "NaN", None),
            ("0.5", "0.50 1", None),
            ("1000000000", "1000000001", None),
            ("1000000000", "1000000001.0", None),
            ("0.5 1000000000", "0.50 1000000001", None),
            (&format!("{long}1"), &format!("{long}2"), None),
            ("7", "007", None),
            ("100", "1e2", None),
            ("YES", "no", None),
            ("YES Alice", "yes ALICE", None),
        ] {
            let doubt = match examine(Doubts { rounding: true, yes_no: true }, expected, actual) {
                Finding::Undecided(_, doubt) => doubt.split('`').nth(1).map(String::from),
                Finding::Different(..) => None,
                _ => panic!("{actual} passes"),
            };
            assert_eq!(doubt, flags.map(|flags| format!("contest new a {flags}")), "{actual}");
        }
    }

    #[test]
    fn a_wrong_answer_is_shown_where_it_is_beyond_doubt() {
        let doubts = Doubts { rounding: true, yes_no: false };
        let found = examine(doubts, "0.50\n0.25\n", "0.5\n0.75\n");
        assert!(matches!(found, Finding::Different(found, None) if found.actual.line == 1));
    }
}
