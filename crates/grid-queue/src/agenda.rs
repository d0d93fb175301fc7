//! The nodes that a search has yet to take, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Steps of 0 and of 1 need only two vectors, so the heap is left for the rest.
#[derive(Default)]
pub struct Agenda {
    /// That of the nodes in `now`, of which the first `taken` are done.
    pub distance: usize,
    now: Vec<u32>,
    taken: usize,
    next: Vec<u32>,
    later: BinaryHeap<Reverse<(usize, u32)>>,
}

impl Agenda {
    #[inline(always)]
    pub fn push(&mut self, node: u32, cost: usize) {
        match cost {
            0 => self.now.push(node),
            1 => self.next.push(node),
            _ => self.later.push(Reverse((self.distance + cost, node))),
        }
    }

    /// Once it has run dry, distances start again from 0.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if self.taken == self.now.len() {
            self.now.clear();
            std::mem::swap(&mut self.now, &mut self.next);
            (self.taken, self.distance) = (0, self.distance + 1);
            if self.now.is_empty() {
                self.distance = self.later.peek().map_or(0, |first| first.0 .0);
            }
            while self.later.peek().is_some_and(|first| first.0 .0 == self.distance) {
                self.now.extend(self.later.pop().map(|first| first.0 .1));
            }
        }
        let node = *self.now.get(self.taken)?;
        self.taken += 1;
        Some(node)
    }
}
