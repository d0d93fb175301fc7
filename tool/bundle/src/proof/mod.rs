//! Running a bundle beside Cargo's build.

pub mod home;
pub mod prove;
