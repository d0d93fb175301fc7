//! From JSON to Rust's values, and back.

use crate::{page, Type};
use serde_json::Value;
use std::fmt::Write;

/// What a solution may take.
pub trait Argument: Sized {
    fn kind() -> Type;

    /// `json` is one valid value. This gives `None` just where the [check](Type::check) of the kind fails.
    fn read(json: &str) -> Option<Self>;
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

            fn read(json: &str) -> Option<Self> {
                serde_json::from_str(json).ok()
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

/// Each type with its kind.
macro_rules! scalars {
    ($($name:ty, $kind:expr;)*) => {$(
        impl Argument for $name {
            fn kind() -> Type {
                $kind
            }

            fn read(json: &str) -> Option<Self> {
                serde_json::from_str(json).ok()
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
    f32, Type::Float("f32");
    f64, Type::Float("f64");
    bool, Type::Bool;
    char, Type::Char;
    String, Type::String;
    Value, Type::Any;
}

impl<T: Argument> Argument for Vec<T> {
    fn kind() -> Type {
        Type::Vec(T::kind().into())
    }

    fn read(json: &str) -> Option<Self> {
        let mut items: Self = page::items(json)?.map(T::read).collect::<Option<_>>()?;
        items.shrink_to_fit();
        Some(items)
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
