//! The queue of a search whose steps have costs: Dijkstra's algorithm, and 0-1 BFS.

use crate::recording::Recorder;
use crate::space::{path_to, Space};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::TryInto;
use std::panic::Location;

const UNSEEN: u8 = 0;
const WAITING: u8 = 1;
const POPPED: u8 = 2;

/// As [`BfsQueue`](crate::BfsQueue), where a distance is the least sum of costs.
///
/// ```
/// use grid_queue::{CostQueue, Graph};
///
/// let roads = Graph::directed(0..3, [(0, 1, 9), (0, 2, 0), (2, 1, 4)]);
/// let mut queue = CostQueue::new(roads.size(), [0]);
/// while let Some((town, _distance)) = queue.pop() {
///     for (next, length) in roads.steps(town) {
///         queue.push(next, length);
///     }
/// }
/// assert_eq!((queue.distance(1), queue.path(1)), (Some(4), Some(vec![0, 2, 1])));
/// ```
///
/// A step that costs 0 or 1 takes O(1) time, and any other O(log edges). A node takes 13 bytes.
/// Every method panics on a node outside the bounds.
#[derive(Clone)]
pub struct CostQueue<S: Space> {
    /// Gives each node a number, which is its place in the tables.
    pub(crate) space: S,
    /// The node last popped, or `None` while a push adds a start; and its distance.
    popped: Option<u32>,
    distance: usize,
    /// The nodes that wait at that distance, and those that are 1 farther, each with its number.
    near: [Vec<(S::Node, u32)>; 2],
    /// All other nodes that wait, with their distances.
    far: BinaryHeap<Reverse<(usize, u32)>>,
    /// For each node: `UNSEEN`, `WAITING` or `POPPED`.
    stages: Vec<u8>,
    /// The cheapest way known to each node: its cost, and the node before. A start is its own parent.
    distances: Vec<usize>,
    parents: Vec<u32>,
    made_at: &'static Location<'static>,
    pub(crate) recorder: Recorder,
}

impl<S: Space> CostQueue<S> {
    /// Takes what [`BfsQueue::new`](crate::BfsQueue::new) takes.
    #[inline]
    #[track_caller]
    pub fn new(space: S, starts: impl IntoIterator<Item = S::Node>) -> Self {
        let count = space.count();
        assert!(count < u32::MAX as usize, "too many nodes to search");
        let mut queue = CostQueue {
            popped: None,
            distance: 0,
            near: [Vec::new(), Vec::new()],
            far: BinaryHeap::new(),
            stages: vec![UNSEEN; count],
            distances: vec![0; count],
            parents: vec![0; count],
            made_at: Location::caller(),
            recorder: Recorder::search(&space),
            space,
        };
        for start in starts {
            queue.push(start, 0);
        }
        queue
    }

    /// Takes the nearest node that waits, with its distance, which is then final. Each node comes
    /// out once. Of equally near nodes, any may come first.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(S::Node, usize)> {
        let Some((node, number)) = self.nearest() else {
            (self.popped, self.distance) = (None, 0);
            self.recorder.pop(false);
            return None;
        };
        self.popped = Some(number);
        self.stages[number as usize] = POPPED;
        self.recorder.settle(number as usize);
        Some((node, self.distance))
    }

    /// Adds a node, a step of `cost` on from the node last popped. Returns false if a way at least
    /// as cheap is known, or the node has been popped. Before the first `pop`, or after one that gave
    /// `None`, it adds a start at the distance `cost`.
    ///
    /// A cost is a whole number, or a `bool`. Panics on a negative one, and on a sum past `usize`.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, node: S::Node, cost: impl TryInto<usize>) -> bool {
        let cost = whole_cost(cost);
        let number = S::enter(&mut self.space, node.clone(), self.made_at);
        if S::GROWS && number == self.parents.len() {
            self.stages.push(UNSEEN);
            self.distances.push(0);
            self.parents.push(0);
        }
        let stage = self.stages[number];
        let is_cheaper =
            stage == UNSEEN || stage == WAITING && cost < self.distances[number] - self.distance;
        if is_cheaper {
            let distance = self.distance.checked_add(cost).expect("the distance is too great");
            self.stages[number] = WAITING;
            self.distances[number] = distance;
            self.parents[number] = self.popped.unwrap_or(number as u32);
            match cost {
                0 | 1 => self.near[cost].push((node, number as u32)),
                _ => self.far.push(Reverse((distance, number as u32))),
            }
        }
        self.recorder.offer(&self.space, number, is_cheaper, &self.distances);
        is_cheaper
    }

    /// The cost of the cheapest way to `node` that is known so far.
    #[track_caller]
    pub fn distance(&self, node: S::Node) -> Option<usize> {
        Some(self.distances[self.find(&node)?])
    }

    /// That way, from a start to `node`, both included.
    #[track_caller]
    pub fn path(&self, node: S::Node) -> Option<Vec<S::Node>> {
        self.recorder.seek(&self.space, &node);
        Some(path_to(&self.space, &self.parents, self.find(&node)?))
    }

    /// Gives the search a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, name: &str) -> Self {
        self.recorder.name(name);
        self
    }

    /// The distance of `node`, once no cheaper way to it can come.
    #[inline]
    #[track_caller]
    pub(crate) fn final_distance(&self, node: &S::Node) -> Option<usize> {
        let number = self.find(node)?;
        let distance = self.distances[number];
        (self.stages[number] == POPPED || distance == self.distance).then_some(distance)
    }

    /// Takes the next node that waits, and moves `distance` on to that node's.
    #[inline(always)]
    fn nearest(&mut self) -> Option<(S::Node, u32)> {
        loop {
            // A node that was pushed again by a cheaper way waits twice. The second is skipped.
            while let Some((node, number)) = self.near[0].pop() {
                if self.stages[number as usize] == WAITING {
                    return Some((node, number));
                }
            }
            let next = self.far.peek().map(|&Reverse((distance, _))| distance);
            if !self.near[1].is_empty() && next != Some(self.distance) {
                self.distance += 1;
                self.near.swap(0, 1);
                continue;
            }
            let Reverse((distance, number)) = self.far.pop()?;
            self.distance = distance;
            if self.stages[number as usize] == WAITING {
                return Some((self.space.node(number as usize), number));
            }
        }
    }

    #[inline]
    #[track_caller]
    fn find(&self, node: &S::Node) -> Option<usize> {
        S::look_up(&self.space, node, self.made_at).filter(|&number| self.stages[number] != UNSEEN)
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn whole_cost(cost: impl TryInto<usize>) -> usize {
    cost.try_into().ok().expect("a step cannot cost less than 0, or more than usize::MAX")
}
