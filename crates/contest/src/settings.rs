//! A problem's `[package.metadata.contest]`, and the flags that override it.

use crate::process::Limits;
use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a problem's manifest may say. Every key is optional.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    #[serde(alias = "time_limit")]
    pub time_limit: Option<f64>,
    #[serde(alias = "memory_limit")]
    pub memory_limit: Option<f64>,
    pub float: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    /// The samples are transcripts of a dialogue, and cannot be run without an interactor.
    pub interactive: Option<bool>,
}

/// The flags that `judge` and `stress` share.
#[derive(Clone, Default, clap::Args)]
pub struct Overrides {
    /// CPU time for each case [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<f64>,
    /// Peak memory, and the stack's size [default: the problem's, or 256]
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<f64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS")]
    pub float: Option<f64>,
    /// Let a testlib-style checker decide: CMD INPUT OUTPUT ANSWER
    #[arg(long, value_name = "CMD", conflicts_with = "float")]
    pub checker: Option<String>,
}

impl Settings {
    pub fn limits(&self, overrides: &Overrides) -> Result<Limits> {
        let seconds = overrides.time_limit.or(self.time_limit).unwrap_or(2.0);
        let megabytes = overrides.memory_limit.or(self.memory_limit).unwrap_or(256.0);
        ensure!(
            seconds > 0.0 && seconds <= 86_400.0,
            "the time limit must be above 0 and at most 86400 seconds, not {seconds}"
        );
        ensure!(
            (1.0..=1e6).contains(&megabytes),
            "the memory limit must be 1 to 1000000 MB, not {megabytes}"
        );
        Ok(Limits::new(Duration::from_secs_f64(seconds), (megabytes * 1024.0) as u64))
    }

    /// Whether the samples are transcripts that nothing can play.
    pub fn lacks_interactor(&self) -> bool {
        self.interactive == Some(true) && self.interactor.is_none()
    }
}
