//! The picture as SVG. The page embeds the same drawings, and moves them by their attributes:
//! a part appears at its `data-at`, and belongs to the search `data-layer`.

pub mod board;
pub mod graph;
pub mod marks;

use super::palette::{self, hex, INK};
use super::picture::{Drawn, Scene, Show};
use anyhow::Result;
use contest_judge::text;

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
    html_escape::encode_double_quoted_attribute(text).into()
}

/// About how wide `text` is at 15 px. East Asian characters are twice as wide as the rest.
fn text_width(text: &str) -> f64 {
    text.chars().map(|c| if c >= '\u{1100}' { 15.0 } else { 8.4 }).sum()
}

/// `text` in lines of about this width, broken at spaces.
fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace().map(|word| text::window(word.as_bytes(), 0, 210)) {
        match lines.last_mut().filter(|line| text_width(line) + text_width(&word) < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines
}

/// The rows of a grid that no search ran on, as text.
pub fn map(rows: &[String]) -> Drawing {
    let width = rows.first().map_or(0, |row| row.len().max(4) * 12);
    let look = r#"class="map" text-anchor="start" style="font:20px monospace;white-space:pre""#;
    let mut body = marks::caption("input", 12.0, 10.0, marks::GREY);
    for (row, y) in rows.iter().zip((42..).step_by(24)) {
        body += &format!(r#"<text {look} y="{y}" textLength="{width}">{}</text>"#, escape(row));
    }
    Drawing { body, width: width as f64, height: (rows.len() + 1) as f64 * 24.0 }
}

pub fn draw(show: &Show<'_>) -> Result<Drawn> {
    let picture = show.picture(show.chosen)?;
    let (names, count) = (&picture.part.names, picture.part.names.len());
    let (drawing, keys) = match &picture.scene {
        Scene::Board(board) if board.plane.is_small() => {
            (board::cells(board), board::keys(board, picture.part))
        }
        Scene::Board(board) => (board::image(board)?, board::keys(board, picture.part)),
        Scene::Graph(graph) => graph::draw(graph, picture.part),
        Scene::Map => (map(&picture.part.map(0)), Vec::new()),
    };
    let searches =
        (0..count).map(|at| (marks::swatch(palette::colour(at, count), ""), &*names[at]));
    let keys: Vec<_> = searches.chain(keys.iter().map(|key| key.entry())).collect();
    let title = match show.parts.len() {
        1 => show.name.clone(),
        _ => format!("{}, part {} of {}", show.name, show.chosen + 1, show.count()),
    };
    // A graph keeps its size, so that its labels can be read.
    let most = if matches!(picture.scene, Scene::Graph(_)) { f64::MAX } else { 1000.0 };
    let scale = (most / drawing.width.max(drawing.height)).min(1.0);
    let (inner_width, inner_height) =
        ((drawing.width * scale).ceil(), (drawing.height * scale).ceil());

    let mut lines = picture.story.clone();
    if let Scene::Graph(graph) = &picture.scene {
        let order = graph.taken.iter().take(100).map(|&at| graph.label(at));
        let more = if graph.taken.len() > 100 { " …" } else { "" };
        lines.push(format!("queue order: {}{more}", order.collect::<Vec<_>>().join(" ")));
        let path = graph.path_lines(100).join(if graph.states.is_empty() { " " } else { "\n" });
        let told = format!("{}: {path}", picture.part.path_name());
        lines.extend(told.lines().filter(|_| !path.is_empty()).map(String::from));
    }
    let own_line = text::lines(show.answer).nth(show.chosen);
    lines.push(match own_line.filter(|_| show.has_line_for_each_part()) {
        Some(line) => format!("answer, line {}: {}", show.chosen + 1, text::excerpt(line, 1)),
        None if show.answer.trim_ascii().is_empty() => "answer: none".into(),
        None => format!("answer: {}", text::excerpt(show.answer, 100)),
    });
    let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, inner_width.max(480.0))).collect();
    let texts =
        lines.iter().map(String::as_str).chain(keys.iter().map(|key| key.1)).chain([&*title]);
    let room =
        texts.map(|text| text_width(text) + 24.0).fold(inner_width.max(300.0), f64::max).ceil();

    let (mut x, mut y, mut below) = (0.0, MARGIN + 32.0 + inner_height + LINE + 4.0, String::new());
    for (icon, name) in keys {
        if x > 0.0 && x + 22.0 + text_width(name) > room {
            (x, y) = (0.0, y + LINE);
        }
        below += &format!(
            r#"<g transform="translate({:.0} {})">{icon}</g><text x="{:.0}" y="{y}">{}</text>"#,
            MARGIN + x,
            y - 13.0,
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
    let (width, height, title, ink) = (room + 2.0 * MARGIN, y + MARGIN, escape(&title), hex(INK));
    let text = format!(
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
    );
    Ok(Drawn { text, notes: Vec::new() })
}
