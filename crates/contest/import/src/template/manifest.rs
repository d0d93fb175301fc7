//! Editing a manifest so that its author's layout stays.

use anyhow::{Context, Result};
use contest_judge::files;
use std::path::Path;
use toml_edit::{DocumentMut, Table, TableLike};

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

/// With the line endings of the `old` text, which toml_edit does not keep.
pub fn text_like(old: &str, document: &DocumentMut) -> String {
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    document.to_string().replace("\r\n", "\n").replace('\n', ending)
}
