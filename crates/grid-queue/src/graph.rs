use crate::recording::Recorder;
use std::ops::{Bound, Range, RangeBounds};

/// An adjacency list. All edges share one vector, and a vertex's keep the order they were given in.
///
/// Vertices keep the numbers that the input has for them, from 0 or from 1.
///
/// ```
/// use grid_queue::{bfs, cheapest, Graph};
///
/// let graph = Graph::undirected(1..=3, [(2, 1), (2, 3)]);
/// let mut search = bfs(graph.size(), [1], |from| graph.neighbours(from));
/// assert_eq!(search.path_to(3), Some(vec![1, 2, 3]));
///
/// let roads = Graph::directed(0..3, [(0, 1, 5), (1, 2, 5), (0, 2, 11)]);
/// assert_eq!(cheapest(roads.size(), [0], |from| roads.steps(from)).steps_to(2), Some(10));
/// ```
#[derive(Clone, Debug)]
pub struct Graph<C = ()> {
    first: usize,
    /// The edges of `vertex` are `edges[ends[vertex]..ends[vertex + 1]]`.
    ends: Vec<u32>,
    edges: Vec<(u32, C)>,
}

/// `(from, to)` or `(from, to, cost)`, or a reference to either.
pub trait Edge<C> {
    /// Its ends and its cost.
    fn parts(self) -> (usize, usize, C);
}

impl Edge<()> for (usize, usize) {
    fn parts(self) -> (usize, usize, ()) {
        (self.0, self.1, ())
    }
}

impl<C> Edge<C> for (usize, usize, C) {
    fn parts(self) -> Self {
        self
    }
}

impl<C, E: Copy + Edge<C>> Edge<C> for &E {
    fn parts(self) -> (usize, usize, C) {
        (*self).parts()
    }
}

impl Graph {
    /// No vertices yet, for input that lists each vertex's neighbours in turn.
    pub fn new() -> Self {
        Graph { first: 0, ends: vec![0], edges: Vec::new() }
    }

    /// Gives the vertex that is being listed an edge.
    #[inline]
    pub fn add_neighbour(&mut self, to: usize) {
        assert!(to.max(self.edges.len()) < u32::MAX as usize, "the graph is too large");
        self.edges.push((to as u32, ()));
    }

    /// Ends the list of one vertex, and so begins that of the next.
    #[inline]
    pub fn end_vertex(&mut self) {
        self.ends.push(self.edges.len() as u32);
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Copy> Graph<C> {
    /// `vertices` is `0..n` or `1..=n`. O(vertices + edges). Panics on an edge outside them.
    #[track_caller]
    pub fn directed(
        vertices: impl RangeBounds<usize>,
        edges: impl IntoIterator<Item = impl Edge<C>>,
    ) -> Self {
        let edges: Vec<_> = edges.into_iter().map(Edge::parts).collect();
        let vertices = match (vertices.start_bound(), vertices.end_bound()) {
            (Bound::Included(&first), Bound::Excluded(&end)) => first..end,
            (Bound::Included(&first), Bound::Included(&last)) => first..last + 1,
            _ => panic!("the vertices must be a range such as 0..n or 1..=n"),
        };
        assert!(vertices.end.max(edges.len()) < u32::MAX as usize, "the graph is too large");
        let mut ends = vec![0; vertices.end + 1];
        for &(from, to, _) in &edges {
            let is_inside = vertices.contains(&from) && vertices.contains(&to);
            assert!(
                is_inside,
                "the edge ({}, {}) is outside the vertices {:?}",
                from, to, vertices
            );
            ends[from] += 1;
        }
        (1..ends.len()).for_each(|vertex| ends[vertex] += ends[vertex - 1]);
        // Filling each list from its end leaves `ends` at the lists' starts.
        let mut sorted: Vec<_> = edges.iter().map(|edge| (0, edge.2)).collect();
        for &(from, to, cost) in edges.iter().rev() {
            ends[from] -= 1;
            sorted[ends[from] as usize] = (to as u32, cost);
        }
        Recorder::new_graph(vertices.start);
        Graph { first: vertices.start, ends, edges: sorted }
    }

    /// As [`directed`](Self::directed), with each edge both ways.
    #[track_caller]
    pub fn undirected(
        vertices: impl RangeBounds<usize>,
        edges: impl IntoIterator<Item = impl Edge<C>>,
    ) -> Self {
        let edges = edges.into_iter().map(Edge::parts);
        Self::directed(vertices, edges.flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]))
    }

    /// The bounds for a search: one more than the last vertex.
    pub fn size(&self) -> usize {
        self.ends.len() - 1
    }

    /// Every vertex.
    pub fn vertices(&self) -> Range<usize> {
        self.first..self.size()
    }

    /// How many edges there are. An undirected one counts twice.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Where the edges from `vertex` lead. Panics on no vertex of the graph.
    #[track_caller]
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.steps(vertex).map(|(to, _)| to)
    }

    /// The same with their costs.
    #[track_caller]
    #[inline]
    pub fn steps(&self, vertex: usize) -> impl Iterator<Item = (usize, C)> + Clone + '_ {
        assert!(self.vertices().contains(&vertex), "{} is no vertex of the graph", { vertex });
        let edges = &self.edges[self.ends[vertex] as usize..self.ends[vertex + 1] as usize];
        edges.iter().map(|&(to, cost)| (to as usize, cost))
    }
}
