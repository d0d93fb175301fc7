//! The times of a problem's solutions, side by side.

use crate::terminal::{milliseconds, padded, width, DIM};
use contest_judge::problem::workspace::Binary;
use contest_judge::ruling::Ruling;
use contest_judge::text;

#[derive(Default)]
pub struct Times(Vec<Column>);

struct Column {
    problem: String,
    solution: String,
    /// Each case's name, and its time after any verdict that is no pass.
    cells: Vec<(String, String)>,
}

impl Times {
    pub fn add(&mut self, binary: &Binary, case: &str, ruling: &Ruling) {
        if self.0.last().is_none_or(|last| last.solution != binary.name) {
            let (problem, solution) = (binary.problem().name.clone(), binary.name.clone());
            self.0.push(Column { problem, solution, cells: Vec::new() });
        }
        let verdict = if ruling.verdict.is_pass() { "" } else { ruling.verdict.code() };
        let cell = format!("{verdict} {}", milliseconds(ruling.cpu));
        let column = self.0.last_mut().expect("it has just been added");
        column.cells.push((text::visible(case.as_bytes()), cell));
    }

    /// One for each problem of which several solutions were run.
    pub fn tables(mut self) -> Vec<String> {
        self.0.sort_by(|one, other| one.problem.cmp(&other.problem));
        let problems = self.0.chunk_by(|one, other| one.problem == other.problem);
        problems.filter(|columns| columns.len() > 1).map(table).collect()
    }
}

fn table(columns: &[Column]) -> String {
    // All take the cases in one order, though some may stop early.
    let longest = columns.iter().map(|column| &column.cells).max_by_key(|cells| cells.len());
    let cases = || longest.into_iter().flatten().map(|(case, _)| &**case);
    let first = cases().map(width).max().unwrap_or(0).max(4);
    let line = |label: &str, cell: &dyn Fn(&Column) -> &str| {
        let aligned = |column: &Column| {
            let room = width(&column.solution).max(13) + 2;
            padded("", room.saturating_sub(width(cell(column)))) + cell(column)
        };
        padded(label, first) + &String::from_iter(columns.iter().map(aligned))
    };
    let row =
        |(at, case): (usize, _)| line(case, &|column| column.cells.get(at).map_or("", |it| &it.1));
    let rows: Vec<_> = cases().enumerate().map(row).collect();
    format!("\n{DIM}{}{DIM:#}\n{}\n", line("case", &|column| &column.solution), rows.join("\n"))
}
