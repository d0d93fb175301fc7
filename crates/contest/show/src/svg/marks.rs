//! The marks that drawings use, and the legend's entry for each.

use crate::palette::{hex, Rgb, CUT_OFF, FRONTIER, INK, PATH, WALL};

/// Of a small grid's open cells.
pub const GROUND: Rgb = [236, 237, 239];
pub const GREY: Rgb = [102, 112, 133];

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Path,
    Start,
    Goal,
    Refused,
    Tie,
    Unreached,
    CutOff,
    Wall,
    Symbol,
    Cost,
    Frontier,
    FirstEdge,
    OtherEdge,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Key::Path => "path",
            Key::Start => "start",
            Key::Goal => "goal",
            Key::Refused => "came, and was kept out",
            Key::Tie => "a tie; the upper one was first",
            Key::Unreached => "not reached",
            Key::CutOff => "out of reach",
            Key::Wall => "wall",
            Key::Symbol => "the input's symbol",
            Key::Cost => "what the step into a cell cost",
            Key::Frontier => "the frontier: reached just now",
            Key::FirstEdge => "the edge that found a vertex",
            Key::OtherEdge => "an edge to a vertex already seen",
        }
    }

    /// In a square of 16.
    pub fn icon(self) -> String {
        let edge =
            |look| format!(r#"<path d="M0 8H16" stroke="{}" stroke-width="2" {look}/>"#, hex(GREY));
        match self {
            Key::Path => swatch(PATH, ""),
            Key::Start => start((8.0, 8.0), GREY),
            Key::Goal => goal((8.0, 8.0), GREY),
            Key::Refused => {
                format!(r#"<rect x="1" y="3" width="14" height="10" rx="3" {}/>"#, refused(GREY))
            }
            Key::Tie => tie(8.0, 8.0),
            Key::Unreached => swatch(GROUND, "open"),
            Key::CutOff => swatch(CUT_OFF, "cut-off"),
            Key::Wall => swatch(WALL, "wall"),
            Key::Symbol => swatch([255; 3], "") + &corner((13, 10), "a"),
            Key::Cost => swatch([255; 3], "") + &corner((15, 13), "+1"),
            Key::Frontier => swatch(FRONTIER, ""),
            Key::FirstEdge => edge(""),
            Key::OtherEdge => edge(r#"stroke-dasharray="4 2""#),
        }
    }
}

/// `class` lets the page's dark theme give it another colour.
pub fn swatch(colour: Rgb, class: &str) -> String {
    format!(
        r#"<rect class="{class}" x="1" y="1" width="14" height="14" rx="3" fill="{}" stroke="{}"/>"#,
        hex(colour),
        hex(GREY)
    )
}

pub fn start((x, y): (f64, f64), colour: Rgb) -> String {
    format!(
        r##"<circle class="mark start" cx="{x:.1}" cy="{y:.1}" r="5.5" fill="{}" stroke="#fff" stroke-width="1.5"/>"##,
        hex(colour)
    )
}

pub fn goal((x, y): (f64, f64), colour: Rgb) -> String {
    format!(
        r##"<path class="mark goal" d="M{x:.1} {:.1}l6 6-6 6-6-6z" fill="#fff" stroke="{}" stroke-width="2.5"/>"##,
        y - 6.0,
        hex(colour)
    )
}

/// Small text that ends at this point. Its white edge parts it from the outline of a path.
pub fn corner((x, y): (usize, usize), text: &str) -> String {
    format!(
        r##"<text x="{x}" y="{y}" font-size="11" text-anchor="end" fill="{}" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke">{text}</text>"##,
        hex(INK)
    )
}

pub fn tie(x: f64, y: f64) -> String {
    format!(
        r##"<circle class="tie" cx="{x}" cy="{y}" r="7" fill="{}" stroke="#fff"/><path d="M{} {}h7m0 4h-7" stroke="#fff" stroke-width="1.6"/>"##,
        hex(INK),
        x - 3.5,
        y - 2.0
    )
}

/// The attributes of a strip whose search was kept out.
pub fn refused(colour: Rgb) -> String {
    format!(r##"fill="#fff" stroke="{}" stroke-width="1.5" stroke-dasharray="3 2""##, hex(colour))
}
