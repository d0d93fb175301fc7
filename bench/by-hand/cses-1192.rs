//! Counting Rooms with a queue loop that marks the map itself.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let (rows, columns) = (map.len(), map[0].len());
    let (mut rooms, mut queue) = (0, VecDeque::new());
    for row in 0..rows {
        for column in 0..columns {
            if map[row][column] != b'.' {
                continue;
            }
            rooms += 1;
            map[row][column] = b'#';
            queue.push_back((row, column));
            while let Some((r, c)) = queue.pop_front() {
                for (r, c) in
                    [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)]
                {
                    if r < rows && c < columns && map[r][c] == b'.' {
                        map[r][c] = b'#';
                        queue.push_back((r, c));
                    }
                }
            }
        }
    }
    println!("{rooms}");
}
