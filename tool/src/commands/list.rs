//! `contest list`: a line for each problem, with how far it has come.

use super::Status;
use crate::flags;
use crate::terminal::{self, padded, width, DIM, GREEN, RED, YELLOW};
use anstyle::Style;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contest_import::state::{State, States};
use contest_judge::problem::workspace::Binary;
use contest_judge::text;
use serde_json::{json, Value};
use std::time::SystemTime;

/// A longer title is cut short.
const TITLE_COLUMNS: usize = 40;

/// List the problems with their states, the last edited last; it builds nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest list
  contest list boj --state failing,edited

States:
  new       the solution is still what `new` wrote
  edited    `judge` has not run it whole since it, its libraries, its cases or its rules changed
  failing   that run failed
  passing   that run passed
  done      `contest done` has said that the real judge accepted it")]
pub struct Args {
    /// Only the problems whose names start with this and a -, such as boj or abc096
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Only those in one of these states
    #[arg(long = "state", value_name = "STATE", value_delimiter = ',', value_parser = state())]
    states: Vec<State>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

fn state() -> impl TypedValueParser<Value = State> {
    let named = |name: String| State::ALL.into_iter().find(|state| state.name() == name);
    PossibleValuesParser::new(State::ALL.map(State::name))
        .map(move |it| named(it).expect("it is listed"))
}

struct Row<'a> {
    name: &'a str,
    title: Option<String>,
    state: State,
    edited: Option<SystemTime>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = flags::workspace_of(&args.prefixes)?;
    let chosen =
        (!args.prefixes.is_empty()).then(|| workspace.select(&args.prefixes)).transpose()?;
    let problems: Vec<_> = match &chosen {
        Some(chosen) => chosen.iter().map(Binary::problem).collect(),
        None => workspace.problems().collect(),
    };
    let (mut states, mut rows) = (States::of(&workspace), Vec::new());
    for problem in problems {
        let known = problem.settings().and_then(|it| Ok((states.state(problem, &it)?, it.title)));
        // One problem's bad settings hide no other.
        let (state, title) = known.unwrap_or_else(|error| {
            terminal::warn(format_args!("{error:#}"));
            (State::Edited, None)
        });
        if args.states.is_empty() || args.states.contains(&state) {
            let edited = workspace.solutions(problem).filter_map(Binary::saved).max();
            rows.push(Row { name: &problem.name, title, state, edited });
        }
    }
    rows.sort_by_key(|row| (row.edited, row.name));
    rows.dedup_by_key(|row| row.name);
    match args.json {
        true => {
            terminal::print_json(&json!({ "problems": Vec::from_iter(rows.iter().map(as_json)) }))
        }
        false => terminal::print(table(&rows) + &totals(&rows)),
    }
    Ok(Status::Fine)
}

fn as_json(Row { name, title, state, edited }: &Row<'_>) -> Value {
    let edited = edited.filter(|time| (SystemTime::UNIX_EPOCH..=SystemTime::now()).contains(time));
    let edited = edited.map(|time| humantime::format_rfc3339_seconds(time).to_string());
    json!({ "name": name, "title": title, "state": state.name(), "edited": edited })
}

fn table(rows: &[Row<'_>]) -> String {
    let titles: Vec<_> =
        rows.iter().map(|row| title(row.title.as_deref().unwrap_or_default())).collect();
    let names_width = rows.iter().map(|row| width(row.name) + 2).max().unwrap_or(0);
    let titles_width = titles.iter().map(|title| width(title)).max().unwrap_or(0);
    let now = SystemTime::now();
    let line = |(row, title): (&Row<'_>, &String)| {
        let (name, title) = (padded(row.name, names_width), padded(title, titles_width));
        let style = style(row.state);
        let age =
            row.edited.map(|time| ago(now.duration_since(time).unwrap_or_default().as_secs()));
        let (state, age) = (row.state.name(), age.unwrap_or_default());
        format!("{name}{title}  {style}{state:<7}{style:#}  {age}\n")
    };
    rows.iter().zip(&titles).map(line).collect()
}

pub fn style(state: State) -> Style {
    match state {
        State::New => Style::new(),
        State::Edited => YELLOW,
        State::Failing => RED,
        State::Passing => GREEN,
        State::Done => DIM,
    }
}

/// On one line, with nothing that could drive a terminal or turn the line around.
fn title(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut title: String =
        text.chars().take(TITLE_COLUMNS * 8).map(|c| if is_unsafe(c) { ' ' } else { c }).collect();
    if width(&title) > TITLE_COLUMNS {
        while width(&title) >= TITLE_COLUMNS {
            title.pop();
        }
        title.push('…');
    }
    title
}

fn ago(seconds: u64) -> String {
    const DAY: u64 = 86_400;
    let units =
        [(365 * DAY, "year"), (30 * DAY, "month"), (DAY, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(unit, _)| seconds >= unit) {
        Some((unit, name)) => text::count((seconds / unit) as usize, name) + " ago",
        None => "just now".into(),
    }
}

fn totals(rows: &[Row<'_>]) -> String {
    let total = |state: State| {
        let count = rows.iter().filter(|row| row.state == state).count();
        (count > 0).then(|| format!("{count} {}", state.name()))
    };
    let totals: Vec<_> = State::ALL.into_iter().filter_map(total).collect();
    let colon = if totals.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", text::count(rows.len(), "problem"), totals.join(", "))
}
