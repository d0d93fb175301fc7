//! Putting what was read into a workspace.

pub mod add;
mod change;
pub mod layout;
pub mod manifest;
mod names;
pub mod package;
pub mod samples;
mod slug;
