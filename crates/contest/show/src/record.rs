//! What `grid-queue` recorded, as a list of searches. docs/show.md has the format.

use anyhow::{bail, Context, Result};
use contest_judge::text;
use grid_queue::recording::{Event, Line, Shape};
use std::collections::{BTreeMap, HashMap, HashSet};

/// One search.
#[derive(Default)]
pub struct Run {
    pub name: Option<String>,
    /// Where in the source it was started.
    pub place: Option<String>,
    /// Which colour it has. Several searches may share one.
    pub layer: usize,
    pub is_flood: bool,
    pub is_weighted: bool,
    /// It has no sides where the states are hashed.
    pub shape: Shape,
    /// Hashed states as Rust prints them, by their numbers.
    pub states: Vec<String>,
    /// A grid or a graph was made just before it, whose first node has this number.
    pub new_input: Option<usize>,
    /// The set that a flood takes its cells from.
    pub set: Option<usize>,
    /// What that set lacked, if this is its first flood.
    pub walls: Vec<u32>,
    /// In the order that they were reached.
    pub visits: Vec<Visit>,
    /// Edges to nodes already seen: from a visit, to a node.
    pub other_edges: Vec<(u32, u32)>,
    /// For each node taken from the queue, how many had been reached when the next was.
    pub queue_ends: Vec<u32>,
    /// The nodes that it was asked for.
    pub goals: HashSet<u32>,
    /// Those that it found; for a flood, only the first.
    found: HashSet<u32>,
    ran_dry: bool,
    /// A flood's steps, with that of its starts.
    steps: u64,
    /// The visit to each node that a weighted search has settled.
    settled: HashMap<u32, u32>,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub node: u32,
    pub distance: u64,
    /// The visit that queued it. A start has none, and a flood keeps none.
    pub parent: Option<u32>,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Run>> {
    let (text, mut runs) = (String::from_utf8_lossy(bytes), BTreeMap::<_, Run>::new());
    if text.ends_with(&Line(0, Event::TooLong).to_string()) {
        bail!("the searches are too large to show: the limit is 10 million events, which is about 4 million cells or vertices");
    }
    // A program that was killed may have left half a line.
    for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
        let read = Line::read(line)
            .and_then(|Line(search, event)| runs.entry(search).or_default().add(event));
        read.with_context(|| {
            format!("grid-queue and contest differ in version: cannot read `{line:.40}`")
        })?;
    }
    Ok(runs.into_values().collect())
}

/// grid-queue 0.1.0 records no shape, but only its bounds as Rust prints them.
fn printed_shape(volume: usize, bounds: &str) -> Shape {
    let sides: Vec<usize> = bounds.split(['(', ')', ',', ' ']).flat_map(str::parse).collect();
    let is_tuple =
        sides.iter().try_fold(1usize, |all, &side| all.checked_mul(side)) == Some(volume);
    match is_tuple && bounds.starts_with('(') {
        true => Shape { sides, tuple: None },
        false => Shape::line(volume),
    }
}

