use super::bit_grid::{cells_of, LEFT, RIGHT};
use crate::recording::Recorder;
use crate::{BitGrid, Cell};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The cells that a flood reached in its latest step.
///
/// A flood takes the cells that it reaches out of a set of free cells, so several floods that share
/// the set compete for it. A step costs O(tiles under the frontier), and no distance is stored:
/// count the steps. Cells may be added to the set between steps.
///
/// # Panics
///
/// Every method panics on a set of another size than the flood's.
///
/// ```
/// use grid_queue::{BitGrid, Frontier};
///
/// let mut free = BitGrid::new((1, 9));
/// free.insert_row(0, b"....#....", b'.');
/// let mut water = Frontier::new(&mut free, [(0, 1)]);
/// water.advance(&mut free);
/// assert_eq!(water.cells().collect::<Vec<_>>(), [(0, 0), (0, 2)]);
///
/// let mut goal = BitGrid::new((1, 9));
/// goal.insert((0, 3));
/// assert_eq!(water.steps_to(&goal, &mut free), Some(1));
/// water.advance(&mut free);
/// assert!(water.is_empty() && free.contains((0, 5)));
/// ```
pub struct Frontier {
    size: Cell,
    patches: Vec<Patch>,
    /// For each tile, where its patch is. A stale entry is told by the patch's own `tile`.
    slots: Vec<u32>,
    /// Scratch for a step: the patches that stood at a door, as they were before it.
    leaving: Vec<(usize, u64)>,
    /// That of the free set from which the patches have their doors.
    stamp: usize,
    recorder: Recorder,
}

/// The part of a frontier that lies in one tile.
struct Patch {
    tile: usize,
    cells: u64,
    /// Every cell with a free neighbour in another tile. Away from these, a step is a few shifts.
    doors: u64,
}

impl Frontier {
    /// Starts a flood from `starts`, and takes them out of `free`. Panics outside the grid.
    #[track_caller]
    pub fn new(free: &mut BitGrid, starts: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = BitGrid::new(free.size);
        starts.into_iter().for_each(|cell| set.insert(cell));
        Self::from_set(free, &set)
    }

    /// As [`new`](Self::new), from a set.
    #[track_caller]
    pub fn from_set(free: &mut BitGrid, starts: &BitGrid) -> Self {
        let stamp = stamp(free, starts.size);
        let mut flood = Frontier {
            size: free.size,
            patches: Vec::with_capacity(free.tiles.len().min(1 << 14)),
            slots: vec![0; free.tiles.len()],
            leaving: Vec::new(),
            stamp,
            recorder: Recorder::flood(free),
        };
        for (tile, &cells) in starts.tiles.iter().enumerate().filter(|tile| *tile.1 != 0) {
            flood.take(free, tile, cells);
        }
        flood.recorder.step(flood.tiles());
        flood
    }

    /// Gives the flood a name in the pictures of `contest show`, and does nothing else.
    pub fn named(self, name: &str) -> Self {
        self.recorder.name(name);
        self
    }

    /// Whether the flood has died out.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    /// Whether a cell of the frontier is in `goal`. A flood enters only free cells, so a goal that
    /// is no start must be free too.
    #[inline]
    pub fn touches(&self, goal: &BitGrid) -> bool {
        assert!(goal.size == self.size, "the grids must have one size");
        self.recorder.touch(goal, self.tiles());
        self.tiles().any(|(tile, cells)| goal.tile(tile) & cells != 0)
    }

