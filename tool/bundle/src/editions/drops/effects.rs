//! What the dropping of a value does, going by the code that the compiler made for it.

use crate::compiler::code::{Code, Symbol};

/// From the least that another piece of code could notice to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    FreesMemory,
    /// It ends a `RefCell`'s borrow, opens a lock, or lowers a count that the program reads.
    Releases,
    /// It does something else, or something unknown.
    Runs,
}

/// The types whose `Drop` frees memory, or tidies what only they can reach.
const CONTAINERS: [&str; 4] = ["alloc::", "core::", "hashbrown::", "std::io::error::"];
const SHARED: [&str; 2] = ["alloc::rc::", "alloc::sync::"];
/// The methods of those that tell how many owners a value has.
const COUNTERS: [&str; 7] =
    ["_count", "get_mut", "into_inner", "make_mut", "try_unwrap", "unwrap_or_clone", "upgrade"];
/// What a `Drop` of the program's own needs in order to free memory.
const HARMLESS: [&str; 22] = [
    "*const ",
    "*mut ",
    "[",
    "__rust",
    "alloc::alloc::dealloc",
    "alloc::boxed::Box::from_raw",
    "alloc::rc::Rc::try_unwrap",
    "alloc::vec::Vec::from_raw_parts",
    "alloc::vec::Vec::pop",
    "core::alloc::",
    "core::iter::range::",
    "core::mem::",
    "core::num::",
    "core::ops::range::",
    "core::option::",
    "core::panicking::",
    "core::ptr::",
    "core::result::",
    "core::slice::",
    "core::ub_checks::",
    "llvm.",
    "usize",
];

pub struct Effects<'a> {
    pub code: &'a Code,
    /// How the path of a function that drops a value starts.
    glue: String,
    counts_owners: bool,
}

impl<'a> Effects<'a> {
    pub fn of(code: &'a Code) -> Option<Self> {
        let is_counter = |path: String| {
            is_among(&path, &SHARED) && COUNTERS.iter().any(|name| path.ends_with(name))
        };
        let own = code.symbols().filter(|symbol| symbol.own.is_some());
        let called =
            own.flat_map(|it| code.named_by(it)).filter(|it| it.path.starts_with("<alloc"));
        let counts_owners = called.map(Symbol::plain_path).any(is_counter);
        Some(Effects { code, glue: code.glue()?, counts_owners })
    }

    pub fn is_drop(&self, symbol: &Symbol) -> bool {
        symbol.path.starts_with(&self.glue) || is_destructor(symbol)
    }

    /// The most that `drop` does, with all that it leads to.
    pub fn of_drop(&self, drop: &'a Symbol) -> Effect {
        let next = |symbol| self.code.named_by(symbol).chain(self.behind_dyn(symbol)).collect();
        let effects = Code::reach([drop].into_iter(), next).into_iter().map(|it| self.of_one(it));
        effects.max().unwrap_or(Effect::Runs)
    }

    /// The drops that this one may call through a vtable. Every `io::Result` may hold a `dyn Error`,
    /// so that is told apart from other traits.
    fn behind_dyn(&self, symbol: &Symbol) -> Vec<&'a Symbol> {
        if !symbol.calls_pointer || !self.is_drop(symbol) {
            return Vec::new();
        }
        let (code, error) = (self.code, "core::error::Error");
        let is_error = symbol.path.split("dyn ").nth(1).is_some_and(|it| it.starts_with(error));
        let fits =
            |table: &&Symbol| !is_error || code.named_by(table).any(|it| it.path.contains(error));
        let functions = code.data().filter(fits).flat_map(|table| code.named_by(table));
        functions.filter(|function| self.is_drop(function)).collect()
    }

    /// Of one function that a drop leads to, leaving out the drops that it leads to in turn.
    fn of_one(&self, symbol: &Symbol) -> Effect {
        if symbol.own.is_some() {
            return if self.only_frees(symbol) { Effect::FreesMemory } else { Effect::Runs };
        }
        let path = symbol.plain_path();
        match () {
            _ if path == self.glue && symbol.body.is_empty() => Effect::Runs,
            _ if !is_destructor(symbol) => Effect::FreesMemory,
            _ if path.starts_with("core::cell::") => Effect::Releases,
            _ if path.starts_with("std::sync::") && path.contains("Guard") => Effect::Releases,
            _ if self.counts_owners && is_among(&path, &SHARED) => Effect::Releases,
            _ if is_among(&path, &CONTAINERS) => Effect::FreesMemory,
            _ => Effect::Runs,
        }
    }

    fn only_frees(&self, own: &Symbol) -> bool {
        let is_harmless = |named: &Symbol| {
            let is_constant = named.path.is_empty() && !named.is_variable;
            is_constant || named.own.is_some() || is_among(&named.plain_path(), &HARMLESS)
        };
        let reached = Code::reach([own].into_iter(), |it| self.code.named_by(it).collect());
        // A `Drop` that frees nothing is there for another reason, such as a write through a pointer.
        let has_no_other_use = !is_destructor(own)
            || reached.len() == 1 && !own.body.contains(" store ")
            || reached.iter().any(|it| it.path.contains("dealloc"));
        has_no_other_use && !own.calls_pointer && self.code.named_by(own).all(is_harmless)
    }
}

pub fn is_among(path: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| path.starts_with(start))
}

fn is_destructor(symbol: &Symbol) -> bool {
    symbol.path.ends_with(" as core::ops::drop::Drop>::drop")
}
