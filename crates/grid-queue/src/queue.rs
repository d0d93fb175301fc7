use std::collections::VecDeque;

/// A first-in, first-out queue. `push` and `pop` take amortised O(1).
///
/// With it you keep the tables that [`BfsQueue`](crate::BfsQueue) keeps for you. Mark a vertex when
/// it is pushed, and not when it is popped, or it may enter the queue many times.
///
/// ```
/// let edges = [vec![1, 2], vec![3], vec![3], vec![]];
/// let mut distance = [Some(0), None, None, None];
/// let mut queue = grid_queue::Queue::new();
/// queue.push((0, 0));
/// while let Some((vertex, steps)) = queue.pop() {
///     for &next in &edges[vertex] {
///         if distance[next].is_none() {
///             distance[next] = Some(steps + 1);
///             queue.push((next, steps + 1));
///         }
///     }
/// }
/// assert_eq!(distance, [0, 1, 1, 2].map(Some));
/// assert!(queue.is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Queue<T>(VecDeque<T>);

impl<T> Queue<T> {
    /// An empty queue.
    pub fn new() -> Self {
        Queue(VecDeque::new())
    }

    /// Adds `item` at the back.
    pub fn push(&mut self, item: T) {
        self.0.push_back(item);
    }

    /// Takes the item that has waited longest.
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    /// The number of items waiting.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self::new()
    }
}
