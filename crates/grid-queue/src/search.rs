use crate::agenda::Agenda;
use crate::recorder::Recorder;
use crate::Space;
use std::convert::{TryFrom, TryInto};

/// A lazy breadth-first search: an iterator of `(node, distance)`, nearest first.
///
/// `space` is the bounds of a [`Node`](crate::Node), or [`hashed()`](crate::hashed). `neighbours`
/// gives nodes or references to them. They are taken in the order given, and a node is marked as it
/// enters the queue, so it enters once. A node's neighbours are asked for only when the next item
/// is: stop iterating and the search stops.
///
/// Takes O(nodes + edges) time, and 8 bytes for each node within the bounds. So make one search for
/// all components, and not one for each: see [`Bfs::explore`].
///
/// # Panics
///
/// On a node outside the bounds, or bounds that hold 2³² nodes or more.
///
/// # Examples
///
/// An adjacency list, in O(N + E), or a matrix, in O(N²):
///
/// ```
/// # use grid_queue::bfs;
/// let edges = [vec![2, 1], vec![3], vec![3], vec![]];
/// let visits: Vec<_> = bfs(4, [0], |from| &edges[from]).collect();
/// assert_eq!(visits, [(0, 0), (2, 1), (1, 1), (3, 2)]);
/// assert_eq!(bfs(4, [0], |from| &edges[from]).path_to(3), Some(vec![0, 2, 3]));
///
/// let joined = &[[0, 0, 1], [0, 0, 0], [0, 1, 0]];
/// let mut search = bfs(3, [0], |from| (0..3).filter(move |&to| joined[from][to] == 1));
/// assert_eq!(search.distance_to(1), Some(2));
/// ```
///
/// Many sources, here to find the cell farthest from any `*`:
///
/// ```
/// # use grid_queue::{bfs, Grid};
/// let grid = Grid::from_vec((1, 7), b"*...*..".to_vec());
/// let search = bfs(grid.size(), grid.positions(b'*'), |cell| grid.neighbours(cell));
/// assert_eq!(search.last(), Some(((0, 6), 2)));
/// ```
///
/// A cell and a state, here where one wall may be broken. The inner closure uses `broken`, so it
/// needs `move`. Make `grid` a reference first, and only that reference is moved:
///
/// ```
/// # use grid_queue::{bfs, Grid};
/// let grid = &Grid::from_vec((1, 5), b".#.#.".to_vec());
/// let search = bfs((grid.size(), 2), [((0, 0), 0)], |(cell, broken)| {
///     grid.neighbours(cell)
///         .map(move |next| (next, broken + usize::from(grid[next] == b'#')))
///         .filter(|&(_, broken)| broken <= 1)
/// });
/// assert_eq!(search.map(|((cell, _), _)| cell).max(), Some((0, 2)));
/// ```
#[track_caller]
pub fn bfs<S, F, I>(space: S, starts: impl IntoIterator<Item = S::Node>, neighbours: F) -> Bfs<S, F>
where
    S: Space,
    F: FnMut(S::Node) -> I,
    I: IntoIterator,
    I::Item: Step<S::Node, Equal>,
{
    Bfs::new(space, starts, neighbours)
}

/// As [`bfs`], where `steps` gives `(node, cost)` and a distance is the least sum of costs. A cost
/// is any integer from 0 up, or a `bool`.
///
/// Takes O(nodes + edges) time where costs are 0 or 1, and O(log edges) more for each other step.
/// Panics on a negative cost, or a sum past `usize`.
///
/// ```
/// let roads = [vec![(1, 9), (2, 0)], vec![], vec![(1, 4)]];
/// let mut search = grid_queue::cheapest(3, [0], |from| &roads[from]);
/// assert_eq!((search.distance_to(1), search.path_to(1)), (Some(4), Some(vec![0, 2, 1])));
/// ```
#[track_caller]
pub fn cheapest<S, F, I>(
    space: S,
    starts: impl IntoIterator<Item = S::Node>,
    steps: F,
) -> Bfs<S, F, Weighted>
where
    S: Space,
    F: FnMut(S::Node) -> I,
    I: IntoIterator,
    I::Item: Step<S::Node, Weighted>,
{
    Bfs::new(space, starts, steps)
}

