//! A problem's `[package.metadata.contest]`.

use super::keys::Keys;
use super::rules::{Protocol, Rule, Streams};
use crate::process::Limits;
use anyhow::{ensure, Result};
use serde_json::{Map, Value};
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
                Self::read_without(table, &[])
            }

            /// The same, for a table in which the keys `others` are no settings.
            pub fn read_without(table: &Value, others: &[&str]) -> Result<Self> {
                let mut keys = Keys::of(table)?.without(others);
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
    /// The user has said that the real judge accepted it.
    done: bool = "done" by take,
    /// The length and the checksum of the solution that it started with.
    starter: String = "starter" by take,
    /// For a further solution, the binary of the first.
    solves: String = "solves" by take,
    /// In seconds.
    time_limit: f64 = "time-limit" by take,
    /// In MB.
    memory_limit: f64 = "memory-limit" by take,
    /// In MB.
    output_limit: f64 = "output-limit" by take,
    /// stderr counts with stdout against that limit.
    stderr_is_output: bool = "stderr-is-output" by take,
    /// The files that the solution reads and writes, in place of stdin and stdout.
    input_file: String = "input-file" by take,
    output_file: String = "output-file" by take,
    /// The signature of the function that the problem is, or of its class's constructor.
    function: String = "function" by take,
    /// The signatures of that class's methods.
    methods: Vec<String> = "methods" by take,
    /// The statement frees some order. Until `compare` says which, a rearranged answer is undecided.
    free_order: bool = "free-order" by take,
    /// The statement allows more than one answer. Without a checker, another one is undecided.
    many_answers: bool = "many-answers" by take,
    compare: Rule = "compare" by parse,
    float: f64 = "float" by take,
    float_absolute: f64 = "float-absolute" by take,
    float_relative: f64 = "float-relative" by take,
    checker: String = "checker" by take,
    interactor: String = "interactor" by take,
    protocol: Protocol = "protocol" by parse,
    /// For the checker and the interactor, after the paths.
    validator_args: Vec<String> = "validator-args" by take,
    /// In seconds, for the checker or the interactor.
    checker_time_limit: f64 = "checker-time-limit" by take,
    /// For each sample that differs from the rest, its own limits, comparison and arguments.
    cases: Map<String, Value> = "cases" by take,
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

impl Settings {
    pub fn limits(&self) -> Result<Limits> {
        let seconds = self.time_limit.unwrap_or(2.0);
        let megabytes = self.memory_limit.unwrap_or(256.0);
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
            limits.output_bytes = output_bytes(megabytes)?;
        }
        Ok(Limits { stderr_is_output: self.stderr_is_output == Some(true), ..limits })
    }

    pub fn streams(&self) -> Result<Streams> {
        Streams::new(self.input_file.clone(), self.output_file.clone())
    }
}

/// A limit on what a program prints.
pub(super) fn output_bytes(megabytes: f64) -> Result<u64> {
    ensure!(
        megabytes > 0.0 && megabytes <= 4096.0,
        "the output limit must be above 0 and at most 4096 MB, not {megabytes}"
    );
    Ok((megabytes * f64::from(1 << 20)) as u64)
}