    /// The frontier's cells, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.tiles().flat_map(move |(tile, cells)| cells_of(self.size, tile, cells))
    }

    /// Moves to every free cell beside the frontier, and takes those out of `free`.
    #[inline(always)]
    pub fn advance(&mut self, free: &mut BitGrid) {
        self.follow(free);
        let (tiles, mut at) = (&mut free.tiles[..], 0);
        while let Some(patch) = self.patches.get_mut(at) {
            if patch.cells & patch.doors != 0 {
                self.leaving.push((patch.tile, patch.cells));
            }
            patch.cells = step(patch.cells, &mut tiles[patch.tile]);
            if patch.cells != 0 {
                at += 1;
            } else {
                self.patches.swap_remove(at);
                if let Some(moved) = self.patches.get(at) {
                    self.slots[moved.tile] = at as u32;
                }
            }
        }
        while let Some((tile, cells)) = self.leaving.pop() {
            self.enter(free, tile.wrapping_sub(free.stride), cells << 56);
            self.enter(free, tile + free.stride, cells >> 56);
            self.enter(free, tile.wrapping_sub(1), (cells & LEFT) << 7);
            self.enter(free, tile + 1, (cells & RIGHT) >> 7);
        }
        self.recorder.step(self.tiles());
    }

    /// Advances until the frontier touches `goal`, and returns the steps that took, or `None` if
    /// the flood dies out first. As for [`touches`](Self::touches), a goal must be free.
    pub fn steps_to(&mut self, goal: &BitGrid, free: &mut BitGrid) -> Option<usize> {
        self.follow(free);
        let mut steps = 0;
        loop {
            // In a corridor the frontier is one patch, which can cross its tile in registers.
            if let [patch] = &mut self.patches[..] {
                let stops = patch.doors | goal.tile(patch.tile);
                let (mut cells, mut open) = (patch.cells, free.tiles[patch.tile]);
                while cells & stops == 0 && cells != 0 {
                    cells = step(cells, &mut open);
                    self.recorder.step([(patch.tile, cells)]);
                    steps += 1;
                }
                (patch.cells, free.tiles[patch.tile]) = (cells, open);
            }
            if self.touches(goal) {
                return Some(steps);
            } else if self.is_empty() {
                return None;
            }
            self.advance(free);
            steps += 1;
        }
    }

    #[inline]
    fn tiles(&self) -> impl Iterator<Item = (usize, u64)> + Clone + '_ {
        self.patches.iter().map(|patch| (patch.tile, patch.cells))
    }

    /// If `free` is another set than before, or has gained cells, any cell may be a door.
    #[inline(always)]
    fn follow(&mut self, free: &mut BitGrid) {
        if self.stamp != free.stamp {
            self.stamp = stamp(free, self.size);
            self.patches.iter_mut().for_each(|patch| patch.doors = !0);
        }
    }

    #[inline(always)]
    fn enter(&mut self, free: &mut BitGrid, tile: usize, wave: u64) {
        let cells = wave & free.tile(tile);
        if cells != 0 {
            self.take(free, tile, cells);
        }
    }

    #[inline(always)]
    fn take(&mut self, free: &mut BitGrid, tile: usize, cells: u64) {
        free.tiles[tile] &= !cells;
        match self.patches.get_mut(self.slots[tile] as usize) {
            Some(patch) if patch.tile == tile => patch.cells |= cells,
            _ => {
                let doors = free.tile(tile.wrapping_sub(free.stride)) >> 56
                    | free.tile(tile + free.stride) << 56
                    | (free.tile(tile.wrapping_sub(1)) & RIGHT) >> 7
                    | (free.tile(tile + 1) & LEFT) << 7;
                self.slots[tile] = self.patches.len() as u32;
                self.patches.push(Patch { tile, cells, doors });
            }
        }
    }
}

/// Makes a set ready to be flooded, and returns its stamp.
#[cold]
fn stamp(free: &mut BitGrid, size: Cell) -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    assert!(free.size == size, "the grids must have one size");
    if free.stamp == 0 {
        free.tiles.resize((size.0 + 7) / 8 * free.stride, 0);
        free.stamp = NEXT.fetch_add(1, Relaxed);
    }
    free.stamp
}

/// One step within a tile: returns the `open` cells beside `cells`, which are then open no more.
#[inline(always)]
fn step(cells: u64, open: &mut u64) -> u64 {
    let next = (cells << 8 | cells >> 8 | (cells & !LEFT) >> 1 | (cells & !RIGHT) << 1) & *open;
    *open ^= next;
    next
}