/// Whether a search's steps are [`Equal`] or [`Weighted`].
pub trait Costs {
    /// What a distance is kept as.
    type Kept: Copy + Default + TryFrom<usize> + TryInto<usize>;
    /// With equal steps, the first way found to a node is a shortest one.
    const ARE_EQUAL: bool;
}

/// The steps of [`bfs`].
pub struct Equal;
/// The steps of [`cheapest`].
pub struct Weighted;

impl Costs for Equal {
    type Kept = u32;
    const ARE_EQUAL: bool = true;
}

impl Costs for Weighted {
    type Kept = usize;
    const ARE_EQUAL: bool = false;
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

/// The search that [`bfs`] and [`cheapest`] return.
pub struct Bfs<S, F, C: Costs = Equal> {
    space: S,
    neighbours: F,
    /// A bit for each node whose distance is final. It stays in the cache when `marks` would not.
    settled: Vec<u64>,
    /// For each node met: one more than its distance, and its parent's number. A start is its own.
    marks: Vec<(C::Kept, u32)>,
    agenda: Agenda,
    /// The node last returned, whose neighbours have yet to be asked for.
    taken: Option<u32>,
    recorder: Recorder,
}

impl<S, F, I, C> Bfs<S, F, C>
where
    S: Space,
    F: FnMut(S::Node) -> I,
    I: IntoIterator,
    I::Item: Step<S::Node, C>,
    C: Costs,
{
    #[track_caller]
    fn new(space: S, starts: impl IntoIterator<Item = S::Node>, neighbours: F) -> Self {
        let count = space.count();
        assert!(count < u32::MAX as usize, "too many nodes to search");
        let (settled, marks) = (vec![0; count / 64 + 1], vec![Default::default(); count]);
        let (agenda, recorder) = (Agenda::default(), Recorder::search(&space, C::ARE_EQUAL));
        let mut search = Bfs { space, neighbours, settled, marks, agenda, taken: None, recorder };
        for start in starts {
            search.start(start);
        }
        search
    }

    /// Gives the search a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, name: &str) -> Self {
        self.recorder.name(name);
        self
    }

    /// Adds a start, at distance 0, unless the search has been there. Returns whether it was new.
    /// What has been seen is kept, so the search goes on to new nodes only.
    ///
    /// Panics while the search is under way: call it before the first item, or after the last.
    #[inline]
    pub fn start(&mut self, node: S::Node) -> bool {
        assert!(self.taken.is_none(), "finish the search before giving it another start");
        let number = self.number(node);
        self.offer(number, 0, number as u32, true)
    }

    /// Runs the search to its end from one more [`start`](Self::start), and returns how many nodes
    /// that took: 0 if it had been there. All components together take O(nodes + edges).
    ///
    /// ```
    /// # use grid_queue::{bfs, Grid};
    /// let map = Grid::from_vec((1, 6), b"..#.#.".to_vec());
    /// let mut rooms = bfs(map.size(), [], |cell| map.neighbours(cell).filter(|&to| map[to] == b'.'));
    /// let sizes = map.positions(b'.').map(|cell| rooms.explore(cell)).filter(|&size| size > 0);
    /// assert_eq!(sizes.collect::<Vec<_>>(), [2, 1, 1]);
    /// ```
    #[inline]
    pub fn explore(&mut self, node: S::Node) -> usize {
        let mut nodes = 0;
        if self.start(node) {
            while self.advance(true).is_some() {
                nodes += 1;
            }
        }
        nodes
    }

    /// The distance from a start to `goal`. Searches only until that is known, and takes O(1) if it
    /// is already.
    pub fn distance_to(&mut self, goal: S::Node) -> Option<usize> {
        let goal = self.number(goal);
        self.reach(goal, true)
    }

