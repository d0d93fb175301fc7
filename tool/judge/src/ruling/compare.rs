//! Whether an output is the expected one.

use super::values::Values;
use crate::problem::rules::{Comparison, Dialect, Rule, Tolerance};
use crate::text;
use contest_scan::{
    common_start, distance, lines, number, trim, without_break, Cutting, Piece, Pieces,
};
use std::borrow::Cow;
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
        self.examine_excusing(expected, actual, &mut |_, _| false)
    }

    /// The same, where `excuses` may let an expected word and a printed one differ.
    pub(super) fn examine_excusing(
        &self,
        expected: &[u8],
        actual: &[u8],
        excuses: &mut dyn FnMut(&[u8], &[u8]) -> bool,
    ) -> Result<Option<String>, Box<Difference>> {
        if self.rule.is_of_values() {
            return self
                .examine_values(&Values::read(expected), &Values::read(actual))
                .map(|()| None);
        }
        let expected = text::decode(expected);
        let forgives_mark = !self.reading.mark_is_text && self.rule >= Rule::Lines;
        let actual =
            actual.strip_prefix(b"\xEF\xBB\xBF").filter(|_| forgives_mark).unwrap_or(actual);
        let breaks_at_cr = self.reading.cr_ends_line && self.rule >= Rule::Lines;
        let [expected, actual] =
            [&*expected, actual].map(|text| match breaks_at_cr && text.contains(&b'\r') {
                true => Cow::Owned(with_lone_crs_as_breaks(text)),
                false => Cow::Borrowed(text),
            });
        let (expected, actual) = (&*expected, &*actual);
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
                .examine_excusing(&joined(expected), &joined(actual), excuses)
                .or_else(|_| by_lines.examine_excusing(expected, actual, excuses));
        }
        let [expected, actual] =
            [expected, actual].map(|text| if self.minds_ends() { text } else { trim(text) });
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
            if excuses(a, b) {
                continue;
            }
            let within = if self.tolerance.is_some() { 0 } else { common_start(a, b) };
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
}

/// With an LF for each CR that has none after it.
fn with_lone_crs_as_breaks(text: &[u8]) -> Vec<u8> {
    let is_lone = |at: usize| text[at] == b'\r' && text.get(at + 1) != Some(&b'\n');
    (0..text.len()).map(|at| if is_lone(at) { b'\n' } else { text[at] }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::rules::Reading;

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
                reading: Reading::default(),
            };
            let found = comparison.difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(found.is_none(), agrees, "{comparison:?}: {expected:?} and {actual:?}");
        }
    }

    #[test]
    fn a_judge_compares_doubles_with_no_slack() {
        let agrees = |error, expected: &str, actual: &str| {
            let tolerance = Some(Tolerance { absolute: error, relative: 0.0 });
            let comparison =
                Comparison { tolerance, dialect: Dialect::Judge, ..Comparison::default() };
            comparison.difference(expected.as_bytes(), actual.as_bytes()).is_none()
        };
        assert!(!agrees(0.01, "0.30", "0.31") && agrees(0.01, "0.30", "0.309"));
        assert!(agrees(0.01, "100000000000000000", "100000000000000001"));
    }

    #[test]
    fn a_mark_and_a_lone_carriage_return_are_read_as_the_judge_reads_them() {
        for (mark_is_text, cr_ends_line) in [(false, true), (true, false)] {
            let reading = Reading { mark_is_text, cr_ends_line };
            let comparison = Comparison { rule: Rule::LineTokens, reading, ..Default::default() };
            let agrees = |actual: &str| comparison.examine(b"1 2\n3\n", actual.as_bytes()).is_ok();
            assert_eq!(agrees("\u{feff}1 2\n3"), !mark_is_text);
            assert_eq!(agrees("1 2\r3\r"), cr_ends_line);
            assert_eq!(agrees("1\r2\n3"), !cr_ends_line);
            assert!(agrees("1 2\r\n\x0c\r\n3\r\n"));
        }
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
