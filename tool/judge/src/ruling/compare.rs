//! Whether an output is the expected one.

use super::values::Values;
use crate::problem::rules::{Comparison, Dialect, Rule, Tolerance};
use crate::text;
use contest_scan::{distance, lines, number, trim, without_break, Cutting, Piece, Pieces};
use std::fmt;

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Tolerance { absolute: error, relative: error }
    }

    pub(super) fn allows(self, wanted: &[u8], got: &[u8], dialect: Dialect) -> bool {
        let (Some((wanted, a)), Some((got, b))) = (number(wanted), number(got)) else {
            return false;
        };
        if dialect == Dialect::Judge {
            return (a - b).abs() <= self.absolute.max(self.relative * a.abs());
        }
        // The slack is for rounding: 0.1 against 0.1001 is within 0.0001.
        let scale = if dialect == Dialect::CargoCompete { b } else { a };
        let most = self.absolute.max(self.relative * scale.abs()) * (1.0 + 1e-9);
        match distance(wanted, got) {
            Some(exact) => exact <= most,
            // Too many digits for that. Two floats that round alike may still differ by a step.
            None => (a - b).abs() + a.abs() * f64::EPSILON <= most,
        }
    }

    /// How far apart two numbers are, beside what is allowed.
    fn shortfall(self, wanted: &[u8], got: &[u8]) -> Option<String> {
        let ((wanted, a), (got, b)) = (number(wanted)?, number(got)?);
        let exact = distance(wanted, got);
        let (error, Tolerance { absolute, relative }) = (exact.unwrap_or((a - b).abs()), self);
        Some(format!(
            "the error is {error:.2e} absolute and {:.2e} relative; the tolerance is {absolute:e} absolute or {relative:e} relative",
            error / a.abs()
        ))
    }
}

/// Where two outputs first part.
#[derive(Clone, Debug)]
pub struct Difference {
    pub expected: Place,
    pub actual: Place,
    /// For two numbers under a tolerance.
    pub(super) shortfall: Option<String>,
    /// Where that is, in words.
    pub(super) heading: String,
    /// Of two lists, the place of the item that differs.
    pub(super) item: Option<usize>,
}

impl Difference {
    pub(super) fn at(heading: String, expected: Place, actual: Place) -> Self {
        Difference { heading, expected, actual, shortfall: None, item: None }
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    /// From 0, as is the column, which counts bytes.
    pub line: usize,
    pub column: usize,
    pub(super) shown: String,
}

impl Place {
    fn of(text: &[u8], piece: Option<Piece<'_>>, within: usize) -> Self {
        let Some(Piece { line, column, .. }) = piece else {
            return Place {
                line: lines(text).count(),
                column: 0,
                shown: "(the output ends)".into(),
            };
        };
        let shown = match lines(text).nth(line).unwrap_or_default() {
            [] => "(a blank line)".into(),
            whole => format!("\"{}\"", text::window(whole, column + within, 72)),
        };
        Place { line, column: column + within, shown }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Difference { heading, expected, actual, shortfall, .. } = self;
        write!(f, "{heading}\nexpected {}\n     got {}", expected.shown, actual.shown)?;
        shortfall.iter().try_for_each(|shortfall| write!(f, "\n{shortfall}"))
    }
}

impl Comparison {
    pub fn difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        self.examine(expected, actual).err().map(|found| *found)
    }