    /// As [`distance_to`](Self::distance_to), for a search that is asked nothing else. With
    /// [`Equal`] steps it then fills in no table, and takes one bit a node.
    pub fn steps_to(mut self, goal: S::Node) -> Option<usize> {
        let goal = self.number(goal);
        self.reach(goal, !C::ARE_EQUAL)
    }

    /// A shortest path from a start to `goal`, both included. Searches as `distance_to` does.
    pub fn path_to(&mut self, goal: S::Node) -> Option<Vec<S::Node>> {
        let goal = self.number(goal);
        self.reach(goal, true)?;
        let parent = |&at: &usize| Some(self.marks[at].1 as usize).filter(|&parent| parent != at);
        let back: Vec<_> = std::iter::successors(Some(goal), parent).collect();
        Some(back.iter().rev().map(|&at| self.space.node(at)).collect())
    }

    #[inline(always)]
    fn reach(&mut self, goal: usize, keeps_marks: bool) -> Option<usize> {
        self.recorder.seek(goal);
        let mut distance = 0;
        while !self.is_settled(goal) {
            distance = self.agenda.distance + 1;
            self.advance(keeps_marks)?;
        }
        self.recorder.find(goal);
        Some(self.mark(goal).checked_sub(1).unwrap_or(distance))
    }

    /// Offers the neighbours of the node last taken, and takes the next.
    #[inline(always)]
    fn advance(&mut self, keeps_marks: bool) -> Option<usize> {
        if let Some(from) = self.taken {
            (self.neighbours)(self.space.node(from as usize)).into_iter().for_each(|step| {
                let (node, cost) = step.split();
                let number = self.number(node);
                self.offer(number, cost, from, keeps_marks);
            });
        }
        loop {
            self.taken = self.agenda.pop();
            let number = self.recorder.end_unless(self.taken)? as usize;
            if C::ARE_EQUAL || !self.is_settled(number) {
                self.settle(!C::ARE_EQUAL, number);
                self.recorder.take(number, self.agenda.distance, || self.marks[number].1);
                return Some(number);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, number: usize, cost: usize, parent: u32, keeps_marks: bool) -> bool {
        let mark = (self.agenda.distance + 1).saturating_add(cost);
        let is_better =
            !self.is_settled(number) && (C::ARE_EQUAL || mark <= self.mark(number).wrapping_sub(1));
        self.recorder.offer(number, parent, is_better);
        if is_better {
            assert!(C::ARE_EQUAL || mark < usize::MAX, "the distance is too great");
            self.settle(C::ARE_EQUAL, number);
            if keeps_marks {
                self.marks[number] = (C::Kept::try_from(mark).unwrap_or_default(), parent);
            }
            self.agenda.push(number as u32, cost);
        }
        is_better
    }

    #[inline(always)]
    fn number(&mut self, node: S::Node) -> usize {
        let number = self.space.number(node);
        if S::GROWS && number == self.marks.len() {
            self.recorder.meet(&self.space, number);
            self.marks.push(Default::default());
            self.settled.resize(number / 64 + 1, 0);
        }
        number
    }

    fn mark(&self, number: usize) -> usize {
        self.marks[number].0.try_into().unwrap_or(0)
    }

    fn is_settled(&self, number: usize) -> bool {
        self.settled[number / 64] >> (number % 64) & 1 == 1
    }

    fn settle(&mut self, is_final: bool, number: usize) {
        if is_final {
            self.settled[number / 64] |= 1 << (number % 64);
        }
    }
}

impl<S, F, I, C> Iterator for Bfs<S, F, C>
where
    S: Space,
    F: FnMut(S::Node) -> I,
    I: IntoIterator,
    I::Item: Step<S::Node, C>,
    C: Costs,
{
    type Item = (S::Node, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let number = self.advance(true)?;
        Some((self.space.node(number), self.agenda.distance))
    }
}
