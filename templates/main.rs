// {{title}}
// {{url}}

#[macro_use]
extern crate judge_input; // `input!`, and a `println!` that `contest` buffers where it can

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
