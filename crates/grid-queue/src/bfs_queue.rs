//! The queue of a breadth-first search.

use crate::recording::Recorder;
use crate::space::{path_to, way_back, Space};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::Location;

/// A queue that lets each node in once, and knows how far each is from a start.
///
/// You write the loop of the textbook. The queue keeps its tables: visited, distance and parent.
///
/// ```
/// use grid_queue::{BfsQueue, Grid};
///
/// let map = Grid::from_vec((2, 3), b".#....".to_vec());
/// let mut queue = BfsQueue::new(map.size(), [(0, 0)]);
/// while let Some((cell, _steps)) = queue.pop() {
///     for next in map.neighbours(cell) {
///         if map[next] == b'.' {
///             queue.push(next);
///         }
///     }
/// }
/// assert_eq!((queue.distance((0, 2)), queue.distance((0, 1))), (Some(4), None));
/// assert_eq!(queue.path((1, 1)), Some(vec![(0, 0), (1, 0), (1, 1)]));
/// ```
///
/// A search takes O(nodes + edges) time and 4 bytes a node, or 8 if it asks for a
/// [`distance`](Self::distance). Every method panics on a node outside the bounds.
#[derive(Clone)]
pub struct BfsQueue<S> {
    /// Gives each node a number, which is its place in the tables.
    pub(crate) space: S,
    /// The numbers of the nodes that wait, nearest first.
    waiting: VecDeque<u32>,
    /// The node last popped, or `None` while a push adds a start; and its distance.
    popped: Option<u32>,
    distance: usize,
    /// How many of the nodes that wait are at that distance too. The others are one farther.
    equally_near: usize,
    /// A bit for each node that has been pushed. Bits stay in the processor's cache.
    visited: Vec<u64>,
    /// The node from which each was pushed. A start is its own parent.
    parents: Vec<u32>,
    /// Filled in only by `distance`, since most searches never ask. 0 is not known yet.
    distances: RefCell<Vec<u32>>,
    made_at: &'static Location<'static>,
    pub(crate) recorder: Recorder,
}

impl<S: Space> BfsQueue<S> {
    /// `space` is the bounds of a [`Node`](crate::Node), such as `n` or `grid.size()`, or else
    /// [`hashed()`](crate::hashed). `starts` may be `[]`. Panics on bounds of 2³² nodes or more.
    #[inline]
    #[track_caller]
    pub fn new(space: S, starts: impl IntoIterator<Item = S::Node>) -> Self {
        let count = space.count();
        assert!(count < u32::MAX as usize, "too many nodes to search");
        let mut queue = BfsQueue {
            waiting: VecDeque::new(),
            popped: None,
            distance: 0,
            equally_near: 0,
            visited: vec![0; count / 64 + 1],
            parents: vec![0; count],
            distances: RefCell::new(vec![0; count]),
            made_at: Location::caller(),
            recorder: Recorder::search(&space),
            space,
        };
        for start in starts {
            queue.push(start);
        }
        queue
    }

    /// Takes the nearest node that waits, with its distance. Each node comes out once.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(S::Node, usize)> {
        if self.equally_near == 0 {
            self.equally_near = self.waiting.len();
            self.distance = if self.popped.is_some() { self.distance + 1 } else { 0 };
        }
        self.popped = self.waiting.pop_front();
        self.recorder.pop(self.popped.is_some());
        let number = self.popped?;
        self.equally_near -= 1;
        Some((self.space.node(number as usize), self.distance))
    }

    /// Adds a node, one step on from the node last popped. Returns false if it has been in before.
    ///
    /// Before the first `pop`, or after one that gave `None`, it adds a start at distance 0. So one
    /// queue can go through every component of a graph.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, node: S::Node) -> bool {
        let number = S::enter(&mut self.space, node, self.made_at);
        if S::GROWS && number == self.parents.len() {
            self.parents.push(0);
            self.visited.resize(number / 64 + 2, 0);
        }
        let is_new = !self.is_visited(number);
        self.recorder.push(&self.space, number, is_new);
        if is_new {
            self.visited[number / 64] |= 1 << (number % 64);
            self.parents[number] = self.popped.unwrap_or(number as u32);
            self.waiting.push_back(number as u32);
        }
        is_new
    }

    /// The steps from a start to `node`, if it has been pushed. Takes amortised O(1).
    #[track_caller]
    pub fn distance(&self, node: S::Node) -> Option<usize> {
        self.steps(&node)
    }

    /// A shortest path from a start to `node`, both included, if it has been pushed.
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

    /// Walks back to a start or to a known distance, and notes the distances on the way.
    #[inline]
    #[track_caller]
    pub(crate) fn steps(&self, node: &S::Node) -> Option<usize> {
        let number = self.find(node)?;
        let mut distances = self.distances.borrow_mut();
        distances.resize(self.parents.len(), 0);
        let (mut at, mut steps) = (number, 0);
        while distances[at] == 0 && self.parents[at] as usize != at {
            (at, steps) = (self.parents[at] as usize, steps + 1);
        }
        let distance = distances[at] + steps;
        for (back, at) in (0..steps).zip(way_back(&self.parents, number)) {
            distances[at] = distance - back;
        }
        Some(distance as usize)
    }

    #[inline]
    #[track_caller]
    fn find(&self, node: &S::Node) -> Option<usize> {
        S::look_up(&self.space, node, self.made_at).filter(|&number| self.is_visited(number))
    }

    #[inline(always)]
    fn is_visited(&self, number: usize) -> bool {
        self.visited[number / 64] >> (number % 64) & 1 == 1
    }
}
