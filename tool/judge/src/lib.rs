//! The judging engine: it loads a problem, builds its programs, and rules on each case.
//!
//! **Internal** to the `contest` tool and this workspace's tests; its interface may change in any
//! release. It takes plain values, returns results and notes, and prints nothing.
//!
//! Each module below uses only those before it.

#![deny(unsafe_code)]

mod note;
pub mod reads;
pub mod text;
mod tool_name;

pub mod files;

pub mod process;

pub mod cargo;

pub mod problem;

pub mod build;

pub mod ruling;

pub use contest_scan::digest;
pub use note::{Fault, Note, Remedy};
pub use tool_name::TOOL;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A hash of `value`, to tell later whether a value is the same.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