    /// If the outputs agree, a note on anything that only the tolerance let pass and that a judge
    /// may not.
    pub fn examine(
        &self,
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<String>, Box<Difference>> {
        if self.rule.is_of_values() {
            return self
                .examine_values(&Values::read(expected), &Values::read(actual))
                .map(|()| None);
        }
        let expected = text::decode(expected);
        let forgives_mark = self.dialect == Dialect::Own && self.rule >= Rule::Lines;
        let actual =
            actual.strip_prefix(b"\xEF\xBB\xBF").filter(|_| forgives_mark).unwrap_or(actual);
        if self.rule == Rule::LineBreaks {
            let by_lines = Comparison { rule: Rule::Lines, ..*self };
            let joined = |text| {
                trim(text)
                    .split(|&byte| byte == b'\n')
                    .map(without_break)
                    .collect::<Vec<_>>()
                    .join(&b' ')
            };
            return by_lines
                .examine(&joined(&expected), &joined(actual))
                .or_else(|_| by_lines.examine(&expected, actual));
        }
        let [expected, actual] =
            [&expected, actual].map(|text| if self.minds_ends() { text } else { trim(text) });
        if self.rule == Rule::None || self.tolerance.is_none() && expected == actual {
            return Ok(None);
        }
        let (mut wanted, mut got, mut note) = (self.pieces(expected), self.pieces(actual), None);
        loop {
            let [left, right] = wanted.next_in_doubt(&mut got);
            let (a, b) = match left.zip(right) {
                None if left.is_none() && right.is_none() => return Ok(note),
                None => (&b"-"[..], &b""[..]),
                Some((left, right)) => (left.text, right.text),
            };
            if self.is_same(a, b) && !(self.minds_nan() && right.is_some_and(|it| it.is_nan())) {
                continue;
            }
            if self.tolerance.is_some_and(|tolerance| tolerance.allows(a, b, self.dialect)) {
                let whole = |word| number(word)?.0.parse::<i128>().ok();
                if let Some((a, b)) = whole(a).zip(whole(b)).filter(|(a, b)| a != b) {
                    note.get_or_insert_with(|| {
                        format!("{b} was accepted for the whole number {a}, because it is within the tolerance")
                    });
                }
                continue;
            }
            let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            let within = if self.tolerance.is_some() { 0 } else { same };
            let (expected, actual) =
                (Place::of(expected, left, within), Place::of(actual, right, within));
            let shortfall = self.tolerance.and_then(|tolerance| tolerance.shortfall(a, b));
            let mut heading = format!("line {}, column {}", actual.line + 1, actual.column + 1);
            if expected.line != actual.line {
                heading += &format!(" (line {} of the answer)", expected.line + 1);
            }
            return Err(
                Difference { shortfall, ..Difference::at(heading, expected, actual) }.into()
            );
        }
    }

    fn is_same(&self, wanted: &[u8], got: &[u8]) -> bool {
        let is_any_case = matches!(self.rule, Rule::AnyCase | Rule::ExactSpacing);
        wanted == got || is_any_case && wanted.eq_ignore_ascii_case(got)
    }

    fn minds_nan(&self) -> bool {
        self.tolerance.is_some() && self.dialect != Dialect::Judge
    }

    /// Whether blanks count at the end of a line and of the text.
    fn minds_ends(self) -> bool {
        self.rule < Rule::Lines || self.dialect == Dialect::CargoCompete
    }

    /// The pieces of `text` that the rule does not forgive.
    fn pieces(self, text: &[u8]) -> Pieces<'_> {
        let cutting = Cutting {
            shorten: match () {
                _ if self.rule < Rule::Lines => |line| line,
                _ if self.minds_ends() => without_break,
                _ => trim,
            },
            blank_lines: self.rule <= Rule::Lines || self.minds_ends(),
            line_ends: self.rule <= Rule::LineTokens,
            spaces: self.rule <= Rule::Lines,
        };
        Pieces::of(text, cutting)
    }

    /// What alone differs, and the strictest looser setting that would forgive it.
    pub fn would_forgive(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let looser = [(Rule::Tokens, "the spacing"), (Rule::AnyCase, "the letter case")];
        let looser = looser.into_iter().filter(|&(rule, _)| rule > self.rule);
        let rules = || [(self.rule, "")].into_iter().chain(looser.clone());
        let errors = [1e-9, 1e-6, 1e-5, 1e-4].into_iter().filter(|_| self.tolerance.is_none());
        let mut tries = [None]
            .into_iter()
            .chain(errors.map(Some))
            .flat_map(|error| rules().map(move |(rule, what)| (rule, what, error)));
        let (rule, what, error) = tries.find(|&(rule, _, error)| {
            let tolerance = error.map(Tolerance::either).or(self.tolerance);
            let agreement = Comparison { rule, tolerance, ..*self }.examine(expected, actual);
            // Two whole numbers that differ are no matter of rounding.
            agreement.is_ok_and(|note| note.is_none() || error.is_none())
        })?;
        Some(forgiving((rule != self.rule).then_some((what, rule)), error))
    }
}

