//! A graph in SVG: a small one in layers by distance, and a large one as the size of each layer.

use super::{escape, Drawing};
use crate::commands::show::graph::Graph;
use crate::commands::show::palette::{self, hex, INK, PATH};
use std::collections::BTreeSet;
use std::fmt::Write;

const MAX_LAYER: usize = 24;
const MAX_LAYERS: usize = 24;
const MAX_BARS: u32 = 24;
/// The room on the left for the distances.
const GUTTER: f64 = 110.0;
const ROW: f64 = 76.0;
const RADIUS: f64 = 19.0;
const GREY: &str = "#667085";

fn distance_label(distances: &str, y: f64) -> String {
    format!(
        r#"<text x="0" y="{:.0}" text-anchor="start" font-size="13" fill="{GREY}">distance {distances}</text>"#,
        y + 4.5
    )
}

/// Each vertex in the row of its distance, in the order of the queue, if they all fit.
pub fn layers(graph: &Graph, colours: usize) -> Option<Drawing> {
    let mut rows =
        vec![Vec::new(); Some(graph.farthest() as usize + 1).filter(|&rows| rows <= MAX_LAYERS)?];
    graph
        .vertices
        .iter()
        .enumerate()
        .for_each(|(at, vertex)| rows[vertex.distance as usize].push(at));
    let widest = rows.iter().map(Vec::len).max().filter(|&widest| widest <= MAX_LAYER)?;
    let span = (widest as f64 * 56.0).max(340.0);

    let (mut body, mut centres) = (String::new(), vec![(0.0, 0.0); graph.vertices.len()]);
    for (distance, row) in rows.iter().enumerate() {
        let y = (distance as f64 + 0.5) * ROW;
        for (place, &vertex) in row.iter().enumerate() {
            centres[vertex] =
                ((GUTTER + span * (place as f64 + 0.5) / row.len() as f64).round(), y);
        }
        let fill = ["#f4f5f7", "none"][distance % 2];
        let _ = writeln!(
            body,
            r#"<rect y="{}" width="{}" height="{ROW}" rx="8" fill="{fill}"/>"#,
            y - ROW / 2.0,
            GUTTER + span
        );
        let _ = write!(
            body,
            r#"<g transform="translate(12)">{}</g>"#,
            distance_label(&distance.to_string(), y)
        );
    }
    let mut taken_at = vec![None; graph.vertices.len()];
    graph.steps.iter().zip(1..).for_each(|(step, number)| taken_at[step.taken] = Some(number));
    let edge = |from: usize, to: usize, bend: f64, at: usize, look: &str| {
        let ((x1, y1), (x2, y2)) = (centres[from], centres[to]);
        let length = f64::hypot(x2 - x1, y2 - y1);
        let (x, y) = (
            (x1 + x2) / 2.0 + bend * (y2 - y1) / length,
            (y1 + y2) / 2.0 - bend * (x2 - x1) / length,
        );
        format!(
            r#"<path data-at="{at}" d="M{x1} {y1}Q{x:.0} {y:.0} {x2} {y2}" fill="none" {look}/>"#
        )
    };

    // An edge back to the parent, or a second one, would only lie on top of the first.
    let mut drawn: BTreeSet<_> =
        graph.vertices.iter().enumerate().filter_map(|(at, v)| Some((v.parent?, at))).collect();
    for &(from, to) in graph.other_edges.iter().take(400) {
        if from != to && drawn.insert((from.min(to), from.max(to))) {
            let bend = if graph.vertices[from].distance.abs_diff(graph.vertices[to].distance) == 1 {
                0.0
            } else {
                50.0
            };
            let look = format!(r#"stroke="{GREY}" stroke-opacity=".55" stroke-dasharray="4 4""#);
            body += &edge(from, to, bend, taken_at[from].unwrap_or(0), &look);
        }
    }
    for pair in graph.path.windows(2) {
        let look = format!(r#"data-layer="path" stroke="{}" stroke-width="14""#, hex(PATH));
        body += &edge(pair[0], pair[1], 0.0, graph.steps.len(), &look);
    }
    let mut circles = String::new();
    for (at, vertex) in graph.vertices.iter().enumerate() {
        let (colour, (x, y), label) =
            (palette::colour(vertex.layer, colours), centres[at], graph.label(at));
        if let Some(parent) = vertex.parent {
            let look = format!(r#"stroke="{}" stroke-width="2.5""#, hex(colour));
            body += &edge(parent, at, 0.0, taken_at[parent].unwrap_or(0), &look);
        }
        let fill = taken_at[at].map_or("#fff".into(), |_| hex(palette::ramp(colour, true)[20]));
        let size = (56.0 / label.len() as f64).min(16.0);
        let _ = writeln!(
            circles,
            r#"<g data-vertex="{at}"><circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{}" stroke-width="2.5"/><text x="{x}" y="{:.1}" font-size="{size:.0}" fill="{}">{}</text></g>"#,
            hex(colour),
            y + size * 0.35,
            hex(INK),
            escape(&label)
        );
    }
    Some(Drawing { body: body + &circles, width: GUTTER + span, height: rows.len() as f64 * ROW })
}

/// How many distances share a bar.
pub fn bar_span(graph: &Graph) -> u32 {
    graph.farthest() / MAX_BARS + 1
}

/// A bar for the vertices at each distance.
pub fn bars(graph: &Graph, colours: usize) -> Drawing {
    const LENGTH: f64 = 520.0;
    const BAR: f64 = 26.0;
    let (span, farthest) = (bar_span(graph), graph.farthest());
    let mut counts = vec![0; (farthest / span + 1) as usize];
    graph.vertices.iter().for_each(|vertex| counts[(vertex.distance / span) as usize] += 1);
    let unit = LENGTH / f64::from(counts.iter().copied().max().unwrap_or(0).max(1));
    let (colour, left) =
        (hex(palette::colour(0, colours)), if span == 1 { GUTTER } else { GUTTER + 80.0 });

    let mut body = String::new();
    for (bar, &count) in counts.iter().enumerate() {
        let (first, y, length) =
            (bar as u32 * span, bar as f64 * BAR, (f64::from(count) * unit).max(1.0));
        let distances = if span == 1 {
            first.to_string()
        } else {
            format!("{first}–{}", (first + span - 1).min(farthest))
        };
        let shape = format!(
            r#"x="{left}" y="{}" width="{length:.1}" height="{}" rx="2""#,
            y + 3.0,
            BAR - 6.0
        );
        let _ = writeln!(
            body,
            r##"{}<rect {shape} fill="#e4e6ea"/><rect data-bar="{bar}" data-queued="1" data-unit="{unit}" {shape} fill="{colour}" opacity=".35"/><rect data-bar="{bar}" data-unit="{unit}" {shape} fill="{colour}"/><text x="{:.0}" y="{}" text-anchor="start" font-size="13" fill="{}">{count}</text>"##,
            distance_label(&distances, y + BAR / 2.0),
            left + length + 8.0,
            y + BAR / 2.0 + 4.5,
            hex(INK)
        );
    }
    Drawing { body, width: left + LENGTH + 80.0, height: counts.len() as f64 * BAR }
}
