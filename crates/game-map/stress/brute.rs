//! No queue: lowers each cell's count from its neighbours' until nothing changes.

fn main() -> std::io::Result<()> {
    const UNREACHED: usize = usize::MAX / 2;
    let text = std::io::read_to_string(std::io::stdin())?;
    let map: Vec<Vec<&str>> = text.lines().skip(1).map(|row| row.split(' ').collect()).collect();
    let (rows, columns) = (map.len(), map[0].len());
    // With a margin all round, and a way in above the top left.
    let mut cells = vec![vec![UNREACHED; columns + 2]; rows + 2];
    cells[0][1] = 0;
    loop {
        let before = cells.clone();
        for r in 1..=rows {
            for c in (1..=columns).filter(|&c| map[r - 1][c - 1] == "1") {
                let best = cells[r - 1][c].min(cells[r + 1][c]).min(cells[r][c - 1]);
                cells[r][c] = cells[r][c].min(best.min(cells[r][c + 1]) + 1);
            }
        }
        if cells == before {
            break;
        }
    }
    match cells[rows][columns] {
        UNREACHED => println!("-1"),
        count => println!("{count}"),
    }
    Ok(())
}
