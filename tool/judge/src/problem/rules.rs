//! A problem's rules as plain values. `ruling` applies them.

use crate::process::Limits;
use anyhow::{bail, ensure, Error, Result};
use serde_json::Value;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Rules {
    /// For every case that has none of its own.
    pub checking: Checking,
    /// The user chose the comparison, so it holds for an interactor's results too.
    pub compares_results: bool,
    pub protocol: Protocol,
    /// An answer may get part of the points, and the tool cannot tell which part is all.
    pub is_scored: bool,
    pub streams: Streams,
    /// The problem states its output limit, so a long answer does not raise it.
    pub has_output_limit: bool,
    /// What the problem allows its checker or interactor.
    pub helper_time: Option<Duration>,
    pub function: Option<super::Function>,
}

/// The rules in which one case may differ from the rest.
#[derive(Clone, Debug)]
pub struct Checking {
    pub limits: Limits,
    pub comparison: Comparison,
    pub doubts: Doubts,
    /// For the checker and the interactor, after the paths.
    pub args: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub rule: Rule,
    pub tolerance: Option<Tolerance>,
    pub dialect: Dialect,
    pub reading: Reading,
}

/// How a judge reads the bytes that some programs print without meaning to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// A byte-order mark is part of the output. Otherwise it is forgiven from `Lines` on.
    pub mark_is_text: bool,
    /// From `Lines` on, a CR with no LF after it ends a line.
    pub cr_ends_line: bool,
}

/// The differences that leave a case undecided. A problem that states a rule of its own has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Doubts {
    /// Fractions that are nearly the expected ones.
    pub rounding: bool,
    /// YES or NO in another letter case.
    pub yes_no: bool,
}

/// Whose comparison a rule stands for. They differ in small things.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// Under a tolerance NaN matches nothing.
    #[default]
    Own,
    /// A judge's or a package's. NaN is a word, and numbers are compared as doubles, with no slack.
    Judge,
    /// cargo-compete's. Spaces at a line's end and blank lines count, NaN matches nothing, and a
    /// relative error is a share of the output's number.
    CargoCompete,
    /// A design class's. Its outer list has the results of its calls, and always keeps its order.
    Class,
}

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
    /// The outputs are JSON values, however they are written.
    Values,
    /// That, and the order of the outer list.
    AnyOrder,
    /// The values' form, and the order of every list but the outer one.
    OnlyInnerOrder,
    /// The values' form, and the order of every list.
    AnyInnerOrder,
    /// Everything: many answers are right, and there is no checker.
    None,
}

impl Rule {
    pub const ALL: [Rule; 12] = [
        Rule::Exact,
        Rule::ExactSpacing,
        Rule::Lines,
        Rule::LineBreaks,
        Rule::LineTokens,
        Rule::Tokens,
        Rule::AnyCase,
        Rule::Values,
        Rule::AnyOrder,
        Rule::OnlyInnerOrder,
        Rule::AnyInnerOrder,
        Rule::None,
    ];

    pub fn is_of_values(self) -> bool {
        (Rule::Values..=Rule::AnyInnerOrder).contains(&self)
    }

    pub fn name(self) -> &'static str {
        match self {
            Rule::Exact => "exact",
            Rule::ExactSpacing => "exact-spacing",
            Rule::Lines => "lines",
            Rule::LineBreaks => "line-breaks",
            Rule::LineTokens => "line-tokens",
            Rule::Tokens => "tokens",
            Rule::AnyCase => "any-case",
            Rule::Values => "values",
            Rule::AnyOrder => "any-order",
            Rule::OnlyInnerOrder => "only-inner-order",
            Rule::AnyInnerOrder => "any-inner-order",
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

/// Whose conventions a checker or an interactor follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    /// Testlib's, with the blanks at the end of each line and of the whole taken off the output and
    /// the answer. testcase.ac's checkers count on that.
    Trimmed,
    Kattis,
    /// The paths are in variables, and there may be no answer.
    CargoCompete,
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "testlib" => Ok(Protocol::Testlib),
            "trimmed" => Ok(Protocol::Trimmed),
            "kattis" => Ok(Protocol::Kattis),
            "cargo-compete" => Ok(Protocol::CargoCompete),
            _ => bail!("`{name}` is not a protocol; the protocols are testlib, trimmed, kattis and cargo-compete"),
        }
    }
}

impl From<Protocol> for Value {
    fn from(protocol: Protocol) -> Self {
        match protocol {
            Protocol::CargoCompete => "cargo-compete".into(),
            _ => format!("{protocol:?}").to_lowercase().into(),
        }
    }
}

impl From<Rule> for Value {
    fn from(rule: Rule) -> Self {
        rule.name().into()
    }
}

/// Where a solution finds its input and leaves its output, if not on stdin and stdout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Streams {
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Streams {
    pub fn new(input_file: Option<String>, output_file: Option<String>) -> Result<Self> {
        for name in input_file.iter().chain(&output_file) {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
            ensure!(
                is_plain && name.contains(char::is_alphanumeric),
                "`{name}` is not a plain file name, such as `gates.in`"
            );
        }
        Ok(Streams { input_file, output_file })
    }
}
