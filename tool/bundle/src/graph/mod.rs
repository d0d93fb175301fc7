//! What a solution is built from: its crates and their manifests, as one judge sees them.

pub mod crates;
pub mod judge;
pub mod licence;
pub mod manifest;
