//! Sparse directed graphs, with loops, repeated edges and vertices out of reach.

fn main() {
    let mut random = stress_gen::Random::from_args();
    let vertices = random.size(1..=random.limit(1_000_000, 200));
    let mut text = format!("{vertices} {}\n", random.int(0..=vertices - 1));
    for _ in 0..vertices {
        let edges = random.int(0..=4);
        let neighbours = random.list(edges, 0..=vertices - 1);
        text += &stress_gen::spaced([edges].into_iter().chain(neighbours));
        text += "\n";
    }
    print!("{text}");
}
