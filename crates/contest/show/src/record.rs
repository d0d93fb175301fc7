//! What `grid-queue` recorded, as a list of searches. docs/show.md has the format.

use anyhow::{bail, Context, Result};
use contest_judge::text;
use grid_queue::recording::{Event, Line, Shape};
use std::collections::{BTreeMap, BTreeSet};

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
    ran_dry: bool,
    /// A flood's steps, with that of its starts.
    steps: u64,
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
    is_start: bool,
}

pub const NEVER: u32 = u32::MAX;

impl Visit {
    pub fn is_start(&self) -> bool {
        self.is_start
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Run>> {
    let (text, mut runs) = (String::from_utf8_lossy(bytes), BTreeMap::<_, Run>::new());
    if text.ends_with(&Line(0, Event::TooLong).to_string()) {
        bail!("the searches are too large to show: the limit is 10 million events, which is about 4 million cells or vertices");
    }
    // A program that was killed may have left half a line.
    for (line, now) in
        text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).zip(0..)
    {
        let read = Line::read(line)
            .and_then(|Line(search, event)| runs.entry(search).or_default().add(event, now));
        read.with_context(|| {
            format!("grid-queue and contest differ in version: cannot read `{line:.40}`")
        })?;
    }
    Ok(runs.into_values().map(Run::finish).collect())
}

impl Run {
    fn add(&mut self, event: Event, now: u32) -> Option<()> {
        let current = (self.pops as u32).checked_sub(1).filter(|_| !self.ran_dry);
        let visit = |node: usize, distance, parent: Option<u32>| Visit {
            node: node as u32,
            distance,
            parent,
            pushed: now,
            popped: NEVER,
            is_start: parent.is_none() && self.steps == 0,
        };
        match event {
            Event::Search(..) => {}
            Event::Flood(..) => self.is_flood = true,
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
                self.visits.push(visit(node, distance, current));
            }
            Event::Offer(node, distance) => {
                let dearer =
                    self.waiting.insert(node as u32, visit(node, distance as u64, current));
                self.passed_over.extend(dearer.map(|dearer| Visit { popped: now, ..dearer }));
                self.is_weighted = true;
            }
            Event::Settle(node, ..) => self.visits.push(self.waiting.remove(&(node as u32))?),
            Event::Again(node) => self.other_edges.extend(current.map(|from| (from, node as u32))),
            Event::Take => {
                self.visits.get_mut(self.pops)?.popped = now;
                (self.pops, self.ran_dry) = (self.pops + 1, false);
            }
            Event::Empty => self.ran_dry = true,
            Event::Step => self.steps += 1,
            Event::Goal(node) if self.is_flood => self.touched = self.touched.or(Some(node as u32)),
            Event::Seek(node) | Event::Goal(node) => self.goals.extend([node as u32]),
            Event::Missed(state) => self.missed.extend([text::visible(state.as_bytes())]),
            Event::TooLong => {}
        }
        Some(())
    }

    /// A goal that waits at the cost of the last pop is reached, since no cheaper way can come.
    fn finish(mut self) -> Self {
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
        self.visits.chunk_by(|before, next| !next.is_start() || next.pushed < before.popped)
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
            false => self.visits.is_empty() || self.ran_dry && self.pops == self.visits.len(),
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

    /// The last pop, if the solution stopped the search there.
    pub fn stop(&self) -> Option<usize> {
        self.pops.checked_sub(1).filter(|_| !self.is_finished())
    }

    /// Where its path leads: to the farthest goal if it reached them all, or with no goal to its stop.
    pub fn end(&self) -> Option<usize> {
        match self.goals.is_empty() && self.missed.is_empty() {
            true => self.stop(),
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
