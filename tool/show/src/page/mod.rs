//! The pictures as one web page that needs nothing else. `shared.js` describes the data that it takes.

use super::board::{Board, Fate, Layer};
use super::graph::Graph;
use super::palette::{self, FRONTIER, PATH};
use super::parts::Part;
use super::picture::{Drawn, Picture, Scene, Show};
use super::plane::MAX_CELLS;
use super::svg::marks::{self, Key};
use super::svg::{self, escape, Drawing};
use anyhow::Result;
use base64::Engine;
use contest_judge::text;
use flate2::write::ZlibEncoder;
use serde_json::{json, Value};
use std::io::Write;
use std::ops::Range;

const MAX_PARTS: usize = 100;
const MAX_ANSWER_BYTES: usize = 1 << 20;
/// Each imports only from those before it, so without their imports they make one module.
const SCRIPTS: [&str; 6] = [
    include_str!("shared.js"),
    include_str!("view.js"),
    include_str!("cells.js"),
    include_str!("image.js"),
    include_str!("queue.js"),
    include_str!("page.js"),
];

pub fn draw(show: &Show<'_>) -> Result<Drawn> {
    let (numbers, count) = (nearest_parts(show), show.count());
    let note = (numbers.len() < show.parts.len()).then(|| {
        let (first, last) = (numbers.start + 1, numbers.end);
        let lead = if first == 1 && !show.is_cut { "only the beginning is drawn: " } else { "" };
        format!("{lead}this page holds parts {first} to {last} of {count}")
    });
    let (mut parts, mut options) = (Vec::new(), String::new());
    for number in numbers {
        let mut picture = show.picture(number)?;
        picture.story.extend(note.clone());
        parts.push(part(&picture)?);
        let selected = if number == show.chosen { " selected" } else { "" };
        options += &format!(r#"<option value="{0}"{selected}>{0} of {count}</option>"#, number + 1);
    }

    let (answer, rest) = show.answer.split_at(show.answer.len().min(MAX_ANSWER_BYTES));
    let answer = text::safe(String::from_utf8_lossy(answer).replace('\r', "").trim_end())
        + if rest.is_empty() { "" } else { " …" };
    let line = |(line, part): (&str, usize)| {
        format!(r#"<span data-part="{part}">{}</span>"#, escape(line))
    };
    let answer = match show.has_line_for_each_part() {
        true => answer.lines().zip(1..).map(line).collect::<Vec<_>>().join("\n"),
        false if answer.is_empty() => "<i>none</i>".into(),
        false => escape(&answer),
    };
    let script = SCRIPTS
        .iter()
        .flat_map(|script| script.split_inclusive('\n'))
        .filter(|line| !line.starts_with("import "));
    let fillings = [
        ("title", escape(&show.name)),
        ("answer", answer),
        ("parts", options),
        ("data", json!(parts).to_string().replace('<', "\\u003c")),
        ("style", include_str!("page.css").into()),
        ("script", script.collect()),
    ];
    // One pass over the template, so that nothing put in is read as a placeholder.
    let pieces = include_str!("page.html").split("@@").enumerate();
    let fill = |name: &str| fillings.iter().find(|part| part.0 == name).map_or("", |part| &part.1);
    let text = pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { fill(piece) }).collect();
    Ok(Drawn { text, notes: Vec::from_iter(note) })
}

/// The chosen part, and as many on each side as there is room for.
fn nearest_parts(show: &Show<'_>) -> Range<usize> {
    let mut numbers = Vec::from_iter(0..show.parts.len());
    numbers.sort_by_key(|number| number.abs_diff(show.chosen));
    let (mut held, mut cells) = (show.chosen..show.chosen + 1, 0);
    for number in numbers.into_iter().take(MAX_PARTS) {
        let part = &show.parts[number];
        let visits = part.runs.iter().map(|run| run.visits.len()).sum();
        cells += part.plane.as_ref().map_or(visits, |plane| plane.cells());
        if cells <= MAX_CELLS {
            held = held.start.min(number)..held.end.max(number + 1);
        }
    }
    held
}

fn part(picture: &Picture<'_>) -> Result<Value> {
    let (names, count) = (&picture.part.names, picture.part.names.len());
    let (drawing, keys, mut data) = match &picture.scene {
        Scene::Board(scene) => board(scene, picture.part)?,
        Scene::Graph(scene) => graph(scene, picture.part)?,
        Scene::Map => {
            (svg::map(&picture.part.map(0)), vec![], json!({ "last": 0, "clock": "step" }))
        }
    };
    let entry = |layer: Option<String>, (icon, name): (String, &str)| {
        let switch = layer.map(|layer| {
            format!(r#"<input type="checkbox" checked autocomplete="off" value="{layer}">"#)
        });
        format!(
            r#"<li><label>{}<svg viewBox="0 0 16 16" aria-hidden="true">{icon}</svg>{}</label></li>"#,
            switch.unwrap_or_default(),
            escape(name)
        )
    };
    let is_board = matches!(picture.scene, Scene::Board(_));
    let swatch = |at| (marks::swatch(palette::colour(at, count), ""), &*names[at]);
    let searches = (0..count).map(|at| entry(is_board.then(|| at.to_string()), swatch(at)));
    let keys = keys
        .iter()
        .map(|&key| entry(matches!(key, Key::Path(_)).then(|| "path".into()), key.entry()));
    data["legend"] = searches.chain(keys).collect::<String>().into();
    data["drawing"] = drawing.element(r#"aria-hidden="true""#).into();
    (data["width"], data["height"]) = (drawing.width.into(), drawing.height.into());
    (data["names"], data["story"]) = (json!(names), json!(picture.story));
    (data["unit"], data["isCut"]) = (picture.part.unit().into(), picture.part.is_cut.into());
    Ok(data)
}

fn board(board: &Board, part: &Part<'_>) -> Result<(Drawing, Vec<Key>, Value)> {
    let (is_small, count, plane) = (board.plane.is_small(), board.layers.len(), &board.plane);
    let fate = |fate: &Fate| match *fate {
        Fate::Reached(step) => (0, Some(step)),
        Fate::Waiting(cost) => (1, Some(cost)),
        Fate::Refused(step) => (2, Some(step)),
        Fate::KeptOut(step) => (3, Some(step)),
        Fate::Stopped(step) => (4, Some(step)),
        Fate::OutOfReach => (5, None),
        Fate::NeverPushed => (6, None),
        Fate::Unknown => (7, None),
    };
    let mut layers = Vec::new();
    for (at, layer) in board.layers.iter().enumerate() {
        let winding =
            if !is_small && svg::board::is_winding(board, layer) { &layer.path[..] } else { &[] };
        layers.push(json!({
            "fates": pack(layer.fates.iter().map(|own| Some(fate(own).0)))?,
            "steps": pack(layer.fates.iter().map(|own| fate(own).1))?,
            "delays": pack(delays(layer).map(Some))?,
            "parents": pack(layer.parents.iter().map(|parent| parent.map(u64::from)))?,
            "starts": pack_all(layer.starts.iter().copied())?,
            "goals": pack_all(layer.goals.iter().copied())?,
            "winding": pack_all(winding.iter().copied())?,
            "found": layer.found(),
            "last": layer.last,
            "ramp": palette::ramp(palette::colour(at, count), false),
        }));
    }
    let sheets: Vec<_> = (0..plane.sheets()).map(|sheet| plane.sheet_name(sheet)).collect();
    let is_delayed = board.layers.iter().flat_map(delays).any(|delay| delay > 0);
    let spot = plane.spots();
    let entries = board.pops.iter().flat_map(Graph::entries);
    let data = json!({
        "last": board.last(),
        "clock": if board.pops.is_some() { "pop" } else if is_delayed { "frame" } else { part.unit() },
        "queue": board.pops.as_ref().map(queue).transpose()?,
        "board": {
            "rows": plane.rows, "columns": plane.columns, "sheets": sheets,
            "abreast": plane.abreast(), "gap": plane.gap(), "extent": plane.extent(),
            "isImage": !is_small,
            "walls": pack(board.walls.iter().map(|wall| wall.then_some(0)))?,
            "layers": layers,
            "symbols": board.symbols, "pathColour": PATH, "frontierColour": FRONTIER,
            "spots": entries.map(|entry| spot(plane.cell(entry.node))).collect::<Vec<_>>(),
        },
    });
    let drawing = if is_small { svg::board::cells(board) } else { svg::board::overlay(board) };
    let frontier = (!is_small).then_some(Key::Frontier);
    Ok((drawing, svg::board::keys(board, part).into_iter().chain(frontier).collect(), data))
}

/// For each cell, by how much its frame is later than its step.
fn delays(layer: &Layer) -> impl Iterator<Item = u64> + '_ {
    layer.frames.iter().zip(&layer.fates).map(|(frame, fate)| {
        frame.zip(fate.arrival()).map_or(0, |(frame, step)| frame.saturating_sub(step))
    })
}

fn graph(graph: &Graph, part: &Part<'_>) -> Result<(Drawing, Vec<Key>, Value)> {
    let data = json!({ "last": graph.taken.len(), "clock": "pop", "queue": queue(graph)?, "path": graph.path_lines(1000), "pathName": part.path_name() });
    let (drawing, keys) = svg::graph::draw(graph, part);
    Ok((drawing, keys, data))
}

fn queue(graph: &Graph) -> Result<Value> {
    Ok(json!({
        "nodes": pack_all(graph.entries().map(|entry| entry.node as usize))?,
        "distances": pack(graph.entries().map(|entry| Some(entry.distance)))?,
        "parents": pack(graph.entries().map(|entry| Some(entry.parent? as u64)))?,
        "runs": pack_all(graph.entries().map(|entry| entry.run))?,
        "turns": pack_all(graph.entries().map(|entry| entry.turn))?,
        "from": pack_all(graph.entries().map(|entry| entry.from))?,
        "until": pack(graph.entries().map(|entry| Some(entry.until? as u64)))?,
        "taken": pack_all(graph.taken.iter().copied())?,
        "vertices": graph.vertices.len(),
        "sides": graph.sides,
        "states": deflate(graph.states.join("\n").as_bytes())?,
        "isWeighted": graph.is_weighted,
        "barSpan": svg::graph::bar_span(graph),
    }))
}

/// Numbers as base64 of zlib of varints: 0 for none, or else one more than the zigzag of the
/// difference from the number before. Neighbouring cells differ little, so a grid packs small.
fn pack(numbers: impl Iterator<Item = Option<u64>>) -> Result<String> {
    let (mut bytes, mut before) = (Vec::new(), 0);
    for number in numbers {
        let mut code = number.map_or(0, |number| {
            let difference =
                (number as i64).wrapping_sub(std::mem::replace(&mut before, number as i64));
            (difference << 1 ^ difference >> 63) as u64 + 1
        });
        while code >= 128 {
            bytes.push(code as u8 | 128);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
    deflate(&bytes)
}

fn deflate(bytes: &[u8]) -> Result<String> {
    let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(bytes)?;
    Ok(base64::engine::general_purpose::STANDARD.encode(zlib.finish()?))
}

fn pack_all(numbers: impl Iterator<Item = usize>) -> Result<String> {
    pack(numbers.map(|number| Some(number as u64)))
}
