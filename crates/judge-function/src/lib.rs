//! The driver of a problem that is a function. It reads the arguments from stdin, calls the solution,
//! and prints the result as JSON. It stands in for the site's own driver, and is never submitted.
//!
//! ```no_run
//! judge_function::site!();
//!
//! impl Solution {
//!     pub fn count_above(nums: Vec<i32>, floor: i32) -> i32 {
//!         nums.iter().filter(|&&number| number > floor).count() as i32
//!     }
//! }
//!
//! fn main() {
//!     judge_function::function(&["nums", "floor"], |args| {
//!         Solution::count_above(args.take(), args.take())
//!     });
//! }
//! ```
//!
//! The input is one JSON value for each argument, or the page's `nums = [2,7], floor = 3`. Broken input
//! ends the program with status 2. What the solution prints goes to stderr.

mod args;
mod class;
mod convert;
mod nodes;
#[doc(hidden)]
pub mod page;
mod process;
mod types;

pub use args::Args;
pub use class::{Calls, Class};
pub use convert::{json, Argument, Json, Kept};
pub use nodes::{level_order, List, Tree};
pub use serde_json::Value;
pub use types::Type;

/// An input or a result may be this large, as JSON.
pub const MAX_BYTES: usize = 64 << 20;

/// The variable that names a file with the path of an input on each line. The driver then answers those
/// in one process, as the site does, with a blank line after each result.
#[doc(hidden)]
pub const IN_A_ROW: &str = "JUDGE_FUNCTION_INPUTS";

/// Prints what `call` returns for the arguments on stdin, which have these `names`.
pub fn function<R: Json>(names: &[&str], mut call: impl FnMut(&mut Args) -> R + Send) {
    process::serve(Box::new(|input| {
        let result = std::mem::ManuallyDrop::new(call(&mut Args::read(input, names)));
        json(&*result)
    }));
}

/// Acts as the problem's checker. `check` gets the arguments, the output and an expected answer.
pub fn checker<R: Argument>(
    names: &[&str],
    check: impl FnOnce(&mut Args, R, R) -> Result<(), String> + Send,
) {
    let file = |at| {
        let path = std::env::args_os().nth(at).expect("a checker gets three paths");
        process::text(std::fs::File::open(path).expect("a checker's files can be read"))
    };
    let result = |at| -> Result<R, String> {
        let split = page::split(file(at));
        let last = split.values().len().checked_sub(1).ok_or("there is no result")?;
        split.value(last, &R::kind()).and_then(|_| split.take(last, "result"))
    };
    process::with_deep_stack(|| {
        let mut args = Args::read(file(1), names);
        let answer =
            result(3).unwrap_or_else(|why| process::fail(&format!("the answer: {why}"), 3));
        if let Err(reason) = result(2).and_then(|output| check(&mut args, output, answer)) {
            eprintln!("{reason}");
            std::process::exit(1);
        }
    });
}

/// This crate's files, for a workspace that lacks it.
#[doc(hidden)]
pub const SOURCES: [(&str, &str); 8] = [
    ("lib.rs", include_str!("lib.rs")),
    ("args.rs", include_str!("args.rs")),
    ("class.rs", include_str!("class.rs")),
    ("convert.rs", include_str!("convert.rs")),
    ("nodes.rs", include_str!("nodes.rs")),
    ("page.rs", include_str!("page.rs")),
    ("process.rs", include_str!("process.rs")),
    ("types.rs", include_str!("types.rs")),
];
