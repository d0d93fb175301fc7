//! Mazes with a wall nearly all round and few fires, so that runners are trapped or only just
//! win; and now and then a corridor that takes more than 255 minutes.

fn main() {
    let mut random = stress_gen::Random::from_args();
    let corridor = random.chance(3);
    let (rows, columns) = if corridor {
        (3, random.favouring(1..=random.limit(1000, 330), 250..=330))
    } else {
        // A side under 3 puts the runner on the edge, so such mazes are kept rare.
        let least = random.weighted(&[(1, 1), (3, 5)]);
        let most = random.limit(1000, 130);
        (random.size(least..=most), random.size(least..=most))
    };
    let margin = usize::from(rows > 2 && columns > 2 && random.chance(90));
    let last_column = if corridor { margin } else { columns - 1 - margin };
    let runner = (
        random.favouring(0..=rows - 1, margin..=rows - 1 - margin),
        random.favouring(0..=columns - 1, margin..=last_column),
    );

    // Weights are in ten-thousandths.
    let walls = random.pick(&[0, 1000, 2000, 3500]);
    let gaps = (random.pick(&[1, 2, 4, 1000]) * 5000 / (rows + columns) as u32).min(9000);
    let fires = (random.pick(&[0, 1, 1, 2, 4]) * 10_000 / (rows * columns) as u32).min(3000) + 1;

    println!("{rows} {columns}");
    for row in 0..rows {
        let mut line = String::new();
        for column in 0..columns {
            let edge = row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
            let (open, wall, fire) = match (corridor, edge) {
                (true, _) if row == 1 && column > 0 => (10_000, 1, 1),
                (true, _) => (1, 10_000, 1),
                (false, true) => (gaps, 10_000 - gaps, fires),
                (false, false) => (10_000 - walls, walls + 1, fires),
            };
            let cell = random.weighted(&[('#', wall), ('.', open), ('F', fire)]);
            line.push(if (row, column) == runner { 'J' } else { cell });
        }
        println!("{line}");
    }
}
