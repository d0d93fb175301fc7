use crate::Queue;
use std::fmt::Debug;

/// What [`bfs`] can visit: a `usize`, or pairs and triples of nodes, nested at will.
///
/// Bounds have the shape of the node and are exclusive: `n` for vertices `0..n`,
/// `(rows, columns)` for cells, `((rows, columns), 2)` for a cell and a flag.
pub trait Node: Copy + Debug {
    /// How many nodes lie within these bounds.
    fn volume(self) -> usize;
    /// This node's own number below `bounds.volume()`. Panics outside the bounds.
    fn pack(self, bounds: Self) -> usize;
    /// The node that `pack` gives this number.
    fn unpack(number: usize, bounds: Self) -> Self;
}

impl Node for usize {
    fn volume(self) -> usize {
        self
    }
    #[inline]
    fn pack(self, bounds: Self) -> usize {
        assert!(self < bounds, "{} is outside the search's 0..{}", self, bounds);
        self
    }
    fn unpack(number: usize, _: Self) -> Self {
        number
    }
}

impl<A: Node, B: Node> Node for (A, B) {
    fn volume(self) -> usize {
        self.0.volume().saturating_mul(self.1.volume())
    }
    fn pack(self, (a, b): Self) -> usize {
        self.0.pack(a) * b.volume() + self.1.pack(b)
    }
    fn unpack(number: usize, (a, b): Self) -> Self {
        (A::unpack(number / b.volume(), a), B::unpack(number % b.volume(), b))
    }
}

impl<A: Node, B: Node, C: Node> Node for (A, B, C) {
    fn volume(self) -> usize {
        ((self.0, self.1), self.2).volume()
    }
    fn pack(self, (a, b, c): Self) -> usize {
        ((self.0, self.1), self.2).pack(((a, b), c))
    }
    fn unpack(number: usize, (a, b, c): Self) -> Self {
        let ((a, b), c) = Node::unpack(number, ((a, b), c));
        (a, b, c)
    }
}

/// A lazy breadth-first search: an iterator of `(node, distance)`, nearest first.
///
/// Neighbours are taken in the order given, and a node is marked as it enters the queue, so it
/// enters once. A node's neighbours are asked for only when the next item is: stop iterating and
/// the search stops.
///
/// Takes O(nodes + edges) time, and 8 bytes for each node within `bounds` (see [`Node`]).
///
/// # Panics
///
/// On a node outside `bounds`, or bounds that hold 2³² nodes or more.
///
/// # Examples
///
/// An adjacency list, in O(N + E):
///
/// ```
/// # use grid_queue::bfs;
/// let edges = [vec![2, 1], vec![3], vec![3], vec![]];
/// let visits: Vec<_> = bfs(4, [0], |from| edges[from].iter().copied()).collect();
/// assert_eq!(visits, [(0, 0), (2, 1), (1, 1), (3, 2)]);
/// ```
///
/// An adjacency matrix, in O(N²):
///
/// ```
/// # use grid_queue::bfs;
/// let joined = &[[0, 0, 1], [0, 0, 0], [0, 1, 0]];
/// let mut search = bfs(3, [0], |from| (0..3).filter(move |&to| joined[from][to] == 1));
/// assert_eq!(search.distance_to(1), Some(2));
/// ```
///
/// A path between two vertices:
///
/// ```
/// # use grid_queue::bfs;
/// let edges = [vec![1, 2], vec![2], vec![3], vec![], vec![0]];
/// let mut search = bfs(5, [0], |from| edges[from].iter().copied());
/// assert_eq!(search.path_to(3), Some(vec![0, 2, 3]));
/// assert_eq!(search.path_to(4), None);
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
/// A state space of (cell, walls broken), where one wall may be broken:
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
pub fn bfs<N, F, I>(bounds: N, starts: impl IntoIterator<Item = N>, neighbours: F) -> Bfs<N, F>
where
    N: Node,
    F: FnMut(N) -> I,
    I: IntoIterator<Item = N>,
{
    assert!(bounds.volume() <= u32::MAX as usize, "too many nodes to search");
    let mut search = Bfs {
        bounds,
        neighbours,
        seen: vec![0; bounds.volume() / 64 + 1],
        marks: vec![[0; 2]; bounds.volume()],
        queue: Queue::new(),
        taken: None,
        #[cfg(feature = "trace")]
        recorder: crate::trace::Recorder::new('B', bounds),
    };
    for start in starts {
        search.offer(start, 0, 0);
    }
    search
}

/// The search that [`bfs`] returns.
pub struct Bfs<N, F> {
    bounds: N,
    neighbours: F,
    /// A bit for each node. It stays in the cache when `marks` would not.
    seen: Vec<u64>,
    /// For each node seen: its distance, and its parent's number.
    marks: Vec<[u32; 2]>,
    queue: Queue<(N, usize)>,
    /// The node last returned, whose neighbours have yet to be asked for.
    taken: Option<(N, usize)>,
    #[cfg(feature = "trace")]
    recorder: crate::trace::Recorder,
}

impl<N: Node, F: FnMut(N) -> I, I: IntoIterator<Item = N>> Bfs<N, F> {
    /// Gives the search a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, _name: &str) -> Self {
        #[cfg(feature = "trace")]
        self.recorder.name(_name);
        self
    }

    /// The fewest steps from a start to `goal`. Searches only until `goal` is seen, and takes O(1)
    /// if it has been.
    pub fn distance_to(&mut self, goal: N) -> Option<usize> {
        let goal = goal.pack(self.bounds);
        while !self.has_seen(goal) {
            self.next()?;
        }
        #[cfg(feature = "trace")]
        self.recorder.log('g', goal);
        Some(self.marks[goal][0] as usize)
    }

    /// A shortest path from a start to `goal`, both included. Searches as `distance_to` does.
    pub fn path_to(&mut self, goal: N) -> Option<Vec<N>> {
        let mut path = vec![goal; self.distance_to(goal)? + 1];
        for step in (1..path.len()).rev() {
            let parent = self.marks[path[step].pack(self.bounds)][1];
            path[step - 1] = N::unpack(parent as usize, self.bounds);
        }
        Some(path)
    }

    fn has_seen(&self, number: usize) -> bool {
        self.seen[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    fn offer(&mut self, node: N, distance: usize, parent: usize) {
        let number = node.pack(self.bounds);
        #[cfg(feature = "trace")]
        self.recorder.offer(number, self.has_seen(number));
        if !self.has_seen(number) {
            self.seen[number / 64] |= 1 << (number % 64);
            self.marks[number] = [distance as u32, parent as u32];
            self.queue.push((node, distance));
        }
    }
}

impl<N: Node, F: FnMut(N) -> I, I: IntoIterator<Item = N>> Iterator for Bfs<N, F> {
    type Item = (N, usize);

    fn next(&mut self) -> Option<(N, usize)> {
        if let Some((node, distance)) = self.taken {
            let parent = node.pack(self.bounds);
            for next in (self.neighbours)(node) {
                self.offer(next, distance + 1, parent);
            }
        }
        self.taken = self.queue.pop();
        #[cfg(feature = "trace")]
        self.recorder.log(if self.taken.is_some() { 't' } else { 'e' }, "");
        self.taken
    }
}
