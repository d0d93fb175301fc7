use itertools::{iproduct, izip, Itertools};
use proconio::input;

fn main() {
    input! { count: usize, numbers: [i64; count] }
    let distinct = numbers.iter().copied().sorted().dedup().collect_vec();
    let widest = distinct.iter().tuple_windows().map(|(a, b)| b - a).max();
    let pairs = distinct.iter().combinations(2).count();
    let orders = distinct.iter().permutations(3).count();
    let runs = numbers.iter().chunk_by(|&&number| number % 2).into_iter().count();
    let commonest = numbers.iter().counts().into_values().max();
    let sums = iproduct!(&distinct, &distinct).map(|(a, b)| a + b).unique().count();
    let steps = izip!(&numbers, &distinct, 0..).map(|(a, b, at)| a - b + at).join(" ");
    println!("{widest:?} {pairs} {orders} {runs} {commonest:?} {sums} {steps}");
}
