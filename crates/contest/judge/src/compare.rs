//! Whether an output is the expected one.

use crate::text;
use anyhow::{bail, Error, Result};
use std::fmt;
use std::str::FromStr;

/// What may differ between a right output and the expected one. From `Lines` on, each forgives all
/// that `Lines` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// Nothing.
    Exact,
    /// ASCII letter case, and no spacing.
    ExactSpacing,
    /// A byte-order mark, CRLF, spaces at a line's end, and blank lines at the very end.
    #[default]
    Lines,
    /// That, and a line break in place of a space or the other way round.
    LineBreaks,
    /// Any spacing within a line, and blank lines.
    LineTokens,
    /// Any difference in white space.
    Tokens,
    /// That, and ASCII letter case.
    AnyCase,
    /// Everything: many answers are right, and there is no checker.
    None,
}

impl Rule {
    pub const ALL: [Rule; 8] = [
        Rule::Exact,
        Rule::ExactSpacing,
        Rule::Lines,
        Rule::LineBreaks,
        Rule::LineTokens,
        Rule::Tokens,
        Rule::AnyCase,
        Rule::None,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Rule::Exact => "exact",
            Rule::ExactSpacing => "exact-spacing",
            Rule::Lines => "lines",
            Rule::LineBreaks => "line-breaks",
            Rule::LineTokens => "line-tokens",
            Rule::Tokens => "tokens",
            Rule::AnyCase => "any-case",
            Rule::None => "none",
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Rule::ALL.into_iter().find(|rule| rule.name() == name) {
            Some(rule) => Ok(rule),
            None => {
                bail!(
                    "`{name}` is not a rule; the rules are {}",
                    Rule::ALL.map(Rule::name).join(", ")
                )
            }
        }
    }
}

/// How far a number may lie from the expected one: within either bound is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Tolerance { absolute: error, relative: error }
    }

    fn allows(self, wanted: &[u8], got: &[u8], dialect: Dialect) -> bool {
        let (Some((wanted, a)), Some((got, b))) = (number(wanted), number(got)) else {
            return false;
        };
        // The slack is for rounding: 0.1 against 0.1001 is within 0.0001.
        let scale = if dialect == Dialect::CargoCompete { b } else { a };
        let most = self.absolute.max(self.relative * scale.abs()) * (1.0 + 1e-9);
        match Decimal::parse(wanted).zip(Decimal::parse(got)).and_then(Decimal::distance) {
            Some(exact) => exact <= most,
            // Too many digits for that. Two floats that round alike may still differ by a step.
            None => (a - b).abs() + a.abs() * f64::EPSILON <= most,
        }
    }

    /// How far apart two numbers are, beside what is allowed.
    fn shortfall(self, wanted: &[u8], got: &[u8]) -> Option<String> {
        let ((wanted, a), (got, b)) = (number(wanted)?, number(got)?);
        let exact = Decimal::parse(wanted).zip(Decimal::parse(got)).and_then(Decimal::distance);
        let (error, Tolerance { absolute, relative }) = (exact.unwrap_or((a - b).abs()), self);
        Some(format!(
            "the error is {error:.2e} absolute and {:.2e} relative; the tolerance is {absolute:e} absolute or {relative:e} relative",
            error / a.abs()
        ))
    }
}

fn number(word: &[u8]) -> Option<(&str, f64)> {
    let word = std::str::from_utf8(word).ok()?;
    Some((word, word.parse().ok().filter(|value: &f64| value.is_finite())?))
}

/// Digits and a power of ten, since an `f64` cannot tell 10¹⁸ from 10¹⁸ + 1.
struct Decimal(i128, i32);

impl Decimal {
    fn parse(word: &str) -> Option<Self> {
        let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let power = power.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        Some(Decimal(format!("{whole}{fraction}0").parse::<i128>().ok()? / 10, power))
    }

    fn distance((a, b): (Self, Self)) -> Option<f64> {
        let power = a.1.min(b.1);
        let scaled = |n: &Self| n.0.checked_mul(10i128.checked_pow(n.1.abs_diff(power))?);
        Some(scaled(&a)?.abs_diff(scaled(&b)?) as f64 * 10f64.powi(power))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub rule: Rule,
    pub tolerance: Option<Tolerance>,
    pub dialect: Dialect,
}

/// Whose comparison a rule stands for. They differ in small things.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// A byte-order mark is forgiven from `Lines` on, and under a tolerance NaN matches nothing.
    #[default]
    Own,
    /// A judge's or a package's. A byte-order mark is part of the output, and NaN is a word.
    Judge,
    /// cargo-compete's. Spaces at a line's end and blank lines count, NaN matches nothing, and a
    /// relative error is a share of the output's number.
    CargoCompete,
}

