//! Prints one valid input. Take every choice from `random`, and a failure shrinks by itself.

fn main() {
    let mut random = stress_gen::Random::from_args();
    let count = random.size(1..=100);
    println!("{count}");
    for _ in 0..count {
        println!("{}", random.int(-100..=100));
    }
}
