//! Ruling: comparing, checkers and interactors, and the [`Referee`] that gives every verdict.

mod compare;
mod dialogue;
mod function;
mod in_a_row;
mod leeway;
mod locate;
pub mod panics;
mod protocol;
mod referee;
mod sandbox;
mod streams;
mod supply;
mod values;

pub use compare::{Difference, Place};
pub use in_a_row::Relapse;
pub use referee::{Referee, Ruling, Verdict};
