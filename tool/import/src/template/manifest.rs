//! Editing a manifest so that its author's layout stays.

use anyhow::{Context, Result};
use contest_judge::files;
use std::path::Path;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    files::read_text(path)?.parse().with_context(|| format!("{} is not TOML", files::show(path)))
}

/// The table at `path`, made if it is missing.
pub fn table<'a>(document: &'a mut DocumentMut, path: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in path {
        let mut missing = Table::new();
        missing.set_implicit(true);
        let item = table.entry(key).or_insert(missing.into());
        table = item.as_table_like_mut().with_context(|| format!("`{key}` must be a table"))?;
    }
    Ok(table)
}

/// The tables `[[key]]`, such as a package's examples. An inline list becomes such tables.
pub fn tables<'a>(document: &'a mut DocumentMut, key: &str) -> Result<&'a mut ArrayOfTables> {
    let item = document.entry(key).or_insert(ArrayOfTables::new().into());
    if item.is_array() {
        *item = std::mem::take(item).into_array_of_tables().map_or_else(|kept| kept, Item::from);
    }
    item.as_array_of_tables_mut().with_context(|| format!("`{key}` must be [[{key}]] tables"))
}

/// Keeps the spaces and the comment around the value.
pub fn replace(value: &mut Value, new: &str) {
    let decor = value.decor().clone();
    *value = new.into();
    *value.decor_mut() = decor;
}

pub fn rename_key(table: &mut dyn TableLike, old: &str, new: &str) {
    if let Some(item) = table.remove(old) {
        table.insert(new, item);
    }
}

/// With the line endings of the `old` text, which toml_edit does not keep.
pub fn text_like(old: &str, document: &DocumentMut) -> String {
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    document.to_string().replace("\r\n", "\n").replace('\n', ending)
}
