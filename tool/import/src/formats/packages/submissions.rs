//! A Kattis package's example solutions, and which of them `submissions.yaml` expects to be right.

use super::Tree;
use crate::formats::yaml::{self, Yaml};
use anyhow::Result;
use std::collections::BTreeSet;

/// Each submission that must be accepted on every test, as the file or the folder to run.
pub fn accepted(tree: &Tree) -> Result<Vec<String>> {
    let file = "submissions/submissions.yaml";
    let table = yaml::parse(file, &tree.description(file)?)?;
    let submissions = tree.starting("submissions/").filter_map(|name| {
        let mut parts = name.split('/').skip(1);
        Some((parts.next()?, parts.next()?))
    });
    let right = |(folder, name): (&str, &str)| {
        let (path, globs) = (format!("{folder}/{name}"), yaml::keys(&table));
        let matches =
            |glob: &&String| [folder, &path].iter().any(|it| glob_match::glob_match(glob, it));
        let rules: Vec<_> = globs.iter().filter(matches).map(|glob| &table[&**glob]).collect();
        // The folder `accepted` permits nothing else, unless the file says what it does.
        let has_default = folder == "accepted" && table["accepted"]["permitted"].is_badvalue();
        let is_right = has_default
            || rules
                .iter()
                .any(|rule| yaml::words(&rule["permitted"]).is_some_and(|all| all == ["AC"]));
        let entry = rules.iter().find_map(|rule| yaml::text(&rule["entrypoint"]));
        let path = format!("submissions/{path}");
        let program = entry.and_then(|entry| tree.file(&format!("{path}/{entry}"))).unwrap_or(path);
        (is_right && !rules.iter().any(|rule| expects_failure(rule))).then_some(program)
    };
    Ok(BTreeSet::from_iter(submissions).into_iter().filter_map(right).collect())
}

/// Whether a rule, or one of its rules for a group of tests, leaves no room for all to be accepted.
fn expects_failure(rule: &Yaml) -> bool {
    let lacks_pass =
        |key: &&str| yaml::words(&rule[*key]).is_some_and(|all| !all.contains(&"AC".into()));
    let mut groups = rule.as_hash().into_iter().flat_map(|table| table.values());
    ["permitted", "required"].iter().any(lacks_pass) || groups.any(expects_failure)
}
