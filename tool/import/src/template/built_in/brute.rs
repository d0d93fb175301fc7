//! A slow solution that is clearly right. It should share no code with the solution.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
