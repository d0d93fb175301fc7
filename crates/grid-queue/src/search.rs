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
pub fn bfs<S, F, I>(
    space: S,
    starts: impl IntoIterator<Item = S::Node>,
    neighbours: F,
) -> Bfs<S, F, Equal, S::Node>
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
) -> Bfs<S, F, Weighted, S::Node>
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
pub struct Bfs<S, F, C: Costs = Equal, N = S> {
    space: S,
    neighbours: F,
    /// A bit for each node whose distance is final. It stays in the cache when `marks` would not.
    settled: Vec<u64>,
    /// For each node: the least distance found, and one more than its parent's number. Both are 0
    /// for a start and for a node not met, so memory is touched only as it is needed.
    marks: Vec<(C::Kept, u32)>,
    agenda: Agenda<N>,
    recorder: Recorder,
}

impl<S, F, I, C> Bfs<S, F, C, S::Node>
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
        let (agenda, recorder) = (Agenda::new(), Recorder::search(&space, C::ARE_EQUAL));
        let mut search = Bfs { space, neighbours, settled, marks, agenda, recorder };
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
    #[inline(always)]
    pub fn start(&mut self, node: S::Node) -> bool {
        assert!(
            self.agenda.current().is_none(),
            "finish the search before giving it another start"
        );
        self.offer((node, 0), 0, false)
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
    #[inline(always)]
    pub fn explore(&mut self, node: S::Node) -> usize {
        let mut nodes = 0;
        if self.start(node) {
            while self.advance(true) {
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

    /// As [`distance_to`](Self::distance_to), for a search that is asked nothing else. Where
    /// no step costs more than 1 it then fills in no table, and takes one bit a node.
    pub fn steps_to(mut self, goal: S::Node) -> Option<usize> {
        let goal = self.number(goal);
        self.reach(goal, Recorder::IS_ON)
    }

    /// A shortest path from a start to `goal`, both included. Searches as `distance_to` does.
    pub fn path_to(&mut self, goal: S::Node) -> Option<Vec<S::Node>> {
        let goal = self.number(goal);
        self.reach(goal, true)?;
        let parent = |&at: &usize| (self.marks[at].1 as usize).checked_sub(1);
        let back: Vec<_> = std::iter::successors(Some(goal), parent).collect();
        Some(back.iter().rev().map(|&at| self.space.node(at)).collect())
    }

    #[inline(always)]
    fn reach(&mut self, goal: usize, keeps_marks: bool) -> Option<usize> {
        self.recorder.seek(goal);
        let mut distance = self.distance(goal);
        while !self.is_settled(goal) {
            let before = self.agenda.distance;
            self.advance(keeps_marks).then_some(())?;
            distance = if C::ARE_EQUAL { before + 1 } else { self.agenda.distance };
        }
        self.recorder.find(goal);
        Some(distance)
    }

    /// Offers the neighbours of the node last taken, and takes the next if there is one.
    #[inline(always)]
    fn advance(&mut self, keeps_marks: bool) -> bool {
        if let Some((from, node)) = self.agenda.current() {
            let steps = (self.neighbours)(node).into_iter();
            // Each form is the one that the compiler unrolls: for a `filter`, and for a `map`.
            if C::ARE_EQUAL {
                steps.for_each(|step| _ = self.offer(step.split(), from + 1, keeps_marks));
            } else {
                for step in steps {
                    self.offer(step.split(), from + 1, keeps_marks);
                }
            }
        }
        let Bfs { space, settled, marks, agenda, recorder, .. } = self;
        let is_due = |number, distance| {
            let is_due = C::ARE_EQUAL || settle(settled, number, true);
            recorder.offer(number, distance, || marks[number].1, true, is_due && !C::ARE_EQUAL);
            is_due
        };
        recorder.take(agenda.take(|number| space.node(number), is_due))
    }

    /// Returns whether the node is queued. With equal steps, or for a step that is free, no better
    /// way to it can come later.
    #[inline(always)]
    fn offer(&mut self, (node, cost): (S::Node, usize), parent: u32, keeps_marks: bool) -> bool {
        let number = self.number(node.clone());
        if C::ARE_EQUAL && self.is_settled(number) {
            self.recorder.offer(number, 0, || 0, false, true);
            return false;
        }
        let is_final = C::ARE_EQUAL || cost == 0;
        let mut is_better = settle(&mut self.settled, number, is_final);
        if (keeps_marks || cost > 1) && is_better {
            let distance =
                self.agenda.distance.checked_add(cost).expect("the distance is too great");
            is_better = is_final || !(1..=distance).contains(&self.distance(number));
            if is_better {
                self.marks[number] = (C::Kept::try_from(distance).unwrap_or_default(), parent);
            }
        }
        self.recorder.offer(number, self.agenda.distance, || parent, is_better, is_final);
        self.agenda.push_if(is_better, (number as u32, node), cost);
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

    fn distance(&self, number: usize) -> usize {
        self.marks[number].0.try_into().unwrap_or(0)
    }

    fn is_settled(&self, number: usize) -> bool {
        self.settled[number / 64] >> (number % 64) & 1 == 1
    }
}

/// Settles the node if it `is_final`, and returns whether it was not settled before.
#[inline(always)]
fn settle(settled: &mut [u64], number: usize, is_final: bool) -> bool {
    let (word, bit) = (&mut settled[number / 64], number % 64);
    let is_new = *word >> bit & 1 == 0;
    *word |= u64::from(is_final) << bit;
    is_new
}

impl<S, F, I, C> Iterator for Bfs<S, F, C, S::Node>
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
        self.advance(true);
        Some((self.agenda.current()?.1, self.agenda.distance))
    }
}
