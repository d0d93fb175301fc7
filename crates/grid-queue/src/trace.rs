//! Records what the searches do, in the file that `GRID_QUEUE_TRACE` names.
//!
//! A line is a letter, a search's number and a value. docs/show.md lists the letters.

use crate::{BitGrid, Cell, Node};
use std::cell::RefCell;
use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The first lines are written at once, so that a small run is whole even if it is killed.
const EAGER_LINES: usize = 20_000;
/// The program is stopped here: its picture would be refused anyway.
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

pub struct Recorder(usize);

impl Recorder {
    pub fn new(kind: char, bounds: impl Node) -> Self {
        static SEARCHES: AtomicUsize = AtomicUsize::new(0);
        let recorder = Recorder(SEARCHES.fetch_add(1, Relaxed));
        recorder.log(kind, format_args!("{} {:?}", bounds.volume(), bounds));
        recorder
    }

    /// What is not free when the first flood starts is a wall.
    pub fn flood(free: &BitGrid) -> Self {
        static HAS_WALLS: AtomicBool = AtomicBool::new(false);
        let (recorder, size) = (Self::new('F', free.size), free.size);
        if !HAS_WALLS.swap(true, Relaxed) {
            let walls = (0..size.volume()).filter(|&at| !free.contains(Node::unpack(at, size)));
            walls.for_each(|wall| recorder.log('w', wall));
        }
        recorder
    }

    pub fn name(&self, name: &str) {
        self.log('N', name.replace(['\r', '\n'], " "));
    }

    /// Edges to nodes already seen are drawn only in small graphs.
    pub fn offer(&self, node: usize, seen: bool) {
        if !seen || LINES.load(Relaxed) < EAGER_LINES {
            self.log(if seen { 'a' } else { 'r' }, node);
        }
    }

    pub fn step(&self, size: Cell, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|cell| self.log('r', cell.pack(size)));
        self.log('s', "");
    }

    pub fn goal(&self, size: Cell, cell: Option<Cell>) {
        cell.into_iter().for_each(|cell| self.log('g', cell.pack(size)));
    }

    pub fn log(&self, kind: char, value: impl Display) {
        with_file(|out| match LINES.fetch_add(1, Relaxed) {
            MAX_LINES.. => {
                let _ = out.write_all(b"X 0 \n").and_then(|()| out.flush());
                std::process::exit(1)
            }
            // One write for each line, so that those of two threads do not mingle.
            lines => {
                out.write_all(format!("{} {} {}\n", kind, self.0, value).as_bytes())?;
                if lines < EAGER_LINES {
                    out.flush()
                } else {
                    Ok(())
                }
            }
        });
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        with_file(Write::flush);
    }
}
