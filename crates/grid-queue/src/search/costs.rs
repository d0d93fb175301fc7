//! Which queue is under [`bfs`](crate::bfs) and which under [`cheapest`](crate::cheapest), and what
//! each one's neighbour function may give.
//!
//! No function here takes `self`. `Step` is implemented for every type, so after
//! `use grid_queue::*` such a method would hide the user's own method of that name.

use crate::cost_queue::whole_cost;
use crate::recording::Recorder;
use crate::{BfsQueue, CostQueue, Space};
use std::convert::TryInto;

/// Whether a search's steps are [`Equal`] or [`Weighted`].
#[doc(hidden)]
pub trait Costs: Default {
    type Queue<S: Space>;
    #[track_caller]
    fn queue<S: Space>(space: S) -> Self::Queue<S>;
    #[track_caller]
    fn push<S: Space>(queue: &mut Self::Queue<S>, node: S::Node, cost: usize) -> bool;
    fn pop<S: Space>(queue: &mut Self::Queue<S>) -> Option<(S::Node, usize)>;
    #[track_caller]
    fn final_distance<S: Space>(queue: &Self::Queue<S>, node: &S::Node) -> Option<usize>;
    fn path<S: Space>(queue: &Self::Queue<S>, node: S::Node) -> Option<Vec<S::Node>>;
    fn recorder<S: Space>(queue: &Self::Queue<S>) -> (&Recorder, &S);
}

/// The steps of `bfs`. The braces keep it from being a value, as `Ordering::Equal` is.
#[derive(Default)]
pub struct Equal {}

impl Costs for Equal {
    type Queue<S: Space> = BfsQueue<S>;
    fn queue<S: Space>(space: S) -> BfsQueue<S> {
        BfsQueue::new(space, [])
    }
    #[inline(always)]
    fn push<S: Space>(queue: &mut BfsQueue<S>, node: S::Node, _: usize) -> bool {
        queue.push(node)
    }
    #[inline(always)]
    fn pop<S: Space>(queue: &mut BfsQueue<S>) -> Option<(S::Node, usize)> {
        queue.pop()
    }
    fn final_distance<S: Space>(queue: &BfsQueue<S>, node: &S::Node) -> Option<usize> {
        queue.steps(node)
    }
    fn path<S: Space>(queue: &BfsQueue<S>, node: S::Node) -> Option<Vec<S::Node>> {
        queue.path(node)
    }
    fn recorder<S: Space>(queue: &BfsQueue<S>) -> (&Recorder, &S) {
        (&queue.recorder, &queue.space)
    }
}

/// The steps of `cheapest`.
#[derive(Default)]
pub struct Weighted {}

impl Costs for Weighted {
    type Queue<S: Space> = CostQueue<S>;
    fn queue<S: Space>(space: S) -> CostQueue<S> {
        CostQueue::new(space, [])
    }
    #[inline(always)]
    fn push<S: Space>(queue: &mut CostQueue<S>, node: S::Node, cost: usize) -> bool {
        queue.push(node, cost)
    }
    #[inline(always)]
    fn pop<S: Space>(queue: &mut CostQueue<S>) -> Option<(S::Node, usize)> {
        queue.pop()
    }
    fn final_distance<S: Space>(queue: &CostQueue<S>, node: &S::Node) -> Option<usize> {
        queue.final_distance(node)
    }
    fn path<S: Space>(queue: &CostQueue<S>, node: S::Node) -> Option<Vec<S::Node>> {
        queue.path(node)
    }
    fn recorder<S: Space>(queue: &CostQueue<S>) -> (&Recorder, &S) {
        (&queue.recorder, &queue.space)
    }
}

/// What a neighbour function may give: a node, or with costs `(node, cost)`, or a reference to one.
pub trait Step<N, C> {
    /// Where the step leads, and its cost.
    #[track_caller]
    fn split(step: Self) -> (N, usize);
}

impl<N> Step<N, Equal> for N {
    fn split(node: N) -> (N, usize) {
        (node, 1)
    }
}

impl<N: Clone> Step<N, Equal> for &N {
    fn split(node: &N) -> (N, usize) {
        (node.clone(), 1)
    }
}

impl<N, C: TryInto<usize>> Step<N, Weighted> for (N, C) {
    fn split((node, cost): (N, C)) -> (N, usize) {
        (node, whole_cost(cost))
    }
}

impl<N: Clone, C: Clone + TryInto<usize>> Step<N, Weighted> for &(N, C) {
    fn split(step: &(N, C)) -> (N, usize) {
        (step.0.clone(), whole_cost(step.1.clone()))
    }
}
