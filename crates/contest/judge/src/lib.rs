//! The judging engine: problems, cases, processes and the referee.
//!
//! **Internal** to the `contest` tool and this workspace's tests; its interface may change in any
//! release. It takes plain values, returns results and notes, and prints nothing.
//!
//! Each group of modules below uses only the groups before it.

#![deny(unsafe_code)]

pub mod files;
pub mod keys;
mod note;
pub mod text;

pub mod compare;
pub mod process;
pub mod stack;

pub mod cargo;
pub mod cases;
mod freshness;
pub mod judges;
pub mod metadata;
mod rustflags;
pub mod settings;

pub mod workspace;

mod dialogue;
pub mod protocol;
pub mod referee;
pub mod streams;

pub mod cache;
mod compiler;
pub mod generator;
pub mod languages;

pub mod builder;
pub mod helpers;
pub mod panics;

pub mod stress;
pub mod worst;

pub use note::{Note, Remedy};

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A hash of `value`, to tell later whether a value is the same.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// As [`fingerprint`], for much data. It is not generic, so it is optimised with this crate.
pub fn digest(bytes: &[u8]) -> u64 {
    fingerprint(bytes)
}

/// An error that is the solution's fault and not the tool's, so the exit status is 1 and not 2.
#[derive(Debug)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}
