//! Values as a page writes them: `nums = [2,7], target = 9`, or just one after another.

use crate::{Argument, Type};
use serde_core::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value};
use std::borrow::Cow;
use std::ops::Range;

/// The values at the start of a text. They stay text until each is read as its own type, since a
/// [`Value`] takes many times the memory.
#[derive(Default)]
pub struct Split<'a> {
    json: Cow<'a, str>,
    /// Each one's name, if it was given one, and its place.
    values: Vec<(Option<String>, Range<usize>)>,
    /// What follows them, if it is not the example's output, and why it is no value.
    pub fault: Option<String>,
}

/// The form in which `maxWidth` and `max_width` are the same.
pub fn folded(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}

pub fn split<'a>(text: impl Into<Cow<'a, str>>) -> Split<'a> {
    split_json(as_json(text.into()))
}

fn split_json(json: Cow<'_, str>) -> Split<'_> {
    let mut values = Vec::new();
    let mut rest = json.trim_start();
    rest = after_label(rest, "Example").map_or(rest, str::trim_start);
    rest = after_label(rest, "Input").unwrap_or(rest);
    let fault = loop {
        rest = rest.trim_start_matches([' ', '\n', ',', ';']);
        if rest.is_empty() || after_label(rest, "Output").is_some() {
            break None;
        }
        let named = after_name(rest);
        rest = named.map_or(rest, |(_, rest)| rest.trim_start());
        let start = json.len() - rest.len();
        match first_value::<IgnoredAny>(rest) {
            Ok((_, after)) => {
                values.push((named.map(|(name, _)| name.into()), start..json.len() - after.len()));
                rest = after;
            }
            Err(error) => {
                let exact = first_value::<Value>(rest).err().unwrap_or(error);
                break Some(describe(&exact, &json[..start]));
            }
        }
    };
    Split { json, values, fault }
}

/// The value that `text` starts with, and what follows it. `text` has been through [`as_json`].
pub fn first_value<T: DeserializeOwned>(text: &str) -> serde_json::Result<(T, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok((value, &text[values.byte_offset()..]))
}

/// The text of each item of a list, which is valid JSON. `None` for any other value.
pub fn items(list: &str) -> Option<impl Iterator<Item = &str>> {
    let mut rest = list.strip_prefix('[')?.strip_suffix(']')?.trim_start();
    Some(std::iter::from_fn(move || {
        let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
        let comma = rest.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => depth += 1,
                b']' | b'}' if !is_quoted => depth -= 1,
                _ => {}
            }
            byte == b',' && depth == 0 && !is_quoted
        });
        let (item, after) = rest.split_at(comma.map_or(rest.len(), |at| at + 1));
        rest = after;
        Some(item.trim_end_matches(',').trim()).filter(|item| !item.is_empty())
    }))
}

/// The error, with its place counted from the start of what came `before`.
fn describe(error: &serde_json::Error, before: &str) -> String {
    let said = error.to_string();
    let what = match said.split(" at line").next().unwrap_or_default() {
        "recursion limit exceeded" => "lists are nested over 127 deep",
        _ if error.is_eof() => "the input ends too soon",
        "expected ident" | "expected value" => "expected a value",
        what => what,
    };
    let line = before.matches('\n').count() + error.line();
    let indent = before.rsplit('\n').next().filter(|_| error.line() == 1).map_or(0, str::len);
    format!("{what}, at line {line}, column {}", (indent + error.column()).max(1))
}

fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(label).filter(|_| after_name(text).is_none())?;
    match rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix(':') {
        None => Some(rest),
        after => after,
    }
}

fn after_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let rest = rest.trim_start().strip_prefix('=')?;
    name.starts_with(char::is_alphabetic).then_some((name, rest))
}

/// Makes every blank a space or a line feed, and every quote a double one. Where the text is a page's,
/// a no-break space inside a string is a space too, since that is how a page keeps several in a row.
pub fn as_json(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~') && byte != b'\'') {
        return text;
    }
    let start = text.trim_start();
    let is_page = after_name(start).is_some() || start.starts_with(['I', 'E']);
    let (mut json, mut chars, mut closer) = (String::new(), text.chars().peekable(), None);
    while let Some(c) = chars.next() {
        match (c, closer) {
            ('"' | '\'' | '“' | '‘', None) => {
                closer = [('“', '”'), ('‘', '’'), (c, c)]
                    .iter()
                    .find(|pair| pair.0 == c)
                    .map(|pair| pair.1);
                json.push('"');
            }
            ('\r', None) if chars.peek() == Some(&'\n') => {}
            ('\r' | '\n', None) => json.push('\n'),
            ('\u{200b}' | '\u{feff}' | '\x1a', None) => {}
            ('，', None) => json.push(','),
            (_, None) => json.push(if c.is_whitespace() { ' ' } else { c }),
            _ if closer == Some(c) => {
                closer = None;
                json.push('"');
            }
            ('"', _) => json += "\\\"",
            ('\\', _) => json.extend([c].into_iter().chain(chars.next())),
            ('\u{a0}', _) if is_page => json.push(' '),
            _ => json.push(c),
        }
    }
    json.into()
}

