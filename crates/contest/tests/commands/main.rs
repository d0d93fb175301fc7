//! The tool's commands, as a user runs them. One program, so that it is linked once.

#[path = "../common/mod.rs"]
mod common;

mod bundle;
mod bundles;
mod harness;
mod judge;
mod listen;
mod mistakes;
mod new;
mod show;
mod stored;
mod stress;
mod walkthrough;

// The library has `test = false`, so its few unit tests run from here.
#[path = "../../src/commands/show/maze.rs"]
mod maze;
#[path = "../../src/import/slug.rs"]
mod slug;
