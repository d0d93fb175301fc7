//! Random choices for a generator that `contest stress` can shrink.
//!
//! ```
//! let mut random = stress_gen::Random::from_args();
//! let count = random.size(1..=1000);
//! println!("{count}");
//! for _ in 0..count {
//!     println!("{}", random.int(-50..=50));
//! }
//! ```
//!
//! To shrink a failing input, the tool runs the generator again on fewer and simpler choices. Every
//! choice stays within the range that its call asks for, so whatever the generator prints is as
//! valid as ever. Simpler means nearer to zero, or earlier in a list.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod random;

pub use random::{Choice, Random, RECORD, REPLAY};

/// The generator's side as one module, for workspaces that do not have this crate.
pub const SOURCE: &str = include_str!("random.rs");
