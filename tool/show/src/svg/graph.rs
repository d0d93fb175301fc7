//! A graph in SVG: a small one in layers by distance, and a large one as the size of each layer.

use super::marks::{self, caption, Key, GREY};
use super::{escape, text_width, Drawing};
use crate::graph::{Graph, Vertex};
use crate::palette::{self, hex, Rgb, INK, PATH};
use crate::parts::Part;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

const MAX_LAYER: usize = 24;
const MAX_LAYERS: usize = 24;
const MAX_BARS: u64 = 24;
/// The room on the left for the distances.
const GUTTER: f64 = 110.0;
/// The room between the circles of one row, and between those of two rows.
const GAP: f64 = 28.0;
const CORRIDOR: f64 = 56.0;
/// An edge leaves and enters a circle by a straight piece, as long as its arrowhead.
const STUB: f64 = 9.0;

/// The drawing, and what its legend must explain.
pub fn draw(graph: &Graph, part: &Part<'_>) -> (Drawing, Vec<Key>) {
    let Some(drawing) = layers(graph, part) else { return (bars(graph, part), Vec::new()) };
    let keys = [
        (Key::Path(part.path_name()), !graph.path.is_empty()),
        (Key::Start, true),
        (Key::Goal, graph.vertices.iter().any(|vertex| vertex.is_goal)),
        (Key::WaitingVertex, graph.vertices.iter().any(|vertex| vertex.until.is_none())),
        (Key::FirstEdge, graph.vertices.iter().any(|vertex| vertex.parent.is_some())),
        (Key::OtherEdge, graph.other_edges.len() + graph.passed_over.len() > 0),
    ];
    (drawing, keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key)).collect())
}

/// Circles in rows. An edge bends only in the corridors between the rows, and crosses a row only
/// through a gap, so it touches no circle but its own two.
struct Layout {
    /// For each row, the middles of its circles from the left.
    rows: Vec<Vec<f64>>,
    /// For each vertex, its row and its middle from the left.
    places: Vec<(usize, f64)>,
    radius: f64,
}

impl Layout {
    fn row_height(&self) -> f64 {
        2.0 * self.radius + CORRIDOR
    }

    fn y(&self, row: usize) -> f64 {
        (row as f64 + 0.5) * self.row_height()
    }

    /// The place nearest to `x` where a line can cross this row.
    fn gap(&self, row: usize, x: f64) -> f64 {
        let clear = self.radius + GAP / 2.0;
        let circle = self.rows[row].iter().find(|&&middle| (x - middle).abs() < clear);
        circle.map_or(x, |middle| middle + clear.copysign(x - middle))
    }

    fn arrow(&self, from: usize, to: usize, colour: Rgb, look: &str) -> String {
        let ((first, left), (last, right)) = (self.places[from], self.places[to]);
        // An edge that goes up, or stays in its row, keeps to one side of those that go down.
        let (aside, out) =
            (if last > first { 0.0 } else { 9.0 }, if last < first { -1.0 } else { 1.0 });
        let back = if last == first { out } else { -out };
        let (rim, reach) = (f64::sqrt(self.radius.powi(2) - aside * aside), self.radius + STUB);
        let (mut x, end) = (left + aside, right + aside);
        let mut line = format!("M{x:.1} {:.1}", self.y(first) + out * rim);
        let mut row = first;
        loop {
            let next = if last > row { row + 1 } else { row - usize::from(last < row) };
            let share = next.abs_diff(first) as f64 / last.abs_diff(first) as f64;
            let to_x = if next == last { end } else { self.gap(next, left + (end - left) * share) };
            let (leaves, enters) = (self.y(row) + out * reach, self.y(next) + back * reach);
            let middle = self.y(row) + out * self.row_height() / 2.0;
            let _ = write!(line, "V{leaves}C{x:.1} {middle} {to_x:.1} {middle} {to_x:.1} {enters}");
            (x, row) = (to_x, next);
            if row == last {
                break;
            }
        }
        let (tip, neck, colour) =
            (self.y(last) + back * rim, self.y(last) + back * reach, hex(colour));
        format!(
            r#"<path class="edge" d="{line}" fill="none" stroke="{colour}" {look}/><path class="arrowhead" d="M{x:.1} {tip:.1}L{:.1} {neck}h9z" fill="{colour}"/>"#,
            x - 4.5
        )
    }
}

