//! Redraws the whole maze each minute: fire spreads, then J marks every cell he could be in.

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut maze: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    let (rows, columns) = (maze.len(), maze[0].len());
    for minute in 1.. {
        let on_side = maze.iter().any(|row| row[0] == b'J' || row[columns - 1] == b'J');
        if on_side || maze[0].contains(&b'J') || maze[rows - 1].contains(&b'J') {
            println!("{minute}");
            break;
        }
        let mut next = maze.clone();
        for row in 0..rows {
            for column in 0..columns {
                let around = [
                    maze[row.saturating_sub(1)][column],
                    maze[(row + 1).min(rows - 1)][column],
                    maze[row][column.saturating_sub(1)],
                    maze[row][(column + 1).min(columns - 1)],
                ];
                if maze[row][column] != b'#' && around.contains(&b'F') {
                    next[row][column] = b'F';
                } else if maze[row][column] == b'.' && around.contains(&b'J') {
                    next[row][column] = b'J';
                }
            }
        }
        if next == maze {
            println!("IMPOSSIBLE");
            break;
        }
        maze = next;
    }
    Ok(())
}
