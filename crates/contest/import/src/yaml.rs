//! YAML, within limits.

use crate::packages::tree::MAX_DEPTH;
use anyhow::{bail, ensure, Context, Result};
use yaml_rust2::parser::{Event, Parser};
pub use yaml_rust2::Yaml;
use yaml_rust2::YamlLoader;

/// Each alias may multiply the document's size.
const MAX_ALIASES: usize = 10;

/// The table that the file `name` holds. An empty file is an empty table.
pub fn parse(name: &str, text: &str) -> Result<Yaml> {
    let parse = || {
        let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(text), 0, 0);
        loop {
            match parser.next_token()?.0 {
                Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
                Event::SequenceEnd | Event::MappingEnd => depth -= 1,
                Event::Alias(_) => aliases += 1,
                Event::StreamEnd => break,
                _ => {}
            }
            ensure!(depth <= MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH}");
            ensure!(aliases <= MAX_ALIASES, "it is over the limit of {MAX_ALIASES} aliases");
        }
        match YamlLoader::load_from_str(text)?.into_iter().next() {
            Some(table @ Yaml::Hash(_)) => Ok(table),
            None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
            Some(_) => bail!("it is not a table of keys"),
        }
    };
    parse().with_context(|| format!("in {name}"))
}

/// A scalar as text, though it may look like a number.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The number under `key`, if there is anything.
pub fn number(table: &Yaml, key: &str) -> Result<Option<f64>> {
    let read = |text: String| {
        text.parse().with_context(|| format!("`{key}` must be a number, not `{text}`"))
    };
    text(&table[key]).map(read).transpose()
}

/// A list's items, or a string's words.
pub fn words(value: &Yaml) -> Option<Vec<String>> {
    match value {
        Yaml::Array(items) => Some(items.iter().filter_map(text).collect()),
        _ => Some(text(value)?.split_whitespace().map(String::from).collect()),
    }
}
