//! A grid in SVG: cell by cell with its numbers while those can be read, and else as an image.

use super::marks::{self, Key};
use super::{escape, Drawing};
use crate::board::{Board, Comer, Fate, Layer};
use crate::palette::{self, hex, Rgb, CUT_OFF, INK, OPEN, PATH, WALL};
use crate::parts::Part;
use anyhow::Result;
use base64::Engine;
use std::fmt::Write;

const CELL: usize = 44;
/// Of each kind, on a large grid.
const MAX_MARKS: usize = 200;

fn ramps(board: &Board, under_numbers: bool) -> Vec<Vec<Rgb>> {
    let count = board.layers.len();
    (0..count).map(|at| palette::ramp(palette::colour(at, count), under_numbers)).collect()
}

/// What the legend must explain, beyond the searches' colours.
pub fn keys(board: &Board, part: &Part<'_>) -> Vec<Key> {
    let any = |test: &dyn Fn(usize) -> bool| (0..board.walls.len()).any(test);
    let has = |test: fn(&Fate) -> bool| board.layers.iter().flat_map(|it| &it.fates).any(test);
    let is_blank =
        |cell: usize| !board.walls[cell] && !board.is_cut_off(cell) && board.first(cell).is_none();
    let keys = [
        (Key::Path(part.path_name()), board.layers.iter().any(|layer| !layer.path.is_empty())),
        (Key::Start, true),
        (Key::Goal, board.layers.iter().any(|layer| (1..=MAX_MARKS).contains(&layer.goals.len()))),
        (Key::Refused, board.plane.is_small() && has(|it| matches!(it, Fate::Refused(_)))),
        (Key::Waiting, board.plane.is_small() && has(|it| matches!(it, Fate::Waiting(_)))),
        (Key::Tie, board.plane.is_small() && any(&|cell| board.is_tie(cell))),
        (if part.is_cut { Key::Unknown } else { Key::Unreached }, any(&is_blank)),
        (Key::CutOff, any(&|cell| board.is_cut_off(cell))),
        (Key::Symbol, !board.symbols.is_empty()),
        (Key::Cost, board.layers.iter().any(|layer| !layer.costs.is_empty())),
        (Key::Wall, board.walls.contains(&true)),
    ];
    keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key)).collect()
}

