//! What a search can visit, and how it numbers those things.

use crate::recording::Shape;
use std::fmt::Debug;
use std::panic::Location;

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
    /// Whether `pack` takes the node. A search asks first, so that its panic names the whole node.
    #[doc(hidden)]
    fn fits(_node: Self, _bounds: Self) -> bool {
        true
    }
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
        assert!(self < bounds, "{} is outside the search's 0..{}", { self }, { bounds });
        self
    }
    fn unpack(number: usize, _: Self) -> Self {
        number
    }
    fn fits(node: Self, bounds: Self) -> bool {
        node < bounds
    }
}

impl<A: Node, B: Node> Node for (A, B) {
    fn volume(self) -> usize {
        self.0.volume().saturating_mul(self.1.volume())
    }
    #[inline]
    fn pack(self, (a, b): Self) -> usize {
        self.0.pack(a) * b.volume() + self.1.pack(b)
    }
    #[inline]
    fn unpack(number: usize, (a, b): Self) -> Self {
        (A::unpack(number / b.volume(), a), B::unpack(number % b.volume(), b))
    }
    fn fits(node: Self, (a, b): Self) -> bool {
        A::fits(node.0, a) && B::fits(node.1, b)
    }
    fn shape(self) -> Shape {
        Shape::of_tuple(&[self.0.shape(), self.1.shape()])
    }
}

impl<A: Node, B: Node, C: Node> Node for (A, B, C) {
    fn volume(self) -> usize {
        ((self.0, self.1), self.2).volume()
    }
    #[inline]
    fn pack(self, (a, b, c): Self) -> usize {
        ((self.0, self.1), self.2).pack(((a, b), c))
    }
    #[inline]
    fn unpack(number: usize, (a, b, c): Self) -> Self {
        let ((a, b), c) = Node::unpack(number, ((a, b), c));
        (a, b, c)
    }
    fn fits(node: Self, (a, b, c): Self) -> bool {
        A::fits(node.0, a) && B::fits(node.1, b) && C::fits(node.2, c)
    }
    fn shape(self) -> Shape {
        Shape::of_tuple(&[self.0.shape(), self.1.shape(), self.2.shape()])
    }
}

/// Where a search runs: within the bounds of a [`Node`], or among [`hashed`](crate::hashed) states.
///
/// A space numbers its nodes from 0, so that a queue can keep its tables in plain vectors.
pub trait Space {
    /// What the search visits.
    type Node: Clone + Debug;
    /// Whether numbers are added as the search goes.
    #[doc(hidden)]
    const GROWS: bool = false;
    /// How many numbers there are so far.
    fn count(&self) -> usize;
    /// The node that has this number.
    fn node(&self, number: usize) -> Self::Node;
    /// The node's number, if it has one yet. A panic names the place where the `search` was made.
    #[doc(hidden)]
    #[track_caller]
    fn look_up(space: &Self, node: &Self::Node, search: &Location<'_>) -> Option<usize>;
    /// The node's number. A hashed state that is new gets the next one.
    #[doc(hidden)]
    #[track_caller]
    fn enter(space: &mut Self, node: Self::Node, search: &Location<'_>) -> usize;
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
    #[inline]
    fn node(&self, number: usize) -> N {
        N::unpack(number, *self)
    }
    #[inline]
    fn look_up(&bounds: &N, &node: &N, search: &Location<'_>) -> Option<usize> {
        Some(N::enter(&mut { bounds }, node, search))
    }
    #[inline(always)]
    fn enter(&mut bounds: &mut N, node: N, search: &Location<'_>) -> usize {
        if !N::fits(node, bounds) {
            // The braces make copies, so that the usual case keeps both in registers.
            panic!("{:?} is outside the bounds {:?} of the search at {}", { node }, { bounds }, {
                search
            });
        }
        node.pack(bounds)
    }
    fn bounds(&self) -> Option<(String, Shape)> {
        Some((format!("{:?}", self), self.shape()))
    }
}

/// The node that has this number, then its parent, and so on to a start, which is its own parent.
pub(crate) fn way_back(parents: &[u32], number: usize) -> impl Iterator<Item = usize> + '_ {
    let parent = move |&at: &usize| Some(parents[at] as usize).filter(|&parent| parent != at);
    std::iter::successors(Some(number), parent)
}

pub(crate) fn path_to<S: Space>(space: &S, parents: &[u32], number: usize) -> Vec<S::Node> {
    let mut path: Vec<_> = way_back(parents, number).map(|at| space.node(at)).collect();
    path.reverse();
    path
}
