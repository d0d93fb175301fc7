use proconio::input;

fn main() {
    let mut input = judge_input::stdin();
    input! {
        from &mut input,
        count: usize,
        numbers: [i64; count],
    }
    input.answer(solve(&numbers));
}

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}