/// Each cell with the steps at which the searches came to it.
pub fn cells(board: &Board) -> Drawing {
    let (ramps, spot, (rows, columns)) =
        (ramps(board, true), board.plane.spots(), board.plane.extent());
    let (mut ground, mut numbers, mut path_weight) = (String::new(), String::new(), 27.0);
    for cell in 0..board.walls.len() {
        let (x, y, side) = (spot(cell).1 * CELL + 1, spot(cell).0 * CELL + 1, CELL - 2);
        let (class, fill) = match () {
            _ if board.walls[cell] => ("wall", WALL),
            _ if board.is_cut_off(cell) => ("cut-off", CUT_OFF),
            _ => ("open", marks::GROUND),
        };
        let square = format!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="5" fill="{}"/>"#,
            hex(fill)
        );
        ground += &square;
        // A symbol is large until a search covers it, and then stays in a corner. One with a digit is
        // there from the start, so that it is not taken for a step.
        let symbol = board.symbols.get(cell).map_or(String::new(), |symbol| escape(symbol));
        let (right, down, anchor, size) = match symbol.contains(|c: char| c.is_ascii_digit()) {
            true => (side - 3, 11, "end", 11),
            false => (side / 2, side / 2 + 6, "middle", 18),
        };
        let _ = write!(
            ground,
            r#"<text class="symbol on-{class}" x="{}" y="{}" text-anchor="{anchor}" font-size="{}" fill="{}">{symbol}</text>"#,
            x + right,
            y + down,
            (60 / symbol.len().max(1)).min(size),
            hex(if board.walls[cell] { CUT_OFF } else { marks::GREY })
        );

        // Searches that come to one cell each get a strip of it, the winner's on top.
        let comers = board.comers(cell);
        let (strip, is_shared) = (side as f64 / comers.len() as f64, comers.len() > 1);
        if is_shared && board.layers.iter().any(|layer| layer.path.contains(&cell)) {
            // Wide enough for its edges to clear the strips' numbers.
            path_weight = 39.0;
        }
        let tag = |layer: usize| {
            let frame = board.layers[layer].frames[cell].unwrap_or(0);
            format!(r#"data-layer="{layer}" data-at="{frame}""#)
        };
        // A strip would hide only a part of the symbol.
        for comer in comers.iter().filter(|_| is_shared) {
            let _ = write!(ground, "<g {}>{square}</g>", tag(comer.layer));
        }
        for (place, &Comer { layer, step, is_outside }) in comers.iter().enumerate() {
            let (top, colour) =
                (y as f64 + strip * place as f64, palette::colour(layer, ramps.len()));
            let look = match is_outside {
                true => marks::refused(colour),
                false => format!(
                    r#"fill="{}""#,
                    hex(palette::shade(&ramps[layer], step, board.layers[layer].last))
                ),
            };
            let size = (62.0 / step.to_string().len() as f64).min(strip * 0.75).min(18.0);
            // The path hides a strip's colour, so its number keeps a dark shade of it.
            let ink = if is_shared {
                colour.map(|channel| (f64::from(channel) * 0.6) as u8)
            } else {
                INK
            };
            let style = if is_outside { r#" class="refused" font-style="italic""# } else { "" };
            let tag = tag(layer);
            let cost = board.layers[layer].costs.get(&cell).map(|cost| format!("+{cost}"));
            for (text, down) in
                [(Some(symbol.clone()).filter(|symbol| symbol != "."), 11), (cost, side - 3)]
            {
                numbers.extend(text.filter(|text| !is_shared && !text.is_empty()).map(|text| {
                    format!(
                        r#"<g {tag}>{}</g>"#,
                        marks::corner((x + side - 3, y + down), 11, &text)
                    )
                }));
            }
            let _ = write!(
                ground,
                r#"<rect {tag} x="{x}" y="{top:.1}" width="{side}" height="{strip:.1}" rx="5" {look}/>"#
            );
            let _ = write!(
                numbers,
                r#"<text {tag}{style} fill="{}" x="{}" y="{:.1}" font-size="{size:.0}">{step}</text>"#,
                hex(ink),
                x + side / 2,
                top + strip / 2.0 + size * 0.35,
            );
        }
        if board.is_tie(cell) {
            let _ = write!(
                numbers,
                r#"<g data-of="{} {}" data-at="{}">{}</g>"#,
                comers[0].layer,
                comers[1].layer,
                comers[0].step,
                marks::tie((x + side - 7) as f64, (y + side / 2) as f64)
            );
        }
        ground.push('\n');
    }
    let paths: String =
        (0..board.layers.len()).map(|layer| line(board, layer, CELL as f64, path_weight)).collect();
    let body = format!("{ground}{paths}{numbers}{}", annotations(board, CELL as f64));
    Drawing { body, width: (columns * CELL) as f64, height: (rows * CELL) as f64 }
}

/// Starts, goals and the sheets' names, over cells of this `size`.
fn annotations(board: &Board, size: f64) -> String {
    let (plane, spot, mut body) = (&board.plane, board.plane.spots(), String::new());
    // In a corner, clear of the number; or where cells are too small to have one, in the middle.
    let corner = |cell: usize, down: f64| {
        let (right, down) = if board.plane.is_small() { (0.17, down) } else { (0.5, 0.5) };
        ((spot(cell).1 as f64 + right) * size, (spot(cell).0 as f64 + down) * size)
    };
    let few = |cells: &[usize]| match plane.is_small() || cells.len() <= MAX_MARKS {
        true => cells.to_vec(),
        false => Vec::new(),
    };
    for (at, layer) in board.layers.iter().enumerate() {
        let colour = palette::colour(at, board.layers.len());
        let starts = few(&layer.starts)
            .into_iter()
            .map(|cell| (layer.frames[cell], marks::start(corner(cell, 0.17), colour)));
        let goals = few(&layer.goals)
            .into_iter()
            .map(|cell| (None, marks::goal(corner(cell, 0.83), colour)));
        body.extend(starts.chain(goals).map(|(frame, mark)| {
            format!(r#"<g data-layer="{at}" data-at="{}">{mark}</g>"#, frame.unwrap_or(0))
        }));
    }
    for sheet in (0..plane.sheets()).filter(|_| plane.sheets() > 1) {
        let ((row, column), name) = (spot(sheet * plane.area()), plane.sheet_name(sheet));
        let font =
            (size * 0.9).min(16.0).min((plane.columns + 1) as f64 * size * 1.7 / name.len() as f64);
        let (x, y) = (column as f64 * size + 2.0, row as f64 * size - font * 0.25);
        let _ = write!(
            body,
            r#"<text class="label" x="{x:.1}" y="{y:.1}" font-size="{font:.1}" text-anchor="start" fill="{}">{}</text>"#,
            hex(INK),
            escape(&name)
        );
    }
    body
}

/// A layer's path as a line of this `weight`, over cells of this `size`. It breaks between sheets,
/// and at a jump over numbered cells.
fn line(board: &Board, number: usize, size: f64, weight: f64) -> String {
    let (spot, area, mut points) = (board.plane.spots(), board.plane.area(), String::new());
    let layer = &board.layers[number];
    let is_jump = |a: (usize, usize), b: (usize, usize)| {
        board.plane.is_small() && a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > 1
    };
    for stretch in layer.path.chunk_by(|&a, &b| a / area == b / area && !is_jump(spot(a), spot(b)))
    {
        // The first point twice, so that a stretch of one cell is a dot.
        for (at, &cell) in [&stretch[0]].into_iter().chain(stretch).enumerate() {
            let [x, y] = [spot(cell).1, spot(cell).0].map(|at| (at as f64 + 0.5) * size);
            let _ = write!(points, "{}{x:.1} {y:.1}", if at == 0 { 'M' } else { 'L' });
        }
    }
    if points.is_empty() {
        return points;
    }
    // A line that is wider than its cells, so as to be seen, thins as the page zooms in.
    let stroke = |colour, wide: f64| {
        let least = if board.plane.is_small() { wide } else { wide / weight * size * 0.4 };
        format!(
            r#"<path d="{points}" stroke="{}" stroke-width="{wide:.2}" style="stroke-width:max({least:.2}px,{wide:.2}px/var(--zoom,1))"/>"#,
            hex(colour)
        )
    };
    format!(
        r#"<g data-layer="path" data-of="{number}" data-at="{}" fill="none" stroke-linejoin="round" stroke-linecap="round">{}{}</g>"#,
        layer.found(),
        stroke(INK, weight + (weight / 2.0).min(2.5)),
        stroke(PATH, weight)
    )
}

/// A line over a path that winds through much of a large grid would hide the grid. Such a path
/// colours its own cells.
pub fn is_winding(board: &Board, layer: &Layer) -> bool {
    layer.path.len() > 8 * (board.plane.rows + board.plane.columns)
}

/// What is drawn over the image of a large grid.
pub fn overlay(board: &Board) -> Drawing {
    let (rows, columns) = board.plane.extent();
    let size = 900.0 / rows.max(columns) as f64;
    let direct = (0..board.layers.len()).filter(|&layer| !is_winding(board, &board.layers[layer]));
    let lines: String =
        direct.map(|layer| line(board, layer, size, (size * 0.4).max(2.5))).collect();
    // A grid of one long row is stretched to where it can be seen.
    let [width, height] = [columns, rows].map(|cells| (cells as f64 * size).max(12.0));
    Drawing { body: lines + &annotations(board, size), width, height }
}

/// A pixel for each cell.
pub fn image(board: &Board) -> Result<Drawing> {
    let (ramps, spot, (rows, columns)) =
        (ramps(board, false), board.plane.spots(), board.plane.extent());
    let mut pixels = vec![[255; 3]; rows * columns];
    let mut paint = |cell, colour| pixels[spot(cell).0 * columns + spot(cell).1] = colour;
    for cell in 0..board.walls.len() {
        paint(
            cell,
            match board.first(cell) {
                Some((layer, step)) => {
                    palette::shade(&ramps[layer], step, board.layers[layer].last)
                }
                None if board.walls[cell] => WALL,
                None if board.is_cut_off(cell) => CUT_OFF,
                None => OPEN,
            },
        );
    }
    for layer in board.layers.iter().filter(|layer| is_winding(board, layer)) {
        layer.path.iter().for_each(|&cell| paint(cell, PATH));
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, columns as u32, rows as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;

    let Drawing { body, width, height } = overlay(board);
    let rendering = if rows.max(columns) <= 450 { "pixelated" } else { "auto" };
    let body = format!(
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none" style="image-rendering:{rendering}" href="data:image/png;base64,{}"/>{body}"#,
        base64::engine::general_purpose::STANDARD.encode(png)
    );
    Ok(Drawing { body, width, height })
}
