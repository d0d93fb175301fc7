//! A reader for each format that a problem may come in. Each gives an [`Import`].

pub mod address;
pub(crate) mod archive;
pub(crate) mod cargo_compete;
pub mod companion;
pub mod function;
pub mod packages;
pub(crate) mod yaml;

use contest_judge::problem::settings::Settings;
use contest_judge::Note;
use serde::{Deserialize, Serialize};

/// What is known of a problem from outside the workspace.
#[derive(Default)]
pub struct Import {
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The name of the folder or zip that the samples came in.
    pub label: Option<String>,
    pub notes: Vec<Note>,
    pub pack: Option<packages::Pack>,
    /// The solution of a problem that is a function.
    pub(crate) code: Option<String>,
    /// Only its address is known.
    pub(crate) is_address: bool,
    /// `None` for a paste or loose cases. They may be any part of a problem, so they only add.
    pub(crate) origin: Option<Origin>,
}

/// Where a whole problem came from. One of either kind corrects only the last of the same kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Page,
    Package,
}

#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    /// With none, it only has to keep the limits.
    pub answer: Option<Vec<u8>>,
    /// How it is checked, if not as the others are.
    pub own: Option<Settings>,
}
