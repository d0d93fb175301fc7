//! Seven searches, each written on grid-queue and by hand: `searches WORK queue|hand`.
//!
//! It prints the answer and the seconds that the search took, without making the input. One process
//! runs one search, so that each pays for fresh memory, as it does at a judge.

mod by_hand;
mod on_queues;

use fastrand::Rng;
use grid_queue::{Graph, Grid};
use std::hint::black_box;
use std::time::Instant;

const SIDE: usize = 1000;
const WALL: u8 = b'#';
const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [work, form] = &args[..] else { panic!("usage: searches WORK queue|hand") };
    let (form, mut rng) = (usize::from(form == "hand"), Rng::with_seed(1));
    match work.as_str() {
        "grid" => time([on_queues::grid, by_hand::grid][form], &maze(20, &mut rng)),
        "state" => time([on_queues::state, by_hand::state][form], &maze(20, &mut rng)),
        "rooms" => time([on_queues::rooms, by_hand::rooms][form], &maze(60, &mut rng)),
        "zero-one" => time([on_queues::zero_one, by_hand::zero_one][form], &maze(50, &mut rng)),
        "dijkstra" => time([on_queues::dijkstra, by_hand::dijkstra][form], &roads(&mut rng)),
        "hashed" => time([on_queues::puzzle, by_hand::puzzle][form], &[2, 1, 3, 4, 5, 6, 7, 8, 0]),
        "short" => {
            let pairs: Vec<_> = (0..3000).map(|_| [(); 2].map(|()| rng.usize(..10_000))).collect();
            time([on_queues::registers, by_hand::registers][form], &pairs[..]);
        }
        _ => panic!("there is no work called {work}"),
    }
}

fn time<T: ?Sized>(search: fn(&T) -> usize, input: &T) {
    let started = Instant::now();
    let answer = search(black_box(input));
    println!("{answer} {}", started.elapsed().as_secs_f64());
}

/// Random walls, on `percent` of the cells below the first row.
fn maze(percent: u8, rng: &mut Rng) -> Grid<u8> {
    let cell = |at| if at >= SIDE && rng.u8(..100) < percent { WALL } else { b'.' };
    Grid::from_vec((SIDE, SIDE), (0..SIDE * SIDE).map(cell).collect())
}

fn roads(rng: &mut Rng) -> Graph<usize> {
    const TOWNS: usize = 200_000;
    let road = |_| (rng.usize(..TOWNS), rng.usize(..TOWNS), rng.usize(1..=1_000_000_000));
    Graph::undirected(0..TOWNS, (0..2 * TOWNS).map(road))
}

/// The boards that one slide of the 8-puzzle leads to.
fn slides(tiles: [u8; 9]) -> impl Iterator<Item = [u8; 9]> {
    let gap = tiles.iter().position(|&tile| tile == 0).expect("a board has a gap");
    let sides = [(gap > 2, -3), (gap < 6, 3), (gap % 3 > 0, -1), (gap % 3 < 2, 1)];
    sides.into_iter().filter(|side| side.0).map(move |(_, step)| {
        let mut next = tiles;
        next.swap(gap, gap.wrapping_add_signed(step));
        next
    })
}

/// The four commands of BOJ 9019.
fn commands(n: usize) -> [usize; 4] {
    [n * 2 % 10_000, (n + 9999) % 10_000, n % 1000 * 10 + n / 1000, n % 10 * 1000 + n / 10]
}
