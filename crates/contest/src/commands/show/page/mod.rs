//! The picture as one web page that needs nothing else. `page.js` describes the data that it takes.

use super::board::Board;
use super::graph::Graph;
use super::palette::{self, hex, OPEN, PATH, WALL};
use super::svg::{self, escape, Drawing};
use super::{Picture, Scene};
use anyhow::Result;
use base64::Engine;
use flate2::write::ZlibEncoder;
use serde_json::{json, Value};
use std::io::Write;

pub(super) fn draw(picture: &Picture) -> Result<String> {
    let count = picture.names.len();
    let key = |layer: &str, colour, name: &str| {
        let switch = if layer.is_empty() {
            String::new()
        } else {
            format!(r#"<input type="checkbox" checked value="{layer}">"#)
        };
        format!(
            r#"<li><label>{switch}<i style="background:{}"></i>{}</label></li>"#,
            hex(colour),
            escape(name)
        )
    };
    let is_board = matches!(picture.scene, Scene::Board(_));
    let search = |(at, name): (usize, &String)| {
        key(
            &if is_board { at.to_string() } else { String::new() },
            palette::colour(at, count),
            name,
        )
    };
    let mut legend: String = picture.names.iter().enumerate().map(search).collect();
    let (drawing, mut data) = match &picture.scene {
        Scene::Board(scene) => board(scene)?,
        Scene::Graph(scene) => graph(scene, count)?,
    };
    if data["hasPath"] == true {
        legend += &key("path", PATH, "path");
    }
    if matches!(&picture.scene, Scene::Board(board) if board.walls.contains(&true)) {
        legend += &key("", WALL, "wall");
    }
    data["names"] = json!(picture.names);

    let failure = picture
        .failure
        .as_deref()
        .map(|failure| format!(r#"<pre id="failure">{}</pre>"#, escape(failure)));
    let parts = [
        ("title", escape(&picture.title)),
        ("answer", escape(&picture.answer)),
        ("failure", failure.unwrap_or_default()),
        ("legend", legend),
        ("size", format!("--width:{:.0};--height:{:.0}", drawing.width, drawing.height)),
        ("drawing", drawing.element(r#"aria-hidden="true""#)),
        ("data", data.to_string().replace('<', "\\u003c")),
        ("style", include_str!("page.css").into()),
        ("script", include_str!("page.js").into()),
    ];
    // One pass over the template, so that nothing put in is read as a placeholder.
    let pieces = include_str!("page.html").split("@@").enumerate();
    let fill = |name: &str| parts.iter().find(|part| part.0 == name).map_or("", |part| &part.1);
    Ok(pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { fill(piece) }).collect())
}

fn board(board: &Board) -> Result<(Drawing, Value)> {
    let cells = svg::board::cells(board);
    let count = board.layers.len();
    let mut layers = Vec::new();
    for (at, layer) in board.layers.iter().enumerate() {
        let winding = if cells.is_none() && svg::board::is_winding(board, layer) {
            &layer.path[..]
        } else {
            &[]
        };
        layers.push(json!({
            "times": pack(layer.times.iter().map(|time| time.map(|time| time as usize)))?,
            "winding": pack_all(winding.iter().copied())?,
            "last": layer.last,
            "ramp": palette::ramp(palette::colour(at, count), false),
        }));
    }
    let data = json!({
        "hasPath": board.has_path(),
        "last": board.last(),
        "board": {
            "rows": board.rows,
            "columns": board.columns,
            "isImage": cells.is_none(),
            "walls": pack(board.walls.iter().map(|wall| wall.then_some(0)))?,
            "layers": layers,
            "colours": {"wall": WALL, "open": OPEN, "path": PATH},
        },
    });
    Ok((cells.unwrap_or_else(|| svg::board::lines(board)), data))
}

fn graph(graph: &Graph, colours: usize) -> Result<(Drawing, Value)> {
    let layers = svg::graph::layers(graph, colours);
    let data = json!({
        "hasPath": layers.is_some() && !graph.path.is_empty(),
        "last": graph.steps.len(),
        "graph": {
            "nodes": pack_all(graph.vertices.iter().map(|vertex| vertex.node as usize))?,
            "distances": pack_all(graph.vertices.iter().map(|vertex| vertex.distance as usize))?,
            "taken": pack_all(graph.steps.iter().map(|step| step.taken))?,
            "queueEnds": pack_all(graph.steps.iter().map(|step| step.queue.end))?,
            "shapes": graph.shapes,
            "barSpan": svg::graph::bar_span(graph),
        },
    });
    Ok((layers.unwrap_or_else(|| svg::graph::bars(graph, colours)), data))
}

/// Numbers as base64 of zlib of varints: 0 for none, or else one more than the zigzag of the
/// difference from the number before. Neighbouring cells differ little, so a grid packs small.
fn pack(numbers: impl Iterator<Item = Option<usize>>) -> Result<String> {
    let (mut bytes, mut before) = (Vec::new(), 0);
    for number in numbers {
        let mut code = number.map_or(0, |number| {
            let difference = number as i64 - std::mem::replace(&mut before, number as i64);
            (difference << 1 ^ difference >> 63) as u64 + 1
        });
        while code >= 128 {
            bytes.push(code as u8 | 128);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
    let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&bytes)?;
    Ok(base64::engine::general_purpose::STANDARD.encode(zlib.finish()?))
}

fn pack_all(numbers: impl Iterator<Item = usize>) -> Result<String> {
    pack(numbers.map(Some))
}
