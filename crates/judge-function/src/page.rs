//! Values as a page writes them: `nums = [2,7], target = 9`, or just one after another.

use crate::Type;
use serde_json::{Deserializer, Value};

/// The values at the start of a text.
#[derive(Default)]
pub struct Split {
    /// Each with its name, if it was given one.
    pub values: Vec<(Option<String>, Value)>,
    /// What follows them, if it is not the example's output, and why it is no value.
    pub fault: Option<String>,
}

/// The form in which `maxWidth` and `max_width` are the same.
pub fn folded(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}

pub fn split(text: &str) -> Split {
    let (text, mut split) = (as_json(text), Split::default());
    let mut rest = text.trim_start();
    rest = after_label(rest, "Example").map_or(rest, str::trim_start);
    rest = after_label(rest, "Input").unwrap_or(rest);
    loop {
        rest = rest.trim_start_matches([' ', '\n', ',', ';']);
        if rest.is_empty() || after_label(rest, "Output").is_some() {
            return split;
        }
        let named = after_name(rest);
        rest = named.map_or(rest, |(_, rest)| rest);
        match first_value(rest) {
            Ok((value, after)) => {
                split.values.push((named.map(|(name, _)| name.into()), value));
                rest = after;
            }
            Err(error) => {
                split.fault = Some(describe(&error, &text[..text.len() - rest.len()]));
                return split;
            }
        }
    }
}

/// The value that `text` starts with, and what follows it. `text` has been through [`as_json`].
pub fn first_value(text: &str) -> serde_json::Result<(Value, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok((value, &text[values.byte_offset()..]))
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
pub fn as_json(text: &str) -> String {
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
    json
}

impl Split {
    /// Puts named values in the order of `names`, and fails if there are more than those.
    pub fn arrange(&mut self, names: &[&str]) -> Result<(), String> {
        let place = |(name, _): &(Option<String>, Value)| {
            names.iter().position(|own| name.as_deref().map(folded) == Some(folded(own)))
        };
        let mut places: Vec<_> = self.values.iter().map(place).collect();
        places.sort();
        if places.into_iter().eq((0..names.len()).map(Some)) {
            self.values.sort_by_key(place);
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

    /// The value at this place, if it suits the argument.
    pub fn take(&mut self, at: usize, name: &str, kind: &Type) -> Result<Value, String> {
        let value = match self.values.get_mut(at) {
            Some((_, value)) => kind.check(value).map(|()| value.take()),
            None => Err(self.fault.clone().unwrap_or("it is missing".into())),
        };
        value.map_err(|why| format!("the argument `{name}: {kind}`: {why}"))
    }

    /// The arguments of one call of a design class. A page may write none as `[null]`.
    pub fn of_call(arguments: Value, names: &[&str]) -> Result<Self, String> {
        let values = match arguments {
            Value::Array(values) if !names.is_empty() || values != [Value::Null] => values,
            Value::Array(_) | Value::Null => Vec::new(),
            _ => return Err("its arguments must be a list".into()),
        };
        let values = values.into_iter().map(|value| (None, value)).collect();
        let mut split = Split { values, fault: None };
        split.arrange(names).map(|()| split)
    }

    /// The calls of a design class: each method's name, and its arguments.
    pub fn calls(mut self) -> Result<Vec<(String, Value)>, String> {
        self.arrange(&["methods", "arguments"])?;
        let methods = self.take(0, "methods", &Type::Vec(Type::String.into()))?;
        let arguments = self.take(1, "arguments", &Type::Vec(Type::Any.into()))?;
        let (methods, arguments): (Vec<String>, Vec<Value>) =
            (crate::Argument::of(methods), crate::Argument::of(arguments));
        match (methods.len(), arguments.len()) {
            (0, _) => Err("`methods` must start with the constructor".into()),
            (a, b) if a != b => Err(format!("there are {a} methods and {b} lists of arguments")),
            _ => Ok(methods.into_iter().zip(arguments).collect()),
        }
    }
}
