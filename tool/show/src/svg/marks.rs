//! The marks that drawings use, and the legend's entry for each.

use crate::palette::{hex, Rgb, CUT_OFF, FRONTIER, INK, PATH, WALL};

/// Of a small grid's open cells.
pub const GROUND: Rgb = [236, 237, 239];
pub const GREY: Rgb = [102, 112, 133];

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    /// With its name.
    Path(&'static str),
    Start,
    Goal,
    Refused,
    Waiting,
    WaitingVertex,
    Tie,
    Unreached,
    Unknown,
    CutOff,
    Wall,
    Symbol,
    Cost,
    Frontier,
    FirstEdge,
    OtherEdge,
}

impl Key {
    /// Its icon, in a square of 16, and its name.
    pub fn entry(self) -> (String, &'static str) {
        let edge =
            |look| format!(r#"<path d="M0 8H16" stroke="{}" stroke-width="2" {look}/>"#, hex(GREY));
        let strip =
            format!(r#"<rect x="1" y="3" width="14" height="10" rx="3" {}/>"#, refused(GREY));
        match self {
            Key::Path(name) => (swatch(PATH, ""), name),
            Key::Start => (start((8.0, 8.0), GREY), "start"),
            Key::Goal => (goal((8.0, 8.0), GREY), "goal"),
            Key::Refused => (strip, "came, and was kept out"),
            Key::Waiting => (strip, "waits in the queue, at that cost so far"),
            Key::WaitingVertex => (
                format!(
                    r#"<circle cx="8" cy="8" r="6.5" fill="none" stroke="{}" stroke-width="2"/>"#,
                    hex(GREY)
                ),
                "hollow: waits in the queue",
            ),
            Key::Tie => (tie(8.0, 8.0), "a tie; the upper one was first"),
            Key::Unreached => (swatch(GROUND, "open"), "not reached"),
            Key::Unknown => (swatch(GROUND, "open"), "not recorded"),
            Key::CutOff => (swatch(CUT_OFF, "cut-off"), "out of reach"),
            Key::Wall => (swatch(WALL, "wall"), "wall"),
            Key::Symbol => {
                (swatch([255; 3], "") + &corner((13, 10), 11, "a"), "the input's symbol")
            }
            Key::Cost => (
                swatch([255; 3], "") + &corner((15, 13), 11, "+1"),
                "what the move into a cell cost",
            ),
            Key::Frontier => (swatch(FRONTIER, ""), "the frontier: reached just now"),
            Key::FirstEdge => (edge(""), "the edge that found a vertex"),
            Key::OtherEdge => {
                (edge(r#"stroke-dasharray="4 2""#), "an edge to a vertex already seen")
            }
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

/// Text that starts at `x`, with its middle at `y`.
pub fn caption(text: &str, x: f64, y: f64, colour: Rgb) -> String {
    let (y, colour) = (y + 4.5, hex(colour));
    format!(
        r#"<text class="label" x="{x:.0}" y="{y:.0}" text-anchor="start" font-size="13" fill="{colour}">{text}</text>"#
    )
}

/// Small text that ends at this point. Its white edge parts it from the outline of a path.
pub fn corner((x, y): (usize, usize), size: u8, text: &str) -> String {
    format!(
        r##"<text x="{x}" y="{y}" font-size="{size}" text-anchor="end" fill="{}" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke">{text}</text>"##,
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

/// The attributes of a strip whose search waits, or was kept out.
pub fn refused(colour: Rgb) -> String {
    format!(r##"fill="#fff" stroke="{}" stroke-width="1.5" stroke-dasharray="3 2""##, hex(colour))
}
