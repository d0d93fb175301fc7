//! The picture as text, with colours as terminal escapes.

use super::board::{Board, Fate};
use super::graph::Graph;
use super::palette;
use super::parts::Part;
use super::picture::{Drawn, Scene, Show};
use super::story::listed;
use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use contest_judge::text;
use std::collections::BTreeSet;
use std::fmt::Write;

const DIM: Style = Style::new().dimmed();
const FRAMES: u64 = 60;
const GAP: usize = 4;
const MARKS: [(char, &str); 8] = [
    ('*', "goal"),
    ('=', "lost a tie"),
    ('x', "kept out by another search"),
    ('~', "waits in the queue"),
    ('.', "not reached"),
    ('-', "out of reach"),
    ('?', "not recorded"),
    ('#', "wall"),
];

/// One sheet of one search; or with no layer, of whichever came first to each cell.
#[derive(Clone, Copy)]
struct Panel {
    layer: Option<usize>,
    sheet: usize,
}

/// `window` is a terminal's columns and rows. If the picture fits in it, there are also frames to
/// play before it, all of one height.
pub fn draw(show: &Show<'_>, window: Option<(usize, usize)>) -> Result<(Drawn, Vec<String>)> {
    let (picture, mut out, mut frames) = (show.picture(show.chosen)?, Drawn::default(), Vec::new());
    match &picture.scene {
        Scene::Board(board) => frames = draw_board(&mut out, board, picture.part, window),
        Scene::Graph(graph) => draw_graph(&mut out, graph, picture.part, window.is_some()),
        Scene::Map => draw_map(&mut out, picture.part.map(0), window),
    }
    picture.story.iter().for_each(|sentence| out.line(sentence));
    let answer = text::excerpt(show.answer, if window.is_some() { 40 } else { usize::MAX });
    match answer.lines().count() {
        0 => out.line("answer: none"),
        1 => out.line(format_args!("answer: {answer}")),
        _ => {
            out.line("answer:");
            for (at, line) in answer.lines().enumerate() {
                let is_own = at == show.chosen && show.has_line_for_each_part();
                out.line(format_args!("  {} {line}", if is_own { '>' } else { ' ' }));
            }
        }
    }
    Ok((out, frames))
}

impl Drawn {
    fn line(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }
}

/// The nearest of the 256 colours that all terminals have.
fn style(layer: usize, layers: usize) -> Style {
    let [r, g, b] = palette::colour(layer, layers).map(|channel| channel.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * r + 6 * g + b).on_default()
}

fn draw_map(out: &mut Drawn, rows: Vec<String>, window: Option<(usize, usize)>) {
    if rows.first().is_some_and(|row| window.is_none_or(|(columns, _)| row.len() <= columns)) {
        out.line(format_args!("{DIM}input{DIM:#}\n{}\n", rows.join("\n")));
    }
}

fn draw_board(
    out: &mut Drawn,
    board: &Board,
    part: &Part<'_>,
    window: Option<(usize, usize)>,
) -> Vec<String> {
    let (names, last, mut frames) = (&part.names, board.last(), Vec::new());
    let farthest = board.layers.iter().map(|layer| layer.last).max().unwrap_or(0);
    let sheets = Sheets { board, names, digits: farthest.to_string().len() + 1 };
    let width = board.plane.columns * sheets.digits;
    let abreast = window.map_or(1, |(columns, _)| (columns + GAP - 1) / (width + GAP));
    if abreast == 0 {
        out.notes.push(format!(
            "the grid needs {width} columns, and the terminal has fewer; to see it, use --out FILE.html"
        ));
    } else {
        let panels = |layer| (0..board.plane.sheets()).map(move |sheet| Panel { layer, sheet });
        let apart: Vec<_> = (0..names.len()).map(Some).flat_map(panels).collect();
        let together: Vec<_> = panels(None).collect();
        let height = |panels: &[Panel]| panels.len().div_ceil(abreast) * (board.plane.rows + 2);
        let fits = |panels: &&Vec<Panel>| window.is_some_and(|(_, rows)| height(panels) < rows);
        if let Some(panels) = [&apart, &together].into_iter().find(fits) {
            let count = last.min(FRAMES);
            let step = |frame| (u128::from(frame) * u128::from(last) / u128::from(count)) as u64;
            frames.extend((0..count).map(|frame| sheets.frame(panels, Some(step(frame)), abreast)));
        }
        // Neither costs nor a search that never left its start show what the map is like.
        let is_weighted = part.runs[0].is_weighted;
        if is_weighted || farthest == 0 {
            draw_map(out, part.map(sheets.digits), window);
        }
        out.line(sheets.frame(&apart, None, abreast));
        let mut used = BTreeSet::new();
        for at in (0..names.len()).map(Some) {
            (0..board.walls.len()).for_each(|it| used.extend(sheets.cell(at, it, None).1.chars()));
        }
        let key = MARKS.iter().filter(|(mark, _)| used.contains(mark));
        let key: String = key.map(|(mark, meaning)| format!(", {mark} {meaning}")).collect();
        let numbers = if is_weighted { "a number is the cost to get there" } else { "0 start" };
        out.line(format_args!("{DIM}{numbers}{key}{DIM:#}"));
    }
    for (layer, name) in board.layers.iter().zip(names).filter(|(layer, _)| !layer.path.is_empty())
    {
        let whose = if names.len() > 1 { format!(" ({name})") } else { String::new() };
        let cells = layer.path.iter().map(|&cell| board.plane.label(cell));
        out.line(format_args!("{}{whose}: {}", part.path_name(), listed(cells)));
    }
    frames
}

