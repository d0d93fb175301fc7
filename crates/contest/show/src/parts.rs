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
    let (mut parts, mut first_node) = (Vec::<Part<'_>>::new(), 0);
    // What the searches of the last part have done, by their origin.
    let mut earlier = HashMap::<_, Earlier>::new();
    for run in runs {
        let (grids, plane) = &spaces[&run.shape];
        first_node = run.new_input.unwrap_or(first_node);
        let is_same_space =
            parts.last().is_some_and(|part| part.runs[0].shape.sides == run.shape.sides);
        let may_be_next_grid = grids.len() > 1 && !inputs_are_marked;
        let has_room = match earlier.get_mut(&origin(&run)) {
            Some(earlier) => !earlier.is_repeated_by(&run, may_be_next_grid),
            None => earlier.len() < colours,
        };
        if !is_same_space || run.new_input.is_some() || !has_room {
            parts.push(Part {
                runs: Vec::new(),
                names: Vec::new(),
                plane: plane.clone(),
                symbols: None,
                first_node,
            });
            earlier.clear();
        }
        earlier.entry(origin(&run)).or_default().add(&run);
        parts.last_mut().expect("one was pushed").runs.push(run);
    }

    for (shape, (grids, _)) in spaces {
        let mut theirs: Vec<_> =
            parts.iter_mut().filter(|part| part.runs[0].shape == shape).collect();
        let is_one_input = theirs.iter().skip(1).all(|part| part.runs[0].new_input.is_none());
        if grids.len() == 1 && is_one_input || grids.len() == theirs.len() {
            theirs
                .iter_mut()
                .zip(grids.iter().cycle())
                .for_each(|(part, grid)| part.symbols = Some(grid.clone()));
        }
    }
    parts.iter_mut().for_each(|part| part.name_layers());
    parts
}

/// A search's name, or else its place in the source.
fn origin(run: &Run) -> Option<String> {
    run.name.clone().or(run.place.clone())
}

/// What the searches of one origin have done so far.
#[derive(Default)]
struct Earlier {
    set: Option<usize>,
    was_stopped: bool,
    nodes: HashSet<u32>,
    /// Most places are passed once, so their nodes are hashed only if another search comes.
    unhashed: Vec<u32>,
}

impl Earlier {
    /// A loop over components comes back to one call too, but each of its searches runs to the end
    /// on nodes of its own; and floods that share their free cells are always on one grid.
    fn is_repeated_by(&mut self, run: &Run, may_be_next_grid: bool) -> bool {
        if run.set.is_some() {
            return run.set != self.set;
        }
        self.nodes.extend(self.unhashed.drain(..));
        may_be_next_grid
            || self.was_stopped
            || run.visits.iter().any(|visit| self.nodes.contains(&visit.node))
    }

    fn add(&mut self, run: &Run) {
        (self.set, self.was_stopped) = (run.set, !run.is_finished());
        self.unhashed.extend(run.visits.iter().map(|visit| visit.node));
    }
}

impl Part<'_> {
    /// Searches of one name share a layer, and so do the nameless ones of one place in the source.
    fn name_layers(&mut self) {
        let mut layers = Vec::<(Option<String>, Option<String>, usize)>::new();
        for run in &mut self.runs {
            run.layer =
                layers.iter().position(|layer| layer.0 == origin(run)).unwrap_or(layers.len());
            layers.extend((run.layer == layers.len()).then(|| (origin(run), run.name.clone(), 0)));
            layers[run.layer].2 += 1;
        }
        let nameless = layers.iter().filter(|layer| layer.1.is_none()).count();
        let name =
            |((_, name, count), number): ((_, Option<String>, _), usize)| match (count, nameless) {
                (1, 1) => name.unwrap_or("search".into()),
                (_, 1) => name.unwrap_or(format!("{count} searches")),
                _ => name.unwrap_or(format!("search {number}")),
            };
        self.names = layers.into_iter().zip(1..).map(name).collect();
    }

    pub fn runs_of(&self, layer: usize) -> Vec<&Run> {
        self.runs.iter().filter(|run| run.layer == layer).collect()
    }
}
