//! What a search has met, and what it has yet to take.

use crate::recorder::Recorder;

/// A node beside its number, since a cell would take a division to work out.
pub type Entry<N> = (u32, N);

pub struct Agenda<N> {
    /// That of the nodes in `now`, of which the first `taken` have been taken.
    pub distance: usize,
    pub now: Vec<Entry<N>>,
    pub taken: usize,
    /// Those that are one farther.
    pub next: Vec<Entry<N>>,
    /// A bit for each node whose distance is final. It stays in the cache when `marks` would not.
    pub settled: Vec<u64>,
    /// For each node: its distance in equal steps, and one more than its parent's number. Both are 0
    /// for a start and for a node not met, so memory is touched only as it is needed.
    pub marks: Vec<(u32, u32)>,
    pub recorder: Recorder,
}

impl<N> Agenda<N> {
    pub fn new(count: usize, recorder: Recorder) -> Self {
        assert!(count < u32::MAX as usize, "too many nodes to search");
        let (settled, marks) = (vec![0; count / 64 + 1], vec![(0, 0); count]);
        Agenda { distance: 0, now: vec![], taken: 0, next: vec![], settled, marks, recorder }
    }

    /// The node last taken, unless the agenda has run dry since.
    pub fn current(&self) -> Option<&Entry<N>> {
        self.now.get(self.taken.wrapping_sub(1))
    }

    pub fn is_settled(&self, number: usize) -> bool {
        self.settled[number / 64] >> (number % 64) & 1 == 1
    }

    /// Returns whether the node was not settled before.
    #[inline(always)]
    pub fn settle(&mut self, number: usize) -> bool {
        let is_new = !self.is_settled(number);
        self.recorder.offer(number, is_new, self.distance, &self.marks);
        if is_new {
            self.settled[number / 64] |= 1 << (number % 64);
        }
        is_new
    }

    /// Queues a node that is not settled, 0 or 1 farther; at 0 that settles it. There is no branch on
    /// which, since the processor would guess it wrong half the time.
    #[inline(always)]
    pub fn add(&mut self, node: Entry<N>, farther: usize) {
        let number = node.0 as usize;
        if farther == 0 {
            self.recorder.offer(number, true, self.distance, &self.marks);
        }
        self.settled[number / 64] |= u64::from(farther == 0) << (number % 64);
        [&mut self.now, &mut self.next][farther].push(node);
    }

    /// Takes the next node, if there is one. `fill` may change each new distance's nodes. Once the
    /// agenda has run dry, distances start again from 0.
    #[inline(always)]
    pub fn take(&mut self, fill: impl FnOnce(&mut Self)) -> bool {
        if self.taken == self.now.len() {
            self.now.clear();
            std::mem::swap(&mut self.now, &mut self.next);
            (self.taken, self.distance) = (0, self.distance + 1);
            fill(self);
        }
        let is_taken = !self.now.is_empty();
        self.recorder.take(is_taken);
        if is_taken {
            self.taken += 1;
        } else {
            self.distance = 0;
        }
        is_taken
    }
}
