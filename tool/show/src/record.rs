//! What `grid-queue` recorded, as a list of searches. docs/show.md has the format.

use anyhow::{ensure, Context, Result};
use contest_judge::text;
use grid_queue::recording::{Event, Line, Shape};
use std::collections::{BTreeMap, BTreeSet};

/// Of a run that passes the limit and fails, so many lines are drawn.
const ENDLESS_LINES: usize = 100_000;

#[derive(Default)]
pub struct Recording {
    pub runs: Vec<Run>,
    /// The size of each grid that was made, and `None` for each graph.
    pub inputs: Vec<Option<(usize, usize)>>,
    /// The run went on after the last event here: lines were lost, or it `is_too_long`.
    pub is_cut: bool,
    pub is_too_long: bool,
}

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
    /// How many grids and graphs were made before it, and the number of the last one's first node.
    pub input: (usize, usize),
    /// The solution failed, or the recording was cut, while it had this search.
    pub is_interrupted: bool,
    /// The set that a flood takes its cells from.
    pub set: Option<usize>,
    /// What that set lacked, if this is its first flood.
    pub walls: Vec<u32>,
    /// In the order that they were reached; with costs, in the order that they came out of the queue.
    pub visits: Vec<Visit>,
    /// With costs, the pushes that never came out: a cheaper one took their place, or the search stopped.
    pub passed_over: Vec<Visit>,
    /// Edges to nodes already seen: from a visit, to a node.
    pub other_edges: Vec<(u32, u32)>,
    /// The nodes that it was asked for. A flood looks for any one of them.
    pub goals: BTreeSet<u32>,
    /// The hashed states that it was asked for, and never met.
    pub missed: BTreeSet<String>,
    /// The first goal that a flood found.
    touched: Option<u32>,
    /// How many nodes have come out of the queue.
    pops: usize,
    /// The visit last popped, unless the queue was then found empty; and whether a push followed.
    current: Option<u32>,
    has_pushed: bool,
    /// A flood's steps, with that of its starts.
    pub steps: u64,
    /// With costs, the cheapest push of each node that waits.
    waiting: BTreeMap<u32, Visit>,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub node: u32,
    pub distance: u64,
    /// The visit that queued it. A start has none, and a flood keeps none.
    pub parent: Option<u32>,
    /// The recording's lines at which it entered the queue and left it, or else `NEVER`.
    pub pushed: u32,
    pub popped: u32,
    pub is_start: bool,
}

pub const NEVER: u32 = u32::MAX;

pub fn read(bytes: &[u8], has_failed: bool) -> Result<Recording> {
    let (text, mut runs) = (String::from_utf8_lossy(bytes), BTreeMap::new());
    let is_too_long = text.contains(&format!("\n{}", Line(0, Event::TooLong)));
    ensure!(!is_too_long || has_failed, "the searches are too large to show: the limit is 10 million events, which is about 4 million cells or vertices");
    // A program that was killed may have left half a line.
    let (whole, half) = text.rsplit_once('\n').unwrap_or(("", &text));
    let (mut inputs, mut first, mut held) = (Vec::new(), 0, 0);
    let lines = whole.lines().take(if is_too_long { ENDLESS_LINES } else { usize::MAX });
    for (line, now) in lines.zip(0..) {
        if let "[" | "]" = line {
            held += if line == "[" { 1 } else { -1 };
            continue;
        }
        let unknown =
            || format!("grid-queue and contest differ in version: cannot read `{line:.40}`");
        let Line(search, event) = Line::read(line).with_context(unknown)?;
        let new = || Run { input: (inputs.len(), first), is_interrupted: true, ..Run::default() };
        match event {
            Event::NewGrid(rows, columns) => inputs.push(Some((rows, columns))),
            Event::NewGraph(node) => {
                inputs.push(None);
                first = node;
            }
            _ => runs.entry(search).or_insert_with(new).add(event, now).with_context(unknown)?,
        }
    }
    let is_cut = is_too_long || held > 0 || !half.is_empty();
    let runs = runs.into_values().map(|run| run.finish(has_failed || is_cut)).collect();
    Ok(Recording { runs, inputs, is_cut, is_too_long })
}