/// Says what alone differs, and how to forgive it by a rule, a tolerance or both.
pub(super) fn forgiving(rule: Option<(&str, Rule)>, error: Option<f64>) -> String {
    let by_rule = rule.map(|(what, rule)| (what, "compare", format!("\"{}\"", rule.name())));
    let by_error = error.map(|error| ("the rounding", "float", format!("{error:e}")));
    let (mut whats, mut keys, mut flags) = (Vec::new(), Vec::new(), Vec::new());
    for (what, key, value) in by_rule.into_iter().chain(by_error) {
        whats.push(what);
        keys.push(format!("`{key} = {value}`"));
        flags.push(format!("--{key} {}", value.trim_matches('"')));
    }
    format!(
        "only {} differs; if the judge forgives that, put {} in the problem's settings, or try `contest judge {}`",
        whats.join(" with "),
        keys.join(" and "),
        flags.join(" ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<String> {
        let comparison =
            Comparison { tolerance: tolerance.map(Tolerance::either), ..Comparison::default() };
        comparison.difference(expected, actual).map(|found| found.to_string())
    }

    #[test]
    fn each_rule_forgives_more_than_the_last() {
        for (actual, strictest) in [
            ("a 1\nb \n", Rule::Lines),
            ("\n a \t1\n\nb", Rule::LineTokens),
            ("a\r\n1 b", Rule::Tokens),
            ("A 1 B", Rule::AnyCase),
            ("a 1", Rule::None),
            ("a1 b", Rule::None),
            ("a 1 b c", Rule::None),
        ] {
            for rule in Rule::ALL
                .into_iter()
                .skip(2)
                .filter(|&rule| rule != Rule::LineBreaks && !rule.is_of_values())
            {
                let found = Comparison { rule, ..Comparison::default() }
                    .difference(b"a 1\nb", actual.as_bytes());
                assert_eq!(found.is_none(), rule >= strictest, "{actual:?} under {rule:?}");
            }
        }
    }

    #[test]
    fn each_dialect_follows_its_own_judge() {
        use {Dialect::*, Rule::*};
        for (dialect, rule, has_tolerance, expected, actual, agrees) in [
            (Own, Exact, false, "1\n", "\u{feff}1\n", false),
            (Own, ExactSpacing, false, "1\n", "\u{feff}1\n", false),
            (Judge, AnyCase, false, "1\n", "\u{feff}1\n", false),
            (Judge, AnyCase, true, "NaN inf", "nan INF", true),
            (Judge, Tokens, true, "NaN", "nan", false),
            (Judge, AnyCase, true, "inf", "infinity", false),
            (Judge, LineBreaks, false, "1\n2 3\n", "1 2\r\n3", true),
            (Judge, LineBreaks, false, "1\n2\n", "1 \n2 \n\n", true),
            (Judge, LineBreaks, false, "1\n2\n", "1  2", false),
            (CargoCompete, Lines, false, "1\n2\n", "1\r\n2", true),
            (CargoCompete, Lines, false, "1\n", "1 \n", false),
            (CargoCompete, Lines, false, "1\n", "1\n\n", false),
            (CargoCompete, LineTokens, true, "1 2\n", " 1.01  2 ", true),
            (CargoCompete, LineTokens, true, "1 2\n", "1\n2\n", false),
            (CargoCompete, LineTokens, true, "1\n2\n", "1\n\n2\n", false),
            (CargoCompete, LineTokens, true, "100", "111", true),
            (Own, LineTokens, true, "100", "111", false),
        ] {
            let comparison = Comparison {
                rule,
                dialect,
                tolerance: has_tolerance.then(|| Tolerance::either(0.1)),
            };
            let found = comparison.difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(found.is_none(), agrees, "{comparison:?}: {expected:?} and {actual:?}");
        }
    }

    #[test]
    fn a_judge_compares_doubles_with_no_slack() {
        let agrees = |error, expected: &str, actual: &str| {
            let tolerance = Some(Tolerance { absolute: error, relative: 0.0 });
            let comparison = Comparison { rule: Rule::AnyCase, tolerance, dialect: Dialect::Judge };
            comparison.difference(expected.as_bytes(), actual.as_bytes()).is_none()
        };
        assert!(!agrees(0.01, "0.30", "0.31") && agrees(0.01, "0.30", "0.309"));
        assert!(agrees(0.01, "100000000000000000", "100000000000000001"));
    }

    #[test]
    fn the_setting_that_would_forgive_a_difference_is_named() {
        let hint = |expected: &str, actual: &str| {
            Comparison::default().would_forgive(expected.as_bytes(), actual.as_bytes())
        };
        for (expected, actual, words) in [
            ("5.000000000000", "5.000000", "`float = 1e-9` in"),
            ("0.3333333333", "0.333333", "--float 1e-6`"),
            ("YES", "Yes", "`compare = \"any-case\"` in"),
            ("0.5 1", "0.50\n1", "--compare tokens --float 1e-9`"),
        ] {
            assert!(hint(expected, actual).unwrap().contains(words), "{actual}");
        }
        assert_eq!((hint("1000000000", "1000000001"), hint("0.5", "0.6")), (None, None));
    }

    #[test]
    fn an_answer_may_end_its_lines_in_bare_carriage_returns() {
        assert!(agree("1\r2\r", "1\n2\n", None) && agree("1\r2\r\n", "1\n2\n", None));
        assert!(!agree("1\n2\n", "1\r2\r", None));
    }

    #[test]
    fn a_number_out_of_tolerance_is_given_with_its_error() {
        let shown = difference(b"2", b"2.01", Some(1e-6)).unwrap();
        assert!(shown.ends_with("1.00e-2 absolute and 5.00e-3 relative; the tolerance is 1e-6 absolute or 1e-6 relative"), "{shown}");
    }

    #[test]
    fn the_exact_rules_forgive_no_spacing() {
        let agrees = |rule, actual: &str| {
            Comparison { rule, ..Comparison::default() }
                .difference(b"a 1\n", actual.as_bytes())
                .is_none()
        };
        for actual in ["a 1", "a 1 \n", "a 1\n\n", "a 1\r\n", "a  1\n", ""] {
            assert!(
                !agrees(Rule::Exact, actual) && !agrees(Rule::ExactSpacing, actual),
                "{actual:?}"
            );
        }
        assert!(
            agrees(Rule::Exact, "a 1\n")
                && !agrees(Rule::Exact, "A 1\n")
                && agrees(Rule::ExactSpacing, "A 1\n")
        );
    }

    #[test]
    fn numbers_past_a_floats_digits_are_told_apart() {
        let long = "7".repeat(60);
        for tolerance in [Some(0.0), Some(1e-70)] {
            assert!(!agree("1000000000000000001", "1000000000000000000", tolerance));
            assert!(!agree("1000000000000000001.0", "1e18", tolerance));
            assert!(!agree(&format!("{long}1"), &format!("{long}2"), tolerance));
            assert!(agree("0.5 100 -.0", ".50 1e2 0", tolerance) && agree(&long, &long, tolerance));
        }
        assert!(agree(&format!("0.{long}"), "0.777778", Some(1e-6)));
        let loose =
            Comparison { tolerance: Some(Tolerance::either(1e-6)), ..Comparison::default() };
        let note = loose.examine(b"1000000000", b"1000000001").unwrap().unwrap();
        assert_eq!(note, "1000000001 was accepted for the whole number 1000000000, because it is within the tolerance");
        assert_eq!(loose.examine(b"1", b"1.0000001").unwrap(), None);
    }

    fn agree(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
        difference(expected.as_bytes(), actual.as_bytes(), tolerance).is_none()
    }

    #[test]
    fn only_what_judges_forgive_is_forgiven() {
        for actual in ["1 2\n3", "\u{feff}1 2\r\n3\r\n", "1 2 \t\n3\n\n \n"] {
            assert!(
                agree("1 2\n3\n", actual, None) && agree(actual, "1 2\n3\n", None),
                "{actual:?}"
            );
        }
        for actual in [
            "1\n2\n3",
            "\n1 2\n3",
            " 1 2\n3",
            "1  2\n3",
            "1\t2\n3",
            "1 2\n\n3",
            "1 2",
            "",
            "1 2\n3\n4",
        ] {
            assert!(
                !agree("1 2\n3\n", actual, None) && !agree("1 2\n3\n", actual, Some(0.1)),
                "{actual:?}"
            );
        }
        assert!(agree("", "\n", None));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let close = |expected, actual| agree(expected, actual, Some(1e-4));
        assert!(close("x 0.1", "x 0.1001") && close("1e9", "1000050000") && close("0", "-0.00001"));
        assert!(!close("0.1", "0.1002") && !close("x 1", "y 1") && !close("1", "1 1"));
        assert!(
            !close("1", "NaN") && !close("nan", "nan") && !close("inf", "1") && !close("1", "inf")
        );
    }

    #[test]
    fn a_difference_names_its_line_on_both_sides() {
        let shown = difference(b"a\nb c\n", "a\nb\u{a0}c\n".as_bytes(), None).unwrap();
        assert_eq!(shown, "line 2, column 2\nexpected \"b c\"\n     got \"b\\u{a0}c\"");
        assert_eq!(difference(b"\xFF\xFE3\0\r\0\n\0", b"3\n", None), None);
    }
}
