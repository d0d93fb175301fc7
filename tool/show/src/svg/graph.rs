//! A graph in SVG: a small one in layers by distance, and a large one as the size of each layer.

use super::marks::{self, caption, Key, GREY};
use super::{escape, Drawing};
use crate::graph::Graph;
use crate::palette::{self, hex, INK, PATH};
use crate::parts::Part;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

const MAX_LAYER: usize = 24;
const MAX_LAYERS: usize = 24;
const MAX_BARS: u64 = 24;
/// The room on the left for the distances.
const GUTTER: f64 = 110.0;
const ROW: f64 = 76.0;
const RADIUS: f64 = 19.0;

/// The drawing, and what its legend must explain.
pub fn draw(graph: &Graph, part: &Part<'_>) -> (Drawing, Vec<Key>) {
    let Some(drawing) = layers(graph, part) else { return (bars(graph, part), Vec::new()) };
    let keys = [
        (Key::Path, !graph.path.is_empty()),
        (Key::Start, true),
        (Key::Goal, graph.vertices.iter().any(|vertex| vertex.is_goal)),
        (Key::FirstEdge, graph.vertices.iter().any(|vertex| vertex.parent.is_some())),
        (Key::OtherEdge, !graph.other_edges.is_empty()),
    ];
    (drawing, keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key)).collect())
}

type Point = (f64, f64);

/// An arrow between two vertices' rims, bent to one side.
fn arrow(from: Point, to: Point, bend: f64, colour: &str, look: &str) -> String {
    let towards = |(x, y): Point, goal: Point, far: f64| {
        let length = f64::hypot(goal.0 - x, goal.1 - y);
        (x + (goal.0 - x) * far / length, y + (goal.1 - y) * far / length)
    };
    let length = f64::hypot(to.0 - from.0, to.1 - from.1);
    let middle = (
        (from.0 + to.0) / 2.0 + bend * (to.1 - from.1) / length,
        (from.1 + to.1) / 2.0 - bend * (to.0 - from.0) / length,
    );
    let (tail, tip, neck) = (
        towards(from, middle, RADIUS),
        towards(to, middle, RADIUS + 2.0),
        towards(to, middle, RADIUS + 11.0),
    );
    let wing = ((tip.1 - neck.1) / 2.0, (neck.0 - tip.0) / 2.0);
    let [tail, middle, tip, left, right, neck] = [
        tail,
        middle,
        tip,
        (neck.0 + wing.0, neck.1 + wing.1),
        (neck.0 - wing.0, neck.1 - wing.1),
        neck,
    ]
    .map(|(x, y)| format!("{x:.1} {y:.1}"));
    format!(
        r#"<path d="M{tail}Q{middle} {neck}" fill="none" stroke="{colour}" {look}/><path class="arrowhead" d="M{tip}L{left}L{right}z" fill="{colour}"/>"#
    )
}

