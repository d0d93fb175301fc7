//! Finding a compiler, running it on a bundle, and reading what it says.

pub mod body;
pub mod code;
pub mod diagnostics;
pub mod probe;
pub mod rustc;
pub mod toolchain;
