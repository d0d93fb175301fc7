//! Many A + B, read as the template reads.

use proconio::input;

fn main() {
    let mut input = judge_input::stdin();
    input! { from &mut input, count: usize }
    for _ in 0..count {
        input! { from &mut input, a: u64, b: u64 }
        input.print(a + b);
    }
}
