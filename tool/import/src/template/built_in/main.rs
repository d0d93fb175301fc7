// {{title}}
// {{url}}

fn main() {
    let lines = std::io::stdin().lines().map(Result::unwrap);
    let mut words =
        lines.flat_map(|line| line.split_whitespace().map(String::from).collect::<Vec<_>>());
    let count: usize = words.next().unwrap().parse().unwrap();
    let numbers: Vec<i64> = words.take(count).map(|word| word.parse().unwrap()).collect();
    println!("{}", solve(&numbers));
}

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}
