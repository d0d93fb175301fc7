fn main() {
    input! { count: usize, words: [String; count] }
    println!("{:?}", words.iter().max());
}
