// {{title}}
// {{url}}

use proconio::input;

fn main() {
    judge_input::explain_encodings();
    input! {
        count: usize,
        numbers: [i64; count],
    }
    println!("{}", solve(&numbers));
}

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}
