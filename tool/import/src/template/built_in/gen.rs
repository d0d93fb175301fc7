//! Prints one valid input. Take every choice from `random`, so that `contest stress` can shrink a
//! failure and `contest worst` can steer towards a slow input.

fn main() {
    let mut random = stress_gen::Random::from_args();
    // The problem's limit, and then one that the brute force can bear.
    let count = random.size(1..=random.limit(200_000, 100));
    println!("{count}\n{}", stress_gen::spaced(random.list(count, -100..=100)));
}
