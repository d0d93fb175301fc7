//! What the terminal, the SVG and the page all draw. Its text is safe for a terminal.

use super::board::Board;
use super::graph::Graph;
use super::parts::Part;
use anyhow::Result;

/// One run of a solution.
pub struct Show<'a> {
    pub name: String,
    pub answer: &'a [u8],
    /// How the program ended, if badly.
    pub failure: Option<String>,
    pub parts: Vec<Part<'a>>,
    pub chosen: usize,
}

/// One part of it.
pub struct Picture<'a> {
    /// A name for each colour.
    pub names: &'a [String],
    /// Sentences: how each search ended, and where they met or never came.
    pub story: Vec<String>,
    pub scene: Scene,
}

pub enum Scene {
    Board(Board),
    Graph(Graph),
}

impl Show<'_> {
    pub fn picture(&self, part: usize) -> Result<Picture<'_>> {
        let part = &self.parts[part];
        let mut story = part.endings();
        let scene = match &part.plane {
            Some(plane) => Scene::Board(Board::new(part, plane)?),
            None => Scene::Graph(Graph::new(part)),
        };
        match &scene {
            Scene::Board(board) => story.extend(board.meetings(&part.names)),
            Scene::Graph(graph) => story.extend(graph.unreached(part)),
        }
        Ok(Picture { names: &part.names, story, scene })
    }
}
