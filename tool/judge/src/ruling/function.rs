//! Ruling on an answer that is made of values, as a function's is. It claims only what the problem's
//! example and its settings show.

use super::leeway::Leeway;
use super::referee::Finding;
use super::values::Values;
use super::Referee;
use crate::files;
use crate::problem::rules::{Comparison, Rule};
use crate::problem::Function;
use crate::TOOL;
use anyhow::{anyhow, Result};
use std::path::Path;

/// Each rule for values, and whose order it frees.
const ORDERS: [(Rule, &str); 4] = [
    (Rule::AnyOrder, "the outer list"),
    (Rule::OnlyInnerOrder, "the inner lists"),
    (Rule::AnyInnerOrder, "every list"),
    (Rule::Values, "no list"),
];

fn freed_by(rule: Rule) -> &'static str {
    ORDERS.iter().find(|order| order.0 == rule).map_or("", |order| order.1)
}

impl Referee {
    pub(super) fn examine_values(
        &self,
        comparison: Comparison,
        input: &Path,
        answer: &Path,
        output: &[u8],
    ) -> Result<Finding> {
        let (text, function) = (files::read(answer)?, self.rules.function.as_ref());
        let (expected, mut actual) = (Values::read(&text), Values::read(output));
        let wanted = expected.all.as_ref();
        let wanted = wanted.map_err(|why| anyhow!("{} is not JSON: {why}", files::show(answer)))?;
        let mut unchecked = None;
        if let (Some(function @ Function { kept: Some(_), .. }), [length]) = (function, &wanted[..])
        {
            actual.all.iter_mut().for_each(|values| values.truncate(1));
            let may_be_kept = |&(_, most): &_| length.as_u64().is_some_and(|it| it <= most as u64);
            unchecked = function.kept_in(&files::read(input)?).filter(may_be_kept).map(|(name, _)| {
                format!("the length is right; the items of `{name}` were not compared, since the sample gives none")
            });
        }
        let Err(mut found) = comparison.examine_values(&expected, &actual) else {
            return Ok(
                unchecked.map_or(Finding::Right(None), |note| Finding::Unchecked(Some(note)))
            );
        };

        let freer = comparison.freer_rule(&expected, &actual);
        if let Some(function) = function {
            let input = files::read(input)?;
            let call = found.item.and_then(|at| function.call(&input, at));
            found.heading.extend(call.map(|call| format!(", of {call}")));
            let name = self.problem_name().unwrap_or("NAME");
            if let Some(doubt) = doubt(function, name, freer).filter(|_| actual.all.is_ok()) {
                return Ok(Finding::Undecided(found, doubt));
            }
        }
        let hint = |rule| {
            let what = format!("the order of {}", freed_by(rule));
            Leeway { rule: Some((&what, rule)), error: None }.offer(self.problem_name())
        };
        Ok(Finding::Different(found, freer.map(hint)))
    }
}

/// Why an answer that differs may be right, and the command that settles it. `freer` would accept it.
fn doubt(function: &Function, name: &str, freer: Option<Rule>) -> Option<String> {
    match freer.filter(|_| function.has_open_order) {
        Some(rule) => {
            let others = ORDERS.iter().filter(|order| order.0 != rule);
            let others = others.map(|(rule, freed)| format!("{} frees {freed}", rule.name()));
            Some(format!(
                "undecided: only the order differs, and the statement frees some order\n\
                 if it frees that of {}, this settles it: `{TOOL} new {name} --compare {}`\n\
                 if not, name another rule there: {}",
                freed_by(rule),
                rule.name(),
                Vec::from_iter(others).join(", ")
            ))
        }
        None => function.has_many_answers.then(|| {
            format!(
                "undecided: the statement seems to allow several answers, so this one may be right\n\
                 a checker settles it: `{TOOL} new {name} --checker`\n\
                 if only one answer is right, give --one-answer in its place"
            )
        }),
    }
}
