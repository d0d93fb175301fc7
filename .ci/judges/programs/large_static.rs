//! Has an array of 100 MB, and touches one page of it.

use std::hint::black_box;

static mut ARRAY: [u8; 100 << 20] = [0; 100 << 20];

fn main() {
    // SAFETY: there is one thread.
    let item = unsafe {
        ARRAY[black_box(7)] = 1;
        ARRAY[black_box(7)]
    };
    println!("Yes {item}\n0.5");
}
