//! The inputs that the solutions are timed on. Each is the same on every run.

use fastrand::Rng;
use std::fmt::Write;

type Maze = Vec<Vec<u8>>;

/// A named shape of fire maze, for any side of 16 or more.
pub struct Family {
    pub name: &'static str,
    build: fn(usize, &mut Rng) -> Maze,
}

pub const FAMILIES: [Family; 8] = [
    Family { name: "open field", build: open_field },
    Family { name: "sealed room", build: sealed_room },
    Family { name: "no fire", build: no_fire },
    Family { name: "30% random walls", build: random_walls },
    Family { name: "horizontal snake", build: horizontal_snake },
    Family { name: "vertical snake", build: vertical_snake },
    Family { name: "perfect maze", build: perfect_maze },
    Family { name: "10,000 fires", build: many_fires },
];

impl Family {
    pub fn input(&self, side: usize) -> Vec<u8> {
        let rows = (self.build)(side, &mut Rng::with_seed(4179));
        [format!("{side} {side}\n").into_bytes(), rows.join(&b'\n'), vec![b'\n']].concat()
    }
}

/// A wall all round, and inside it what `cell` gives.
fn room(side: usize, mut cell: impl FnMut() -> u8) -> Maze {
    let edge = |at| at == 0 || at == side - 1;
    let mut row = |r| (0..side).map(|c| if edge(r) || edge(c) { b'#' } else { cell() }).collect();
    (0..side).map(&mut row).collect()
}

fn open_field(side: usize, _: &mut Rng) -> Maze {
    let mut maze = vec![vec![b'.'; side]; side];
    (maze[side / 2][side / 2], maze[0][0]) = (b'J', b'F');
    maze
}

fn sealed_room(side: usize, _: &mut Rng) -> Maze {
    let mut maze = room(side, || b'.');
    (maze[side / 2][side / 2], maze[1][1]) = (b'J', b'F');
    maze
}

/// The one exit is in the far corner, so the runner covers the whole room.
fn no_fire(side: usize, _: &mut Rng) -> Maze {
    let mut maze = room(side, || b'.');
    (maze[1][1], maze[side - 1][side - 2]) = (b'J', b'.');
    maze
}

/// Sealed, with a clearing round each start, so both floods run their full course.
fn random_walls(side: usize, rng: &mut Rng) -> Maze {
    let mut maze = room(side, || if rng.u8(0..10) < 3 { b'#' } else { b'.' });
    for (at, symbol) in [(side / 2, b'J'), (4, b'F')] {
        maze[at - 3..at + 3].iter_mut().for_each(|row| row[at - 3..at + 3].fill(b'.'));
        maze[at][at] = symbol;
    }
    maze
}

/// One corridor through the whole grid, with the fire at the runner's heels.
fn horizontal_snake(side: usize, _: &mut Rng) -> Maze {
    let mut maze = room(side, || b'#');
    for row in (1..side - 1).step_by(2) {
        maze[row][1..side - 1].fill(b'.');
        let turn = if row % 4 == 1 { side - 2 } else { 1 };
        maze[row + 1][turn] = b'.';
        if row + 3 == side {
            maze[row + 2][turn] = b'.';
        }
    }
    (maze[1][1], maze[1][2]) = (b'F', b'J');
    maze
}

fn vertical_snake(side: usize, rng: &mut Rng) -> Maze {
    let maze = horizontal_snake(side, rng);
    (0..side).map(|column| maze.iter().map(|row| row[column]).collect()).collect()
}

/// Carved by a depth-first walk, which gives long winding passages and many dead ends.
fn perfect_maze(side: usize, rng: &mut Rng) -> Maze {
    let mut maze = room(side, || b'#');
    let mut trail = vec![(1usize, 1usize)];
    while let Some(&(row, column)) = trail.last() {
        maze[row][column] = b'.';
        let (up, left) = (row.wrapping_sub(2), column.wrapping_sub(2));
        let mut moves = vec![(up, column), (row + 2, column), (row, left), (row, column + 2)];
        moves.retain(|&(r, c)| r < side - 1 && c < side - 1 && maze[r][c] == b'#');
        match rng.choice(moves) {
            Some((r, c)) => {
                maze[(row + r) / 2][(column + c) / 2] = b'.';
                trail.push((r, c));
            }
            None => drop(trail.pop()),
        }
    }
    // Sealed, so that every passage is flooded by one of the two.
    (maze[(side / 2) | 1][(side / 2) | 1], maze[1][1]) = (b'J', b'F');
    maze
}

/// One fire to a hundred cells.
fn many_fires(side: usize, rng: &mut Rng) -> Maze {
    let mut maze = vec![vec![b'.'; side]; side];
    maze[side / 2][side / 2] = b'J';
    let mut fires = 0;
    while fires < side * side / 100 {
        let cell = &mut maze[rng.usize(..side)][rng.usize(..side)];
        if *cell == b'.' {
            *cell = b'F';
            fires += 1;
        }
    }
    maze
}

/// Spaced digits with 20% walls, and open first and last rows.
pub fn game_map(side: usize) -> Vec<u8> {
    let mut rng = Rng::with_seed(1844);
    let mut text = format!("{side} {side}\n");
    for row in 0..side {
        let clear = row == 0 || row == side - 1;
        let cells: Vec<_> =
            (0..side).map(|_| if clear || rng.u8(0..5) > 0 { "1" } else { "0" }).collect();
        text += &(cells.join(" ") + "\n");
    }
    text.into_bytes()
}

/// Four random edges from each vertex.
pub fn graph(vertices: usize) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let mut text = format!("{vertices} 0\n");
    for _ in 0..vertices {
        let [a, b, c, d] = [(); 4].map(|()| rng.usize(..vertices));
        writeln!(text, "4 {a} {b} {c} {d}").expect("a String takes any text");
    }
    text.into_bytes()
}

/// Pairs of numbers up to 10¹⁸.
pub fn pairs(count: usize) -> Vec<u8> {
    let (mut rng, mut text) = (Rng::with_seed(2), format!("{count}\n"));
    for _ in 0..count {
        let [a, b] = [(); 2].map(|()| rng.u64(..=10u64.pow(18)));
        writeln!(text, "{a} {b}").expect("a String takes any text");
    }
    text.into_bytes()
}

/// Test cases of one to four numbers each.
pub fn lists(count: usize) -> Vec<u8> {
    let (mut rng, mut text) = (Rng::with_seed(3), format!("{count}\n"));
    for _ in 0..count {
        let list: Vec<_> =
            (0..rng.usize(1..=4)).map(|_| rng.u32(..1_000_000_000).to_string()).collect();
        writeln!(text, "{}\n{}", list.len(), list.join(" ")).expect("a String takes any text");
    }
    text.into_bytes()
}

/// One list of numbers below 10⁹.
pub fn numbers(count: usize) -> Vec<u8> {
    let mut rng = Rng::with_seed(4);
    let list = Vec::from_iter((0..count).map(|_| rng.u32(..1_000_000_000).to_string()));
    format!("{count}\n{}\n", list.join(" ")).into_bytes()
}

/// Words of up to 20 letters, one a line.
pub fn words(count: usize) -> Vec<u8> {
    let (mut rng, mut text) = (Rng::with_seed(5), format!("{count}\n"));
    for _ in 0..count {
        text.extend((0..rng.usize(1..=20)).map(|_| rng.lowercase()).chain(['\n']));
    }
    text.into_bytes()
}
