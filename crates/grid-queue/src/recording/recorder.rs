//! Records what the searches do, in the file that `GRID_QUEUE_TRACE` names.

use crate::flood::cells_of;
use crate::recording::{Event, Line};
use crate::{BitGrid, Cell, Node, Space};
use std::cell::RefCell;
use std::fmt::Debug;
use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Write};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The recording stops here. The program goes on, so that how it ends is known.
const MAX_LINES: usize = 10_000_000;
/// So many lines are written at once, and then so many more that start or end a search.
const EAGER_LINES: usize = 20_000;
const URGENT_LINES: usize = 200_000;

static LINES: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Its destructor writes what is left when the thread ends or calls `exit`.
    static OUT: Option<RefCell<BufWriter<File>>> = std::env::var_os("GRID_QUEUE_TRACE")
        .and_then(|path| OpenOptions::new().append(true).create(true).open(path).ok())
        .map(|file| RefCell::new(BufWriter::new(file)));
}

fn with_file<T>(write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<T>) {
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
        let (search, made_at) = (Some(SEARCHES.fetch_add(1, Relaxed)), Location::caller());
        let ((has_goals, idle), described) = (Default::default(), space.count().into());
        let recorder = Recorder { search, size, has_goals, idle, described, made_at };
        let (bounds, shape) = space.bounds().unwrap_or_default();
        recorder.log(kind(space.count(), bounds));
        recorder.log(Event::Shape(shape));
        recorder.log(Event::Place(made_at.to_string()));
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
        write(Line(0, Event::NewGrid(size.count() / columns.max(1), columns)), true);
    }

    pub fn new_graph(first: usize) {
        write(Line(0, Event::NewGraph(first)), true);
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

    /// Pushes that were not `accepted` are drawn only in small graphs, so most get no line.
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
        self.log_cells(Event::Reach, patches);
        self.log(Event::Step);
    }

    pub fn touch(&self, goal: &BitGrid, patches: impl Iterator<Item = (usize, u64)>) {
        if !self.has_goals.swap(true, Relaxed) {
            self.log_cells(Event::Seek, goal.tiles.iter().copied().enumerate());
        }
        self.log_cells(Event::Goal, patches.map(|(tile, cells)| (tile, cells & goal.tile(tile))));
    }

    fn log_cells(&self, kind: fn(usize) -> Event, patches: impl IntoIterator<Item = (usize, u64)>) {
        let cells = patches.into_iter().flat_map(|(tile, cells)| cells_of(self.size, tile, cells));
        cells.for_each(|cell| self.log(kind(cell.pack(self.size))));
    }

    /// A loop that never ends may ask an empty queue for ever, and twice says as much.
    fn log(&self, event: Event) {
        use Event::{Empty, Goal, Missed, Name, Place, Seek, Step};
        let is_idle = matches!(event, Empty | Step);
        let idle = if is_idle { self.idle.load(Relaxed).min(2) + 1 } else { 0 };
        self.idle.store(idle, Relaxed);
        let is_urgent = matches!(event, Place(_) | Name(_) | Empty | Seek(_) | Goal(_) | Missed(_));
        if let Some(search) = self.search.filter(|_| idle <= 2) {
            write(Line(search, event), is_urgent || idle == 2);
        }
    }
}

/// Only whole lines reach the file, so that those of two threads do not mingle. It gets a `[` before
/// any are held back, and the `]` with them, so it shows whether a killed program took some along.
fn write(line: Line, is_urgent: bool) {
    static URGENT: AtomicUsize = AtomicUsize::new(0);
    let lines = LINES.fetch_add(1, Relaxed);
    let line = if lines < MAX_LINES { line } else { Line(0, Event::TooLong) };
    let may_wait = (EAGER_LINES..MAX_LINES).contains(&lines)
        && !(is_urgent && URGENT.fetch_add(1, Relaxed) < URGENT_LINES);
    if lines <= MAX_LINES {
        with_file(|out| {
            if may_wait && out.buffer().is_empty() {
                out.get_mut().write_all(b"[\n")?;
                out.write_all(b"]\n")?;
            }
            out.write_all(line.to_string().as_bytes())?;
            let is_due = !may_wait || out.buffer().len() > out.capacity() / 2;
            is_due.then(|| out.flush()).transpose()
        });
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
