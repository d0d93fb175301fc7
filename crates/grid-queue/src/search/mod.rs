//! The loops over the two queues, ready made, for a function that gives a node's neighbours.

mod costs;

pub use self::costs::{Costs, Equal, Step, Weighted};
use crate::Space;

/// The loop over a [`BfsQueue`](crate::BfsQueue) as an iterator of `(node, distance)`, nearest
/// first. It reads best where the neighbours are one short expression.
///
/// `space` is the bounds of a [`Node`](crate::Node), or [`hashed()`](crate::hashed). `neighbours`
/// gives nodes or references to them. They are taken in the order given, and a node is marked as it
/// enters the queue, so it enters once. A node's neighbours are asked for only when the next item
/// is: stop iterating and the search stops.
///
/// Its tables cover the whole bounds. So make one search for all components, and not one for each:
/// see [`Bfs::explore`].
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

/// As [`bfs`], over a [`CostQueue`](crate::CostQueue): `steps` gives `(node, cost)`, and a distance
/// is the least sum of costs. A cost is a whole number from 0 up, or a `bool`.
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

/// The search that [`bfs`] and [`cheapest`] return.
pub struct Bfs<S: Space, F, C: Costs = Equal, N = S> {
    queue: C::Queue<S>,
    neighbours: F,
    /// The node last given out. Its neighbours are pushed when the next node is asked for.
    popped: Option<N>,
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
        let mut search = Bfs { queue: C::queue(space), neighbours, popped: None };
        for start in starts {
            search.start(start);
        }
        search
    }

    /// Gives the search a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, name: &str) -> Self {
        C::recorder(&self.queue).0.name(name);
        self
    }

    /// Adds a start, at distance 0, unless the search has been there. Returns whether it was new.
    /// What has been seen is kept, so the search goes on to new nodes only.
    ///
    /// Panics while the search is under way: call it before the first item, or after the last.
    #[inline]
    #[track_caller]
    pub fn start(&mut self, node: S::Node) -> bool {
        assert!(self.popped.is_none(), "a start in the middle of a search");
        C::push(&mut self.queue, node, 0)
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
    #[track_caller]
    pub fn explore(&mut self, node: S::Node) -> usize {
        let mut nodes = 0;
        if self.start(node) {
            while self.next().is_some() {
                nodes += 1;
            }
        }
        nodes
    }

    /// The distance from a start to `goal`. Searches only until that is known, and takes amortised
    /// O(1) if it is already.
    #[track_caller]
    pub fn distance_to(&mut self, goal: S::Node) -> Option<usize> {
        let mut distance = C::final_distance(&self.queue, &goal);
        while distance.is_none() && self.next().is_some() {
            distance = C::final_distance(&self.queue, &goal);
        }
        let (recorder, space) = C::recorder(&self.queue);
        recorder.seek(space, &goal);
        distance
    }

    /// As [`distance_to`](Self::distance_to), for a search that is asked nothing else.
    #[track_caller]
    pub fn steps_to(mut self, goal: S::Node) -> Option<usize> {
        self.distance_to(goal)
    }

    /// A shortest path from a start to `goal`, both included. Searches as `distance_to` does.
    #[track_caller]
    pub fn path_to(&mut self, goal: S::Node) -> Option<Vec<S::Node>> {
        self.distance_to(goal.clone())?;
        C::path(&self.queue, goal)
    }
}

impl<S: Space, F: Clone, C: Costs, N: Clone> Clone for Bfs<S, F, C, N>
where
    C::Queue<S>: Clone,
{
    fn clone(&self) -> Self {
        let Bfs { queue, neighbours, popped } = self;
        Bfs { queue: queue.clone(), neighbours: neighbours.clone(), popped: popped.clone() }
    }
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

    #[inline(always)]
    #[track_caller]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(node) = self.popped.take() {
            for step in (self.neighbours)(node) {
                let (next, cost) = Step::split(step);
                C::push(&mut self.queue, next, cost);
            }
        }
        let (node, distance) = C::pop(&mut self.queue)?;
        self.popped = Some(node.clone());
        Some((node, distance))
    }
}
