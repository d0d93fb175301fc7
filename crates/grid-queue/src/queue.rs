use std::collections::VecDeque;

/// A first-in, first-out queue. `push` and `pop` take amortised O(1).
///
/// ```
/// let mut queue = grid_queue::Queue::new();
/// queue.push('a');
/// queue.push('b');
/// assert_eq!((queue.pop(), queue.len()), (Some('a'), 1));
/// assert_eq!((queue.pop(), queue.pop()), (Some('b'), None));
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
