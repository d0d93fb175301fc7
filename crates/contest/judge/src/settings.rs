//! A problem's `[package.metadata.contest]`.

use crate::compare::{Comparison, Rule, Tolerance};
use crate::keys::Keys;
use crate::process::Limits;
use anyhow::{ensure, Result};
use serde_json::Value;
use std::time::Duration;

/// What a problem's manifest may say. Every key is optional.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub compare: Option<Rule>,
    pub float: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    /// The samples are transcripts of a dialogue, and cannot be run without an interactor.
    pub interactive: Option<bool>,
    /// Cargo's features for the build that is judged and bundled.
    pub features: Option<Vec<String>>,
    pub default_features: Option<bool>,
}

/// What the user asks for in place of a problem's settings.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub compare: Option<Rule>,
    pub float: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
}

impl Settings {
    pub fn read(table: &Value) -> Result<Self> {
        let mut keys = Keys::of(table)?;
        let settings = Settings {
            title: keys.take("title")?,
            judge: keys.take("judge")?,
            url: keys.take("url")?,
            time_limit: keys.take("time-limit")?,
            memory_limit: keys.take("memory-limit")?,
            compare: keys.parse("compare")?,
            float: keys.take("float")?,
            checker: keys.take("checker")?,
            interactor: keys.take("interactor")?,
            interactive: keys.take("interactive")?,
            features: keys.take("features")?,
            default_features: keys.take("default-features")?,
        };
        keys.finish().map(|()| settings)
    }

    /// The keys that are set, as [`read`](Self::read) takes them.
    pub fn entries(&self) -> Vec<(&'static str, Value)> {
        let all: [(_, Value); 10] = [
            ("title", self.title.clone().into()),
            ("judge", self.judge.clone().into()),
            ("url", self.url.clone().into()),
            ("time-limit", self.time_limit.into()),
            ("memory-limit", self.memory_limit.into()),
            ("compare", self.compare.map(Rule::name).into()),
            ("float", self.float.into()),
            ("checker", self.checker.clone().into()),
            ("interactor", self.interactor.clone().into()),
            ("interactive", self.interactive.into()),
        ];
        all.into_iter().filter(|(_, value)| !value.is_null()).collect()
    }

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

    /// `usual` is the rule of the problem's judge.
    pub fn comparison(&self, overrides: &Overrides, usual: Rule) -> Result<Comparison> {
        let error = overrides.float.or(self.float);
        let valid = error.is_none_or(|error| error.is_finite() && error >= 0.0);
        ensure!(valid, "the float tolerance must be a number from 0 up");
        // To ask for a tolerance is to ask for a comparison.
        let own = self.compare.filter(|&rule| rule != Rule::None || overrides.float.is_none());
        let rule = overrides.compare.or(own).unwrap_or(usual);
        Ok(Comparison { rule, tolerance: error.map(Tolerance::either) })
    }

    /// Whether the samples are transcripts that nothing can play.
    pub fn lacks_interactor(&self) -> bool {
        self.interactive == Some(true) && self.interactor.is_none()
    }
}
