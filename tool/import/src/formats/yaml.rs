//! Reading YAML, with limits on its depth and its size.

use crate::formats::packages::tree::MAX_DEPTH;
use anyhow::{bail, ensure, Context, Result};
use std::collections::HashMap;
use yaml_rust2::parser::{Event, Parser};
pub use yaml_rust2::Yaml;
use yaml_rust2::YamlLoader;

/// A bound on the loaded document, in which every alias and every anchor is a copy.
const MAX_BYTES: usize = 64 << 20;
const NODE_BYTES: usize = size_of::<Yaml>();

/// Refuses a document that is too large or too deep with its aliases written out.
fn check_size(text: &str) -> Result<()> {
    #[derive(Clone, Copy, Default)]
    struct Size {
        bytes: usize,
        depth: usize,
    }
    let (mut parser, mut total) = (Parser::new_from_str(text), 0);
    let (mut open, mut anchors) = (Vec::<(usize, Size)>::new(), HashMap::new());
    loop {
        let (anchor, size) = match parser.next_token()?.0 {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, Size { bytes: NODE_BYTES, depth: 1 }));
                ensure!(open.len() <= MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH}");
                total += NODE_BYTES;
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default(),
            Event::Scalar(text, _, anchor, _) => {
                total += NODE_BYTES + text.len();
                (anchor, Size { bytes: NODE_BYTES + text.len(), depth: 0 })
            }
            Event::Alias(anchor) => {
                let size: Size = anchors.get(&anchor).copied().unwrap_or_default();
                total += size.bytes;
                (0, size)
            }
            Event::StreamEnd => return Ok(()),
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, size);
            total += size.bytes;
        }
        ensure!(
            total <= MAX_BYTES,
            "with its aliases written out, it is over the limit of {} MB",
            MAX_BYTES >> 20
        );
        ensure!(
            open.len() + size.depth <= MAX_DEPTH,
            "it nests deeper than the limit of {MAX_DEPTH}"
        );
        if let Some((_, parent)) = open.last_mut() {
            *parent =
                Size { bytes: parent.bytes + size.bytes, depth: parent.depth.max(size.depth + 1) };
        }
    }
}

/// The table that the file `name` holds. An empty file is an empty table.
pub fn parse(name: &str, text: &str) -> Result<Yaml> {
    let parse = || {
        check_size(text)?;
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

/// The keys of a table that have a value.
pub fn keys(table: &Yaml) -> Vec<String> {
    let entries = table.as_hash().into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.filter_map(|(key, _)| text(key)).collect()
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
