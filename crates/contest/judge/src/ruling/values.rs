//! Comparing outputs as JSON values.

use super::{Difference, Place};
use crate::problem::rules::{Comparison, Dialect, Rule, Tolerance};
use crate::text;
use judge_function::page;
use serde_json::Value;
use std::cmp::Ordering;

/// LeetCode's. The relative part is for numbers too large for a double to hold five decimals.
const USUAL: Tolerance = Tolerance { absolute: 1e-5, relative: 1e-12 };

/// The values of an output or an answer, or why it holds none.
pub fn read(bytes: &[u8]) -> Result<Vec<Value>, String> {
    let split = page::split(&String::from_utf8_lossy(&text::decode(bytes)));
    split.fault.map_or(Ok(split.values.into_iter().map(|(_, value)| value).collect()), Err)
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
        expected: &[u8],
        actual: &[u8],
    ) -> Result<(), Box<Difference>> {
        let place = |line, column, shown| Place { line, column, shown };
        let (mut wanted, mut got) = match (read(expected), read(actual)) {
            (Ok(wanted), Ok(got)) => (wanted, got),
            (wanted, got) => {
                let [expected, actual] = [wanted, got].map(|values| {
                    place(
                        0,
                        0,
                        values.map_or_else(|why| format!("no JSON: {why}"), |_| "JSON".into()),
                    )
                });
                return Err(Difference::at("the output".into(), expected, actual).into());
            }
        };
        wanted.iter_mut().chain(&mut got).for_each(|value| self.sort(value, 0));
        for line in 0..wanted.len().max(got.len()) {
            let Some(parting) = self.parting([wanted.get(line), got.get(line)], 0) else {
                continue;
            };
            let path: String = parting.path.iter().map(|at| format!("[{at}]")).collect();
            let what = if line == 0 { "result" } else { "kept" };
            let order = if parting.is_unordered { ", in any order" } else { "" };
            let lines =
                [expected, actual].map(|all| text::lines(all).nth(line).unwrap_or_default());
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

    fn is_unordered(&self, depth: usize) -> bool {
        let outer = usize::from(self.dialect == Dialect::Class);
        self.rule == Rule::AnyOrder && depth == outer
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
        let comparison = Comparison { rule, dialect, tolerance: None };
        let found = comparison.difference(expected.as_bytes(), actual.as_bytes());
        found.map_or(String::new(), |found| {
            Vec::from_iter(found.to_string().split_whitespace()).join(" ")
        })
    }

    #[test]
    fn each_rule_forgives_only_its_own() {
        use Rule::{AnyInnerOrder, AnyOrder, Values};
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
            (AnyInnerOrder, "[[1,2],[0,3]]", "[[3,0],[2,1]]", ""),
        ] {
            assert_eq!(told(rule, Dialect::Own, expected, actual), said, "{expected} {actual}");
        }
        assert_eq!(told(AnyOrder, Dialect::Class, "[null,[1,2]]", "[null,[2,1]]"), "");
        assert_ne!(told(AnyInnerOrder, Dialect::Class, "[null,1,2]", "[null,2,1]"), "");
    }
}
