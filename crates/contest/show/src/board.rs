//! Searches over a grid, as what became of each cell in each.

use super::graph::Graph;
use super::parts::Part;
use super::plane::{Plane, MAX_CELLS};
use super::record::{Run, Visit};
use super::story::{is_over_before, listed};
use anyhow::{ensure, Result};
use std::collections::{HashMap, HashSet, VecDeque};

pub struct Board {
    pub plane: Plane,
    pub walls: Vec<bool>,
    pub layers: Vec<Layer>,
    /// Each cell as the input has it, on a small grid where that is known.
    pub symbols: Vec<String>,
    /// On a small grid, queues are replayed one pop at a time. Otherwise a frame is a step.
    pub pops: Option<Graph>,
}

/// What one search made of one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Reached(u64),
    /// A flood came to it by a shortest way, at this step, and another had it.
    Refused(u64),
    /// Other floods had it or the way to it. Alone, this one would have come at this step.
    KeptOut(u64),
    /// The search stopped first. For a flood, the step at which it would have come alone.
    Stopped(Option<u64>),
    OutOfReach,
}

impl Fate {
    pub fn arrival(self) -> Option<u64> {
        match self {
            Fate::Reached(step) => Some(step),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Layer {
    pub fates: Vec<Fate>,
    /// The frame in which it came to each cell, if it did.
    pub frames: Vec<Option<u64>>,
    /// On a small grid, the cost of the step into each cell, where that is not 0.
    pub costs: HashMap<usize, u64>,
    pub is_weighted: bool,
    pub last: u64,
    pub starts: Vec<usize>,
    /// Those that are no walls.
    pub goals: Vec<usize>,
    /// From a start to the goal, or empty.
    pub path: Vec<usize>,
}

/// A search at a cell, whether or not it got in.
#[derive(Clone, Copy)]
pub struct Comer {
    pub layer: usize,
    pub step: u64,
    pub is_refused: bool,
}

impl Board {
    pub fn new(part: &Part<'_>, plane: &Plane) -> Result<Self> {
        let (cells, sides) = (plane.cells(), plane.sides.iter().map(usize::to_string));
        let size = sides.collect::<Vec<_>>().join("×");
        ensure!(
            cells <= MAX_CELLS,
            "a grid of {size} is too large to show: the limit is 4 million cells"
        );
        let symbols =
            part.symbols.iter().flatten().cycle().take(if plane.is_small() { cells } else { 0 });
        let pops = (plane.is_small() && part.runs.iter().all(|run| !run.is_flood))
            .then(|| Graph::new(part));
        let symbols = symbols.map(|symbol| contest_judge::text::window(symbol, 0, 12)).collect();
        let mut board =
            Board { plane: plane.clone(), walls: Vec::new(), layers: Vec::new(), symbols, pops };
        board.layers =
            (0..part.names.len()).map(|layer| board.layer(layer, &part.runs_of(layer))).collect();
        board.walls = board.find_walls(part);
        for layer in (0..part.names.len())
            .filter(|&layer| part.runs_of(layer).iter().all(|run| run.is_flood))
        {
            board.explain_flood(layer, &part.runs_of(layer), part);
            board.layers[layer].goals.retain(|&goal| !board.walls[goal]);
        }
        Ok(board)
    }

    fn layer(&self, number: usize, runs: &[&Run]) -> Layer {
        let is_finished = runs.iter().all(|run| run.is_finished())
            && runs.iter().any(|run| !run.visits.is_empty());
        let unreached = if is_finished { Fate::OutOfReach } else { Fate::Stopped(None) };
        let cells = self.plane.cells();
        let mut layer =
            Layer { fates: vec![unreached; cells], frames: vec![None; cells], ..Layer::default() };
        // A search that began after another had ended is played after it.
        let (mut before, mut began, mut ended) = (None, 0u64, 0u64);
        for round in runs.iter().flat_map(|run| run.rounds()) {
            if before.replace(round).is_some_and(|before| is_over_before(before, round)) {
                began = ended.saturating_add(1);
            }
            for visit in round {
                let (cell, frame) =
                    (self.plane.cell(visit.node), began.saturating_add(visit.distance));
                if layer.fates[cell].arrival().is_none_or(|earlier| visit.distance < earlier) {
                    (layer.fates[cell], layer.frames[cell]) =
                        (Fate::Reached(visit.distance), Some(frame));
                }
                (layer.last, ended) = (layer.last.max(visit.distance), ended.max(frame));
                layer.starts.extend(visit.is_start.then_some(cell));
            }
        }
        if let Some(graph) = &self.pops {
            for vertex in graph.vertices.iter().filter(|vertex| vertex.layer == number) {
                // A cost is certain only once its cell is popped.
                let (cell, last) = (self.plane.cell(vertex.node), graph.taken.len());
                layer.frames[cell] =
                    Some(
                        if graph.is_weighted { vertex.until.unwrap_or(last) } else { vertex.from }
                            as u64,
                    );
                let cost =
                    vertex.parent.map(|parent| vertex.distance - graph.vertices[parent].distance);
                layer.costs.extend(
                    cost.filter(|&cost| graph.is_weighted && cost > 0).map(|cost| (cell, cost)),
                );
            }
        }
        for run in runs {
            layer.is_weighted |= run.is_weighted;
            layer.goals.extend(run.goals.iter().map(|&goal| self.plane.cell(goal)));
            if layer.path.is_empty() {
                let cells =
                    || run.path().iter().map(|&at| self.plane.cell(run.visits[at].node)).collect();
                layer.path = if run.is_flood { self.way_back(run) } else { cells() };
            }
        }
        layer.goals.sort_unstable();
        layer
    }

    /// For floods, what no set had free. Otherwise the cells of each symbol that the searches stood
    /// beside and never entered, and `#`; but not a start's symbol, unless they went on to another.
    fn find_walls(&self, part: &Part<'_>) -> Vec<bool> {
        let cells = self.plane.cells();
        let is_reached: Vec<_> = (0..cells).map(|cell| self.first(cell).is_some()).collect();
        let sets: Vec<_> = part.runs.iter().filter(|run| !run.walls.is_empty()).collect();
        let mut votes = vec![0; cells];
        sets.iter().flat_map(|run| &run.walls).for_each(|&cell| votes[cell as usize] += 1);
        let Some(symbols) =
            part.symbols.as_ref().filter(|_| part.runs.iter().all(|run| !run.is_flood))
        else {
            return (0..cells)
                .map(|cell| votes[cell] == sets.len().max(1) && !is_reached[cell])
                .collect();
        };
        let symbol = |cell: usize| symbols[cell % symbols.len()];
        let expanded =
            part.runs.iter().flat_map(Run::expanded).map(|visit| self.plane.cell(visit.node));
        let refused =
            expanded.flat_map(|cell| self.plane.beside(cell)).filter(|&cell| !is_reached[cell]);
        let mut walls: HashSet<_> = refused.map(symbol).collect();
        let (starts, entered): (Vec<&Visit>, _) =
            part.runs.iter().flat_map(|run| &run.visits).partition(|it| it.is_start);
        let [starts, entered] = [starts, entered].map(|all| {
            HashSet::<_>::from_iter(all.iter().map(|it| symbol(self.plane.cell(it.node))))
        });
        walls.retain(|wall| !entered.contains(wall));
        walls.insert(b"#");
        walls.retain(|wall| !starts.contains(wall) || !entered.is_subset(&starts));
        (0..cells).map(|cell| !is_reached[cell] && walls.contains(symbol(cell))).collect()
    }

    /// A flood steps to every free side, so where it would have gone alone can be worked out.
    fn explain_flood(&mut self, layer: usize, floods: &[&Run], part: &Part<'_>) {
        let shares = |run: &&Run| floods.iter().any(|flood| flood.set == run.set);
        let (mut is_open, mut is_taken) =
            (vec![true; self.walls.len()], vec![false; self.walls.len()]);
        part.runs
            .iter()
            .filter(shares)
            .flat_map(|run| &run.walls)
            .for_each(|&cell| is_open[cell as usize] = false);
        for visit in part.runs.iter().filter(shares).flat_map(|run| &run.visits) {
            (is_open[visit.node as usize], is_taken[visit.node as usize]) = (true, true);
        }
        let mut alone = vec![None; is_open.len()];
        let mut queue =
            VecDeque::from_iter(self.layers[layer].starts.iter().map(|&start| (start, 0)));
        queue.iter().for_each(|&(start, _)| alone[start] = Some(0));
        while let Some((cell, step)) = queue.pop_front() {
            for next in self.plane.beside(cell).filter(|&next| is_open[next] && !self.walls[next]) {
                if alone[next].is_none() {
                    alone[next] = Some(step + 1);
                    queue.push_back((next, step + 1));
                }
            }
        }

        let steps = floods.iter().map(|flood| flood.reach()).max().unwrap_or(0);
        let has_died = floods.iter().all(|flood| flood.is_finished());
        let fates = &self.layers[layer].fates;
        let fate = |cell: usize| {
            let came = || {
                self.plane
                    .beside(cell)
                    .filter_map(|from| fates[from].arrival())
                    .min()
                    .filter(|&from| from < steps)
            };
            match (fates[cell], alone[cell]) {
                (reached @ Fate::Reached(_), _) => reached,
                (_, None) => Fate::OutOfReach,
                (_, Some(alone))
                    if is_taken[cell] && came().is_some_and(|from| from + 1 == alone) =>
                {
                    Fate::Refused(alone)
                }
                (_, Some(alone)) if has_died || alone <= steps => Fate::KeptOut(alone),
                (_, alone) => Fate::Stopped(alone),
            }
        };
        self.layers[layer].fates = (0..is_open.len()).map(fate).collect();
        let Layer { fates, frames, .. } = &mut self.layers[layer];
        for (fate, frame) in fates.iter().zip(frames) {
            if let Fate::Refused(step) = fate {
                *frame = Some(*step);
            }
        }
    }

    /// A flood keeps no parents, but each of its cells lies beside one of the step before.
    fn way_back(&self, flood: &Run) -> Vec<usize> {
        let Some(end) = flood.end().map(|end| flood.visits[end]) else { return Vec::new() };
        let mut path = vec![end.node as usize];
        let steps = flood.visits.chunk_by(|a, b| a.distance == b.distance).rev();
        for step in steps.filter(|step| step[0].distance < end.distance) {
            let here = path[path.len() - 1];
            let mut cells = step.iter().map(|visit| visit.node as usize);
            path.extend(cells.find(|&cell| self.plane.beside(here).any(|next| next == cell)));
        }
        path.reverse();
        path
    }

    /// The layer that got into `cell` first, and when.
    pub fn first(&self, cell: usize) -> Option<(usize, u64)> {
        let arrivals = self
            .layers
            .iter()
            .enumerate()
            .filter_map(|(at, layer)| Some((at, layer.fates[cell].arrival()?)));
        arrivals.min_by_key(|&(_, step)| step)
    }

    /// The searches that came to `cell`, the winner first.
    pub fn comers(&self, cell: usize) -> Vec<Comer> {
        let comer = |(layer, own): (usize, &Layer)| match own.fates[cell] {
            Fate::Reached(step) => Some(Comer { layer, step, is_refused: false }),
            Fate::Refused(step) => Some(Comer { layer, step, is_refused: true }),
            _ => None,
        };
        let mut comers: Vec<_> = self.layers.iter().enumerate().filter_map(comer).collect();
        comers.sort_by_key(|comer| (comer.is_refused, comer.step));
        comers
    }

    pub fn is_tie(&self, cell: usize) -> bool {
        self.layers.len() > 1
            && matches!(&self.comers(cell)[..], [first, second, ..] if second.is_refused && first.step == second.step)
    }

    /// Whether the cell is open, and yet no search could ever have come to it.
    pub fn is_cut_off(&self, cell: usize) -> bool {
        !self.walls[cell] && self.layers.iter().all(|layer| layer.fates[cell] == Fate::OutOfReach)
    }

    /// A sentence for each of the first few cells that one flood took from another: ties and goals come first.
    pub fn meetings(&self, names: &[String]) -> Vec<String> {
        const TOLD: usize = 4;
        let cells = (0..self.walls.len()).filter(|&cell| {
            self.layers.len() > 1
                && self.comers(cell).get(1).is_some_and(|second| second.is_refused)
        });
        let is_goal =
            |cell: usize| self.layers.iter().any(|layer| layer.goals.binary_search(&cell).is_ok());
        let mut cells: Vec<_> =
            cells.map(|cell| (!is_goal(cell), !self.is_tie(cell), cell)).collect();
        cells.sort_unstable();
        let tell = |&(.., cell): &(bool, bool, usize)| {
            let (comers, place) = (self.comers(cell), self.plane.label(cell));
            let (first, second) = (comers[0], comers[1]);
            let (winner, loser, step) = (&names[first.layer], &names[second.layer], first.step);
            let place = if is_goal(cell) { format!("the goal {place}") } else { place };
            match step == second.step {
                true => format!("a tie at {place}: {winner} and {loser} both come at step {step}, and {winner} moves first"),
                false => format!("{winner} wins {place} at step {step}; {loser} comes at step {}", second.step),
            }
        };
        let more = cells.len().checked_sub(TOLD + 1).map(|more| {
            format!("they meet at {} more", contest_judge::text::count(more + 1, "cell"))
        });
        cells.iter().take(TOLD).map(tell).chain(more).collect()
    }

    /// Where a goal was missed, a sentence on all the open cells that no search could come to.
    pub fn unreached(&self, part: &Part<'_>) -> Option<String> {
        let is_missed =
            part.symbols.is_some() && part.runs.iter().any(|run| !run.not_found().is_empty());
        let cells = Vec::from_iter(
            (0..self.walls.len()).filter(|&cell| is_missed && self.is_cut_off(cell)),
        );
        let labels = listed(cells.iter().map(|&cell| self.plane.label(cell)));
        (cells.len() > 1).then(|| format!("{} cells are out of reach: {labels}", cells.len()))
    }

    /// The last frame.
    pub fn last(&self) -> u64 {
        let last = || {
            self.layers.iter().flat_map(|layer| &layer.frames).flatten().copied().max().unwrap_or(0)
        };
        self.pops.as_ref().map_or_else(last, |graph| graph.taken.len() as u64)
    }
}

impl Layer {
    /// The frame in which the path's end was reached.
    pub fn found(&self) -> u64 {
        self.path.last().and_then(|&end| self.frames[end]).unwrap_or(0)
    }
}
