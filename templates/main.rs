// {{title}}
// {{url}}

#[macro_use]
extern crate judge_input; // `input!` and a fast `println!`. `Chars` is in `proconio::marker`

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