/// Each vertex in the row of its distance, in the order of the queue, if they all fit.
fn layers(graph: &Graph, part: &Part<'_>) -> Option<Drawing> {
    let (mut rows, unit) = (BTreeMap::<_, Vec<_>>::new(), part.unit());
    for (at, vertex) in graph.vertices.iter().enumerate().take(MAX_LAYER * MAX_LAYERS + 1) {
        rows.entry(vertex.distance).or_default().push(at);
    }
    let widest = rows
        .values()
        .map(Vec::len)
        .max()
        .filter(|&widest| widest <= MAX_LAYER && rows.len() <= MAX_LAYERS)?;
    let span = (widest as f64 * 56.0).max(340.0);

    let (mut body, mut centres) = (String::new(), vec![(0.0, 0.0); graph.vertices.len()]);
    for (number, (distance, row)) in rows.iter().enumerate() {
        let y = (number as f64 + 0.5) * ROW;
        for (place, &vertex) in row.iter().enumerate() {
            centres[vertex] =
                ((GUTTER + span * (place as f64 + 0.5) / row.len() as f64).round(), y);
        }
        if number % 2 == 0 {
            let _ = writeln!(
                body,
                r##"<rect class="band" y="{}" width="{}" height="{ROW}" rx="8" fill="#f4f5f7"/>"##,
                y - ROW / 2.0,
                GUTTER + span
            );
        }
        body += &caption(&format!("{unit} {distance}"), 12.0, y, GREY);
    }
    // Only an edge to the next row can go straight without crossing a vertex.
    let bend = |from: usize, to: usize| match centres[to].1 - centres[from].1 {
        ROW => 0.0,
        down if down == -ROW => 22.0,
        _ => 56.0,
    };
    let edge = |from: usize, to: usize, colour, look| {
        arrow(centres[from], centres[to], bend(from, to), &hex(colour), look)
    };

    for pair in graph.path.windows(2) {
        let line = edge(pair[0], pair[1], PATH, r#"stroke-width="14""#);
        let _ = write!(body, r#"<g data-layer="path" data-at="{}">{line}</g>"#, graph.taken.len());
    }
    let mut drawn: BTreeSet<_> =
        graph.vertices.iter().enumerate().filter_map(|(at, v)| Some((v.parent?, at))).collect();
    let others = graph.other_edges.iter().take(400);
    for &(from, to) in others.filter(|&&(from, to)| from != to && drawn.insert((from, to))) {
        let line = edge(from, to, GREY, r#"stroke-dasharray="4 4""#);
        let _ = write!(
            body,
            r#"<g data-at="{}" opacity=".7">{line}</g>"#,
            graph.vertices[from].until.unwrap_or(0)
        );
    }
    let mut circles = String::new();
    for (at, vertex) in graph.vertices.iter().enumerate() {
        let (colour, (x, y), label) =
            (palette::colour(vertex.layer, part.names.len()), centres[at], graph.label(at));
        if let Some(parent) = vertex.parent {
            let line = edge(parent, at, colour, r#"stroke-width="2.5""#);
            let _ = write!(body, r#"<g data-at="{}">{line}</g>"#, vertex.from);
        }
        let fill = vertex.until.map_or("#fff".into(), |_| hex(palette::ramp(colour, true)[20]));
        // A long label is broken into lines, so that it is the same here as everywhere.
        let letters = Vec::from_iter(contest_judge::text::window(label.as_bytes(), 0, 80).chars());
        let width =
            if letters.len() > 9 { (letters.len() * 3).isqrt() } else { letters.len().max(1) };
        let (size, lines) = ((62.0 / width as f64).min(16.0), letters.len().div_ceil(width));
        let line = |(at, line): (usize, &[char])| {
            let y = y + size * (0.85 + at as f64 - lines as f64 / 2.0);
            format!(r#"<tspan x="{x}" y="{y:.1}">{}</tspan>"#, escape(&String::from_iter(line)))
        };
        let _ = writeln!(
            circles,
            r#"<g data-vertex="{at}"><title>vertex {}, {unit} {}</title><circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{}" stroke-width="2.5"/><text font-size="{size:.0}" fill="{}">{}</text></g>"#,
            escape(&label),
            vertex.distance,
            hex(colour),
            hex(INK),
            String::from_iter(letters.chunks(width).enumerate().map(line))
        );
        circles.extend(vertex.parent.is_none().then(|| marks::start((x - 15.0, y - 15.0), colour)));
        circles.extend(vertex.is_goal.then(|| marks::goal((x - 15.0, y + 15.0), colour)));
    }
    Some(Drawing { body: body + &circles, width: GUTTER + span, height: rows.len() as f64 * ROW })
}

/// How many distances share a bar.
pub fn bar_span(graph: &Graph) -> u64 {
    graph.farthest() / MAX_BARS + 1
}

/// A bar for the vertices at each distance.
fn bars(graph: &Graph, part: &Part<'_>) -> Drawing {
    const LENGTH: f64 = 520.0;
    const BAR: f64 = 26.0;
    let (span, farthest) = (bar_span(graph), graph.farthest());
    let mut counts = vec![0; (farthest / span + 1) as usize];
    graph.vertices.iter().for_each(|vertex| counts[(vertex.distance / span) as usize] += 1);
    let unit = LENGTH / f64::from(counts.iter().copied().max().unwrap_or(0).max(1));
    let (colour, left) =
        (hex(palette::colour(0, part.names.len())), if span == 1 { GUTTER } else { GUTTER + 80.0 });

    let mut body = String::new();
    for (bar, &count) in counts.iter().enumerate() {
        let (first, y, length) =
            (bar as u64 * span, bar as f64 * BAR, (f64::from(count) * unit).max(1.0));
        let until = if span == 1 {
            String::new()
        } else {
            format!("–{}", (first + span - 1).min(farthest))
        };
        let end =
            graph.path.last().filter(|&&end| graph.vertices[end].distance / span == bar as u64);
        let end = end.map_or("", |_| " ◀ the path ends here");
        let shape = format!(
            r#"x="{left}" y="{}" width="{length:.1}" height="{}" rx="2""#,
            y + 3.0,
            BAR - 6.0
        );
        let _ = writeln!(
            body,
            r##"{}<rect class="open" {shape} fill="#e4e6ea"/><rect data-bar="{bar}" data-queued="1" data-unit="{unit}" {shape} fill="{colour}" opacity=".35"/><rect data-bar="{bar}" data-unit="{unit}" {shape} fill="{colour}"/>{}"##,
            caption(&format!("{} {first}{until}", part.unit()), 0.0, y + BAR / 2.0, GREY),
            caption(&format!("{count}{end}"), left + length + 8.0, y + BAR / 2.0, INK)
        );
    }
    Drawing {
        body,
        width: left + LENGTH + if graph.path.is_empty() { 80.0 } else { 210.0 },
        height: counts.len() as f64 * BAR,
    }
}
