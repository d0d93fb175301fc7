//! What earlier imports and earlier formats left in a workspace.

pub mod migrate;
pub mod record;
