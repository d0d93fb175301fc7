//! Searches over a grid, as what became of each cell in each.

use super::graph::Graph;
use super::parts::Part;
use super::plane::{Plane, MAX_CELLS};
use super::record::{label, Run, Visit};
use super::story::{is_over_before, listed};
use anyhow::{ensure, Result};
use contest_judge::text;
use std::collections::{HashMap, HashSet};
use std::iter::successors;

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
    /// It is in a queue at this cost, and a cheaper way could still come.
    Waiting(u64),
    /// A flood came to it by a shortest way, at this step, and another had it.
    Refused(u64),
    /// Other floods had it or the way to it. Alone, this one would have come at this step.
    KeptOut(u64),
    /// A flood ended first. Alone, it would have come at this step.
    Stopped(u64),
    /// No way leads there from a flood's starts.
    OutOfReach,
    NeverPushed,
    /// The recording ends first.
    Unknown,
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
    /// The cell from which it came to each.
    pub parents: Vec<Option<u32>>,
    /// On a small grid, the cost of the move into each cell, where that is not 0.
    pub costs: HashMap<usize, u64>,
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
    /// It waits, or was kept out.
    pub is_outside: bool,
}

impl Board {
    pub fn new(part: &Part<'_>, plane: &Plane) -> Result<Self> {
        let (cells, sides) = (plane.cells(), plane.sides.iter().map(usize::to_string));
        let size = sides.collect::<Vec<_>>().join("×");
        ensure!(
            cells <= MAX_CELLS,
            "a grid of {size} is too large to show: the limit is 4 million cells"
        );
        let symbols = part.symbols.iter().filter(|_| plane.is_small()).flatten().cycle();
        let symbols = symbols.take(cells).map(|symbol| text::window(symbol, 0, 12)).collect();
        let has_queues = part.runs.iter().all(|run| !run.is_flood);
        let pops = (plane.is_small() && has_queues).then(|| Graph::new(part));
        let mut board =
            Board { plane: plane.clone(), walls: Vec::new(), layers: Vec::new(), symbols, pops };
        board.layers = (0..part.names.len()).map(|layer| board.layer(layer, part)).collect();
        board.walls = board.find_walls(part);
        let is_flood = |&layer: &usize| part.runs_of(layer).iter().all(|run| run.is_flood);
        for layer in (0..part.names.len()).filter(is_flood).filter(|_| !part.is_cut) {
            board.explain_flood(layer, &part.runs_of(layer), part);
            board.layers[layer].goals.retain(|&goal| !board.walls[goal]);
        }
        Ok(board)
    }

    fn layer(&self, number: usize, part: &Part<'_>) -> Layer {
        let runs = part.runs_of(number);
        let (cells, mut layer) = (self.plane.cells(), Layer::default());
        layer.fates = vec![if part.is_cut { Fate::Unknown } else { Fate::NeverPushed }; cells];
        (layer.frames, layer.parents) = (vec![None; cells], vec![None; cells]);
        // A search that began after another had ended is played after it.
        let (mut before, mut began, mut ended) = (None, 0u64, 0u64);
        for (run, round) in runs.iter().flat_map(|run| run.rounds().map(move |it| (run, it))) {
            if before.replace(round).is_some_and(|before| is_over_before(before, round)) {
                began = ended.saturating_add(1);
            }
            for visit in round {
                let cell = self.plane.cell(visit.node);
                if layer.fates[cell].arrival().is_some_and(|earlier| earlier <= visit.distance) {
                    continue;
                }
                let parent = visit.parent.map(|at| run.visits[at as usize].node);
                layer.parents[cell] = parent.map(|node| self.plane.cell(node) as u32);
                if !visit.is_final {
                    (layer.fates[cell], layer.frames[cell]) =
                        (Fate::Waiting(visit.distance), Some(ended));
                    continue;
                }
                let frame = began.saturating_add(visit.distance);
                (layer.fates[cell], layer.frames[cell]) =
                    (Fate::Reached(visit.distance), Some(frame));
                (layer.last, ended) = (layer.last.max(visit.distance), ended.max(frame));
                layer.starts.extend(visit.is_start.then_some(cell));
            }
        }
        if let Some(graph) = &self.pops {
            for vertex in graph.vertices.iter().filter(|vertex| vertex.layer == number) {
                // A cost is certain only once its cell is popped.
                let popped = vertex.until.unwrap_or(graph.taken.len());
                let frame = if graph.is_weighted { popped } else { vertex.from };
                let cell = self.plane.cell(vertex.node);
                layer.frames[cell] = Some(frame as u64);
                let before = vertex.parent.map_or(0, |parent| graph.vertices[parent].distance);
                if graph.is_weighted && vertex.distance > before {
                    layer.costs.insert(cell, vertex.distance - before);
                }
            }
        }
        // A flood keeps no parents, but each of its cells lies beside one of the step before.
        for (cell, fate) in layer.fates.iter().enumerate().filter(|_| runs[0].is_flood) {
            let Fate::Reached(step @ 1..) = *fate else { continue };
            let is_before = |&from: &usize| layer.fates[from] == Fate::Reached(step - 1);
            layer.parents[cell] = self.plane.beside(cell).find(is_before).map(|from| from as u32);
        }
        let end = runs.iter().find_map(|run| Some(self.plane.cell(run.visits[run.end()?].node)));
        layer.path = successors(end, |&cell| Some(layer.parents[cell]? as usize)).collect();
        layer.path.reverse();
        layer.goals =
            runs.iter().flat_map(|run| &run.goals).map(|&goal| self.plane.cell(goal)).collect();
        layer.goals.sort_unstable();
        layer
    }

