//! The importing engine: it reads other tools' formats, and adds problems to a workspace.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns problems and notes, and prints nothing.
//!
//! [`load`] gathers what a problem is loaded from. [`add`] writes a new one from what [`read`]
//! finds: Competitive Companion's JSON, a folder, a zip, one of the [`packages`], or the page of a
//! [`function`].

#![forbid(unsafe_code)]

mod add;
mod archive;
mod cargo_compete;
mod change;
pub mod companion;
pub mod function;
mod layout;
pub mod load;
mod manifest;
mod migrate;
mod names;
mod package;
pub mod packages;
mod placeholders;
mod record;
mod samples;
mod slug;
mod template;
mod yaml;

pub use add::{add, parse, read, Added, Request};
pub use samples::Import;
