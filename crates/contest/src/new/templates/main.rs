fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let count: usize = words.next().unwrap().parse().unwrap();
    let numbers: Vec<i64> = words.take(count).map(|word| word.parse().unwrap()).collect();
    println!("{}", solve(&numbers));
}

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}
