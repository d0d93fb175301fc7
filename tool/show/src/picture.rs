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
    /// The run went on after its recording ends.
    pub is_cut: bool,
    pub parts: Vec<Part<'a>>,
    pub chosen: usize,
}

/// How a solution ended, if badly.
pub struct Failure {
    /// As in `panicked`.
    pub verb: String,
    pub last_words: String,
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
    pub part: &'a Part<'a>,
    /// Sentences: how each search ended, and where they met or never came.
    pub story: Vec<String>,
    pub scene: Scene,
}

pub enum Scene {
    Board(Box<Board>),
    Graph(Graph),
    /// No search was made, so there is at most the input's grid.
    Map,
}

impl<'a> Show<'a> {
    /// `part` counts from 1. With none, it is the one that failed if that is recorded, or else the
    /// first that has a search.
    pub fn new(
        name: &str,
        [trace, input, answer]: [&'a [u8]; 3],
        failure: Option<Failure>,
        part: Option<usize>,
    ) -> Result<Self> {
        let (recording, has_failed) = (record::read(trace, failure.is_some())?, failure.is_some());
        let (is_cut, has_end) = (recording.is_cut, has_failed && !recording.is_too_long);
        let lines = text::lines(answer).count() + usize::from(has_failed);
        let mut parts = parts::split(recording, input, lines, has_failed);
        if !is_cut && lines == parts.len() {
            for (part, line) in parts.iter_mut().zip(text::lines(answer)) {
                let number = String::from_utf8_lossy(line).trim().parse().ok();
                part.runs.iter_mut().for_each(|run| run.answer = number);
            }
        }
        let first = parts.iter().position(|part| !part.runs.is_empty()).unwrap_or(0);
        let part = part.unwrap_or(if has_end { parts.len() } else { first + 1 });
        let (count, chosen) = (text::count(parts.len(), "part"), part.wrapping_sub(1));
        ensure!(chosen < parts.len(), "there is no part {part}: the recording has {count}");
        Ok(Show { name: text::safe(name), answer, failure, is_cut, parts, chosen })
    }

    /// How many parts the run has, as far as is known.
    pub fn count(&self) -> String {
        format!("{}{}", self.parts.len(), if self.is_cut { " or more" } else { "" })
    }

    /// Whether the answer has a line for each of several parts.
    pub fn has_line_for_each_part(&self) -> bool {
        self.parts.len() > 1 && text::lines(self.answer).count() == self.parts.len()
    }

    pub fn picture(&self, part: usize) -> Result<Picture<'_>> {
        let (part, count) = (&self.parts[part], self.parts.len());
        let when = if count > 1 && !self.is_cut {
            format!(" after part {count} began")
        } else {
            String::new()
        };
        let failed = |it: &Failure| format!("the solution {}{when}\n{}", it.verb, it.last_words);
        let mut story =
            Vec::from_iter(self.failure.as_ref().map(|it| failed(it).trim_end().into()));
        let cut = "only the beginning is drawn: the recording ends before the run does";
        story.extend(self.is_cut.then(|| cut.into()));
        for layer in 0..part.names.len() {
            story.push(story::ending(part, layer));
            story.extend(story::goals(part, layer));
        }
        let scene = match &part.plane {
            Some(plane) => Scene::Board(Board::new(part, plane)?.into()),
            None if part.runs.is_empty() => Scene::Map,
            None => Scene::Graph(Graph::new(part)),
        };
        match &scene {
            Scene::Board(it) => {
                story.extend(it.meetings(&part.names).into_iter().chain(it.unreached()))
            }
            Scene::Graph(graph) => story.extend(graph.never_pushed(part).filter(|_| !part.is_cut)),
            Scene::Map => story.push("the solution made no search with grid-queue here".into()),
        }
        Ok(Picture { part, story, scene })
    }
}
