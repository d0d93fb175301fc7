//! The importing engine: it reads other tools' formats, and adds problems to a workspace.
//!
//! **Internal** to the `contest` tool; its interface may change in any release. It takes plain
//! values, returns problems and notes, and prints nothing.
//!
//! [`load`] gathers what a problem is loaded from. [`add`] writes a new one from what [`read`]
//! finds: Competitive Companion's JSON, a folder, a zip, one of the [`packages`], or the page of a
//! [`function`].
//!
//! [`manage`] changes a problem that is there, and [`state`] tells how far each has come.
//!
//! Each room uses only those before it: `formats`, `template`, `write`, `history` and `manage`.

#![forbid(unsafe_code)]

mod add;
mod formats;
mod history;
pub mod load;
pub mod manage;
pub mod state;
mod template;
mod write;

pub use add::{add, parse, read, Added, Request};
pub use formats::{address, companion, function, packages, Import};