struct Sheets<'a> {
    board: &'a Board,
    names: &'a [String],
    /// A cell's width.
    digits: usize,
}

impl Sheets<'_> {
    /// The panels as they stood `now`, or else at the end, each with a blank line below.
    fn frame(&self, panels: &[Panel], now: Option<u64>, abreast: usize) -> String {
        let (plane, gap, mut lines) = (&self.board.plane, " ".repeat(GAP), Vec::new());
        for band in panels.chunks(abreast) {
            let room = if band.len() > 1 { plane.columns * self.digits } else { 0 };
            let heading = |&Panel { layer, sheet }: &Panel| {
                let mut name = layer.map_or(self.names.join(", "), |at| self.names[at].clone());
                name.extend((plane.sheets() > 1).then(|| format!(", {}", plane.sheet_name(sheet))));
                let style = layer.map_or(Style::new(), |at| style(at, self.names.len())).bold();
                format!("{style}{name:room$}{style:#}")
            };
            lines.push(band.iter().map(heading).collect::<Vec<_>>().join(&gap));
            for row in 0..plane.rows {
                let cells = |panel: &Panel| {
                    let first = (panel.sheet * plane.rows + row) * plane.columns;
                    let mut line = String::new();
                    for cell in first..first + plane.columns {
                        let (style, shown) = self.cell(panel.layer, cell, now);
                        let _ = write!(line, "{style}{shown:>0$}{style:#}", self.digits);
                    }
                    line
                };
                lines.push(band.iter().map(cells).collect::<Vec<_>>().join(&gap));
            }
            lines.push(String::new());
        }
        lines.join("\n")
    }

    fn cell(&self, layer: Option<usize>, cell: usize, now: Option<u64>) -> (Style, String) {
        let board = self.board;
        let has_come =
            |layer: usize| now.is_none_or(|now| board.layers[layer].frames[cell] <= Some(now));
        let first = board.first(cell).filter(|&(layer, _)| has_come(layer));
        let layer = layer.or(first.map(|(layer, _)| layer)).unwrap_or(0);
        let colour = |layer| style(layer, self.names.len());
        // A cell that another search has is in that one's colour.
        let theirs = first.map_or(DIM, |(other, _)| colour(other));
        let (own, is_tie) = (&board.layers[layer], |step| first.is_some_and(|it| it.1 == step));
        let (style, shown) = match own.fates[cell] {
            Fate::Reached(at) if own.frames[cell] == now => (colour(layer).bold(), at.to_string()),
            Fate::Reached(at) if has_come(layer) => (colour(layer), at.to_string()),
            Fate::Waiting(_) if now.is_none() => (colour(layer), "~".into()),
            _ if board.walls[cell] => (DIM, "#".into()),
            Fate::Refused(at) if has_come(layer) && is_tie(at) => (theirs.bold(), "=".into()),
            Fate::Refused(_) if has_come(layer) => (theirs, "x".into()),
            Fate::KeptOut(_) if now.is_none() => (theirs, "x".into()),
            Fate::OutOfReach if now.is_none() => (theirs, "-".into()),
            Fate::Unknown if now.is_none() => (theirs, "?".into()),
            _ => (theirs, ".".into()),
        };
        (style, if own.is_goal(cell) { format!("*{shown}") } else { shown })
    }
}

fn draw_graph(out: &mut Drawn, graph: &Graph, part: &Part<'_>, is_live: bool) {
    let (names, unit) = (&part.names, part.unit());
    let shown = if is_live { graph.taken.len().min(1000) } else { graph.taken.len() };
    let mut run = None;
    for (&taken, number) in graph.taken[..shown].iter().zip(1..) {
        let vertex = &graph.vertices[taken];
        if run.replace(vertex.run) != Some(vertex.run) {
            let (style, name) = (style(vertex.layer, names.len()).bold(), &names[vertex.layer]);
            let last = if graph.is_weighted { "from" } else { "queue" };
            out.line(format_args!(
                "{style}{name}{style:#}\n{DIM}   pop   vertex {unit:>9}  {last}{DIM:#}"
            ));
        }
        let last = match graph.is_weighted {
            true => vertex.parent.map_or("(a start)".into(), |parent| graph.label(parent)),
            false => format!("[{}]", listed(graph.queue_after(taken).map(|at| graph.label(at)))),
        };
        let (label, far) = (graph.label(taken), vertex.distance);
        out.line(format_args!("{number:>6} {label:>8} {far:>9}  {last}"));
    }
    out.line("");
    let more = graph.taken.len() - shown;
    out.notes.extend((more > 0).then(|| {
        format!("{more} more pops are not shown; to see them all, send the output to a file")
    }));
    let (name, path) = (part.path_name(), graph.path.iter().map(|&at| graph.label(at)));
    match () {
        _ if graph.path.is_empty() => {}
        _ if graph.states.is_empty() => out.line(format_args!("{name}: {}", listed(path))),
        _ => out.line(format_args!("{name}:\n{}", text::indent(&Vec::from_iter(path).join("\n")))),
    }
}
