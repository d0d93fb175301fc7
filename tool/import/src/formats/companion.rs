//! The JSON that the Competitive Companion browser extension sends for a problem.

use super::{Import, Origin, Sample};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::judges::sites;
use contest_judge::problem::rules::Streams;
use contest_judge::problem::settings::Settings;
use contest_judge::{text, Note, Remedy, TOOL};
use serde::Deserialize;

pub const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Payload {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// A stream with neither field is stdin or stdout.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

pub fn parse(bytes: &[u8]) -> Result<Import> {
    ensure!(bytes.len() <= MAX_BYTES, "it is over the limit of {} MB", MAX_BYTES >> 20);
    let payload: Payload = serde_json::from_slice(&text::decode(bytes))
        .context("it is not a problem as Competitive Companion sends it")?;

    let mut notes = Vec::<Note>::new();
    let mut usable = |what: &str, time_limit: Option<f64>, memory_limit: Option<f64>| {
        let limits = Settings { time_limit, memory_limit, ..Settings::default() };
        let limit = time_limit.or(memory_limit).filter(|_| limits.check().is_ok());
        notes.extend(
            limit.is_none().then(|| format!("the page gave no usable {what} limit").into()),
        );
        limit
    };
    let text = |text: &str| Some(text.trim().to_string()).filter(|text| !text.is_empty());
    let url = payload.url.as_deref().and_then(text);
    let mut settings = Settings {
        title: text(&payload.name),
        judge: url.as_deref().and_then(sites::judge_by_url).map(String::from),
        url,
        time_limit: usable("time", payload.time_limit.map(|ms| ms / 1000.0), None),
        memory_limit: usable("memory", None, payload.memory_limit),
        interactive: payload.interactive.filter(|&is| is),
        ..Settings::default()
    };

    if settings.interactive.is_some() {
        notes.push(Remedy::Interactor.of("it is interactive, so its samples need an interactor"));
    }
    let [input, output] = [payload.input, payload.output].map(Option::unwrap_or_default);
    // A pattern is for a file that the user downloads and runs on, so stdin does as well.
    if let Some(pattern) = input.pattern.or(output.pattern) {
        let pattern = text::window(pattern.as_bytes(), 0, 80);
        notes.push(format!("on the judge it uses a file named like `{pattern}`; the samples here use stdin and stdout").into());
    }
    match Streams::new(input.file_name, output.file_name) {
        Ok(streams) => {
            (settings.input_file, settings.output_file) = (streams.input_file, streams.output_file)
        }
        Err(error) => settings.unsupported = Some(error.to_string()),
    }
    if settings.memory_limit.is_some_and(|megabytes| megabytes < 4.0) {
        notes
            .push("even an empty Rust program may exceed this memory limit; raise `memory-limit` to judge it here".into());
    }
    if payload.tests.is_empty() {
        notes.push(format!("the page had no samples; `{TOOL} sample` adds one").into());
    }
    let sample = |(test, number): (Test, usize)| Sample {
        name: format!("sample-{number}"),
        input: test.input.into(),
        answer: Some(test.output.into()),
        own: None,
    };
    let samples = payload.tests.into_iter().zip(1..).map(sample).collect::<Vec<_>>();
    ensure!(samples.len() <= 5000, "it has more than 5000 samples");
    Ok(Import { settings, samples, notes, origin: Some(Origin::Page), ..Import::default() })
}
