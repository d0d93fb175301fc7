//! Comparing outputs as JSON values.

use super::{Difference, Place};
use crate::problem::rules::{Comparison, Dialect, Rule, Tolerance};
use crate::text;
use judge_function::{page, Type};
use serde_json::Value;
use std::borrow::Cow;
use std::cmp::Ordering;

/// LeetCode's. The relative part is for numbers too large for a double to hold five decimals.
const USUAL: Tolerance = Tolerance { absolute: 1e-5, relative: 1e-12 };

/// An output or an answer.
pub struct Values<'a> {
    text: &'a [u8],
    /// Or why it holds none.
    pub all: Result<Vec<Value>, String>,
}

impl<'a> Values<'a> {
    pub fn read(text: &'a [u8]) -> Self {
        let decoded = text::decode(text);
        let split = page::split(String::from_utf8_lossy(&decoded));
        let all = || (0..split.values().len()).map(|at| split.value(at, &Type::Any)).collect();
        Values { text, all: split.fault.clone().map_or_else(all, Err) }
    }
}

/// Where two values part, and what each has there.
struct Parting<'a> {
    path: Vec<usize>,
    /// The list at the end of the path was compared in any order.
    is_unordered: bool,
    sides: [Option<&'a Value>; 2],
}

impl Comparison {
    pub(super) fn examine_values(
        &self,
        expected: &Values<'_>,
        actual: &Values<'_>,
    ) -> Result<(), Box<Difference>> {
        let place = |line, column, shown| Place { line, column, shown };
        let (wanted, got) = match (&expected.all, &actual.all) {
            (Ok(wanted), Ok(got)) => (self.sorted(wanted), self.sorted(got)),
            (wanted, got) => {
                let [expected, actual] = [wanted, got].map(|values| {
                    place(
                        0,
                        0,
                        values
                            .as_ref()
                            .map_or_else(|why| format!("no JSON: {why}"), |_| "JSON".into()),
                    )
                });
                return Err(Difference::at("the output".into(), expected, actual).into());
            }
        };
        for line in 0..wanted.len().max(got.len()) {
            let Some(parting) = self.parting([wanted.get(line), got.get(line)], 0) else {
                continue;
            };
            let path: String = parting.path.iter().map(|at| format!("[{at}]")).collect();
            let what = if line == 0 { "result" } else { "kept" };
            let order = if parting.is_unordered { ", in any order" } else { "" };
            let lines =
                [expected, actual].map(|all| text::lines(all.text).nth(line).unwrap_or_default());
            let column = lines[0].iter().zip(lines[1]).take_while(|(a, b)| a == b).count();
            let [expected, actual] = parting.sides.map(|side| {
                let shown = side.map(|value| text::window(value.to_string().as_bytes(), 0, 72));
                let nothing = if parting.is_unordered { "(no more of it)" } else { "(nothing)" };
                place(line, column, shown.unwrap_or(nothing.into()))
            });
            let found = Difference::at(format!("at {what}{path}{order}"), expected, actual);
            return Err(Difference { item: parting.path.first().copied(), ..found }.into());
        }
        Ok(())
    }

    /// The strictest rule that frees more order than this one, and under which the two agree.
    pub(super) fn freer_rule(&self, expected: &Values<'_>, actual: &Values<'_>) -> Option<Rule> {
        let freer: &[Rule] = match self.rule {
            Rule::Values => &[Rule::AnyOrder, Rule::OnlyInnerOrder, Rule::AnyInnerOrder],
            Rule::AnyOrder | Rule::OnlyInnerOrder => &[Rule::AnyInnerOrder],
            _ => &[],
        };
        let agrees =
            |&rule: &Rule| Comparison { rule, ..*self }.examine_values(expected, actual).is_ok();
        freer.iter().copied().find(agrees)
    }

