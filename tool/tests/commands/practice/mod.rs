//! Keeping many problems: `list`, `done`, `rename`, `remove`, prefixes and further solutions.

mod layouts;
mod list;
mod moves;
mod solutions;

use crate::common::Sandbox;

const RIGHT: &str = "fn main() { println!(\"1\") }";
const WRONG: &str = "fn main() { println!(\"2\") }";

/// A workspace whose `app` passes its one sample.
fn sandbox() -> Sandbox {
    Sandbox::with_app(&format!("{RIGHT}\n//- samples/app/1.in\n//- samples/app/1.out\n1"))
}

/// What `list` says with these arguments, as `NAME=STATE` in the order of the names.
pub fn states(sandbox: &Sandbox, arguments: &str) -> String {
    let list = sandbox.run(format!("list --json {arguments}").trim()).json();
    let told = |it: &serde_json::Value| format!("{}={}", it["name"], it["state"]).replace('"', "");
    let mut all = Vec::from_iter(list["problems"].as_array().unwrap().iter().map(told));
    all.sort();
    all.join(" ")
}
