//! Sparse directed graphs, with loops, repeated edges and vertices out of reach.

fn main() {
    let mut random = stress_gen::Random::from_args();
    let vertices = random.size(1..=200);
    println!("{vertices} {}", random.int(0..=vertices - 1));
    for _ in 0..vertices {
        let edges = random.int(0..=4);
        print!("{edges}");
        for _ in 0..edges {
            print!(" {}", random.int(0..=vertices - 1));
        }
        println!();
    }
}
