//! Ruling: comparing, checkers and interactors, and the [`Referee`] that gives every verdict.

mod compare;
mod dialogue;
pub mod panics;
mod protocol;
mod referee;
mod streams;
mod supply;
mod values;

pub use compare::{Difference, Place};
pub use referee::{Referee, Ruling, Verdict};
