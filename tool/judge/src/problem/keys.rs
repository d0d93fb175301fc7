//! Reading a table of a manifest, as Cargo's metadata gives it, into typed values.
//!
//! serde's derive would do this, and would add a third to a newcomer's first `cargo test`.

use anyhow::{bail, Context, Result};
use serde_core::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Keys {
    left: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Keys {
    /// A table that is not there has no keys.
    pub fn of(table: &Value) -> Result<Self> {
        let left = match table {
            Value::Null => Map::new(),
            table => table.as_object().context("it is not a table")?.clone(),
        };
        Ok(Keys { left, known: Vec::new() })
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        keys.iter().for_each(|&key| drop(self.left.remove(key)));
        self
    }

    /// The value of `key`, which may be spelled with `_` for `-`.
    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.take_with(key, |value| Ok(serde_json::from_value(value)?))
    }

    /// As [`take`](Self::take), for a string that stands for a value.
    pub fn parse<T: std::str::FromStr<Err = anyhow::Error>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>> {
        self.take_with(key, |value| serde_json::from_value::<String>(value)?.parse())
    }

    pub fn take_with<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.known.push(key);
        let is_key = |given: &&String| given.len() == key.len() && given.replace('_', "-") == key;
        let given = self.left.keys().find(is_key).cloned();
        let value = given.and_then(|given| self.left.remove(&given));
        value.map(read).transpose().with_context(|| format!("in `{key}`"))
    }

    /// Fails if a key was never asked for.
    pub fn finish(self) -> Result<()> {
        if let Some(key) = self.left.keys().next() {
            bail!("unknown field `{key}`, expected one of `{}`", self.known.join("`, `"));
        }
        Ok(())
    }
}