/// Where two outputs first part.
#[derive(Clone, Debug)]
pub struct Difference {
    pub expected: Place,
    pub actual: Place,
    /// For two numbers under a tolerance.
    shortfall: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Place {
    /// From 0, as is the column, which counts bytes.
    pub line: usize,
    pub column: usize,
    shown: String,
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
        let Difference { expected, actual, shortfall } = self;
        write!(f, "line {}, column {}", actual.line + 1, actual.column + 1)?;
        if expected.line != actual.line {
            write!(f, " (line {} of the answer)", expected.line + 1)?;
        }
        write!(f, "\nexpected {}\n     got {}", expected.shown, actual.shown)?;
        shortfall.iter().try_for_each(|shortfall| write!(f, "\n{shortfall}"))
    }
}

/// A word, a run of spaces, or the end of a line, which is empty.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a [u8],
    line: usize,
    column: usize,
}

impl Comparison {
    pub fn difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        self.examine(expected, actual).err()
    }

    /// If the outputs agree, a note on anything that only the tolerance let pass and that a judge
    /// may not.
    pub fn examine(&self, expected: &[u8], actual: &[u8]) -> Result<Option<String>, Difference> {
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
            let (left, right) = (wanted.next(), got.next());
            let (a, b) = match left.zip(right) {
                None if left.is_none() && right.is_none() => return Ok(note),
                None => (&b"-"[..], &b""[..]),
                Some((left, right)) => (left.text, right.text),
            };
            if self.is_same(a, b) {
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
            return Err(Difference { expected, actual, shortfall });
        }
    }

    fn is_same(&self, wanted: &[u8], got: &[u8]) -> bool {
        let is_nan = || got.strip_prefix(b"-").unwrap_or(got).eq_ignore_ascii_case(b"nan");
        let is_any_case = matches!(self.rule, Rule::AnyCase | Rule::ExactSpacing);
        let is_same = wanted == got || is_any_case && wanted.eq_ignore_ascii_case(got);
        is_same && !(self.tolerance.is_some() && self.dialect != Dialect::Judge && is_nan())
    }

    /// Whether blanks count at the end of a line and of the text.
    fn minds_ends(self) -> bool {
        self.rule < Rule::Lines || self.dialect == Dialect::CargoCompete
    }

    /// The pieces of `text` that the rule does not forgive.
    fn pieces(self, text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
        let rule = self.rule;
        let blank = |byte: &u8| b" \t\r\n\x0B\x0C".contains(byte);
        let lines = text.split_inclusive(|&byte| byte == b'\n').map(move |line| match () {
            _ if rule < Rule::Lines => line,
            _ if self.minds_ends() => without_break(line),
            _ => trim(line),
        });
        let lines = lines
            .enumerate()
            .filter(move |(_, line)| rule <= Rule::Lines || self.minds_ends() || !line.is_empty());
        lines.flat_map(move |(line, whole)| {
            let end = (rule <= Rule::LineTokens).then_some(&b""[..]);
            let pieces = whole.chunk_by(move |a, b| blank(a) == blank(b)).chain(end);
            let placed = pieces.scan(0, move |next, text| {
                Some(Piece { text, line, column: std::mem::replace(next, *next + text.len()) })
            });
            placed
                .filter(move |piece| rule <= Rule::Lines || !piece.text.first().is_some_and(blank))
        })
    }

    /// The strictest looser rule under which the outputs agree, and what it forgives.
    pub fn would_forgive(&self, expected: &[u8], actual: &[u8]) -> Option<(Rule, &'static str)> {
        let looser = [(Rule::Tokens, "spacing"), (Rule::AnyCase, "letter case")].into_iter();
        looser
            .filter(|&(rule, _)| rule > self.rule)
            .find(|&(rule, _)| Comparison { rule, ..*self }.difference(expected, actual).is_none())
    }
}

fn without_break(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

pub(crate) fn trim(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !b" \t\r\n".contains(byte)).map_or(0, |last| last + 1)]
}

pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(trim)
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
            for rule in Rule::ALL.into_iter().skip(2).filter(|&rule| rule != Rule::LineBreaks) {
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
