//! Putting what was read into a workspace.
//!
//! One rule holds for samples, settings and a package's files alike: only what an import wrote,
//! unchanged since, may be replaced or removed. [`record`] knows what that is.

pub mod binary;
pub mod change;
pub mod copy;
pub mod layout;
pub mod names;
pub mod package;
pub mod record;
pub mod samples;
mod slug;
