//! A problem's `[package.metadata.contest]`.

use crate::compare::{Comparison, Dialect, Rule, Tolerance};
use crate::keys::Keys;
use crate::process::Limits;
use crate::streams::Streams;
use crate::{Note, Remedy};
use anyhow::{bail, ensure, Result};
use serde_json::Value;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

/// Declares each setting once: its field, its type and its key.
macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $key:literal by $take:ident,)*) => {
        /// What a problem's manifest may say. Every key is optional.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $($(#[$doc])* pub $field: Option<$type>,)*
        }

        impl Settings {
            pub fn read(table: &Value) -> Result<Self> {
                let mut keys = Keys::of(table)?;
                let settings = Settings { $($field: keys.$take($key)?,)* };
                keys.finish().map(|()| settings)
            }

            /// The keys that are set, as [`read`](Self::read) takes them.
            pub fn entries(&self) -> Vec<(&'static str, Value)> {
                [$(self.$field.clone().map(|value| ($key, Value::from(value))),)*].into_iter().flatten().collect()
            }

            /// These, with `other`'s for the keys that are not set.
            pub fn or(self, other: Self) -> Self {
                Settings { $($field: self.$field.or(other.$field),)* }
            }
        }
    };
}

settings! {
    title: String = "title" by take,
    judge: String = "judge" by take,
    url: String = "url" by take,
    /// In seconds.
    time_limit: f64 = "time-limit" by take,
    /// In MB.
    memory_limit: f64 = "memory-limit" by take,
    /// In MB.
    output_limit: f64 = "output-limit" by take,
    /// The files that the solution reads and writes, in place of stdin and stdout.
    input_file: String = "input-file" by take,
    output_file: String = "output-file" by take,
    compare: Rule = "compare" by parse,
    float: f64 = "float" by take,
    float_absolute: f64 = "float-absolute" by take,
    float_relative: f64 = "float-relative" by take,
    checker: String = "checker" by take,
    interactor: String = "interactor" by take,
    protocol: Protocol = "protocol" by parse,
    /// For the checker and the interactor, after the paths.
    validator_args: Vec<String> = "validator-args" by take,
    /// The samples are transcripts of a dialogue, and cannot be run without an interactor.
    interactive: bool = "interactive" by take,
    scored: bool = "scored" by take,
    /// Why no verdict can be given.
    unsupported: String = "unsupported" by take,
    /// The endings of the source files that get no verdict, such as `py`.
    unsupported_for: Vec<String> = "unsupported-for" by take,
    /// The folder of the problem package that it came from.
    package: String = "package" by take,
    generators: Vec<String> = "generators" by take,
    /// For each of those, how many seeds it has, from 0 up.
    generator_seeds: Vec<u64> = "generator-seeds" by take,
    /// Each reads an input, and exits with `input-valid-status`, or else 0, if the problem allows it.
    input_validators: Vec<String> = "input-validators" by take,
    input_valid_status: i32 = "input-valid-status" by take,
    /// A solution that is known to be right, which stands in for the brute force.
    reference: String = "reference" by take,
    /// Cargo's features for the build that is judged and bundled.
    features: Vec<String> = "features" by take,
    default_features: bool = "default-features" by take,
}

/// Whose conventions a checker or an interactor follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    /// Testlib's, with the blanks at the end of each line and of the whole taken off the output and
    /// the answer. testcase.ac's checkers count on that.
    Trimmed,
    Kattis,
    /// The paths are in variables, and there may be no answer.
    CargoCompete,
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "testlib" => Ok(Protocol::Testlib),
            "trimmed" => Ok(Protocol::Trimmed),
            "kattis" => Ok(Protocol::Kattis),
            "cargo-compete" => Ok(Protocol::CargoCompete),
            _ => bail!("`{name}` is not a protocol; the protocols are testlib, trimmed, kattis and cargo-compete"),
        }
    }
}

impl From<Protocol> for Value {
    fn from(protocol: Protocol) -> Self {
        match protocol {
            Protocol::CargoCompete => "cargo-compete".into(),
            _ => format!("{protocol:?}").to_lowercase().into(),
        }
    }
}

impl From<Rule> for Value {
    fn from(rule: Rule) -> Self {
        rule.name().into()
    }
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
    pub protocol: Option<Protocol>,
    /// A package that is read in place: its folder, and its settings, which replace the problem's.
    pub package: Option<(PathBuf, Settings)>,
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
        let mut limits = Limits::new(Duration::from_secs_f64(seconds), (megabytes * 1024.0) as u64);
        if let Some(megabytes) = self.output_limit {
            ensure!(
                megabytes > 0.0 && megabytes <= 4096.0,
                "the output limit must be above 0 and at most 4096 MB, not {megabytes}"
            );
            limits.output_bytes = (megabytes * f64::from(1 << 20)) as u64;
        }
        Ok(limits)
    }

    pub fn streams(&self) -> Result<Streams> {
        Streams::new(self.input_file.clone(), self.output_file.clone())
    }

    /// `usual` is the rule of the problem's judge.
    pub fn comparison(&self, overrides: &Overrides, usual: Rule) -> Result<Comparison> {
        let own = [self.float_absolute, self.float_relative].map(|error| error.or(self.float));
        let errors = own.map(|error| overrides.float.or(error));
        let valid = errors.iter().flatten().all(|&error| error.is_finite() && error >= 0.0);
        ensure!(valid, "the float tolerance must be a number from 0 up");
        // To ask for a tolerance is to ask for a comparison.
        let own = self.compare.filter(|&rule| rule != Rule::None || overrides.float.is_none());
        let rule = overrides.compare.or(own).unwrap_or(usual);
        let [absolute, relative] = errors.map(Option::unwrap_or_default);
        let tolerance = (errors != [None; 2]).then_some(Tolerance { absolute, relative });
        let dialect = match () {
            _ if self.protocol == Some(Protocol::CargoCompete) && overrides.compare.is_none() => {
                Dialect::CargoCompete
            }
            _ if self.package.is_some() || self.judge.as_deref() == Some("kattis") => {
                Dialect::Judge
            }
            _ => Dialect::Own,
        };
        Ok(Comparison { rule, tolerance, dialect })
    }

    /// Why the cases cannot be judged, if they cannot.
    pub fn obstacle(&self) -> Option<Note> {
        let lacks_interactor = self.interactive == Some(true) && self.interactor.is_none();
        let unsupported = self.unsupported.as_ref().filter(|why| !why.is_empty());
        let unsupported = unsupported.map(|why| format!("no verdict can be given: {why}").into());
        unsupported.or(lacks_interactor
            .then(|| Remedy::Interactor.of("the problem is interactive, and has no interactor")))
    }
}
