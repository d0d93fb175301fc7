//! The picture as SVG. The page embeds the same drawings, and moves them by their attributes:
//! a part appears at its `data-at`, and belongs to the search `data-layer`.

pub mod board;
pub mod graph;

use super::palette::{self, hex, INK, PATH, WALL};
use super::{Picture, Scene};
use anyhow::Result;

const FONT: &str = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
const MARGIN: f64 = 20.0;
const LINE: f64 = 24.0;

/// SVG elements, and the size of the space that they are drawn in.
pub struct Drawing {
    pub body: String,
    pub width: f64,
    pub height: f64,
}

impl Drawing {
    /// As an `svg` element with these further attributes.
    pub fn element(&self, attributes: &str) -> String {
        let Drawing { body, width, height } = self;
        format!(
            r#"<svg {attributes} viewBox="0 0 {width} {height}" font-family="{FONT}" text-anchor="middle">{body}</svg>"#
        )
    }
}

/// Text that stays text in SVG and in HTML.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// About how wide `text` is at 15 px. East Asian characters are twice as wide as the rest.
fn text_width(text: &str) -> f64 {
    text.chars().map(|c| if c >= '\u{1100}' { 15.0 } else { 8.4 }).sum()
}

pub(super) fn draw(picture: &Picture) -> Result<String> {
    let count = picture.names.len();
    let mut keys: Vec<_> =
        (0..count).map(|at| (palette::colour(at, count), &*picture.names[at])).collect();
    let (drawing, has_path) = match &picture.scene {
        Scene::Board(board) => {
            keys.extend(board.walls.contains(&true).then_some((WALL, "wall")));
            let drawing = board::cells(board).map_or_else(|| board::image(board), Ok)?;
            (drawing, board.has_path())
        }
        Scene::Graph(graph) => {
            let drawing = graph::layers(graph, count);
            let has_path = drawing.is_some() && !graph.path.is_empty();
            (drawing.unwrap_or_else(|| graph::bars(graph, count)), has_path)
        }
    };
    keys.extend(has_path.then_some((PATH, "path")));
    let scale = (1000.0 / drawing.width.max(drawing.height)).min(1.0);
    let (inner_width, inner_height) =
        ((drawing.width * scale).ceil(), (drawing.height * scale).ceil());

    let mut lines = vec![format!("answer: {}", picture.answer.replace('\n', " "))];
    if let Scene::Graph(graph) = &picture.scene {
        let order: Vec<_> =
            graph.steps.iter().take(30).map(|step| graph.label(step.taken)).collect();
        lines.insert(0, format!("queue order: {}", order.join(" ")));
    }
    lines.extend(
        picture.failure.iter().flat_map(|failure| failure.lines().take(3).map(String::from)),
    );
    let lines: Vec<_> =
        lines.iter().map(|line| crate::text::window(line.as_bytes(), 0, 70)).collect();
    let texts = lines
        .iter()
        .map(String::as_str)
        .chain(keys.iter().map(|key| key.1))
        .chain([&*picture.title]);
    let room =
        texts.map(|text| text_width(text) + 24.0).fold(inner_width.max(300.0), f64::max).ceil();

    let (mut x, mut y, mut below) = (0.0, MARGIN + 32.0 + inner_height + LINE + 4.0, String::new());
    for (colour, name) in keys {
        if x > 0.0 && x + 22.0 + text_width(name) > room {
            (x, y) = (0.0, y + LINE);
        }
        below += &format!(
            r#"<rect x="{:.0}" y="{}" width="14" height="14" rx="3" fill="{}" stroke="{}" stroke-opacity=".4"/><text x="{:.0}" y="{y}">{}</text>"#,
            MARGIN + x,
            y - 12.0,
            hex(colour),
            hex(INK),
            MARGIN + x + 20.0,
            escape(name)
        );
        x += 38.0 + text_width(name);
    }
    for line in lines {
        y += LINE;
        below += &format!(r#"<text x="{MARGIN}" y="{y}">{}</text>"#, escape(&line));
    }
    let place = format!(
        r#"x="{MARGIN}" y="{}" width="{inner_width}" height="{inner_height}""#,
        MARGIN + 32.0
    );
    let (width, height, title, ink) =
        (room + 2.0 * MARGIN, y + MARGIN, escape(&picture.title), hex(INK));
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}" font-size="15" fill="{ink}" role="img">
<title>The searches of {title}</title>
<rect width="{width}" height="{height}" rx="10" fill="#fff"/>
<text x="{MARGIN}" y="{}" font-size="18" font-weight="600">{title}</text>
{}
{below}
</svg>
"##,
        MARGIN + 16.0,
        drawing.element(&place)
    ))
}