/// A vertex's label. A long one is broken into lines that make about a square.
fn label_lines(label: &str) -> Vec<String> {
    let letters = Vec::from_iter(contest_judge::text::window(label.as_bytes(), 0, 80).chars());
    let width = if letters.len() > 9 { (letters.len() * 3).isqrt() } else { 9 };
    letters.chunks(width).map(String::from_iter).collect()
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
    let labels = Vec::from_iter((0..graph.vertices.len()).map(|at| label_lines(&graph.label(at))));
    let diagonal = |lines: &Vec<String>| {
        let widest = lines.iter().map(|line| text_width(line)).fold(0.0, f64::max);
        widest.hypot(lines.len() as f64 * 15.0)
    };
    let radius = (labels.iter().map(diagonal).fold(38.0, f64::max) / 2.0).ceil();
    let span_of = |count: usize| (count as f64 * (2.0 * radius + GAP)).max(300.0);
    let span = span_of(widest);
    let mut layout = Layout { rows: Vec::new(), places: vec![(0, 0.0); labels.len()], radius };

    let (mut body, height) = (String::new(), layout.row_height());
    for (number, (distance, row)) in rows.iter().enumerate() {
        let (count, pitch) = (row.len() as f64, span_of(row.len()) / row.len() as f64);
        let middle =
            |place| (GUTTER + span / 2.0 + pitch * (place as f64 + 0.5 - count / 2.0)).round();
        layout.rows.push((0..row.len()).map(middle).collect());
        for (place, &vertex) in row.iter().enumerate() {
            layout.places[vertex] = (number, middle(place));
        }
        let y = layout.y(number);
        if number % 2 == 0 {
            let _ = writeln!(
                body,
                r##"<rect class="band" y="{}" width="{}" height="{height}" rx="8" fill="#f4f5f7"/>"##,
                y - height / 2.0,
                GUTTER + span
            );
        }
        body += &caption(&format!("{unit} {distance}"), 12.0, y, GREY);
    }
    for pair in graph.path.windows(2) {
        let line = layout.arrow(pair[0], pair[1], PATH, r#"stroke-width="12""#);
        let _ = write!(body, r#"<g data-layer="path" data-at="{}">{line}</g>"#, graph.taken.len());
    }
    let mut drawn: BTreeSet<_> =
        graph.vertices.iter().enumerate().filter_map(|(at, v)| Some((v.parent?, at))).collect();
    let dearer = graph.passed_over.iter().filter_map(|push| {
        let is_same = |it: &Vertex| (it.run, it.node) == (push.run, push.node);
        Some((push.parent?, graph.vertices.iter().position(is_same)?))
    });
    let others = graph.other_edges.iter().copied().chain(dearer).take(400);
    for (from, to) in others.filter(|&(from, to)| from != to && drawn.insert((from, to))) {
        let line = layout.arrow(from, to, GREY, r#"stroke-dasharray="4 4""#);
        let _ = write!(
            body,
            r#"<g data-at="{}" opacity=".7">{line}</g>"#,
            graph.vertices[from].until.unwrap_or(0)
        );
    }
    let mut circles = String::new();
    for (at, vertex) in graph.vertices.iter().enumerate() {
        let (colour, (row, x)) =
            (palette::colour(vertex.layer, part.names.len()), layout.places[at]);
        let (y, lines) = (layout.y(row), &labels[at]);
        if let Some(parent) = vertex.parent {
            let mut line = layout.arrow(parent, at, colour, r#"stroke-width="2.5""#);
            if graph.is_weighted {
                let cost = format!("+{}", vertex.distance - graph.vertices[parent].distance);
                // Beside its arrowhead, on the side that its line does not come from.
                let (above, from) = layout.places[parent];
                let right = if from < x { 18.0 + text_width(&cost) } else { -8.0 };
                let down = if above < row { -radius - 4.0 } else { radius + 14.0 };
                line += &marks::corner(((x + right) as usize, (y + down) as usize), 14, &cost);
            }
            let _ = write!(body, r#"<g data-at="{}">{line}</g>"#, vertex.from);
        }
        let fill = vertex.until.map_or("#fff".into(), |_| hex(palette::ramp(colour, true)[20]));
        let line = |(at, line): (usize, &String)| {
            let y = y + 15.0 * (0.85 + at as f64 - lines.len() as f64 / 2.0);
            format!(r#"<tspan x="{x}" y="{y:.1}">{}</tspan>"#, escape(line))
        };
        let _ = writeln!(
            circles,
            r#"<g data-vertex="{at}"><title>vertex {}, {unit} {}</title><circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{}" stroke-width="2.5"/><text font-size="15" fill="{}">{}</text></g>"#,
            escape(&graph.label(at)),
            vertex.distance,
            hex(colour),
            hex(INK),
            String::from_iter(lines.iter().enumerate().map(line))
        );
        let corner = |down: f64| (x - 0.8 * radius, y + down * radius);
        circles.extend(vertex.parent.is_none().then(|| marks::start(corner(-0.8), colour)));
        circles.extend(vertex.is_goal.then(|| marks::goal(corner(0.8), colour)));
    }
    Some(Drawing {
        body: body + &circles,
        width: GUTTER + span,
        height: rows.len() as f64 * height,
    })
}

/// How many distances share a bar.
pub fn bar_span(graph: &Graph) -> u64 {
    graph.farthest() / MAX_BARS + 1
}

/// A bar for the vertices at each distance.
fn bars(graph: &Graph, part: &Part<'_>) -> Drawing {
    const LENGTH: f64 = 200.0;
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
        let end = end.map_or("", |_| " ◀ path's end");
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
        width: left + LENGTH + if graph.path.is_empty() { 80.0 } else { 150.0 },
        height: counts.len() as f64 * BAR,
    }
}