    /// For floods, what no set had free. Otherwise the cells of each symbol that the searches stood
    /// beside and never entered, and `#`; but not a start's symbol, unless they went on to another.
    fn find_walls(&self, part: &Part<'_>) -> Vec<bool> {
        let cells = self.plane.cells();
        let mut is_reached = vec![false; cells];
        let visits = || part.runs.iter().flat_map(|run| &run.visits);
        visits().for_each(|visit| is_reached[self.plane.cell(visit.node)] = true);
        let sets: Vec<_> = part.runs.iter().filter(|run| !run.walls.is_empty()).collect();
        let mut votes = vec![0; cells];
        sets.iter().flat_map(|run| &run.walls).for_each(|&cell| votes[cell as usize] += 1);
        let has_floods = part.runs.iter().any(|run| run.is_flood);
        let Some(symbols) = part.symbols.as_ref().filter(|_| !has_floods) else {
            let is_wall = |cell: usize| votes[cell] == sets.len().max(1) && !is_reached[cell];
            return (0..cells).map(is_wall).collect();
        };
        let symbol = |cell: usize| symbols[cell % symbols.len()];
        let expanded =
            part.runs.iter().flat_map(Run::expanded).map(|visit| self.plane.cell(visit.node));
        let refused =
            expanded.flat_map(|cell| self.plane.beside(cell)).filter(|&cell| !is_reached[cell]);
        let mut walls: HashSet<_> = refused.map(symbol).collect();
        let (starts, entered): (Vec<&Visit>, _) = visits().partition(|it| it.is_start);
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
        let (sharers, cells) = (part.runs.iter().filter(shares), self.walls.len());
        let (mut is_open, mut is_taken) = (vec![true; cells], vec![false; cells]);
        sharers.clone().flat_map(|run| &run.walls).for_each(|&cell| is_open[cell as usize] = false);
        for visit in sharers.flat_map(|run| &run.visits) {
            (is_open[visit.node as usize], is_taken[visit.node as usize]) = (true, true);
        }
        let (mut alone, starts) = (vec![None; cells], self.layers[layer].starts.clone());
        let open = |cell| self.plane.beside(cell).filter(|&to| is_open[to] && !self.walls[to]);
        grid_queue::bfs(cells, starts, open).for_each(|(at, step)| alone[at] = Some(step as u64));

        // The steps that it was told to take, even if they led nowhere.
        let steps = floods.iter().map(|flood| flood.steps.saturating_sub(1)).max().unwrap_or(0);
        let has_died = floods.iter().all(|flood| flood.waiting().is_empty());
        let fates = &self.layers[layer].fates;
        let fate = |cell: usize| {
            let before = || self.plane.beside(cell).filter_map(|from| fates[from].arrival()).min();
            let came = || before().map(|step| step + 1).filter(|&step| step <= steps);
            match (fates[cell], alone[cell]) {
                (reached @ Fate::Reached(_), _) => reached,
                (_, None) => Fate::OutOfReach,
                (_, Some(alone)) if is_taken[cell] && came() == Some(alone) => Fate::Refused(alone),
                (_, Some(alone)) if has_died || alone <= steps => Fate::KeptOut(alone),
                (_, Some(alone)) => Fate::Stopped(alone),
            }
        };
        self.layers[layer].fates = (0..cells).map(fate).collect();
        let Layer { fates, frames, .. } = &mut self.layers[layer];
        for (fate, frame) in fates.iter().zip(frames) {
            if let Fate::Refused(step) = fate {
                *frame = Some(*step);
            }
        }
    }

