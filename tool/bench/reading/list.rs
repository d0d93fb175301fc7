fn main() {
    input! { count: usize, numbers: [i64; count] }
    println!("{}", numbers.iter().sum::<i64>());
}
