//! `contest show`.

mod command;
pub mod pictures;
