//! Editing a manifest so that its author's layout stays.

use anyhow::{Context, Result};
use contest_judge::files;
use contest_judge::problem::metadata::Kind;
use std::path::Path;
use toml_edit::{value, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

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

/// The `[[bin]]` or the `[[example]]` with this name.
pub fn target_named<'a>(
    document: &'a mut DocumentMut,
    kind: Kind,
    name: &str,
) -> Result<Option<&'a mut Table>> {
    let mut all = tables(document, kind.key())?.iter_mut();
    Ok(all.find(|target| target.get("name").and_then(Item::as_str) == Some(name)))
}

/// Adds a `[[bin]]` or an `[[example]]`.
pub fn add_target(document: &mut DocumentMut, kind: Kind, mut target: Table) -> Result<()> {
    let is_first = tables(document, kind.key())?.is_empty();
    let package = table(document, &["package"])?;
    // In edition 2015, the first that is listed stops Cargo from looking for others.
    if is_first && package.get("edition").is_none_or(|edition| edition.as_str() == Some("2015")) {
        package.entry(&format!("auto{}s", kind.key())).or_insert(value(true));
    }
    if is_first {
        target.set_position(above_dependencies(document));
    }
    tables(document, kind.key())?.push(target);
    Ok(())
}

/// People add a dependency at the end of the file, so a new table goes above `[dependencies]`.
pub fn above_dependencies(document: &DocumentMut) -> Option<isize> {
    Some(document.get("dependencies")?.as_table()?.position()? - 1)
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

/// Adds the keys of `part` to `whole`. A dependency or a value that both have becomes `part`'s.
pub fn lay_over(whole: &mut dyn TableLike, part: &dyn TableLike) {
    for (key, item) in part.iter() {
        let below = whole.get_mut(key).and_then(Item::as_table_mut).zip(item.as_table());
        match below.filter(|(whole, _)| !whole.is_dotted()) {
            Some((whole, part)) => lay_over(whole, part),
            None => drop(whole.insert(key, item.clone())),
        }
    }
}
