// {{title}}
// {{url}}

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! {
        count: usize,
        numbers: [i64; count],
    }
    println!("{}", solve(&numbers));
}

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}
