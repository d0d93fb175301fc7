//! Records what the searches do, in the file that `GRID_QUEUE_TRACE` names.

use crate::flood::cells_of;
use crate::recording::{Event, Line, EAGER_LINES};
use crate::{BitGrid, Cell, Node, Space};
use std::cell::RefCell;
use std::fmt::Debug;
use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Write};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The recording stops here. The program goes on, so that how it ends is known.
const MAX_LINES: usize = 10_000_000;

static LINES: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Its destructor writes what is left when the thread ends or calls `exit`.
    static OUT: Option<RefCell<BufWriter<File>>> = std::env::var_os("GRID_QUEUE_TRACE")
        .and_then(|path| OpenOptions::new().append(true).create(true).open(path).ok())
        .map(|file| RefCell::new(BufWriter::new(file)));
}

fn with_file(write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<()>) {
    let _ = OUT.try_with(|out| out.as_ref().map(|out| write(&mut out.borrow_mut())));
}

pub struct Recorder {
    search: Option<usize>,
    /// Of a flood's grid.
    size: Cell,
    has_goals: AtomicBool,
    /// How many pops or steps in a row have found nothing.
    idle: AtomicUsize,
    /// How many of the space's nodes need no description: those within bounds, or already told.
    described: AtomicUsize,
    made_at: &'static Location<'static>,
}

impl Recorder {
    #[track_caller]
    fn new(kind: fn(usize, String) -> Event, space: &impl Space, size: Cell) -> Self {
        static SEARCHES: AtomicUsize = AtomicUsize::new(0);
        let search = Some(SEARCHES.fetch_add(1, Relaxed));
        let recorder = Recorder {
            search,
            size,
            has_goals: AtomicBool::new(false),
            idle: AtomicUsize::new(0),
            described: AtomicUsize::new(space.count()),
            made_at: Location::caller(),
        };
        let (bounds, shape) = space.bounds().unwrap_or_default();
        recorder.log(kind(space.count(), bounds));
        recorder.log(Event::Shape(shape));
        recorder.log(Event::Place(recorder.made_at.to_string()));
        recorder
    }

    #[track_caller]
    pub fn search(space: &impl Space) -> Self {
        Self::new(Event::Search, space, (0, 0))
    }

    /// What is not free when the first flood of a set starts is a wall.
    #[track_caller]
    pub fn flood(free: &BitGrid) -> Self {
        static NEWEST_SET: AtomicUsize = AtomicUsize::new(0);
        let (recorder, size) = (Self::new(Event::Flood, &free.size, free.size), free.size);
        recorder.log(Event::Set(free.stamp));
        if NEWEST_SET.fetch_max(free.stamp, Relaxed) < free.stamp {
            let walls = (0..size.volume()).filter(|&at| !free.contains(Node::unpack(at, size)));
            walls.for_each(|wall| recorder.log(Event::Wall(wall)));
        }
        recorder
    }

    pub fn new_grid(size: &impl Space) {
        let columns = size.bounds().and_then(|(_, shape)| shape.sides.last().copied()).unwrap_or(1);
        write(Line(0, Event::NewGrid(size.count() / columns.max(1), columns)));
    }

    pub fn new_graph(first: usize) {
        write(Line(0, Event::NewGraph(first)));
    }

    pub fn name(&self, name: &str) {
        self.log(Event::Name(name.into()));
    }

    /// A push to a `BfsQueue`.
    pub fn push(&self, space: &impl Space, node: usize, is_new: bool) {
        self.arrive(space, node, is_new.then_some(Event::Reach(node)));
    }

    /// A push to a `CostQueue`.
    pub fn offer(&self, space: &impl Space, node: usize, is_cheaper: bool, distances: &[usize]) {
        self.arrive(space, node, is_cheaper.then(|| Event::Offer(node, distances[node])));
    }

    /// Pushes that were not `accepted` are drawn only in small graphs.
    fn arrive(&self, space: &impl Space, node: usize, accepted: Option<Event>) {
        if self.described.fetch_max(node + 1, Relaxed) == node && LINES.load(Relaxed) <= MAX_LINES {
            self.log(Event::State(node, describe(&space.node(node))));
        }
        match accepted {
            Some(event) => self.log(event),
            None if LINES.load(Relaxed) < EAGER_LINES => self.log(Event::Again(node)),
            None => {}
        }
    }

    pub fn pop(&self, gave_node: bool) {
        self.log(if gave_node { Event::Take } else { Event::Empty });
    }

    /// A node comes out of a `CostQueue`.
    pub fn settle(&self, node: usize) {
        self.log(Event::Settle(node));
        self.pop(true);
    }

    #[track_caller]
    pub fn seek<S: Space>(&self, space: &S, node: &S::Node) {
        self.log(match S::look_up(space, node, self.made_at) {
            Some(number) => Event::Seek(number),
            None => Event::Missed(describe(node)),
        });
    }

    /// A flood's frontier, as each tile with its cells.
    pub fn step(&self, patches: impl IntoIterator<Item = (usize, u64)>) {
        self.nodes(patches).for_each(|node| self.log(Event::Reach(node)));
        self.log(Event::Step);
    }

    pub fn touch(&self, goal: &BitGrid, patches: impl IntoIterator<Item = (usize, u64)>) {
        if !self.has_goals.swap(true, Relaxed) {
            self.nodes(goal.tiles.iter().copied().enumerate())
                .for_each(|node| self.log(Event::Seek(node)));
        }
        let touched = patches.into_iter().map(|(tile, cells)| (tile, cells & goal.tile(tile)));
        self.nodes(touched).take(1).for_each(|node| self.log(Event::Goal(node)));
    }

    fn nodes(
        &self,
        patches: impl IntoIterator<Item = (usize, u64)>,
    ) -> impl Iterator<Item = usize> {
        let size = self.size;
        let patches = patches.into_iter().filter(|patch| patch.1 != 0);
        patches
            .flat_map(move |(tile, cells)| cells_of(size, tile, cells))
            .map(move |cell| cell.pack(size))
    }

    /// A loop that never ends may ask an empty queue for ever, and twice says as much.
    fn log(&self, event: Event) {
        let is_idle = matches!(event, Event::Empty | Event::Step);
        let idle = if is_idle { self.idle.load(Relaxed).min(2) + 1 } else { 0 };
        self.idle.store(idle, Relaxed);
        if let Some(search) = self.search.filter(|_| idle <= 2) {
            write(Line(search, event));
        }
    }
}

/// One write for each line, so that those of two threads do not mingle.
fn write(line: Line) {
    let lines = LINES.fetch_add(1, Relaxed);
    if lines <= MAX_LINES {
        let line = if lines < MAX_LINES { line } else { Line(0, Event::TooLong) };
        with_file(|out| out.write_all(line.to_string().as_bytes()));
    }
    if lines < EAGER_LINES || lines == MAX_LINES {
        with_file(Write::flush);
    }
}

fn describe(state: &impl Debug) -> String {
    let text = format!("{:?}", state);
    text.char_indices().nth(1000).map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// A copy of a search has a past that was recorded as another's, so it records nothing.
impl Clone for Recorder {
    fn clone(&self) -> Self {
        let (has_goals, idle, described) = Default::default();
        Recorder { search: None, has_goals, idle, described, ..*self }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.log(Event::End);
        }
        with_file(Write::flush);
    }
}
