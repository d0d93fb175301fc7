//! Reading what `grid-queue` recorded. docs/show.md has the format.

use anyhow::{bail, Context, Result};
use contest_judge::text;
use std::collections::{BTreeMap, HashSet};

pub struct Recording {
    pub runs: Vec<Run>,
    /// The cells that were not free, and the bounds of the flood that saw them.
    pub walls: (String, Vec<u32>),
}

/// One search.
#[derive(Default)]
pub struct Run {
    pub name: Option<String>,
    /// Which colour it has. Several searches may share one.
    pub layer: usize,
    pub is_flood: bool,
    /// The search's letter, then its bounds as Rust prints them: `B((4, 5), 2)`.
    pub bounds: String,
    /// The numbers in `bounds`.
    pub dimensions: Vec<usize>,
    /// In the order that they were reached.
    pub visits: Vec<Visit>,
    /// Edges to nodes already seen: from a visit, to a node.
    pub other_edges: Vec<(u32, u32)>,
    /// For each node taken from the queue, how many had been reached when the next was.
    pub queue_ends: Vec<u32>,
    /// The queue ran dry.
    pub finished: bool,
    /// The nodes that it was asked for and found; for a flood, only the first.
    goals: HashSet<u32>,
    steps: u32,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub node: u32,
    pub distance: u32,
    /// The visit that queued it. A start has none, and a flood keeps none.
    pub parent: Option<u32>,
}

impl Recording {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.ends_with(b"X 0 \n") {
            bail!("the searches are too large to show: the limit is 10 million events, which is about 4 million cells or vertices");
        }
        let (mut runs, mut walls) = (BTreeMap::new(), <(String, Vec<u32>)>::default());
        // A program that was killed may have left half a line.
        for line in String::from_utf8_lossy(bytes)
            .split_inclusive('\n')
            .filter_map(|l| l.strip_suffix('\n'))
        {
            read_line(line, &mut runs, &mut walls).with_context(|| {
                format!("grid-queue and contest differ in version: cannot read `{line:.40}`")
            })?;
        }
        Ok(Recording { runs: runs.into_values().collect(), walls })
    }

    /// Gives each search a layer, and returns the layers' names. Searches of one name share a
    /// layer, and so do the nameless when there are too many. Those past `most` are dropped.
    pub fn group(&mut self, most: usize) -> Vec<String> {
        let nameless = self.runs.iter().filter(|run| run.name.is_none()).count();
        let (total, mut names) = (self.runs.len(), Vec::new());
        for (run, number) in self.runs.iter_mut().zip(1..) {
            let name = run.name.clone().unwrap_or_else(|| match nameless {
                1 => "search".into(),
                _ if total <= most => format!("search {number}"),
                _ => format!("{nameless} searches"),
            });
            run.layer = names.iter().position(|known| *known == name).unwrap_or(names.len());
            if run.layer == names.len() && names.len() < most {
                names.push(name);
            }
        }
        self.runs.retain(|run| run.layer < most);
        names
    }
}

fn read_line(
    line: &str,
    runs: &mut BTreeMap<u32, Run>,
    walls: &mut (String, Vec<u32>),
) -> Option<()> {
    let (kind, rest) = line.split_once(' ')?;
    let (search, value) = rest.split_once(' ')?;
    let run = runs.entry(search.parse().ok()?).or_default();
    let current = (run.queue_ends.len() as u32).checked_sub(1);
    match kind {
        "B" | "F" => {
            let (volume, bounds) = value.split_once(' ')?;
            let volume: usize = volume.parse().ok()?;
            let numbers: Vec<usize> =
                bounds.split(['(', ')', ',', ' ']).flat_map(str::parse).collect();
            // A node type of the user's own may print in any way.
            let is_tuple = bounds.starts_with('(')
                && numbers.iter().try_fold(1usize, |all, &n| all.checked_mul(n)) == Some(volume);
            run.dimensions = if is_tuple && volume > 0 { numbers } else { vec![volume.max(1)] };
            (run.is_flood, run.bounds) = (kind == "F", format!("{kind}{bounds}"));
        }
        "N" => run.name = Some(text::window(value.as_bytes(), 0, 100)),
        "w" => {
            walls.0.clone_from(&run.bounds);
            walls.1.push(value.parse().ok()?);
        }
        "r" => {
            let distance = match current {
                Some(parent) => run.visits.get(parent as usize)?.distance + 1,
                None => run.steps,
            };
            run.visits.push(Visit { node: value.parse().ok()?, distance, parent: current });
            run.queue_ends.last_mut().into_iter().for_each(|end| *end += 1);
        }
        "a" => run.other_edges.extend(current.zip(value.parse().ok())),
        "t" => run.queue_ends.push(run.visits.len() as u32),
        "e" => run.finished = true,
        "s" => run.steps += 1,
        "g" if run.is_flood && !run.goals.is_empty() => {}
        "g" => run.goals.extend(value.parse::<u32>()),
        _ => return None,
    }
    Some(())
}

impl Run {
    /// The visit that the search was after: its farthest goal, or else where the solution stopped it.
    pub fn end(&self) -> Option<usize> {
        match self.goals.is_empty() {
            false => self.visits.iter().rposition(|visit| self.goals.contains(&visit.node)),
            true => self.queue_ends.len().checked_sub(1).filter(|_| !self.finished),
        }
    }

    /// The visits from a start to [`end`](Self::end), by their parents.
    pub fn path(&self) -> Vec<usize> {
        let parent = |&at: &usize| self.visits[at].parent.map(|parent| parent as usize);
        let mut path: Vec<_> = std::iter::successors(self.end(), parent).collect();
        path.reverse();
        path
    }

    /// The visits whose neighbours were asked for.
    pub fn expanded(&self) -> &[Visit] {
        &self.visits[..self.queue_ends.len().saturating_sub(usize::from(!self.finished))]
    }
}
