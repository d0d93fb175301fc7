//! Lists, strings, grids, trees and graphs in one call each.
//!
//! None draws again until it likes a value, so any choices at all give a valid shape. The simplest
//! choices give the simplest shape, and the extreme ones a sorted list, a path or a star.

use super::plan::Kind;
use super::random::Random;
use super::traps::TRAPS;
use std::collections::HashMap;
use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// What an undirected graph must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graph {
    /// Loops and repeated edges are allowed.
    Any,
    /// No loop and no repeated edge.
    Simple,
    /// In one piece, with loops and repeated edges allowed.
    Connected,
    /// In one piece, with no loop and no repeated edge.
    SimpleConnected,
}

impl Graph {
    fn is_simple(self) -> bool {
        matches!(self, Graph::Simple | Graph::SimpleConnected)
    }

    fn is_connected(self) -> bool {
        matches!(self, Graph::Connected | Graph::SimpleConnected)
    }

    /// How many edges such a graph may have, up to `most`: a range for [`Random::size`].
    pub fn edges(self, vertices: usize, most: usize) -> RangeInclusive<usize> {
        let tree = vertices.saturating_sub(1);
        let least = if self.is_connected() { tree } else { 0 };
        least..=if self.is_simple() { most.min(vertices * tree / 2) } else { most }
    }
}

impl Random {
    /// `length` integers in `range`.
    #[track_caller]
    pub fn list<T>(&mut self, length: usize, range: RangeInclusive<T>) -> Vec<T>
    where
        T: Clone + TryInto<i128> + TryFrom<i128>,
    {
        let mut list = Vec::with_capacity(length);
        for _ in 0..length {
            list.push(self.int(range.clone()));
        }
        list
    }

    /// `length` of these `letters`. Repeat one to make it likelier, as in `"...#"`.
    #[track_caller]
    pub fn string(&mut self, length: usize, letters: &str) -> String {
        let (letters, mut string): (Vec<_>, _) = (letters.chars().collect(), String::new());
        for _ in 0..length {
            string.push(self.pick(&letters));
        }
        string
    }

    /// Rows of these `symbols`, for `.join("\n")`.
    #[track_caller]
    pub fn grid(&mut self, (rows, columns): (usize, usize), symbols: &str) -> Vec<String> {
        let mut grid = Vec::with_capacity(rows);
        for _ in 0..rows {
            grid.push(self.string(columns, symbols));
        }
        grid
    }

    /// Every number of `range`, in any order.
    #[track_caller]
    pub fn permutation(&mut self, range: RangeInclusive<usize>) -> Vec<usize> {
        let first = *range.start();
        self.ranks(Kind::Order, range.count()).into_iter().map(|rank| first + rank).collect()
    }

    /// `length` different integers in `range`, in any order. Panics if it has too few.
    #[track_caller]
    pub fn distinct<T>(&mut self, length: usize, range: RangeInclusive<T>) -> Vec<T>
    where
        T: TryInto<i128> + TryFrom<i128>,
    {
        let (low, high) = range.into_inner();
        let wide = |end: T| end.try_into().ok().expect("the range fits in 64 bits");
        let (low, high): (i128, i128) = (wide(low), wide(high) + 1 - length as i128);
        assert!(low <= high, "the range has fewer numbers than are asked for");
        let mut sorted = self.list(length, low..=high);
        sorted.sort_unstable();
        let narrow =
            |rank: usize| T::try_from(sorted[rank] + rank as i128).ok().expect("it is in range");
        self.ranks(Kind::Order, length).into_iter().map(narrow).collect()
    }

