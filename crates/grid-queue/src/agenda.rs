//! The nodes that a search has yet to take, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Steps of 0 and of 1 need only two vectors, so the heap is left for the rest. The vectors hold
/// each node beside its number, since a cell would take a division to work out.
pub struct Agenda<N> {
    /// That of the nodes in `now`, of which the first `taken` have been taken.
    pub distance: usize,
    now: Vec<(u32, N)>,
    taken: usize,
    next: Vec<(u32, N)>,
    later: BinaryHeap<Reverse<(usize, u32)>>,
}

impl<N: Clone> Agenda<N> {
    pub fn new() -> Self {
        Agenda {
            distance: 0,
            now: Vec::new(),
            taken: 0,
            next: Vec::new(),
            later: BinaryHeap::new(),
        }
    }

    /// Whether a node is new is a toss-up, and a wrong guess at a branch costs more than a push.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, entry: (u32, N), cost: usize) {
        if cost < 2 {
            let list = if cost == 0 { &mut self.now } else { &mut self.next };
            list.push(entry);
            list.truncate(list.len() - usize::from(!is_wanted));
        } else if is_wanted {
            self.later.push(Reverse((self.distance + cost, entry.0)));
        }
    }

    /// The node last taken, unless the agenda has run dry since.
    #[inline(always)]
    pub fn current(&self) -> Option<(u32, N)> {
        self.now.get(self.taken.wrapping_sub(1)).cloned()
    }

    /// Takes the next node. One with a cost above 0 is dropped unless it `is_due` when its distance
    /// comes. Once the agenda has run dry, distances start again from 0.
    #[inline(always)]
    pub fn take(
        &mut self,
        node: impl Fn(usize) -> N,
        mut is_due: impl FnMut(usize, usize) -> bool,
    ) -> bool {
        while self.taken == self.now.len() {
            self.now.clear();
            self.taken = 0;
            let distance = match self.later.peek() {
                _ if !self.next.is_empty() => self.distance + 1,
                first => first.map_or(0, |Reverse(first)| first.0),
            };
            self.distance = distance;
            if distance == 0 {
                return false;
            }
            std::mem::swap(&mut self.now, &mut self.next);
            while self.later.peek().is_some_and(|Reverse(first)| first.0 == distance) {
                self.now.extend(self.later.pop().map(|Reverse((_, at))| (at, node(at as usize))));
            }
            self.now.retain(|entry| is_due(entry.0 as usize, distance));
        }
        self.taken += 1;
        true
    }
}
