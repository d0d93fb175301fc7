use crate::agenda::Agenda;
use crate::recorder::Recorder;
use crate::{Costs, Equal, Space, Step, Weighted};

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

/// The search that [`bfs`] and [`cheapest`] return.
pub struct Bfs<S, F, C = Equal, N = S> {
    space: S,
    neighbours: F,
    costs: C,
    agenda: Agenda<N>,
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
        let agenda = Agenda::new(space.count(), Recorder::search(&space, C::ARE_EQUAL));
        let mut search = Bfs { space, neighbours, costs: C::default(), agenda };
        for start in starts {
            search.start(start);
        }
        search
    }

    /// Gives the search a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, name: &str) -> Self {
        self.agenda.recorder.name(name);
        self
    }

    /// Adds a start, at distance 0, unless the search has been there. Returns whether it was new.
    /// What has been seen is kept, so the search goes on to new nodes only.
    ///
    /// Panics while the search is under way: call it before the first item, or after the last.
    #[inline(always)]
    pub fn start(&mut self, node: S::Node) -> bool {
        assert!(self.agenda.current().is_none(), "a start in the middle of a search");
        let entry = self.entry(node);
        self.agenda.settle(entry.0 as usize).then(|| self.agenda.now.push(entry)).is_some()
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
        self.reach(goal, true)
    }

    /// As [`distance_to`](Self::distance_to), for a search that is asked nothing else. Where
    /// no step costs more than 1 it then fills in no table, and takes a bit a node, or with costs a byte.
    #[inline(always)]
    pub fn steps_to(mut self, goal: S::Node) -> Option<usize> {
        self.reach(goal, Recorder::IS_ON)
    }

    /// A shortest path from a start to `goal`, both included. Searches as `distance_to` does.
    pub fn path_to(&mut self, goal: S::Node) -> Option<Vec<S::Node>> {
        self.reach(goal.clone(), true)?;
        let goal = self.entry(goal).0 as usize;
        let parent = |&at: &usize| (self.agenda.marks[at].1 as usize).checked_sub(1);
        let back: Vec<_> = std::iter::successors(Some(goal), parent).collect();
        Some(back.iter().rev().map(|&at| self.space.node(at)).collect())
    }

    /// Paths are kept only if `marks`.
    #[inline(always)]
    fn reach(&mut self, goal: S::Node, marks: bool) -> Option<usize> {
        let goal = self.entry(goal).0 as usize;
        self.agenda.recorder.seek(goal, false);
        let mut distance = self.costs.distance(&self.agenda, goal);
        while !self.agenda.is_settled(goal) {
            let before = self.agenda.distance;
            self.advance(marks).then_some(())?;
            distance = if C::ARE_EQUAL { before + 1 } else { self.agenda.distance };
        }
        self.agenda.recorder.seek(goal, true);
        Some(distance)
    }

    #[inline]
    fn visit(&mut self, marks: bool) -> Option<(S::Node, usize)> {
        self.advance(marks);
        Some((self.agenda.current()?.1.clone(), self.agenda.distance))
    }

    /// Offers the neighbours of the node last taken, and takes the next if there is one.
    #[inline(always)]
    fn advance(&mut self, marks: bool) -> bool {
        if let Some((from, node)) = self.agenda.current().cloned() {
            // The compiler unrolls `for_each`, but does not inline it through a `map` that adds costs.
            let steps = (self.neighbours)(node).into_iter();
            if C::ARE_EQUAL {
                steps.for_each(|step| self.offer(step, from, marks));
            } else {
                for step in steps {
                    self.offer(step, from, marks);
                }
            }
        }
        let (space, costs) = (&self.space, &mut self.costs);
        self.agenda.take(|agenda| costs.fill(agenda, |number| space.node(number)))
    }

    #[inline(always)]
    fn offer(&mut self, step: I::Item, from: u32, marks: bool) {
        let (node, cost) = step.split();
        let to = (self.entry(node), cost);
        self.costs.offer(&mut self.agenda, to, from + 1, marks);
    }

    #[inline(always)]
    fn entry(&mut self, node: S::Node) -> (u32, S::Node) {
        (self.space.enter(node.clone(), &mut self.agenda) as u32, node)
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

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.visit(true)
    }

    /// `for_each`, `last` and the like use the search up, so they fill in no table of paths.
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, mut all: B, mut add: G) -> B {
        while let Some(item) = self.visit(Recorder::IS_ON) {
            all = add(all, item);
        }
        all
    }
}
