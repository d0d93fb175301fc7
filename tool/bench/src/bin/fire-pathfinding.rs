//! BOJ 4179 as a user of the pathfinding crate would write it.

use pathfinding::prelude::{bfs_reach, Matrix};
use std::io;

fn main() -> anyhow::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let maze = Matrix::from_rows(text.lines().skip(1).map(str::bytes))?;
    let find = |symbol| maze.items().filter(move |item| *item.1 == symbol).map(|item| item.0);

    // `None` is a root above all the starts. A cell's time is set when it is first offered.
    let flood = |symbol, deadline: &Matrix<u32>| {
        let mut times = Matrix::new(maze.rows, maze.columns, u32::MAX);
        let search = bfs_reach(None, |&from: &Option<(usize, usize)>| {
            let (mut next, time): (Vec<_>, _) = match from {
                None => (find(symbol).collect(), 0),
                Some(cell) => (maze.neighbours(cell, false).collect(), times[cell] + 1),
            };
            next.retain(|&cell| maze[cell] != b'#' && time < deadline[cell].min(times[cell]));
            next.iter().for_each(|&cell| times[cell] = time);
            next.into_iter().map(Some)
        });
        let on_edge = |(r, c)| r == 0 || c == 0 || r + 1 == maze.rows || c + 1 == maze.columns;
        let exit = search.flatten().find(|&cell| symbol == b'J' && on_edge(cell));
        (exit, times)
    };
    let (_, burns) = flood(b'F', &Matrix::new(maze.rows, maze.columns, u32::MAX));
    match flood(b'J', &burns) {
        (Some(exit), times) => println!("{}", times[exit] + 1),
        (None, _) => println!("IMPOSSIBLE"),
    }
    Ok(())
}
