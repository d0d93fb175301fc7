//! Every program and session that the docs show.

pub mod brutes;
mod judges;
mod recipes;
mod walkthrough;
