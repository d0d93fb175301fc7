//! Steps between cells, in two dimensions or three.

use crate::Node;

/// `(row, column)`, counted from 0 at the top left.
pub type Cell = (usize, usize);

/// Up, down, left and right.
pub const FOUR: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// Those of [`FOUR`], then the diagonals.
pub const EIGHT: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
/// A knight's moves.
pub const KNIGHT: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// One either way along each of three axes.
pub const SIX: [(isize, isize, isize); 6] =
    [(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)];

/// A [`Cell`], or a `(layer, row, column)`.
pub trait Point: Node + PartialEq {
    /// An `isize` for each axis.
    type Step: Copy + 'static;
    /// The steps to the points that share a side with this one.
    const SIDES: &'static [Self::Step];
    /// Stepping below 0 wraps to a huge number, which is outside any grid.
    fn plus(self, step: Self::Step) -> Self;
    /// Whether it lies in a grid of this size.
    fn is_within(self, size: Self) -> bool;
    /// The last axis.
    fn column(&mut self) -> &mut usize;
}

impl Point for Cell {
    type Step = (isize, isize);
    const SIDES: &'static [Self::Step] = &FOUR;
    #[inline]
    fn plus(self, step: Self::Step) -> Self {
        (self.0.wrapping_add_signed(step.0), self.1.wrapping_add_signed(step.1))
    }
    #[inline]
    fn is_within(self, size: Self) -> bool {
        self.0 < size.0 && self.1 < size.1
    }
    fn column(&mut self) -> &mut usize {
        &mut self.1
    }
}

impl Point for (usize, usize, usize) {
    type Step = (isize, isize, isize);
    const SIDES: &'static [Self::Step] = &SIX;
    #[inline]
    fn plus(self, step: Self::Step) -> Self {
        let (row, column) = (self.1, self.2).plus((step.1, step.2));
        (self.0.wrapping_add_signed(step.0), row, column)
    }
    #[inline]
    fn is_within(self, size: Self) -> bool {
        self.0 < size.0 && (self.1, self.2).is_within((size.1, size.2))
    }
    fn column(&mut self) -> &mut usize {
        &mut self.2
    }
}

/// Where each of `steps` leads `from`, as far as that lies in a grid of `size`.
///
/// ```
/// use grid_queue::{bfs, directions, moves, FOUR, KNIGHT};
///
/// let board = (8, 8);
/// assert_eq!(bfs(board, [(0, 0)], |from| moves(board, from, &KNIGHT)).steps_to((7, 7)), Some(6));
/// assert_eq!(moves(board, (0, 7), &[(0, 1), (3, -3)]).collect::<Vec<_>>(), [(3, 4)]);
/// assert_eq!(directions(&[(0, 0), (1, 0), (1, 1)], &FOUR, "UDLR"), "DR");
/// ```
pub fn moves<P: Point>(size: P, from: P, steps: &[P::Step]) -> Moves<'_, P> {
    Moves { size, from, steps: steps.iter() }
}

/// The iterator that [`moves`] returns.
#[derive(Clone)]
pub struct Moves<'a, P: Point> {
    size: P,
    from: P,
    steps: std::slice::Iter<'a, P::Step>,
}

/// The iterator that [`Grid::neighbours`](crate::Grid::neighbours) returns.
pub type Neighbours<P = Cell> = Moves<'static, P>;

impl<P: Point> Iterator for Moves<'_, P> {
    type Item = P;

    #[inline]
    fn next(&mut self) -> Option<P> {
        let (size, from) = (self.size, self.from);
        self.steps.by_ref().map(|&step| from.plus(step)).find(|to| to.is_within(size))
    }
}

/// A letter for each move along `path`, where `letters` has one for each of `steps`: `"UDLR"` for
/// [`FOUR`]. Panics if their numbers differ, or if a move is none of the steps.
pub fn directions<P: Point>(path: &[P], steps: &[P::Step], letters: &str) -> String {
    assert_eq!(letters.chars().count(), steps.len(), "each step needs one letter");
    let letter = |pair: &[P]| {
        let found =
            steps.iter().zip(letters.chars()).find(|(step, _)| pair[0].plus(**step) == pair[1]);
        found.unwrap_or_else(|| panic!("no step leads from {:?} to {:?}", pair[0], pair[1])).1
    };
    path.windows(2).map(letter).collect()
}