    /// `parts` numbers of at least `least` that add up to `total`, as the sizes of several test
    /// cases must. Panics if there are none.
    #[track_caller]
    pub fn split(&mut self, total: usize, parts: usize, least: usize) -> Vec<usize> {
        assert!(parts > 0 && parts * least <= total, "the total is too small for so many parts");
        let mut cuts = vec![0, total - parts * least];
        for _ in 1..parts {
            cuts.push(self.part(Kind::Cut, cuts[1]));
        }
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| pair[1] - pair[0] + least).collect()
    }

    /// The edges of a tree on these `vertices`, in any order and either way round.
    #[track_caller]
    pub fn tree(&mut self, vertices: RangeInclusive<usize>) -> Vec<(usize, usize)> {
        self.graph(vertices.clone(), vertices.count().saturating_sub(1), Graph::SimpleConnected)
    }

    /// Exactly so many `edges` on these `vertices`. Panics unless [`Graph::edges`] allows that many.
    #[track_caller]
    pub fn graph(
        &mut self,
        vertices: RangeInclusive<usize>,
        edges: usize,
        kind: Graph,
    ) -> Vec<(usize, usize)> {
        let (first, count) = (*vertices.start(), vertices.count());
        assert!(kind.edges(count, edges).contains(&edges), "no such graph has that many edges");
        // A graph that may fall apart leaves half of its edges for the trap to use.
        let joined = if kind.is_connected() { count } else { count.min(edges / 2 + 1) };
        if joined >= 4 && edges >= joined {
            if let Some(trap) = self.trap(TRAPS.len() - usize::from(kind.is_simple())) {
                let trap = (TRAPS[trap].1)(joined, edges + 1 - joined);
                let mut pairs = self.fill(trap.clone(), count, edges, kind).split_off(trap.len());
                pairs.extend(trap);
                return pairs.into_iter().map(|(from, to)| (first + from, first + to)).collect();
            }
        }
        let mut pairs = Vec::with_capacity(edges);
        for vertex in 1..if kind.is_connected() { count } else { 0 } {
            pairs.push((self.part(Kind::Parent, vertex - 1), vertex));
        }
        let pairs = self.fill(pairs, count, edges, kind);
        let (labels, mut graph) = (self.ranks(Kind::Label, count), Vec::with_capacity(edges));
        for at in self.ranks(Kind::Edge, edges) {
            let (from, to) = (first + labels[pairs[at].0], first + labels[pairs[at].1]);
            graph.push(if self.part(Kind::Flip, 1) == 0 { (from, to) } else { (to, from) });
        }
        graph
    }

    /// `pairs`, and as many more on `count` vertices as it takes to have so many `edges`.
    #[track_caller]
    fn fill(
        &mut self,
        mut pairs: Vec<(usize, usize)>,
        count: usize,
        edges: usize,
        kind: Graph,
    ) -> Vec<(usize, usize)> {
        let mut taken = Taken::default();
        if kind.is_simple() && pairs.len() < edges {
            pairs.iter_mut().for_each(|pair| *pair = taken.take(*pair, count));
        }
        while pairs.len() < edges {
            let pair = (self.part(Kind::From, count - 1), self.part(Kind::To, count - 1));
            pairs.push(if kind.is_simple() { taken.take(pair, count) } else { pair });
        }
        pairs
    }

    /// The numbers below `length`, ordered as random keys are. Equal keys keep their order.
    #[track_caller]
    fn ranks(&mut self, kind: Kind, length: usize) -> Vec<usize> {
        let (mut keyed, mut ranks) = (Vec::with_capacity(length), vec![0; length]);
        for at in 0..length {
            keyed.push((self.part(kind, 1 << 24), at));
        }
        keyed.sort_unstable();
        keyed.into_iter().enumerate().for_each(|(rank, (_, at))| ranks[at] = rank);
        ranks
    }
}

/// The pairs of a simple graph, numbered `(0, 1)`, `(0, 2)`, `(1, 2)` and on. Each that is in use
/// leads to a later one that may be free.
#[derive(Default)]
struct Taken(HashMap<usize, usize>);

impl Taken {
    /// The first free pair from this one on.
    fn take(&mut self, (one, other): (usize, usize), vertices: usize) -> (usize, usize) {
        let before = |high: usize| high * high.saturating_sub(1) / 2;
        let (mut at, mut passed) =
            ((before(one.max(other)) + one.min(other)) % before(vertices), Vec::new());
        while let Some(&next) = self.0.get(&at) {
            passed.push(std::mem::replace(&mut at, next));
        }
        self.0
            .extend(passed.into_iter().chain([at]).map(|used| (used, (at + 1) % before(vertices))));
        let near = ((2 * at) as f64).sqrt() as usize;
        let high = (near..).find(|&high| before(high + 1) > at).expect("the numbers go on");
        (at - before(high), high)
    }
}

/// The items with a space between them.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A whole line for each edge, for `print!`.
pub fn edge_lines(edges: &[(usize, usize)]) -> String {
    edges.iter().map(|(from, to)| format!("{from} {to}\n")).collect()
}
