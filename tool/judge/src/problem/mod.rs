//! Problems: the workspace's binaries, what their manifests and judges say, and their cases.
//!
//! [`Problem::load`] is the one place where these are put together. Nothing after it looks at a flag or
//! a manifest again.

mod binary;
pub mod cases;
mod function;
mod helper;
pub mod judges;
pub mod keys;
mod load;
pub mod metadata;
pub mod rules;
pub mod settings;
pub mod workspace;

pub use function::Function;
pub use helper::{Form, Helper};
pub use load::{Flags, Outside, Sources};

use crate::Note;
use anyhow::{Context, Result};
use cases::Listing;
use judges::Judge;
use rules::Rules;
use std::path::PathBuf;
use workspace::Binary;

/// A problem with every rule resolved.
#[derive(Clone)]
pub struct Problem {
    /// `None` where a command is judged by itself.
    pub binary: Option<Binary>,
    pub judge: Judge,
    /// The arguments that choose Cargo's features for the binary.
    pub features: Vec<String>,
    /// What is judged in place of the binary.
    pub command: Option<Helper>,
    pub rules: Rules,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    /// The solution talks to an interactor, whether or not there is one here.
    pub is_interactive: bool,
    /// Why no verdict can be given.
    pub obstacle: Option<Note>,
    pub listing: Listing,
    /// Each with how many seeds it has, if it has only so many.
    pub generators: Vec<(Helper, Option<u64>)>,
    pub validators: Vec<Helper>,
    /// The exit status with which a validator accepts an input.
    pub valid_status: i32,
    /// What gives the answers of generated inputs, unless none is needed.
    pub brute: Option<Helper>,
    /// The brute force is a package's reference.
    pub has_reference: bool,
    /// The files of its package, other than tests, which the package's programs may read.
    pub package_files: Vec<PathBuf>,
    /// `[workspace.metadata.contest.languages]`.
    pub languages: serde_json::Value,
    /// Where slow results are kept.
    pub cache: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Problem {
    pub fn binary(&self) -> Result<&Binary> {
        self.binary.as_ref().context("name a problem")
    }

    /// An input as it is shown: a function's with the names of its arguments.
    pub fn shown(&self, input: &[u8]) -> Vec<u8> {
        let plain = || crate::text::decode(input).into_owned();
        self.rules.function.as_ref().map_or_else(plain, |function| function.named(input))
    }

    /// The binary, unless a command is judged in its place.
    pub fn own_solution(&self) -> Option<&Binary> {
        self.binary.as_ref().filter(|_| self.command.is_none())
    }
}
