//! What the searches record for `contest show`. Without the `trace` feature nothing is recorded.

mod events;
#[cfg_attr(not(feature = "trace"), path = "no_recorder.rs")]
mod recorder;

pub use self::events::{Event, Line, Shape};
pub(crate) use self::recorder::Recorder;
