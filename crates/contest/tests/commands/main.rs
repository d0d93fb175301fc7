//! The tool's commands, as a user runs them. One program, so that it is linked once.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod bundle;
mod bundles;
mod debugging;
mod freshness;
mod functions;
mod harness;
mod imports;
mod judge;
mod languages;
mod listen;
mod mistakes;
mod new;
mod packages;
mod portable;
mod profiles;
mod recipes;
mod rules;
mod show;
mod stored;
mod stress;
mod template;
mod verdicts;
mod walkthrough;
mod watch;
mod worst;
