//! From JSON to Rust's values, and back.

use crate::Type;
use serde_json::Value;
use std::fmt::Write;

/// What a solution may take.
pub trait Argument {
    fn kind() -> Type;

    /// `value` has passed the [check](Type::check) of this type's kind.
    fn of(value: Value) -> Self;
}

/// What a solution may return.
pub trait Json {
    fn write(&self, out: &mut String);
}

/// `value` as one line of JSON.
pub fn json<T: Json + ?Sized>(value: &T) -> String {
    let mut out = String::new();
    value.write(&mut out);
    out
}

pub(crate) fn write_list<T: Json>(items: impl IntoIterator<Item = T>, out: &mut String) {
    out.push('[');
    for (at, item) in items.into_iter().enumerate() {
        assert!(out.len() <= crate::MAX_BYTES, "the result is too large; has a tree a cycle?");
        out.extend((at > 0).then_some(','));
        item.write(out);
    }
    out.push(']');
}

macro_rules! integers {
    ($($name:ident)*) => {$(
        impl Argument for $name {
            fn kind() -> Type {
                Type::Integer(stringify!($name), $name::MIN as i64, $name::MAX as u64)
            }

            fn of(value: Value) -> Self {
                value.as_u64().map_or(value.as_i64().unwrap_or_default() as Self, |it| it as Self)
            }
        }

        impl Json for $name {
            fn write(&self, out: &mut String) {
                let _ = write!(out, "{self}");
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// Each type with its kind, and how it is taken from a value.
macro_rules! scalars {
    ($($name:ty, $kind:expr, $read:expr;)*) => {$(
        impl Argument for $name {
            fn kind() -> Type {
                $kind
            }

            fn of(value: Value) -> Self {
                let read: fn(&Value) -> Option<Self> = $read;
                read(&value).unwrap_or_default()
            }
        }

        impl Json for $name {
            fn write(&self, out: &mut String) {
                out.extend(serde_json::to_string(self));
            }
        }
    )*};
}

scalars! {
    f32, Type::Float("f32"), |value| Some(value.as_f64()? as f32);
    f64, Type::Float("f64"), Value::as_f64;
    bool, Type::Bool, Value::as_bool;
    char, Type::Char, |value| value.as_str()?.chars().next();
    String, Type::String, |value| value.as_str().map(Into::into);
    Value, Type::Any, |value| Some(value.clone());
}

impl<T: Argument> Argument for Vec<T> {
    fn kind() -> Type {
        Type::Vec(T::kind().into())
    }

    fn of(value: Value) -> Self {
        let Value::Array(items) = value else { return Vec::new() };
        items.into_iter().map(T::of).collect()
    }
}

impl<T: Json> Json for [T] {
    fn write(&self, out: &mut String) {
        write_list(self, out);
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, out: &mut String) {
        write_list(self, out);
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, out: &mut String) {
        T::write(self, out);
    }
}

impl Json for () {
    fn write(&self, out: &mut String) {
        *out += "null";
    }
}

/// A node of a tree in level order.
impl Json for Option<i32> {
    fn write(&self, out: &mut String) {
        match self {
            Some(number) => number.write(out),
            None => ().write(out),
        }
    }
}

/// The length that a function returned and the vector that it changed. They are printed as the length,
/// and on the next line that many items.
pub struct Kept<N, T>(pub N, pub Vec<T>);

impl<N: Json + Copy + TryInto<usize>, T: Json> Json for Kept<N, T> {
    fn write(&self, out: &mut String) {
        self.0.write(out);
        out.push('\n');
        write_list(self.1.iter().take(self.0.try_into().unwrap_or(0)), out);
    }
}
