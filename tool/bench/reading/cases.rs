fn main() {
    input! { cases: usize }
    let mut sum = 0;
    for _ in 0..cases {
        input! { a: u64, b: u64 }
        sum ^= a + b;
    }
    println!("{sum}");
}
