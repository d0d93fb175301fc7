//! What the terminal, the SVG and the page all draw. Its text is safe for a terminal.

use super::board::Board;
use super::graph::Graph;
use super::parts::{self, Part};
use super::{record, story};
use anyhow::{ensure, Result};
use contest_judge::text;

/// One run of a solution.
pub struct Show<'a> {
    pub name: String,
    pub answer: &'a [u8],
    failure: Option<Failure>,
    /// The recording may lack its last events.
    is_cut: bool,
    pub parts: Vec<Part<'a>>,
    pub chosen: usize,
}

/// How a solution ended, if badly.
pub struct Failure {
    /// As in `panicked`.
    pub verb: String,
    pub last_words: String,
    pub was_killed: bool,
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
    Empty,
}

impl<'a> Show<'a> {
    /// `part` counts from 1. With none, it is the one that failed, or else the first that has a search.
    pub fn new(
        name: &str,
        [trace, input, answer]: [&'a [u8]; 3],
        failure: Option<Failure>,
        part: Option<usize>,
    ) -> Result<Self> {
        let (recording, has_failed) = (record::read(trace, failure.as_ref())?, failure.is_some());
        let (is_cut, lines) =
            (recording.is_cut, text::lines(answer).count() + usize::from(has_failed));
        let parts = parts::split(recording, input, lines, has_failed);
        let first = parts.iter().position(|part| !part.runs.is_empty()).unwrap_or(0);
        let part = part.unwrap_or(if has_failed { parts.len() } else { first + 1 });
        let (count, chosen) = (text::count(parts.len(), "part"), part.wrapping_sub(1));
        ensure!(chosen < parts.len(), "there is no part {part}: this input has {count}");
        Ok(Show { name: text::safe(name), answer, failure, is_cut, parts, chosen })
    }

    /// Whether the answer has a line for each of several parts.
    pub fn has_line_for_each_part(&self) -> bool {
        self.parts.len() > 1 && text::lines(self.answer).count() == self.parts.len()
    }

    pub fn picture(&self, part: usize) -> Result<Picture<'_>> {
        let (part, count) = (&self.parts[part], self.parts.len());
        let last = &self.parts[count - 1].runs;
        let is_within = last.is_empty() || last.iter().any(|run| run.is_interrupted);
        let when = match (count, is_within) {
            (1, true) => String::new(),
            (_, true) => format!("in part {count}, "),
            _ => "after its last search, ".into(),
        };
        let failed = |it: &Failure| format!("{when}the solution {}\n{}", it.verb, it.last_words);
        let mut story =
            Vec::from_iter(self.failure.as_ref().map(|it| failed(it).trim_end().into()));
        let verb = self.failure.as_ref().map_or("", |failure| &failure.verb);
        let ending = |layer| story::ending(part, layer, verb, self.is_cut);
        story.extend((0..part.names.len()).map(ending));
        let scene = match &part.plane {
            Some(plane) => Scene::Board(Board::new(part, plane)?.into()),
            None if part.runs.is_empty() => Scene::Empty,
            None => Scene::Graph(Graph::new(part)),
        };
        match &scene {
            Scene::Board(board) => {
                story.extend(board.meetings(&part.names).into_iter().chain(board.unreached(part)))
            }
            Scene::Graph(graph) => story.extend(graph.unreached(part).filter(|_| !self.is_cut)),
            Scene::Empty => story.push("it made no search with grid-queue here".into()),
        }
        Ok(Picture { names: &part.names, story, scene })
    }
}
