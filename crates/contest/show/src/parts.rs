//! Which searches belong in one picture. An input with several test cases has a part for each.

use super::maze;
use super::plane::Plane;
use super::record::Run;
use std::collections::{HashMap, HashSet};

/// Searches of one space and one test case.
pub struct Part<'a> {
    pub runs: Vec<Run>,
    /// A name for each colour.
    pub names: Vec<String>,
    /// Where the searches are on a grid.
    pub plane: Option<Plane>,
    /// That grid's cells in the input, if it is sure which they are.
    pub symbols: Option<Vec<&'a [u8]>>,
    /// The number of a graph's first vertex.
    pub first_node: usize,
}

/// A part has at most so many `colours`.
pub fn split(runs: Vec<Run>, input: &[u8], colours: usize) -> Vec<Part<'_>> {
    let mut spaces = HashMap::new();
    for run in &runs {
        spaces.entry(run.shape.clone()).or_insert_with(|| {
            let plane = Plane::of(run, input);
            let grids = plane.iter().flat_map(|plane| maze::find(input, plane.size_in_input()));
            (grids.collect::<Vec<_>>(), plane)
        });
    }
    let inputs_are_marked = runs.iter().skip(1).any(|run| run.new_input.is_some());
    let (mut parts, mut open, mut first_node) = (Vec::<Part<'_>>::new(), Open::default(), 0);
    for run in runs {
        let (grids, plane) = &spaces[&run.shape];
        first_node = run.new_input.unwrap_or(first_node);
        let is_same_space =
            parts.last().is_some_and(|part| part.runs[0].shape.sides == run.shape.sides);
        let may_be_next_grid = grids.len() > 1 && !inputs_are_marked;
        if !is_same_space
            || run.new_input.is_some()
            || open.is_repeated_by(&run, may_be_next_grid)
            || open.is_full(&run, colours)
        {
            parts.push(Part {
                runs: Vec::new(),
                names: Vec::new(),
                plane: plane.clone(),
                symbols: None,
                first_node,
            });
            open = Open::default();
        }
        open.add(&run);
        parts.last_mut().expect("one was pushed").runs.push(run);
    }

    for (shape, (grids, _)) in spaces {
        let mut theirs: Vec<_> =
            parts.iter_mut().filter(|part| part.runs[0].shape == shape).collect();
        if grids.len() == 1 || grids.len() == theirs.len() {
            theirs
                .iter_mut()
                .zip(grids.iter().cycle())
                .for_each(|(part, grid)| part.symbols = Some(grid.clone()));
        }
    }
    parts.iter_mut().for_each(|part| part.name_layers(colours));
    parts
}

/// What the searches of the part being filled have done, by where they were started.
#[derive(Default)]
struct Open {
    places: HashMap<Option<String>, Earlier>,
    names: HashSet<Option<String>>,
}

#[derive(Default)]
struct Earlier {
    set: Option<usize>,
    was_stopped: bool,
    nodes: HashSet<u32>,
    /// Most places are passed once, so their nodes are hashed only if another search comes.
    unhashed: Vec<u32>,
}

fn origin(run: &Run) -> Option<String> {
    run.place.clone().or(run.name.clone())
}

impl Open {
    /// A loop over components comes back to one call too, but each of its searches runs to the end
    /// on nodes of its own; and floods that share their free cells are always on one grid.
    fn is_repeated_by(&mut self, run: &Run, may_be_next_grid: bool) -> bool {
        let Some(earlier) = self.places.get_mut(&origin(run)) else { return false };
        if run.set.is_some() {
            return run.set != earlier.set;
        }
        earlier.nodes.extend(earlier.unhashed.drain(..));
        may_be_next_grid
            || earlier.was_stopped
            || run.visits.iter().any(|visit| earlier.nodes.contains(&visit.node))
    }

    fn is_full(&self, run: &Run, colours: usize) -> bool {
        self.names.len() == colours && !self.names.contains(&run.name)
    }

    fn add(&mut self, run: &Run) {
        let earlier = self.places.entry(origin(run)).or_default();
        (earlier.set, earlier.was_stopped) = (run.set, !run.is_finished());
        earlier.unhashed.extend(run.visits.iter().map(|visit| visit.node));
        self.names.insert(run.name.clone());
    }
}

impl Part<'_> {
    /// Searches of one name share a layer, and so do the nameless when there are too many.
    fn name_layers(&mut self, colours: usize) {
        let (total, nameless) =
            (self.runs.len(), self.runs.iter().filter(|run| run.name.is_none()).count());
        for (run, number) in self.runs.iter_mut().zip(1..) {
            let name = run.name.clone().unwrap_or_else(|| match nameless {
                1 => "search".into(),
                _ if total <= colours => format!("search {number}"),
                _ => format!("{nameless} searches"),
            });
            run.layer =
                self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
            if run.layer == self.names.len() {
                self.names.push(name);
            }
        }
    }

    /// For each layer, a line on how its searches ended.
    pub fn endings(&self) -> Vec<String> {
        let ending = |(layer, name)| {
            let runs: Vec<_> = self.runs.iter().filter(|run| run.layer == layer).collect();
            let visits = || runs.iter().flat_map(|run| &run.visits);
            // A graph's steps are those of its queue.
            let unit = if runs[0].is_weighted {
                "cost"
            } else if self.plane.is_some() {
                "step"
            } else {
                "distance"
            };
            let Some(last) = visits().map(|visit| visit.distance).max() else {
                return format!("{name} had no start");
            };
            let found = runs.iter().find_map(|run| Some((run, run.visits[run.goal()?])));
            let how = match found {
                Some((run, goal)) => {
                    format!("reached its goal {} at {unit} {}", run.label(goal.node), goal.distance)
                }
                None if runs.iter().all(|run| run.is_finished()) => {
                    format!("had nowhere to go after {unit} {last}")
                }
                None => match runs.iter().find_map(|run| Some((run, run.visits[run.end()?]))) {
                    Some((run, end)) => format!(
                        "was stopped by the solution at {}, at {unit} {}",
                        run.label(end.node),
                        end.distance
                    ),
                    None => format!("was stopped by the solution at {unit} {last}"),
                },
            };
            let has_missed = found.is_none() && runs.iter().any(|run| !run.goals.is_empty());
            let starts =
                visits().filter(|visit| visit.distance == 0 && visit.parent.is_none()).count();
            let starts = if starts > 1 { format!(", from {starts} starts") } else { String::new() };
            format!("{name} {how}{starts}{}", if has_missed { ", and reached no goal" } else { "" })
        };
        self.names.iter().enumerate().map(ending).collect()
    }
}
