//! What the dropping of a value does, going by the code that the compiler made for it.

use crate::compiler::code::{Code, Symbol};

/// From the least that another piece of code could notice to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    FreesMemory,
    /// It ends a `RefCell`'s borrow, or opens a lock.
    Releases,
    /// The standard library does something else, such as flushing a `BufWriter`.
    Acts,
    /// The program's own code does something else.
    Runs,
}

const GLUE: &str = "core::ptr::drop_in_place<";
/// The types whose `Drop` frees memory, or tidies what only they can reach.
const CONTAINERS: [&str; 4] = ["alloc::", "core::", "hashbrown::", "std::io::error::"];
/// What a `Drop` of the program's own needs in order to free memory.
const HARMLESS: [&str; 18] = [
    "__rustc::",
    "alloc::alloc::dealloc",
    "alloc::boxed::Box<T>::from_raw",
    "alloc::boxed::Box<T,A>::from_raw",
    "alloc::rc::Rc<T,A>::try_unwrap",
    "alloc::vec::Vec<T>::from_raw_parts",
    "alloc::vec::Vec<T,A>::pop",
    "core::alloc::",
    "core::iter::range::",
    "core::mem::",
    "core::num::",
    "core::option::",
    "core::panicking::",
    "core::ptr::",
    "core::result::",
    "core::slice::",
    "core::ub_checks::",
    "I as core::iter::traits::collect::IntoIterator",
];

pub fn is_drop(symbol: &Symbol) -> bool {
    symbol.path.starts_with(GLUE)
}

/// The most that any of the values does that `functions` drop.
pub fn of_drops_in<'a>(code: &'a Code, functions: impl Iterator<Item = &'a Symbol>) -> Effect {
    let drops = functions.flat_map(|function| code.named_by(function)).filter(|it| is_drop(it));
    let next = |symbol: &'a Symbol| {
        // An `io::Error` may hold any error, but those of a contest hold text.
        let is_dynamic =
            symbol.calls_pointer && is_drop(symbol) && !symbol.path.contains("::Error");
        let hidden = code.virtual_functions().filter(|it| is_dynamic && is_drop(it));
        code.named_by(symbol).chain(hidden).collect()
    };
    let effects = Code::reach(drops, next).into_iter().map(|symbol| effect(code, symbol));
    effects.max().unwrap_or(Effect::FreesMemory)
}

/// Of one function that a drop leads to, leaving out the drops that it leads to in turn.
fn effect(code: &Code, symbol: &Symbol) -> Effect {
    let is_among = |symbol: &Symbol, starts: &[&str]| {
        let path = symbol.path.trim_start_matches('<');
        starts.iter().any(|start| path.starts_with(start))
    };
    if symbol.own.is_some() {
        let is_harmless = |named: &Symbol| {
            !named.is_variable
                && (named.own.is_some() || named.path.is_empty() || is_among(named, &HARMLESS))
        };
        let is_quiet = !symbol.calls_pointer && code.named_by(symbol).all(is_harmless);
        // One that frees nothing is there for another reason, such as a write through a pointer.
        return if is_quiet && (!is_destructor(symbol) || frees(code, symbol)) {
            Effect::FreesMemory
        } else {
            Effect::Runs
        };
    }
    match () {
        _ if !is_destructor(symbol) => Effect::FreesMemory,
        _ if is_among(symbol, &["core::cell::"]) => Effect::Releases,
        _ if is_among(symbol, &CONTAINERS) => Effect::FreesMemory,
        _ if is_among(symbol, &["std::sync::"]) && symbol.path.contains("Guard") => {
            Effect::Releases
        }
        _ if is_among(symbol, &["std::"]) => Effect::Acts,
        _ => Effect::Runs,
    }
}

fn is_destructor(symbol: &Symbol) -> bool {
    symbol.path.contains("core::ops::drop::Drop")
}

/// Whether it does nothing at all, or leads to the freeing of memory.
fn frees(code: &Code, symbol: &Symbol) -> bool {
    let reached = Code::reach([symbol].into_iter(), |it| code.named_by(it).collect());
    !symbol.stores && reached.len() == 1 || reached.iter().any(|it| it.path.contains("dealloc"))
}
