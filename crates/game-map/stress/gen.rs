//! Maps from nearly open to nearly cut, whose corners are seldom walls.

fn main() {
    let mut random = stress_gen::Random::from_args();
    let (rows, columns) = (random.size(1..=100), random.size(1..=100));
    let walls = random.pick(&[5, 15, 25, 35]);
    println!("{rows} {columns}");
    for row in 0..rows {
        let cell = |column| {
            let corner = (row, column) == (0, 0) || (row + 1, column + 1) == (rows, columns);
            ["1", "0"][usize::from(random.chance(if corner { 3 } else { walls }))]
        };
        println!("{}", (0..columns).map(cell).collect::<Vec<_>>().join(" "));
    }
}
