//! The textbook solution with one of the mistakes that solvers report, named by the argument.
//! The tests check that the samples and `contest stress` catch each, and pass `none`.

use grid_queue::{bfs, Cell, Grid, Queue};

const MISTAKES: [&str; 7] = [
    "none",
    "only-one-fire",
    "never-burns-as-zero",
    "enters-as-it-ignites",
    "misses-border-start",
    "dies-while-leaving",
    "eight-bit-minutes",
];

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    assert!(MISTAKES.contains(&&*mistake), "name one of {MISTAKES:?}");
    let mut input = judge_input::stdin();
    proconio::input! { from &mut input, size: (usize, usize) }
    match escape(&input.grid(size, b"#.JF"), &mistake) {
        Some(minutes) => println!("{minutes}"),
        None => println!("IMPOSSIBLE"),
    }
}

fn escape(maze: &Grid<u8>, mistake: &str) -> Option<usize> {
    let (rows, columns) = maze.size();
    let moves = |cell| maze.neighbours(cell).filter(|&next| maze[next] != b'#');
    let fires = maze.positions(b'F').take(if mistake == "only-one-fire" { 1 } else { usize::MAX });
    let never = if mistake == "never-burns-as-zero" { 0 } else { usize::MAX };
    let mut burns = Grid::new(maze.size(), never);
    bfs(maze.size(), fires, moves).for_each(|(cell, minute)| burns[cell] = minute);

    let mut seen = Grid::new(maze.size(), false);
    let mut queue: Queue<(Cell, usize)> = Queue::new();
    queue.push((maze.positions(b'J').next()?, 0));
    while let Some((cell, minute)) = queue.pop() {
        seen[cell] = true;
        if mistake == "dies-while-leaving" && burns[cell] == minute + 1 {
            continue;
        }
        let edge = cell.0 == 0 || cell.1 == 0 || cell.0 + 1 == rows || cell.1 + 1 == columns;
        if edge && !(mistake == "misses-border-start" && minute == 0) {
            return Some(
                (minute + 1) % if mistake == "eight-bit-minutes" { 256 } else { usize::MAX },
            );
        }
        let arrival = if mistake == "enters-as-it-ignites" { minute } else { minute + 1 };
        for next in moves(cell).filter(|&next| maze[next] == b'.' && arrival < burns[next]) {
            if !std::mem::replace(&mut seen[next], true) {
                queue.push((next, minute + 1));
            }
        }
    }
    None
}
