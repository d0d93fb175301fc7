//! The types that an argument or a result may have, and which values suit each.

use serde_json::Value;
use std::fmt;

/// The integer types, each with its least and its greatest value.
const INTEGERS: [(&str, i64, u64); 10] = [
    ("i8", i8::MIN as i64, i8::MAX as u64),
    ("i16", i16::MIN as i64, i16::MAX as u64),
    ("i32", i32::MIN as i64, i32::MAX as u64),
    ("i64", i64::MIN, i64::MAX as u64),
    ("isize", isize::MIN as i64, isize::MAX as u64),
    ("u8", 0, u8::MAX as u64),
    ("u16", 0, u16::MAX as u64),
    ("u32", 0, u32::MAX as u64),
    ("u64", 0, u64::MAX),
    ("usize", 0, usize::MAX as u64),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Its name, its least value and its greatest.
    Integer(&'static str, i64, u64),
    Float(&'static str),
    Bool,
    Char,
    String,
    Vec(Box<Type>),
    List,
    Tree,
    /// Any JSON value.
    Any,
}

impl Type {
    /// The type that Rust writes so, with no spaces. Vectors may be nested 127 deep, as values may.
    pub fn named(name: &str) -> Option<Self> {
        let inner = name.trim_start_matches("Vec<");
        let depth = Some((name.len() - inner.len()) / 4).filter(|&depth| depth < 128)?;
        let inner = inner.strip_suffix(&">".repeat(depth))?;
        let integers = INTEGERS.map(|(name, least, most)| Type::Integer(name, least, most));
        let others = [Type::Float("f32"), Type::Float("f64"), Type::Bool, Type::Char, Type::String];
        let mut all = integers.into_iter().chain(others).chain([Type::List, Type::Tree]);
        let plain = all.find(|kind| kind.to_string() == inner)?;
        Some((0..depth).fold(plain, |inner, _| Type::Vec(inner.into())))
    }

    /// Fails with the place of the first part that does not suit, and what should be there.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        self.misfit(value).map_or(Ok(()), |(place, why)| match &*place {
            "" => Err(why),
            _ => Err(format!("at {place}, {why}")),
        })
    }

    fn misfit(&self, value: &Value) -> Option<(String, String)> {
        const NODE: Type = Type::Integer("i32", i32::MIN as i64, i32::MAX as u64);
        let within = |at: usize, (place, why)| (format!("[{at}]{place}"), why);
        let each = |kind: &Type, items: &[Value]| {
            items.iter().enumerate().find_map(|(at, item)| Some(within(at, kind.misfit(item)?)))
        };
        let wanted = match (self, value) {
            (Type::Any, _)
            | (Type::Bool, Value::Bool(_))
            | (Type::Float(_), Value::Number(_))
            | (Type::String, Value::String(_)) => return None,
            (Type::Char, Value::String(text)) if text.chars().count() == 1 => return None,
            (Type::Vec(kind), Value::Array(items)) => return each(kind, items),
            (Type::List, Value::Array(items)) => return each(&NODE, items),
            (Type::Tree, Value::Array(items)) => {
                // The places for a child that are still open.
                let mut open = 1usize;
                return items.iter().enumerate().find_map(|(at, item)| {
                    let misfit = match (item, open) {
                        (Value::Null, _) => None,
                        (_, 0) => Some((String::new(), "the node has no parent".into())),
                        _ => NODE.misfit(item),
                    };
                    open = if item.is_null() { open.saturating_sub(1) } else { open + 1 };
                    Some(within(at, misfit?))
                });
            }
            (&Type::Integer(_, least, most), _) => match (value.as_u64(), value.as_i64()) {
                (Some(number), _) if number <= most => return None,
                (None, Some(number)) if number >= least => return None,
                _ => format!("a whole number from {least} to {most}"),
            },
            (Type::Float(_), _) => "a number".into(),
            (Type::Bool, _) => "true or false".into(),
            (Type::Char, _) => "a string of one character".into(),
            (Type::String, _) => "a string".into(),
            (Type::Vec(_) | Type::List | Type::Tree, _) => "a list".into(),
        };
        let found = value.to_string();
        let cut = found.char_indices().nth(40).map(|(at, _)| format!("{}…", &found[..at]));
        Some((String::new(), format!("expected {wanted}, found {}", cut.unwrap_or(found))))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Integer(name, ..) | Type::Float(name) => name,
            Type::Bool => "bool",
            Type::Char => "char",
            Type::String => "String",
            Type::Vec(inner) => return write!(f, "Vec<{inner}>"),
            Type::List => "Option<Box<ListNode>>",
            Type::Tree => "Option<Rc<RefCell<TreeNode>>>",
            Type::Any => "Value",
        })
    }
}
