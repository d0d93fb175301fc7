//! A grid in SVG: cell by cell with its numbers while those can be read, and else as an image.

use super::Drawing;
use crate::commands::show::board::{Board, Layer};
use crate::commands::show::palette::{self, hex, INK, OPEN, PATH, WALL};
use anyhow::Result;
use base64::Engine;
use std::fmt::Write;

const MAX_SIDE: usize = 40;
const CELL: usize = 44;

/// Each cell with its arrival times, if the grid is small.
pub fn cells(board: &Board) -> Option<Drawing> {
    if board.rows.max(board.columns) > MAX_SIDE {
        return None;
    }
    let count = board.layers.len();
    let ramps: Vec<_> =
        (0..count).map(|at| palette::ramp(palette::colour(at, count), true)).collect();
    let (width, height) = (board.columns * CELL, board.rows * CELL);
    let (mut ground, mut numbers, mut path_weight) = (String::new(), String::new(), 27.0);
    for cell in 0..board.walls.len() {
        let (x, y) = (cell % board.columns * CELL, cell / board.columns * CELL);
        let (fill, side) = (hex(if board.walls[cell] { WALL } else { [236, 237, 239] }), CELL - 2);
        let _ = write!(
            ground,
            r#"<rect x="{}" y="{}" width="{side}" height="{side}" rx="5" fill="{fill}"/>"#,
            x + 1,
            y + 1
        );

        // Searches that share a cell each get a strip of it.
        let arrivals: Vec<_> =
            (0..count).filter_map(|at| Some((at, board.layers[at].times[cell]?))).collect();
        let strip = side as f64 / arrivals.len() as f64;
        let is_shared = arrivals.len() > 1;
        if is_shared {
            // Wide enough for its edges to clear the strips' numbers.
            path_weight = 39.0;
        }
        for (place, (layer, time)) in arrivals.into_iter().enumerate() {
            let top = (y + 1) as f64 + strip * place as f64;
            let fill = hex(palette::shade(&ramps[layer], time, board.layers[layer].last));
            let size = (62.0 / time.to_string().len() as f64).min(strip * 0.75).min(18.0);
            // The path hides a strip's colour, so its number keeps a dark shade of it.
            let dark =
                palette::colour(layer, count).map(|channel| (f64::from(channel) * 0.6) as u8);
            let ink = if is_shared { format!(r#" fill="{}""#, hex(dark)) } else { String::new() };
            let tag = format!(r#"data-layer="{layer}" data-at="{time}""#);
            let _ = write!(
                ground,
                r#"<rect {tag} x="{}" y="{top:.1}" width="{side}" height="{strip:.1}" rx="5" fill="{fill}"/>"#,
                x + 1
            );
            let _ = write!(
                numbers,
                r#"<text {tag}{ink} x="{}" y="{:.1}" font-size="{size:.0}"{}>{time}</text>"#,
                x + CELL / 2,
                top + strip / 2.0 + size * 0.35,
                if time == 0 { r#" font-weight="800""# } else { "" },
            );
        }
        ground.push('\n');
    }
    let paths: String =
        board.layers.iter().map(|layer| line(board, layer, CELL as f64, path_weight)).collect();
    let body = format!(r#"{ground}{paths}<g fill="{}">{numbers}</g>"#, hex(INK));
    Some(Drawing { body, width: width as f64, height: height as f64 })
}

/// A layer's path as a line of this `weight`, over cells of this `size`.
fn line(board: &Board, layer: &Layer, size: f64, weight: f64) -> String {
    let point = |cell: &usize| {
        let [x, y] =
            [cell % board.columns, cell / board.columns].map(|at| (at as f64 + 0.5) * size);
        format!("{x:.1},{y:.1} ")
    };
    let Some(first) = layer.path.first() else { return String::new() };
    // The first point twice, so that a path of one cell is a dot.
    let points: String = [first].into_iter().chain(&layer.path).map(point).collect();
    let stroke = |colour, weight: f64| {
        format!(
            r#"<polyline points="{points}" stroke="{}" stroke-width="{weight:.2}"/>"#,
            hex(colour)
        )
    };
    format!(
        r#"<g data-layer="path" data-at="{}" fill="none" stroke-linejoin="round" stroke-linecap="round">{}{}</g>"#,
        layer.found(),
        stroke(INK, weight + (weight / 2.0).min(2.5)),
        stroke(PATH, weight)
    )
}

/// A line over a path that winds through much of a large grid would hide the grid. Such a path
/// colours its own cells.
pub fn is_winding(board: &Board, layer: &Layer) -> bool {
    layer.path.len() > 8 * (board.rows + board.columns)
}

/// The paths of a large grid that are drawn as lines, at the size of its image.
pub fn lines(board: &Board) -> Drawing {
    let size = 900.0 / board.rows.max(board.columns) as f64;
    let direct = board.layers.iter().filter(|layer| !is_winding(board, layer));
    let body = direct.map(|layer| line(board, layer, size, (size * 0.4).max(2.5))).collect();
    // A grid of one long row is stretched to where it can be seen.
    let [width, height] = [board.columns, board.rows].map(|cells| (cells as f64 * size).max(12.0));
    Drawing { body, width, height }
}

/// A pixel for each cell.
pub fn image(board: &Board) -> Result<Drawing> {
    let count = board.layers.len();
    let ramps: Vec<_> =
        (0..count).map(|at| palette::ramp(palette::colour(at, count), false)).collect();
    let colour = |cell: usize| match board.first(cell) {
        Some((layer, time)) => palette::shade(&ramps[layer], time, board.layers[layer].last),
        None if board.walls[cell] => WALL,
        None => OPEN,
    };
    let mut pixels: Vec<_> = (0..board.walls.len()).map(colour).collect();
    for layer in board.layers.iter().filter(|layer| is_winding(board, layer)) {
        layer.path.iter().for_each(|&cell| pixels[cell] = PATH);
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, board.columns as u32, board.rows as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;

    let Drawing { body, width, height } = lines(board);
    let rendering = if board.rows.max(board.columns) <= 450 { "pixelated" } else { "auto" };
    let body = format!(
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none" style="image-rendering:{rendering}" href="data:image/png;base64,{}"/>{body}"#,
        base64::engine::general_purpose::STANDARD.encode(png)
    );
    Ok(Drawing { body, width, height })
}
