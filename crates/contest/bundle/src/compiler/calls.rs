//! What the compiler's LLVM text says of a bundle's functions.
//!
//! The compiler makes code only for the functions that `main` can reach. It sees every way to a
//! function, such as an operator, a vtable or a generic function of the standard library.

use crate::compiler::diagnostics::FILE;
use std::collections::{BTreeSet, HashMap};

/// A function of the bundle: its line, and its name with its generic arguments.
type Function = (usize, String);

#[derive(PartialEq)]
pub struct Calls {
    /// The lines on which a function starts that the program can call.
    pub lines: BTreeSet<usize>,
    /// Each such function with those that it names, in order. If this stays the same when something
    /// is pruned, every call still goes where it went.
    graph: BTreeSet<(Function, Vec<Function>)>,
}

fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.rsplit_once(key)?.1.split([',', ')']).next()
}

fn quoted<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split('"').nth(1)
}

/// The symbols that a line of code names.
fn symbols(line: &str) -> impl Iterator<Item = &str> {
    line.split('@')
        .skip(1)
        .filter_map(|rest| rest.trim_start_matches('"').split(['"', '(', ',', ' ', ')']).next())
}

impl Calls {
    pub fn read(code: &str) -> Option<Self> {
        let entries = || code.lines().filter(|line| line.starts_with('!'));
        let ours = entries().filter(|line| line.contains(&format!("!DIFile(filename: \"{FILE}\"")));
        let files: Vec<_> = ours.filter_map(|line| line.split(' ').next()).collect();
        let functions = entries().filter(|line| {
            line.contains("!DISubprogram(")
                && field(line, ", file: ").is_some_and(|file| files.contains(&file))
        });
        let functions = functions.filter_map(|line| {
            // An impl's number counts those before it, which may be pruned.
            let name = quoted(line, "(name: ")?
                .split("impl#")
                .map(|piece| piece.trim_start_matches(char::is_numeric));
            Some((
                quoted(line, "linkageName: ").unwrap_or(line),
                (field(line, ", line: ")?.parse().ok()?, name.collect()),
            ))
        });
        let functions: HashMap<&str, Function> = functions.collect();
        let bodies = code.split("\ndefine ").skip(1).filter_map(|rest| rest.split("\n}").next());
        let graph = bodies.filter_map(|body| {
            let mut named = body.lines().flat_map(symbols);
            Some((
                functions.get(named.next()?)?.clone(),
                named.filter_map(|symbol| functions.get(symbol).cloned()).collect(),
            ))
        });
        let calls = Calls {
            graph: graph.collect(),
            lines: functions.values().map(|function| function.0).collect(),
        };
        (!calls.lines.is_empty()).then_some(calls)
    }
}
