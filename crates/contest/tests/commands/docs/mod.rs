//! Every program and session that the docs show.

pub mod brutes;
mod recipes;
mod walkthrough;
