//! The picture as text: still in a pipe, and moving on a terminal that has room for it.

use super::board::Board;
use super::graph::Graph;
use super::{palette, Picture, Scene};
use crate::terminal::{self, DIM};
use anstyle::{Ansi256Color, Style};
use contest_judge::text;
use std::fmt::Write;
use std::io::{self, stdout, IsTerminal};
use std::time::Duration;

const FRAMES: u32 = 60;
const GAP: usize = 4;
/// How many vertices of a queue, or cells of a path, are listed.
const LISTED: usize = 20;

/// A grid of one search, or with `None` of whichever came first to each cell.
type Panel = Option<usize>;

pub(super) fn show(picture: &Picture) {
    let is_live =
        stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let window = terminal_size::terminal_size().map_or((80, 24), |(w, h)| (w.0.into(), h.0.into()));
    let window = is_live.then_some(window);
    match &picture.scene {
        Scene::Board(board) => show_board(board, &picture.names, window),
        Scene::Graph(graph) => show_graph(graph, &picture.names, is_live),
    }
    match picture.answer.lines().count() {
        0 => terminal::print("answer: none"),
        1 => terminal::print(format_args!("answer: {}", picture.answer)),
        _ => terminal::print(format_args!("answer:\n{}", text::indent(&picture.answer))),
    }
}

/// The nearest of the 256 colours that all terminals have.
fn style(layer: usize, layers: usize) -> Style {
    let [r, g, b] = palette::colour(layer, layers).map(|channel| channel.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * r + 6 * g + b).on_default()
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let mut shown: Vec<_> = items.take(LISTED).collect();
    shown.extend((more > 0).then(|| format!("… {more} more")));
    shown.join(" ")
}

fn show_board(board: &Board, names: &[String], window: Option<(usize, usize)>) {
    let width = board.columns * (board.last().to_string().len() + 1);
    let abreast = window.map_or(1, |(columns, _)| (columns + GAP - 1) / (width + GAP));
    if abreast == 0 {
        terminal::note(format_args!(
            "the grid needs {width} columns; use --out FILE.html, or a pipe"
        ));
    } else {
        let apart: Vec<_> = (0..names.len()).map(Some).collect();
        let height = |panels: &[Panel]| panels.len().div_ceil(abreast) * (board.rows + 2);
        let fits = |panels: &&[Panel]| window.is_some_and(|(_, rows)| height(panels) < rows);
        if let Some(panels) = [&apart[..], &[None]].into_iter().find(fits) {
            animate(board.last(), height(panels), |now| frame(board, names, panels, now, abreast));
        }
        terminal::print(frame(board, names, &apart, board.last(), abreast));
    }
    for (layer, name) in board.layers.iter().zip(names).filter(|(layer, _)| !layer.path.is_empty())
    {
        let cells = layer
            .path
            .iter()
            .map(|cell| format!("({}, {})", cell / board.columns, cell % board.columns));
        terminal::print(format_args!("path of {name}: {}", list(cells)));
    }
}

/// Plays the steps before `last` in place, in a few seconds at most, and then wipes them.
fn animate(last: u32, height: usize, frame: impl Fn(u32) -> String) {
    // Straight to the terminal: under NO_COLOR the usual way drops every escape.
    let control = |code: &str| {
        let _ = io::Write::write_all(&mut stdout(), code.as_bytes())
            .and_then(|()| io::Write::flush(&mut stdout()));
    };
    let frames = last.min(FRAMES);
    for number in 0..frames {
        terminal::print(frame((u64::from(number) * u64::from(last) / u64::from(frames)) as u32));
        std::thread::sleep((Duration::from_secs(4) / frames).min(Duration::from_millis(350)));
        control(&format!("\x1b[{height}A"));
    }
    control("\x1b[J");
}

/// The panels as they stood at `now`, so many `abreast`, each with a blank line below.
fn frame(board: &Board, names: &[String], panels: &[Panel], now: u32, abreast: usize) -> String {
    let digits = board.last().to_string().len() + 1;
    let mut lines = Vec::new();
    for band in panels.chunks(abreast) {
        let heading = |panel: &Panel| {
            let room = if band.len() > 1 { board.columns * digits } else { 0 };
            let name = |layer: usize| {
                let style = style(layer, names.len()).bold();
                format!("{style}{:room$}{style:#}", names[layer])
            };
            panel.map_or_else(|| (0..names.len()).map(name).collect::<Vec<_>>().join(" "), name)
        };
        lines.push(band.iter().map(heading).collect::<Vec<_>>().join(&" ".repeat(GAP)));
        for row in 0..board.rows {
            let cells = |panel: &Panel| {
                let mut line = String::new();
                for cell in row * board.columns..(row + 1) * board.columns {
                    let first = board.first(cell);
                    let own = panel
                        .map_or(first, |layer| Some((layer, board.layers[layer].times[cell]?)));
                    let (style, shown) = match (own, first) {
                        (Some((layer, time)), _) if time <= now => {
                            let style = style(layer, names.len());
                            (if time == now { style.bold() } else { style }, time.to_string())
                        }
                        // Another search's cell, in that one's colour.
                        (_, Some((other, time))) if time <= now => {
                            (style(other, names.len()), ".".into())
                        }
                        _ => (DIM, if board.walls[cell] { "#" } else { "." }.into()),
                    };
                    let _ = write!(line, "{style}{shown:>digits$}{style:#}");
                }
                line
            };
            lines.push(band.iter().map(cells).collect::<Vec<_>>().join(&" ".repeat(GAP)));
        }
        lines.push(String::new());
    }
    lines.join("\n")
}

fn show_graph(graph: &Graph, names: &[String], is_live: bool) {
    let shown = if is_live { graph.steps.len().min(1000) } else { graph.steps.len() };
    let mut text = String::new();
    for (number, step) in graph.steps[..shown].iter().enumerate() {
        let vertex = &graph.vertices[step.taken];
        if graph.shapes.binary_search_by_key(&step.taken, |shape| shape.0).is_ok() {
            let (style, name) = (style(vertex.layer, names.len()).bold(), &names[vertex.layer]);
            let _ = writeln!(
                text,
                "{style}{name}{style:#}\n{DIM}  step   vertex  distance  queue{DIM:#}"
            );
        }
        let queue = list(step.queue.clone().map(|queued| graph.label(queued)));
        let _ = writeln!(
            text,
            "{:>6} {:>8} {:>9}  [{queue}]",
            number + 1,
            graph.label(step.taken),
            vertex.distance
        );
        if text.len() > 1 << 16 {
            terminal::print(std::mem::take(&mut text).trim_end());
        }
    }
    terminal::print(text);
    if shown < graph.steps.len() {
        terminal::note(format_args!(
            "{} more steps follow; a pipe gets them all",
            graph.steps.len() - shown
        ));
    }
    if !graph.path.is_empty() {
        terminal::print(format_args!(
            "path: {}",
            list(graph.path.iter().map(|&at| graph.label(at)))
        ));
    }
}
