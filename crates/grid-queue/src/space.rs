//! What a search can visit, and how it numbers those things.

use crate::agenda::Agenda;
use crate::recording::Shape;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

/// A node with bounds: a `usize`, or pairs and triples of nodes, nested at will.
///
/// Bounds have the shape of the node and are exclusive: `n` for vertices `0..n`,
/// `(rows, columns)` for cells, `((rows, columns), 2)` for a cell and a flag.
pub trait Node: Copy + Debug {
    /// How many nodes lie within these bounds.
    fn volume(self) -> usize;
    /// This node's own number below `bounds.volume()`. Panics outside the bounds.
    fn pack(self, bounds: Self) -> usize;
    /// The node that `pack` gives this number.
    fn unpack(number: usize, bounds: Self) -> Self;
    /// How `contest show` lays out these bounds.
    #[doc(hidden)]
    fn shape(self) -> Shape {
        Shape::line(self.volume())
    }
}

impl Node for usize {
    fn volume(self) -> usize {
        self
    }
    #[inline]
    fn pack(self, bounds: Self) -> usize {
        // The braces make copies, so that the usual case keeps both in registers.
        assert!(self < bounds, "{} is outside the search's 0..{}", { self }, { bounds });
        self
    }
    fn unpack(number: usize, _: Self) -> Self {
        number
    }
}

impl<A: Node, B: Node> Node for (A, B) {
    fn volume(self) -> usize {
        self.0.volume().saturating_mul(self.1.volume())
    }
    fn pack(self, (a, b): Self) -> usize {
        self.0.pack(a) * b.volume() + self.1.pack(b)
    }
    fn unpack(number: usize, (a, b): Self) -> Self {
        (A::unpack(number / b.volume(), a), B::unpack(number % b.volume(), b))
    }
    fn shape(self) -> Shape {
        Shape::of_tuple(&[self.0.shape(), self.1.shape()])
    }
}

impl<A: Node, B: Node, C: Node> Node for (A, B, C) {
    fn volume(self) -> usize {
        ((self.0, self.1), self.2).volume()
    }
    fn pack(self, (a, b, c): Self) -> usize {
        ((self.0, self.1), self.2).pack(((a, b), c))
    }
    fn unpack(number: usize, (a, b, c): Self) -> Self {
        let ((a, b), c) = Node::unpack(number, ((a, b), c));
        (a, b, c)
    }
    fn shape(self) -> Shape {
        Shape::of_tuple(&[self.0.shape(), self.1.shape(), self.2.shape()])
    }
}

/// Where a search runs: within the bounds of a [`Node`], or among [`hashed`] states.
pub trait Space {
    /// What the search visits.
    type Node: Clone + Debug;
    /// How many numbers there are so far.
    fn count(&self) -> usize;
    /// The node's own number, for which the agenda then has room.
    #[doc(hidden)]
    fn enter(&mut self, node: Self::Node, agenda: &mut Agenda<Self::Node>) -> usize;
    /// The node that has this number.
    fn node(&self, number: usize) -> Self::Node;
    /// The bounds as Rust prints them, and their shape.
    #[doc(hidden)]
    fn bounds(&self) -> Option<(String, Shape)> {
        None
    }
}

impl<N: Node> Space for N {
    type Node = N;
    fn count(&self) -> usize {
        self.volume()
    }
    fn enter(&mut self, node: N, _: &mut Agenda<N>) -> usize {
        node.pack(*self)
    }
    fn node(&self, number: usize) -> N {
        N::unpack(number, *self)
    }
    fn bounds(&self) -> Option<(String, Shape)> {
        Some((format!("{:?}", self), self.shape()))
    }
}

/// In place of bounds, for states of any type that can be hashed. Each one met is kept twice.
///
/// ```
/// # use grid_queue::{bfs, hashed};
/// let mut search = bfs(hashed(), [5i64], |n| [n - 7, n * 2]);
/// assert_eq!(search.path_to(-4), Some(vec![5, -2, -4]));
/// ```
pub fn hashed<T>() -> Hashed<T> {
    Hashed { numbers: HashMap::new(), states: Vec::new() }
}

/// The space that [`hashed`] returns.
pub struct Hashed<T> {
    numbers: HashMap<T, u32>,
    states: Vec<T>,
}

impl<T: Clone + Debug + Eq + Hash> Space for Hashed<T> {
    type Node = T;
    fn count(&self) -> usize {
        self.states.len()
    }
    fn enter(&mut self, state: T, agenda: &mut Agenda<T>) -> usize {
        let states = &mut self.states;
        *self.numbers.entry(state).or_insert_with_key(|state| {
            agenda.recorder.meet(states.len(), state);
            agenda.marks.push((0, 0));
            agenda.settled.resize(states.len() / 64 + 1, 0);
            states.push(state.clone());
            states.len() as u32 - 1
        }) as usize
    }
    fn node(&self, number: usize) -> T {
        self.states[number].clone()
    }
}
