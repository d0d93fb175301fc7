//! Every program and session that the docs show.

pub mod brutes;
mod judges;
mod links;
mod recipes;
mod walkthrough;
