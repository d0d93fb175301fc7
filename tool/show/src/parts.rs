//! Which searches belong in one picture. An input with several test cases has a part for each.

use super::maze;
use super::palette::COLOURS;
use super::plane::Plane;
use super::record::{Recording, Run};
use contest_judge::text;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Of a grid whose symbols are listed.
const MAX_MAP_SIDE: usize = 200;

/// Searches of one space and one test case. A case that made none has no `runs`.
#[derive(Default)]
pub struct Part<'a> {
    pub runs: Vec<Run>,
    /// A name for each colour.
    pub names: Vec<String>,
    /// Where the searches are on a grid.
    pub plane: Option<Plane>,
    /// That grid's cells in the input, if it is sure which they are.
    pub symbols: Option<Vec<&'a [u8]>>,
    /// The recording ends within this part, so nothing is known of where its searches have not been.
    pub is_cut: bool,
    /// Its grid's size in the input, and how many grids and graphs had been made by then.
    size: Option<(usize, usize)>,
    input: usize,
}

/// `lines` is how many lines the answer has, and one more if the run failed.
pub fn split(recording: Recording, input: &[u8], lines: usize, has_failed: bool) -> Vec<Part<'_>> {
    let (Recording { runs, inputs, is_cut, .. }, mut planes) = (recording, HashMap::new());
    let mut found = HashMap::new();
    let find = |size: Option<_>| Rc::new(size.map_or(Vec::new(), |size| maze::find(input, size)));
    let mut grids = |size| Rc::clone(found.entry(size).or_insert_with(|| find(size)));
    // What the searches of the last part have done, by their origin.
    let (mut parts, mut earlier) = (Vec::<Part<'_>>::new(), HashMap::<_, Earlier>::new());
    for run in runs {
        let plane = planes.entry(run.shape.clone());
        let plane = plane.or_insert_with(|| Plane::of(&run, input, &inputs)).clone();
        let (size, input) = (plane.as_ref().map(Plane::size_in_input), run.input.0);
        let may_be_next_grid = inputs.len() < 2 && grids(size).len() > 1;
        let may_be_next_case = inputs.len() < 2 && grids(size).len() != 1 && lines > 1;
        let has_room = match earlier.get_mut(&origin(&run)) {
            // A search with no start has no nodes by which to tell a component from a test case.
            Some(earlier) if may_be_next_case && (earlier.had_no_start || run.has_no_start()) => {
                false
            }
            Some(earlier) => !earlier.is_repeated_by(&run, may_be_next_grid),
            None => earlier.len() < COLOURS.len(),
        };
        let is_same =
            |part: &Part<'_>| part.runs[0].shape.sides == run.shape.sides && part.input == input;
        if !has_room || !parts.last().is_some_and(is_same) {
            parts.push(Part { plane, size, input, ..Part::default() });
            earlier.clear();
        }
        earlier.entry(origin(&run)).or_default().add(&run);
        let part = parts.last_mut().expect("one was pushed");
        part.is_cut |= is_cut && !run.is_dropped;
        part.runs.push(run);
    }
    parts.iter_mut().rev().take(1).for_each(|last| last.is_cut = is_cut);

    // A grid that no search ran on is a test case too, if the input and the answer have room for it.
    let searched = HashSet::<_>::from_iter(parts.iter().map(|part| part.input));
    let idle = (1..).zip(inputs).filter(|(input, _)| !searched.contains(input));
    let idle = Vec::from_iter(idle.map(|(input, size)| Part { input, size, ..Part::default() }));
    let (total, mut counts) = (parts.len() + idle.len(), HashMap::<_, usize>::new());
    parts.iter().chain(&idle).for_each(|part| *counts.entry(part.size).or_default() += 1);
    let mut fits = |size| {
        grids(size).len() == counts[&size] || has_failed && grids(size).len() > counts[&size]
    };
    let has_lines = lines == total || lines > total && parts.len() > 1;
    let is_whole = idle.iter().all(|part| has_lines && fits(part.size));
    parts.extend(idle.into_iter().take(if is_whole { total } else { parts.is_empty().into() }));
    parts.extend(parts.is_empty().then(Part::default));
    parts.sort_by_key(|part| part.input);

    let mut sizes = HashMap::<_, Vec<_>>::new();
    parts.iter_mut().for_each(|part| sizes.entry(part.size).or_default().push(part));
    for (size, theirs) in sizes {
        let (grids, count) = (grids(size), theirs.len());
        let is_one = grids.len() == 1 && theirs[0].input == theirs[count - 1].input;
        let is_sure =
            is_one || grids.len() == count || has_failed && is_whole && grids.len() > count;
        for (at, part) in theirs.into_iter().enumerate() {
            part.symbols = is_sure.then(|| grids[at % grids.len()].clone());
            part.name_layers();
        }
    }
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
    has_left_nodes: bool,
    had_no_start: bool,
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
            || self.has_left_nodes
            || run.visits.iter().any(|visit| self.nodes.contains(&visit.node))
    }

    fn add(&mut self, run: &Run) {
        (self.set, self.has_left_nodes) = (run.set, !run.waiting().is_empty());
        self.had_no_start = run.has_no_start();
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
                (_, 1) => name.unwrap_or("searches".into()),
                _ => name.unwrap_or(format!("search {number}")),
            };
        self.names = layers.into_iter().zip(1..).map(name).collect();
    }

    /// The word for how far its searches have come.
    pub fn unit(&self) -> &'static str {
        self.runs.iter().find(|run| run.is_weighted).map_or("step", Run::unit)
    }

    /// What its paths are called.
    pub fn path_name(&self) -> &'static str {
        match self.runs.iter().any(|run| !run.has_goals() && run.end().is_some()) {
            true => "path to the last node taken",
            false => "path",
        }
    }

    /// The rows of its grid as the input has them, if that is known, with at least this `width` a cell.
    pub fn map(&self, width: usize) -> Vec<String> {
        let size = self.size.filter(|size| size.0.max(size.1) <= MAX_MAP_SIDE);
        let Some((symbols, (_, columns))) = self.symbols.as_ref().zip(size) else { return vec![] };
        let symbols = Vec::from_iter(symbols.iter().map(|symbol| text::window(symbol, 0, 12)));
        let width = symbols.iter().map(|symbol| symbol.len() + 1).fold(width, usize::max);
        let cell = |symbol: &String| format!("{symbol:>width$}");
        symbols.chunks(columns.max(1)).map(|row| row.iter().map(cell).collect()).collect()
    }

    pub fn runs_of(&self, layer: usize) -> Vec<&Run> {
        self.runs.iter().filter(|run| run.layer == layer).collect()
    }
}
