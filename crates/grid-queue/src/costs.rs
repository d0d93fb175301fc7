//! The one thing in which [`bfs`](crate::bfs) and [`cheapest`](crate::cheapest) differ: when a node's
//! distance is final.

use crate::agenda::{Agenda, Entry};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::TryInto;

/// Whether a search's steps are [`Equal`] or [`Weighted`].
#[doc(hidden)]
pub trait Costs: Default {
    const ARE_EQUAL: bool;
    /// Takes a step from the node numbered `parent`, less one. Paths are kept only if `marks`.
    fn offer<N>(&mut self, agenda: &mut Agenda<N>, to: (Entry<N>, usize), parent: u32, marks: bool);
    /// Completes the nodes of the agenda's new distance.
    fn fill<N>(&mut self, _: &mut Agenda<N>, _: impl Fn(usize) -> N) {}
    /// That of a settled node whose path was kept.
    fn distance<N>(&self, agenda: &Agenda<N>, number: usize) -> usize {
        agenda.marks[number].0 as usize
    }
}

/// The steps of [`bfs`](crate::bfs). The first way found to a node is a shortest one.
#[derive(Default)]
pub struct Equal;

impl Costs for Equal {
    const ARE_EQUAL: bool = true;

    #[inline(always)]
    fn offer<N>(
        &mut self,
        agenda: &mut Agenda<N>,
        (to, _): (Entry<N>, usize),
        parent: u32,
        marks: bool,
    ) {
        if agenda.settle(to.0 as usize) {
            if marks {
                agenda.marks[to.0 as usize] = (agenda.distance as u32 + 1, parent);
            }
            agenda.next.push(to);
        }
    }
}

/// The steps of [`cheapest`](crate::cheapest). A node is settled by a step that is free, or else when
/// its distance comes. Steps of 0 and of 1 need only the agenda, so the heap is left for the rest.
#[derive(Default)]
pub struct Weighted {
    later: BinaryHeap<Reverse<(usize, u32)>>,
    /// The least found so far, or 0.
    distances: Vec<usize>,
    /// For each node: 2 if a free step has led to it, or else 1 if a step of 1 has.
    offers: Vec<u8>,
}

impl Costs for Weighted {
    const ARE_EQUAL: bool = false;

    #[inline(always)]
    fn offer<N>(
        &mut self,
        agenda: &mut Agenda<N>,
        (to, cost): (Entry<N>, usize),
        parent: u32,
        marks: bool,
    ) {
        let number = to.0 as usize;
        if self.offers.len() <= number {
            self.offers.resize(agenda.marks.len(), 0);
        }
        // Only the first step of 1 to a node, and the first that is free, can be better than the last.
        if cost < 2 {
            if self.offers[number] >= 2 - cost as u8 {
                return agenda.recorder.offer(number, false, agenda.distance, &agenda.marks);
            }
            self.offers[number] = 2 - cost as u8;
        }
        let mut is_better = !agenda.is_settled(number);
        if (marks || cost > 1) && is_better {
            let distance = agenda.distance.checked_add(cost).expect("the distance is too great");
            self.distances.resize(agenda.marks.len(), 0);
            is_better = cost == 0 || !(1..=distance).contains(&self.distances[number]);
            if is_better {
                (self.distances[number], agenda.marks[number].1) = (distance, parent);
                self.later.extend((cost > 1).then_some(Reverse((distance, to.0))));
            }
        }
        match cost {
            _ if !is_better => agenda.recorder.offer(number, false, agenda.distance, &agenda.marks),
            0 | 1 => agenda.add(to, cost),
            _ => {}
        }
    }

    #[inline(always)]
    fn fill<N>(&mut self, agenda: &mut Agenda<N>, node: impl Fn(usize) -> N) {
        let mut due = std::mem::take(&mut agenda.now);
        loop {
            while self.later.peek().is_some_and(|Reverse(first)| first.0 == agenda.distance) {
                due.extend(self.later.pop().map(|Reverse((_, at))| (at, node(at as usize))));
            }
            due.retain(|&(at, _)| !agenda.is_settled(at as usize) && agenda.settle(at as usize));
            match self.later.peek() {
                Some(Reverse(first)) if due.is_empty() => agenda.distance = first.0,
                _ => break agenda.now = due,
            }
        }
    }

    fn distance<N>(&self, _: &Agenda<N>, number: usize) -> usize {
        self.distances.get(number).copied().unwrap_or(0)
    }
}

/// What a neighbour function may yield.
pub trait Step<N, C> {
    /// Where it leads, and its cost.
    fn split(self) -> (N, usize);
}

impl<N> Step<N, Equal> for N {
    fn split(self) -> (N, usize) {
        (self, 1)
    }
}

impl<N: Clone> Step<N, Equal> for &N {
    fn split(self) -> (N, usize) {
        (self.clone(), 1)
    }
}

impl<N, C: TryInto<usize>> Step<N, Weighted> for (N, C) {
    fn split(self) -> (N, usize) {
        (self.0, self.1.try_into().ok().expect("a step cannot cost less than 0"))
    }
}

impl<N: Clone, C: Clone + TryInto<usize>> Step<N, Weighted> for &(N, C) {
    fn split(self) -> (N, usize) {
        Step::<N, Weighted>::split(self.clone())
    }
}