    fn sorted<'a>(&self, values: &'a [Value]) -> Cow<'a, [Value]> {
        let mut values = Cow::from(values);
        if self.rule != Rule::Values {
            values.to_mut().iter_mut().for_each(|value| self.sort(value, 0));
        }
        values
    }

    fn is_unordered(&self, depth: usize) -> bool {
        let outer = usize::from(self.dialect == Dialect::Class);
        self.rule == Rule::AnyOrder && depth == outer
            || self.rule == Rule::OnlyInnerOrder && depth > outer
            || self.rule == Rule::AnyInnerOrder && depth >= outer
    }

    fn sort(&self, value: &mut Value, depth: usize) {
        if let Value::Array(items) = value {
            items.iter_mut().for_each(|item| self.sort(item, depth + 1));
            if self.is_unordered(depth) {
                items.sort_by(order);
            }
        }
    }

    fn parting<'a>(&self, sides: [Option<&'a Value>; 2], depth: usize) -> Option<Parting<'a>> {
        let [Some(Value::Array(wanted)), Some(Value::Array(got))] = sides else {
            let is_same = matches!(sides, [Some(a), Some(b)] if self.is_same_value(a, b));
            return (!is_same).then_some(Parting { path: Vec::new(), is_unordered: false, sides });
        };
        (0..wanted.len().max(got.len())).find_map(|at| {
            let sides = [wanted.get(at), got.get(at)];
            let mut parting = self.parting(sides, depth + 1)?;
            parting.path.insert(0, at);
            if self.is_unordered(depth) {
                // Both are sorted, so the lesser is the one that the other list lacks.
                let sides = match sides {
                    [Some(a), Some(b)] if order(a, b).is_lt() => [Some(a), None],
                    [Some(_), Some(b)] => [None, Some(b)],
                    sides => sides,
                };
                parting = Parting { path: Vec::new(), is_unordered: true, sides };
            }
            Some(parting)
        })
    }

    /// Two whole numbers must be equal, whatever the tolerance.
    fn is_same_value(&self, wanted: &Value, got: &Value) -> bool {
        let is_near = || {
            let [wanted, got] = [wanted, got].map(|number| number.to_string().into_bytes());
            self.tolerance.unwrap_or(USUAL).allows(&wanted, &got, Dialect::Own)
        };
        wanted == got || (wanted.is_f64() || got.is_f64()) && is_near()
    }
}

/// A total order, in which numbers that are near lie side by side.
fn order(a: &Value, b: &Value) -> Ordering {
    fn key(value: &Value) -> (f64, Option<i128>, Option<&str>, Option<bool>, Option<usize>) {
        let whole = value.as_number().and_then(|number| number.as_i128());
        let number = value.as_f64().unwrap_or(f64::INFINITY);
        (number, whole, value.as_str(), value.as_bool(), value.as_array().map(Vec::len))
    }
    let items = a.as_array().into_iter().flatten().zip(b.as_array().into_iter().flatten());
    let by_items = || items.map(|(a, b)| order(a, b)).find(|order| order.is_ne());
    let by_key = key(a).partial_cmp(&key(b)).filter(|order| order.is_ne());
    by_key.or_else(by_items).unwrap_or(Ordering::Equal)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(rule: Rule, dialect: Dialect, expected: &str, actual: &str) -> String {
        let comparison = Comparison { rule, dialect, ..Comparison::default() };
        let found = comparison.difference(expected.as_bytes(), actual.as_bytes());
        found.map_or(String::new(), |found| {
            Vec::from_iter(found.to_string().split_whitespace()).join(" ")
        })
    }

    #[test]
    fn each_rule_forgives_only_its_own() {
        use Rule::{AnyInnerOrder, AnyOrder, OnlyInnerOrder, Values};
        for (rule, expected, actual, said) in [
            (Values, "\u{feff}[0,\u{a0}1]\r\n", "[0,1]", ""),
            (Values, "[2.00000,0.33333]", "[2.0,0.3333333333]", ""),
            (Values, "1000.00000", "1000.0001", "at result expected 1000.0 got 1000.0001"),
            (
                Values,
                "9007199254740993",
                "9007199254740992",
                "at result expected 9007199254740993 got 9007199254740992",
            ),
            (Values, "1.0", "\"1.0\"", "at result expected 1.0 got \"1.0\""),
            (Values, "\"a b\"", "\"ab\"", "at result expected \"a b\" got \"ab\""),
            (Values, "[[1],[2,3]]", "[[1],[2]]", "at result[1][1] expected 3 got (nothing)"),
            (Values, "2\n[1,2]", "2\n[1,1]", "at kept[1] expected 2 got 1"),
            (Values, "[]", "", "at result expected [] got (nothing)"),
            (AnyOrder, "[[1,2],[3],null,\"a\"]", "[\"a\",[3],null,[1,2]]", ""),
            (
                AnyOrder,
                "[1,1,2]",
                "[2,1,2]",
                "at result, in any order expected 1 got (no more of it)",
            ),
            (
                AnyOrder,
                "[[1,2]]",
                "[[2,1]]",
                "at result, in any order expected [1,2] got (no more of it)",
            ),
            (OnlyInnerOrder, "[[1,2],[0,3]]", "[[2,1],[3,0]]", ""),
            (
                OnlyInnerOrder,
                "[[1],[0]]",
                "[[0],[1]]",
                "at result[0], in any order expected (no more of it) got 0",
            ),
            (AnyInnerOrder, "[[1,2],[0,3]]", "[[3,0],[2,1]]", ""),
        ] {
            assert_eq!(told(rule, Dialect::Own, expected, actual), said, "{expected} {actual}");
        }
        assert_eq!(told(AnyOrder, Dialect::Class, "[null,[1,2]]", "[null,[2,1]]"), "");
        assert_ne!(told(AnyInnerOrder, Dialect::Class, "[null,1,2]", "[null,2,1]"), "");
    }
}