impl Run {
    fn add(&mut self, event: Event) -> Option<()> {
        let current = (self.queue_ends.len() as u32).checked_sub(1).filter(|_| !self.ran_dry);
        match event {
            Event::Search(volume, bounds) => self.shape = printed_shape(volume, &bounds),
            Event::Flood(volume, bounds) => {
                (self.is_flood, self.shape) = (true, printed_shape(volume, &bounds))
            }
            Event::Shape(shape) => self.shape = shape,
            Event::Place(place) => self.place = Some(place),
            Event::NewInput(first) => self.new_input = Some(first),
            Event::Name(name) => self.name = Some(text::window(name.as_bytes(), 0, 100)),
            Event::State(_, state) => self.states.push(text::visible(state.as_bytes())),
            Event::Set(set) => self.set = Some(set),
            Event::Wall(node) => self.walls.push(node as u32),
            Event::Reach(node) => {
                let distance = match current {
                    Some(parent) => self.visits.get(parent as usize)?.distance + 1,
                    None => self.steps,
                };
                self.visits.push(Visit { node: node as u32, distance, parent: current });
                self.queue_ends
                    .last_mut()
                    .filter(|_| current.is_some())
                    .into_iter()
                    .for_each(|end| *end += 1);
            }
            Event::Settle(node, distance, parent) => {
                let parent = self.settled.get(&(parent as u32)).copied();
                self.settled.insert(node as u32, self.visits.len() as u32);
                self.visits.push(Visit { node: node as u32, distance: distance as u64, parent });
                self.is_weighted = true;
            }
            Event::Again(node) => self.other_edges.extend(current.map(|from| (from, node as u32))),
            Event::Take => {
                self.visits.get(self.queue_ends.len())?;
                self.queue_ends.push(self.visits.len() as u32);
                self.ran_dry = false;
            }
            Event::Empty => self.ran_dry = true,
            Event::Step => self.steps += 1,
            Event::Seek(node) => self.goals.extend([node as u32]),
            Event::Goal(_) if self.is_flood && !self.found.is_empty() => {}
            Event::Goal(node) => {
                self.goals.insert(node as u32);
                self.found.insert(node as u32);
            }
            Event::Offer(..) | Event::Missed(_) | Event::TooLong => {}
        }
        Some(())
    }

    /// How far it went: for a flood, the steps that it was told to take, even if they led nowhere.
    pub fn reach(&self) -> u64 {
        let farthest = self.visits.iter().map(|visit| visit.distance).max().unwrap_or(0);
        farthest.max(self.steps.saturating_sub(1))
    }

    /// Whether it had nowhere left to go.
    pub fn is_finished(&self) -> bool {
        match self.is_flood {
            true => self.visits.last().is_none_or(|last| last.distance + 1 < self.steps),
            false => {
                self.visits.is_empty() || self.ran_dry && self.queue_ends.len() == self.visits.len()
            }
        }
    }

    /// The visit to the last goal that it found.
    pub fn goal(&self) -> Option<usize> {
        let goals = if self.is_flood { &self.found } else { &self.goals };
        self.visits.iter().rposition(|visit| goals.contains(&visit.node))
    }

    /// The visit that the search was after: its goal, or else where the solution stopped it.
    pub fn end(&self) -> Option<usize> {
        let stopped = self
            .queue_ends
            .len()
            .checked_sub(1)
            .filter(|_| !self.is_finished() && self.goals.is_empty());
        self.goal().or(stopped)
    }

    /// The visits from a start to [`end`](Self::end), by their parents.
    pub fn path(&self) -> Vec<usize> {
        let parent = |&at: &usize| self.visits[at].parent.map(|parent| parent as usize);
        let mut path: Vec<_> = std::iter::successors(self.end(), parent).collect();
        path.reverse();
        path
    }

    /// The visits whose neighbours are all among the visits too.
    pub fn expanded(&self) -> &[Visit] {
        match self.is_finished() {
            true => &self.visits[..self.queue_ends.len()],
            false if self.is_weighted => &[],
            false => &self.visits[..self.queue_ends.len().saturating_sub(1)],
        }
    }

    /// The node as the solution knows it: `7`, `(7, 1)`, or a hashed state.
    pub fn label(&self, node: u32) -> String {
        if self.shape.sides.is_empty() {
            return self.states.get(node as usize).cloned().unwrap_or_default();
        }
        label(node as usize, &self.shape.sides)
    }
}

/// A number within `sides`, as a number for each.
pub fn label(mut number: usize, sides: &[usize]) -> String {
    let mut parts = Vec::new();
    for &side in sides.iter().rev() {
        parts.insert(0, (number % side.max(1)).to_string());
        number /= side.max(1);
    }
    match &parts[..] {
        [one] => one.clone(),
        _ => format!("({})", parts.join(", ")),
    }
}
