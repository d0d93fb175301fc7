//! Finds a number by halving, with the template's `input!` and `println!`, and no flush.

#[macro_use]
extern crate judge_input;

fn main() {
    input! { most: u32 }
    let (mut low, mut high) = (1, most);
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        input! { reply: String }
        match reply.as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            _ => return,
        }
    }
}