    /// The layer that got into `cell` first, and when.
    pub fn first(&self, cell: usize) -> Option<(usize, u64)> {
        let arrival = |layer: usize| Some((layer, self.layers[layer].fates[cell].arrival()?));
        (0..self.layers.len()).filter_map(arrival).min_by_key(|&(_, step)| step)
    }

    /// The searches that came to `cell`, the winner first.
    pub fn comers(&self, cell: usize) -> Vec<Comer> {
        let comer = |(layer, own): (usize, &Layer)| match own.fates[cell] {
            Fate::Reached(step) => Some(Comer { layer, step, is_outside: false }),
            Fate::Waiting(step) | Fate::Refused(step) => {
                Some(Comer { layer, step, is_outside: true })
            }
            _ => None,
        };
        let mut comers: Vec<_> = self.layers.iter().enumerate().filter_map(comer).collect();
        comers.sort_by_key(|comer| (comer.is_outside, comer.step));
        comers
    }

    /// Where one search kept another out of `cell`: the winner, and the first that lost.
    fn contest(&self, cell: usize) -> Option<(Comer, Comer)> {
        let comers = if self.layers.len() > 1 { self.comers(cell) } else { Vec::new() };
        let has_lost = |it: &&Comer| self.layers[it.layer].fates[cell] == Fate::Refused(it.step);
        Some((*comers.first()?, *comers.get(1).filter(has_lost)?))
    }

    pub fn is_tie(&self, cell: usize) -> bool {
        self.contest(cell).is_some_and(|(first, second)| first.step == second.step)
    }

    /// Whether the cell is open, and yet no flood could ever have come to it.
    pub fn is_cut_off(&self, cell: usize) -> bool {
        !self.walls[cell] && self.layers.iter().all(|layer| layer.fates[cell] == Fate::OutOfReach)
    }

    /// A sentence for each of the first few cells that one flood took from another: ties and goals come first.
    pub fn meetings(&self, names: &[String]) -> Vec<String> {
        const TOLD: usize = 4;
        let is_goal = |cell: usize| self.layers.iter().any(|layer| layer.is_goal(cell));
        let cells = (0..self.walls.len()).filter_map(|cell| Some((cell, self.contest(cell)?)));
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_cached_key(|&(cell, _)| (!is_goal(cell), !self.is_tie(cell)));
        let tell = |&(cell, (first, second)): &(usize, (Comer, Comer))| {
            let place = self.plane.label(cell);
            let (winner, loser, step) = (&names[first.layer], &names[second.layer], first.step);
            let place = if is_goal(cell) { format!("the goal {place}") } else { place };
            match step == second.step {
                true => format!("a tie at {place}: {winner} and {loser} both come at step {step}, and {winner} moves first"),
                false => format!("{winner} wins {place} at step {step}; {loser} comes at step {}", second.step),
            }
        };
        let rest = || format!("they meet at {}", text::count(cells.len() - TOLD, "more cell"));
        cells.iter().take(TOLD).map(tell).chain((cells.len() > TOLD).then(rest)).collect()
    }

    /// A sentence on the cells that no queue was given and no flood could come to, in any state. With
    /// no wall known, they are not said to be open.
    pub fn unreached(&self) -> Option<String> {
        let ((rows, columns), all) = (self.plane.size_in_input(), self.walls.len());
        let is_left = |cell: usize| {
            let mut fates = self.layers.iter().map(|layer| layer.fates[cell]);
            !self.walls[cell] && fates.all(|it| matches!(it, Fate::OutOfReach | Fate::NeverPushed))
        };
        let is_always_left = |&cell: &usize| (cell..all).step_by(rows * columns).all(is_left);
        let cells = Vec::from_iter((0..rows * columns).filter(is_always_left));
        let sides = if rows * columns == all { &self.plane.sides[..] } else { &[rows, columns] };
        let labels = listed(cells.iter().map(|&cell| label(cell, sides)));
        let noun = if self.walls.contains(&true) { "open cell" } else { "cell" };
        let what = if self.is_cut_off(*cells.first()?) { "out of reach" } else { "never pushed" };
        Some(format!("{} {what}: {labels}", text::count(cells.len(), noun)))
    }

    /// The last frame.
    pub fn last(&self) -> u64 {
        let frames = self.layers.iter().flat_map(|layer| &layer.frames).flatten().copied();
        self.pops.as_ref().map(|graph| graph.taken.len() as u64).or(frames.max()).unwrap_or(0)
    }
}

impl Layer {
    pub fn is_goal(&self, cell: usize) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// The frame in which the path's end was reached.
    pub fn found(&self) -> u64 {
        self.path.last().and_then(|&end| self.frames[end]).unwrap_or(0)
    }
}
