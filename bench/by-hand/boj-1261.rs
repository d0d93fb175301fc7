//! The textbook 0-1 search, with a deque.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, columns) = (maze.len(), maze[0].len());
    let (mut broken, mut queue) =
        (vec![u32::MAX; rows * columns], VecDeque::from([(0usize, 0usize)]));
    broken[0] = 0;
    while let Some((r, c)) = queue.pop_front() {
        let here = broken[r * columns + c];
        for (r, c) in [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            if r < rows
                && c < columns
                && here + u32::from(maze[r][c] - b'0') < broken[r * columns + c]
            {
                broken[r * columns + c] = here + u32::from(maze[r][c] - b'0');
                match maze[r][c] {
                    b'0' => queue.push_front((r, c)),
                    _ => queue.push_back((r, c)),
                }
            }
        }
    }
    println!("{}", broken[rows * columns - 1]);
}
