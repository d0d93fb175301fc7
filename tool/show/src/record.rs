//! What `grid-queue` recorded, as a list of searches. Its `recording` module has the format.

use anyhow::{ensure, Context, Result};
use contest_judge::text;
use grid_queue::recording::{Event, Line, Shape};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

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
    /// The solution let go of it, so no event of it is missing.
    pub is_dropped: bool,
    /// The answer of its test case, if that is one number.
    pub answer: Option<u64>,
    /// The set that a flood takes its cells from.
    pub set: Option<usize>,
    /// What that set lacked, if this is its first flood.
    pub walls: Vec<u32>,
    /// Those that came out of the queue, in that order, and then those that still wait.
    pub visits: Vec<Visit>,
    /// With costs, the pushes whose place a cheaper one took.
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
    /// The visit last popped, unless the queue was then found empty.
    current: Option<u32>,
    /// A flood's steps, with that of its starts.
    pub steps: u64,
    /// With costs, the cheapest push of each node that waits.
    offers: BTreeMap<u32, Visit>,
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
    /// False for a node that waits with a cost, where a cheaper way could still come.
    pub is_final: bool,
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
        let new = || Run { input: (inputs.len(), first), ..Run::default() };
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
    let runs = runs.into_values().map(Run::finish).collect();
    Ok(Recording { runs, inputs, is_cut, is_too_long })
}

impl Run {
    fn add(&mut self, event: Event, now: u32) -> Option<()> {
        let current = self.current;
        let visit = |node: usize, distance, parent: Option<u32>| Visit {
            node: node as u32,
            distance,
            parent,
            pushed: now,
            popped: NEVER,
            is_start: parent.is_none() && self.steps == 0,
            is_final: true,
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
                let dearer = self.offers.insert(node as u32, visit(node, distance as u64, current));
                self.passed_over.extend(dearer.map(|dearer| Visit { popped: now, ..dearer }));
                self.is_weighted = true;
            }
            Event::Settle(node) => self.visits.push(self.offers.remove(&(node as u32))?),
            Event::Again(node) => self.other_edges.extend(current.map(|from| (from, node as u32))),
            Event::Take => {
                self.visits.get_mut(self.pops)?.popped = now;
                self.current = Some(self.pops as u32);
                self.pops += 1;
            }
            Event::Empty => self.current = None,
            Event::Step => self.steps += 1,
            Event::Goal(node) => self.touched = self.touched.or(Some(node as u32)),
            Event::Seek(node) => self.goals.extend([node as u32]),
            Event::Missed(state) => self.missed.extend([text::visible(state.as_bytes())]),
            Event::End => self.is_dropped = true,
            _ => {}
        }
        Some(())
    }

    fn finish(mut self) -> Self {
        let cost = self.visits.last().map_or(0, |last| last.distance);
        let mut offers = Vec::from_iter(std::mem::take(&mut self.offers).into_values());
        offers.sort_by_key(|offer| offer.distance);
        let waiting = offers.into_iter().map(|it| Visit { is_final: it.distance == cost, ..it });
        self.visits.extend(waiting);
        self.goals.extend(self.touched);
        self
    }

    /// Its visits, cut wherever the queue was empty and got a new start.
    pub fn rounds(&self) -> impl Iterator<Item = &[Visit]> {
        self.visits.chunk_by(|before, next| !next.is_start || next.pushed < before.popped)
    }

    /// The word for how far it has come.
    pub fn unit(&self) -> &'static str {
        if self.is_weighted {
            "cost"
        } else {
            "step"
        }
    }

    /// The visits that were in its queue, or its frontier, at the end.
    pub fn waiting(&self) -> Range<usize> {
        let first = match self.is_flood {
            true => self.visits.partition_point(|visit| visit.distance + 1 < self.steps),
            false => self.pops,
        };
        first..self.visits.len()
    }

    /// Floods are left out: their set tells whose they are.
    pub fn has_no_start(&self) -> bool {
        self.visits.is_empty() && !self.is_flood
    }

    pub fn last_taken(&self) -> Option<usize> {
        self.pops.checked_sub(1)
    }

    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty() || !self.missed.is_empty()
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

    /// Where its path leads: to the farthest goal, if it reached them all. With no goal, to the node
    /// that it had just taken, if that is as far as the answer says. An answer of one more does not
    /// count: it may be the path's cells, but just as well the steps to a node beyond.
    pub fn end(&self) -> Option<usize> {
        let distance = |&at: &usize| self.visits[at].distance;
        if self.has_goals() {
            return self.found().max_by_key(distance).filter(|_| self.not_found().is_empty());
        }
        self.current.map(|at| at as usize).filter(|at| Some(distance(at)) == self.answer)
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
        &self.visits[..self.current.map_or(self.pops, |at| at as usize)]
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
