//! The importing engine: it loads a workspace's problems, and adds new ones.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns problems and notes, and prints nothing.
//!
//! [`load`] is where every command gets its problems. [`add`] writes a new one from what [`read`]
//! finds: Competitive Companion's JSON, a folder, a zip, or one of the [`packages`].

#![forbid(unsafe_code)]

mod add;
mod archive;
mod cargo_compete;
mod change;
pub mod companion;
mod layout;
pub mod load;
mod manifest;
mod names;
mod package;
pub mod packages;
mod placeholders;
mod samples;
mod slug;
mod template;
mod yaml;

pub use add::{add, read, Added, Request};
pub use samples::Import;
