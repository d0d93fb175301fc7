//! Programs with a known answer, which show whether the tool reads a compiler's output rightly.

use crate::compiler::rustc::Rustc;
use anyhow::Result;
use contest_judge::build::cache::{self, Entry};

/// Each line but the last two has a function that is reached in another way.
const CALLS: &str = "\
fn main() { let shown: &dyn std::fmt::Display = &-A; println!(\"{}\", shown); TABLE[0](); }
impl std::ops::Neg for A { type Output = A; fn neg(self) -> A { self } }
impl std::fmt::Display for A { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) } }
impl Drop for A { fn drop(&mut self) {} }
static TABLE: [fn(); 1] = [generic::<u8>]; fn generic<T>() {}
impl Clone for A { fn clone(&self) -> A { A } }
struct A;";

/// Whether the functions that a program can call are found, and no others.
pub fn calls(rustc: &Rustc) -> Result<bool> {
    passes(rustc, "calls", |rustc| {
        let calls = rustc.analyse(CALLS, 2021, &[], true)?.calls;
        Ok(calls.is_some_and(|calls| calls.lines.into_iter().eq(1..=5)))
    })
}

/// Runs `probe`, unless this compiler has passed it before.
pub fn passes(
    rustc: &Rustc,
    name: &str,
    probe: impl FnOnce(&Rustc) -> Result<bool>,
) -> Result<bool> {
    let Rustc { path, version, cache, .. } = rustc;
    let entry = Entry::open(cache.as_deref(), ("probe", name, path), (version, *cache::TOOL));
    if entry.read().is_some() {
        return Ok(true);
    }
    let has_passed = probe(&Rustc { appendix: String::new(), ..rustc.clone() })?;
    if has_passed {
        entry.write(std::slice::from_ref(path), &[]);
    }
    Ok(has_passed)
}
