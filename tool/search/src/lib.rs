//! The searching engine: [`stress`] looks for an input that a solution gets wrong, and [`worst`] for one
//! that costs it the most.
//!
//! **Internal** to the `contest` tool and this workspace's tests; its interface may change in any
//! release. It takes plain values, returns findings and notes, and prints nothing.

#![forbid(unsafe_code)]

pub mod generator;
pub mod stress;
mod subject;
pub mod worst;

pub use subject::Subject;
