//! Searches over a grid, as each one's arrival time at each cell.

use super::maze;
use super::record::{Recording, Run};
use anyhow::{ensure, Result};
use std::collections::{HashMap, HashSet};

const MAX_CELLS: usize = 4_000_000;

/// Cells are numbered row by row.
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    pub walls: Vec<bool>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Default)]
pub struct Layer {
    /// The earliest arrival at each cell.
    pub times: Vec<Option<u32>>,
    pub last: u32,
    /// From a start to the goal, or empty.
    pub path: Vec<usize>,
}

/// Where the row and the column lie among a search's dimensions.
pub struct Plane {
    pub size: (usize, usize),
    /// How many states each cell has in the dimensions that follow.
    inner: usize,
}

impl Plane {
    /// A pair that the input has a grid of; or else one large enough not to be a vertex and a flag.
    pub fn of(run: &Run, input: &[u8]) -> Option<Plane> {
        let mut pairs: Vec<_> =
            run.dimensions.windows(2).map(|pair| (pair[0], pair[1])).enumerate().collect();
        pairs.sort_by_key(|(_, size)| !run.bounds.contains(&format!("{size:?}")));
        let is_large = |size: (usize, usize)| size.0 * size.1 > MAX_CELLS;
        let in_input = pairs.iter().find(|(_, size)| {
            run.is_flood || !is_large(*size) && maze::find(input, *size).is_some()
        });
        let &(at, size) = in_input.or(pairs.iter().find(|(_, size)| size.0.min(size.1) > 2))?;
        Some(Plane { size, inner: run.dimensions[at + 2..].iter().product() })
    }

    fn cell(&self, node: u32) -> usize {
        node as usize / self.inner % (self.size.0 * self.size.1)
    }
}

impl Board {
    /// `planes` has the plane of each search's bounds, all of this `size`.
    pub fn new(
        (rows, columns): (usize, usize),
        recording: &Recording,
        planes: &HashMap<String, Option<Plane>>,
        layers: usize,
        input: &[u8],
    ) -> Result<Self> {
        let cells = rows * columns;
        ensure!(
            cells <= MAX_CELLS,
            "a grid of {rows}×{columns} is too large to show: the limit is 4 million cells"
        );
        let layers = vec![Layer { times: vec![None; cells], ..Layer::default() }; layers];
        let mut board = Board { rows, columns, walls: vec![false; cells], layers };
        let mut expanded = Vec::new();
        for run in &recording.runs {
            let Some(plane) = &planes[&run.bounds] else { continue };
            let layer = &mut board.layers[run.layer];
            for visit in &run.visits {
                let time = &mut layer.times[plane.cell(visit.node)];
                *time = Some(time.map_or(visit.distance, |time| time.min(visit.distance)));
            }
            expanded.extend(run.expanded().iter().map(|visit| plane.cell(visit.node)));
            if layer.path.is_empty() {
                board.layers[run.layer].path = match run.is_flood {
                    true => board.way_back(run),
                    false => run.path().iter().map(|&at| plane.cell(run.visits[at].node)).collect(),
                };
            }
        }
        for layer in &mut board.layers {
            layer.last = layer.times.iter().flatten().copied().max().unwrap_or(0);
        }
        let (bounds, blocked) = &recording.walls;
        if recording.runs.iter().any(|run| run.bounds == *bounds) {
            blocked.iter().for_each(|&cell| {
                board.walls[cell as usize] = board.first(cell as usize).is_none()
            });
        } else if let Some(symbols) = maze::find(input, (rows, columns)) {
            board.walls = board.shunned(&symbols, &expanded);
        }
        Ok(board)
    }

    /// The layer that got to `cell` first, and when. A tie goes to the one that was made first.
    pub fn first(&self, cell: usize) -> Option<(usize, u32)> {
        let arrivals =
            self.layers.iter().enumerate().filter_map(|(at, layer)| Some((at, layer.times[cell]?)));
        arrivals.min_by_key(|&(_, time)| time)
    }

    pub fn has_path(&self) -> bool {
        self.layers.iter().any(|layer| !layer.path.is_empty())
    }

    /// When the last thing happened.
    pub fn last(&self) -> u32 {
        self.layers.iter().map(|layer| layer.last.max(layer.found())).max().unwrap_or(0)
    }

    fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column, columns) = (cell / self.columns, cell % self.columns, self.columns);
        let up = (row > 0).then(|| cell - columns);
        let down = (row + 1 < self.rows).then_some(cell + columns);
        [up, down, (column > 0).then(|| cell - 1), (column + 1 < columns).then_some(cell + 1)]
            .into_iter()
            .flatten()
    }

    /// A flood keeps no parents, but each of its cells lies beside one of the step before.
    fn way_back(&self, flood: &Run) -> Vec<usize> {
        let Some(end) = flood.end() else { return Vec::new() };
        let end = flood.visits[end];
        let mut path = vec![end.node as usize];
        for step in flood
            .visits
            .chunk_by(|a, b| a.distance == b.distance)
            .rev()
            .filter(|step| step[0].distance < end.distance)
        {
            let here = path[path.len() - 1];
            let mut cells = step.iter().map(|visit| visit.node as usize);
            path.extend(cells.find(|&cell| self.beside(here).any(|next| next == cell)));
        }
        path.reverse();
        path
    }

    /// The cells of each symbol that the searches stood beside and never entered; and `#`.
    fn shunned(&self, symbols: &[&[u8]], expanded: &[usize]) -> Vec<bool> {
        let is_reached = |cell: usize| self.first(cell).is_some();
        let refused =
            expanded.iter().flat_map(|&cell| self.beside(cell)).filter(|&cell| !is_reached(cell));
        let mut walls: HashSet<_> = refused.map(|cell| symbols[cell]).collect();
        for cell in (0..symbols.len()).filter(|&cell| is_reached(cell)) {
            walls.remove(symbols[cell]);
        }
        walls.insert(b"#");
        symbols
            .iter()
            .enumerate()
            .map(|(cell, symbol)| !is_reached(cell) && walls.contains(symbol))
            .collect()
    }
}

impl Layer {
    /// When the path's end was reached.
    pub fn found(&self) -> u32 {
        self.path.len().saturating_sub(1) as u32
    }
}