impl Run {
    fn add(&mut self, event: Event, now: u32) -> Option<()> {
        let current = self.current;
        self.has_pushed |= matches!(event, Event::Reach(_) | Event::Offer(..))
            || matches!(event, Event::Again(_)) && current.is_some();
        let visit = |node: usize, distance, parent: Option<u32>| Visit {
            node: node as u32,
            distance,
            parent,
            pushed: now,
            popped: NEVER,
            is_start: parent.is_none() && self.steps == 0,
        };
        match event {
            Event::Flood(..) => self.is_flood = true,
            Event::Shape(shape) => self.shape = shape,
            Event::Place(place) => self.place = Some(place),
            Event::Name(name) => self.name = Some(text::window(name.as_bytes(), 0, 100)),
            Event::State(_, state) => self.states.push(text::visible(state.as_bytes())),
            Event::Set(set) => self.set = Some(set),
            Event::Wall(node) => self.walls.push(node as u32),
            Event::Reach(node) => {
                let distance = match current {
                    Some(parent) => self.visits.get(parent as usize)?.distance + 1,
                    None => self.steps,
                };
                self.visits.push(visit(node, distance, current));
            }
            Event::Offer(node, distance) => {
                let dearer =
                    self.waiting.insert(node as u32, visit(node, distance as u64, current));
                self.passed_over.extend(dearer.map(|dearer| Visit { popped: now, ..dearer }));
                self.is_weighted = true;
            }
            Event::Settle(node) => self.visits.push(self.waiting.remove(&(node as u32))?),
            Event::Again(node) => self.other_edges.extend(current.map(|from| (from, node as u32))),
            Event::Take => {
                self.visits.get_mut(self.pops)?.popped = now;
                (self.current, self.has_pushed) = (Some(self.pops as u32), false);
                self.pops += 1;
            }
            Event::Empty => (self.current, self.has_pushed) = (None, false),
            Event::Step => self.steps += 1,
            Event::Goal(node) => self.touched = self.touched.or(Some(node as u32)),
            Event::Seek(node) => self.goals.extend([node as u32]),
            Event::Missed(state) => self.missed.extend([text::visible(state.as_bytes())]),
            Event::End => self.is_interrupted = false,
            _ => {}
        }
        Some(())
    }

    /// A goal that waits at the cost of the last pop is reached, since no cheaper way can come.
    fn finish(mut self, is_broken_off: bool) -> Self {
        self.is_interrupted &= is_broken_off;
        let cost = self.visits.last().map_or(0, |last| last.distance);
        for visit in std::mem::take(&mut self.waiting).into_values() {
            match visit.distance == cost && self.goals.contains(&visit.node) {
                true => self.visits.push(visit),
                false => self.passed_over.push(visit),
            }
        }
        self.goals.extend(self.touched);
        self
    }

    /// Its visits, cut wherever the queue was empty and got a new start.
    pub fn rounds(&self) -> impl Iterator<Item = &[Visit]> {
        self.visits.chunk_by(|before, next| !next.is_start || next.pushed < before.popped)
    }

    /// Whether it had nowhere left to go.
    pub fn is_finished(&self) -> bool {
        match self.is_flood {
            true => self.visits.last().is_none_or(|last| last.distance + 1 < self.steps),
            false => self.current.is_none() && !self.has_pushed,
        }
    }

    /// Its visits to goals. For a flood, the first that the solution noticed.
    pub fn found(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.visits.len()).filter(|&at| match self.is_flood {
            true => self.touched == Some(self.visits[at].node),
            false => self.goals.contains(&self.visits[at].node),
        })
    }

    /// The goals that a queue was asked for and did not reach, as the solution knows them.
    pub fn not_found(&self) -> Vec<String> {
        let found: BTreeSet<_> = self.found().map(|at| self.visits[at].node).collect();
        let nodes = self.goals.difference(&found).filter(|_| !self.is_flood);
        nodes.map(|&node| self.label(node)).chain(self.missed.iter().cloned()).collect()
    }

    /// The pop at which the solution failed, or left the search with no further push.
    pub fn stop(&self) -> Option<usize> {
        self.current.map(|at| at as usize).filter(|_| self.is_interrupted || !self.has_pushed)
    }

    /// Where its path leads: to the farthest goal if it reached them all, or with no goal to the pop
    /// at which the solution left it.
    pub fn end(&self) -> Option<usize> {
        match self.goals.is_empty() && self.missed.is_empty() {
            true => self.stop().filter(|_| !self.is_interrupted),
            false => self
                .found()
                .max_by_key(|&at| self.visits[at].distance)
                .filter(|_| self.not_found().is_empty()),
        }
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
            true => &self.visits[..self.pops],
            false if self.is_weighted => &[],
            false => &self.visits[..self.pops.saturating_sub(1)],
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
