//! What the terminal, the SVG and the page all draw. Its text is safe for a terminal.

use super::board::Board;
use super::graph::Graph;
use super::parts::{self, Part};
use super::record::Run;
use anyhow::{ensure, Result};
use contest_judge::text;

/// One run of a solution.
pub struct Show<'a> {
    pub name: String,
    pub answer: &'a [u8],
    /// How the program ended, if badly.
    pub failure: Option<String>,
    pub parts: Vec<Part<'a>>,
    pub chosen: usize,
}

/// A page, a picture or a terminal's text.
#[derive(Default)]
pub struct Drawn {
    pub text: String,
    /// What was left out.
    pub notes: Vec<String>,
}

/// One part of a run.
pub struct Picture<'a> {
    /// A name for each colour.
    pub names: &'a [String],
    /// Sentences: how each search ended, and where they met or never came.
    pub story: Vec<String>,
    pub scene: Scene,
}

pub enum Scene {
    Board(Box<Board>),
    Graph(Graph),
}

impl<'a> Show<'a> {
    /// `part` counts from 1.
    pub fn new(
        name: &str,
        runs: Vec<Run>,
        [input, answer]: [&'a [u8]; 2],
        failure: Option<String>,
        part: usize,
    ) -> Result<Self> {
        let parts = parts::split(runs, input, crate::palette::COLOURS.len());
        let count = parts.len();
        ensure!(
            (1..=count).contains(&part),
            "there is no part {part}: this input has {}",
            text::count(count, "part")
        );
        Ok(Show { name: text::safe(name), answer, failure, parts, chosen: part - 1 })
    }

    /// Whether the answer has a line for each of several parts.
    pub fn has_line_for_each_part(&self) -> bool {
        self.parts.len() > 1
            && self.answer.trim_ascii_end().split(|&byte| byte == b'\n').count() == self.parts.len()
    }

    pub fn picture(&self, part: usize) -> Result<Picture<'_>> {
        let part = &self.parts[part];
        let mut story: Vec<_> =
            (0..part.names.len()).map(|layer| crate::story::ending(part, layer)).collect();
        let scene = match &part.plane {
            Some(plane) => Scene::Board(Board::new(part, plane)?.into()),
            None => Scene::Graph(Graph::new(part)),
        };
        match &scene {
            Scene::Board(board) => story.extend(board.meetings(&part.names)),
            Scene::Graph(graph) => story.extend(graph.unreached(part)),
        }
        Ok(Picture { names: &part.names, story, scene })
    }
}