impl<'a> Split<'a> {
    /// Each value's name, if it was given one, and its text.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (Option<&str>, &str)> {
        self.values.iter().map(|(name, place)| (name.as_deref(), &self.json[place.clone()]))
    }

    /// Puts named values in the order of `names`, and fails if there are more than those.
    pub fn arrange(&mut self, names: &[&str]) -> Result<(), String> {
        let place = |(name, _): &(Option<String>, Range<usize>)| {
            let name = folded(name.as_deref()?);
            names.iter().position(|own| name == folded(own))
        };
        let mut places: Vec<_> = self.values.iter().map(place).collect();
        places.sort();
        if places.into_iter().eq((0..names.len()).map(Some)) {
            self.values.sort_by_key(place);
        }
        if self.values.len() <= names.len() && self.fault.is_none() {
            return Ok(());
        }
        let wanted = format!("the arguments are ({})", names.join(", "));
        match (self.values.get(names.len()), &self.fault) {
            (Some((Some(name), _)), _) => Err(format!("{wanted}, and `{name}` is one too many")),
            (Some(_), _) => Err(format!("{wanted}, and there are {} values", self.values.len())),
            (None, Some(fault)) if self.values.len() == names.len() => {
                Err(format!("{wanted}, and more follows them: {fault}"))
            }
            _ => Ok(()),
        }
    }

    /// The value at this place, if it is of this kind.
    pub fn value(&self, at: usize, kind: &Type) -> Result<Value, String> {
        let missing = || self.fault.clone().unwrap_or("it is missing".into());
        let (_, place) = self.values.get(at).ok_or_else(missing)?;
        let value = serde_json::from_str(&self.json[place.clone()]);
        let value = value.map_err(|error| describe(&error, &self.json[..place.start]))?;
        kind.check(&value).map(|()| value)
    }

    /// The same, with an error that names the argument.
    pub fn argument(&self, at: usize, name: &str, kind: &Type) -> Result<Value, String> {
        self.value(at, kind).map_err(|why| format!("the argument `{name}: {kind}`: {why}"))
    }

    /// The value at this place, read straight into its type.
    pub fn take<T: Argument>(&self, at: usize, name: &str) -> Result<T, String> {
        let read = self.values().nth(at).and_then(|(_, json)| T::read(json));
        let why = || self.argument(at, name, &T::kind()).expect_err("the check agrees with `read`");
        read.ok_or_else(why)
    }

    /// The arguments of one call of a design class. A page may write none as `[null]`.
    pub fn of_call(arguments: &'a str, names: &[&str]) -> Result<Self, String> {
        let list = if arguments == "null" { "[]" } else { arguments };
        let place = |item: &str| {
            let start = item.as_ptr() as usize - list.as_ptr() as usize;
            (None, start..start + item.len())
        };
        let all = items(list).ok_or("its arguments must be a list")?;
        let values = all.filter(|&item| item != "null" || !names.is_empty()).map(place).collect();
        let mut split = Split { json: list.into(), values, fault: None };
        split.arrange(names).map(|()| split)
    }

    /// The calls of a design class: each method's name, and the text of its arguments.
    pub fn calls(&mut self) -> Result<impl Iterator<Item = (String, &str)>, String> {
        self.arrange(&["methods", "arguments"])?;
        let list = |at| self.values().nth(at).and_then(|(_, json)| items(json));
        let count = list(0).and_then(|all| all.map(|it| String::read(it).map(|_| 1)).sum());
        let (Some(count), Some(methods), Some(arguments)) = (count, list(0), list(1)) else {
            self.take::<Vec<String>>(0, "methods")?;
            return Err(self.take::<Vec<Value>>(1, "arguments").expect_err("it is no list"));
        };
        match (count, list(1).map_or(0, Iterator::count)) {
            (0usize, _) => Err("`methods` must start with the constructor".into()),
            (a, b) if a != b => Err(format!("there are {a} methods and {b} lists of arguments")),
            _ => Ok(methods.filter_map(String::read).zip(arguments)),
        }
    }
}
