//! What the compiler's LLVM text says of a bundle's functions.
//!
//! The compiler makes code only for what can be reached, and with every generic argument filled in.
//! It sees every way to a function, such as an operator, a vtable or a value that is dropped.
//!
//! rustc keeps none of this text stable. So each use of it first passes a [probe](super::probe).

use crate::compiler::diagnostics::FILE;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A function of the bundle: its line, and its name with its generic arguments.
type Function = (usize, String);

/// Goes after a program, to show what this compiler calls the function that drops a value.
pub const MARKER: &str = "
struct DropMarker;
impl ::core::ops::Drop for DropMarker { fn drop(&mut self) {} }
fn drop_marker(_: DropMarker) {}
#[used] static DROP_MARKER: fn(DropMarker) = drop_marker;";

/// A function, a static or a constant.
#[derive(Default)]
pub struct Symbol {
    /// A function's, as Rust writes it; or its symbol, if that is not mangled.
    pub path: String,
    /// Set if the bundle's own text defines it.
    pub own: Option<Function>,
    /// The symbols that it names, in order.
    names: Vec<String>,
    /// It is a static that can change.
    pub is_variable: bool,
    /// A function's instructions, unless another crate has them.
    pub body: String,
    /// It calls through a pointer, as for a `dyn` value.
    pub calls_pointer: bool,
}

impl Symbol {
    /// With no angle brackets or generic arguments: `alloc::vec::Vec as core::ops::drop::Drop::drop`.
    pub fn plain_path(&self) -> String {
        let (mut plain, mut depth) = (String::new(), 0);
        for letter in self.path.replace("->", "").replace("::<", "<").chars() {
            match letter {
                '<' if depth > 0 || plain.ends_with(char::is_alphanumeric) => depth += 1,
                '>' if depth > 0 => depth -= 1,
                '<' | '>' => {}
                _ if depth == 0 => plain.push(letter),
                _ => {}
            }
        }
        plain
    }
}

pub struct Code {
    pub symbols: HashMap<String, Symbol>,
    text: String,
}

/// The functions of the bundle that the program can call.
#[derive(PartialEq)]
pub struct Calls {
    /// The lines on which they start.
    pub lines: BTreeSet<usize>,
    /// Each with those that it names, in order. If this stays the same when something is pruned,
    /// every call still goes where it went.
    graph: BTreeSet<(Function, Vec<Function>)>,
}

impl Code {
    pub fn read(text: String) -> Option<Self> {
        let mut own = own_functions(&text);
        let mut symbols = HashMap::new();
        let (mut lines, mut path) = (text.lines(), "");
        while let Some(line) = lines.next() {
            let mut names = symbols_in(line).map(String::from);
            let mut symbol = Symbol::default();
            let name = match line.split_once(' ') {
                None => {
                    path = "";
                    continue;
                }
                Some((";", comment)) if !comment.starts_with("Function Attrs") => {
                    path = comment;
                    continue;
                }
                Some((kind @ ("define" | "declare"), _)) => {
                    let body = lines.by_ref().take_while(|&line| line != "}");
                    for line in body.take(if kind == "define" { usize::MAX } else { 0 }) {
                        symbol.names.extend(symbols_in(line).map(String::from));
                        symbol.calls_pointer |= callee(line).is_some_and(|it| it.starts_with('%'));
                        symbol.body.extend([line, "\n"]);
                    }
                    let (name, comment) = (names.next()?, std::mem::take(&mut path));
                    symbol.path = if comment.is_empty() { name.clone() } else { comment.into() };
                    Some(name)
                }
                Some((_, rest)) if line.starts_with('@') => {
                    symbol.is_variable = rest.split(' ').take(6).any(|word| word == "global");
                    let name = names.next();
                    symbol.names.extend(names);
                    name
                }
                _ => None,
            };
            if let Some(name) = name {
                symbol.own = own.remove(&*name);
                symbols.insert(name, symbol);
            }
        }
        symbols.values().any(|symbol| symbol.own.is_some()).then_some(Code { symbols, text })
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.values()
    }

    pub fn named_by<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Symbol> {
        symbol.names.iter().filter_map(|name| self.symbols.get(name))
    }

    /// The vtables, among other constants and statics.
    pub fn data(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols().filter(|symbol| symbol.path.is_empty())
    }

    /// The path of the functions that drop a value, if the program ends with the [`MARKER`].
    pub fn glue(&self) -> Option<String> {
        let is_marker = |it: &&Symbol| it.path.ends_with("::drop_marker");
        Some(self.named_by(self.symbols().find(is_marker)?).next()?.plain_path())
    }

    /// The line and the column of the source that an instruction comes from.
    pub fn position(&self, instruction: &str) -> Option<(usize, usize)> {
        let (_, rest) = self.text.split_once(&format!("\n{} = ", field(instruction, "!dbg ")?))?;
        let number = |key| field(rest.lines().next()?, key)?.parse().ok();
        Some((number("(line: ")?, number(", column: ").unwrap_or(1)))
    }

    /// `starts`, and all that `next` leads to from them.
    pub fn reach<'a>(
        starts: impl Iterator<Item = &'a Symbol>,
        next: impl Fn(&'a Symbol) -> Vec<&'a Symbol>,
    ) -> Vec<&'a Symbol> {
        let (mut pending, mut seen, mut found) = (Vec::from_iter(starts), HashSet::new(), vec![]);
        while let Some(symbol) = pending.pop() {
            if seen.insert(std::ptr::from_ref(symbol)) {
                found.push(symbol);
                pending.extend(next(symbol));
            }
        }
        found
    }

    /// A static gets code whether or not anything uses it, so only what the linker starts from counts.
    pub fn calls(&self) -> Calls {
        let is_start = |name: &str, symbol: &Symbol| {
            name.starts_with("llvm.")
                || name.contains("__rust_")
                || symbol.path == name && (name == "main" || symbol.own.is_some())
        };
        let starts = self.symbols.iter().filter(|(name, symbol)| is_start(name, symbol));
        let live = Code::reach(starts.map(|start| start.1), |it| self.named_by(it).collect());
        let graph = live.into_iter().filter_map(|symbol| {
            let named = self.named_by(symbol).filter_map(|named| named.own.clone());
            Some((symbol.own.clone()?, named.collect()))
        });
        let graph: BTreeSet<(Function, _)> = graph.collect();
        Calls { lines: graph.iter().map(|(function, _)| function.0).collect(), graph }
    }
}

/// By their symbols, as the debug information has them.
fn own_functions(text: &str) -> HashMap<&str, Function> {
    let entries = || text.lines().filter(|line| line.starts_with('!'));
    let ours = format!("{FILE}\", directory: ");
    let files = entries().filter(|line| line.contains(&ours));
    let files: Vec<_> = files.filter_map(|line| line.split(' ').next()).collect();
    let functions = entries().filter(|line| {
        line.contains("!DISubprogram(")
            && field(line, ", file: ").is_some_and(|file| files.contains(&file))
    });
    let functions = functions.filter_map(|line| {
        let name = quoted(line, "(name: ")?;
        // An impl's number counts those before it, which may be pruned. For MSVC it is `impl$1`.
        let spelled = name.replace("impl$", "impl#");
        let pieces = spelled.split("impl#").map(|piece| piece.trim_start_matches(char::is_numeric));
        let function = (field(line, ", line: ")?.parse().ok()?, pieces.collect());
        Some((quoted(line, "linkageName: ").unwrap_or(name), function))
    });
    functions.collect()
}

fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.rsplit_once(key)?.1.split([',', ')']).next()
}

fn quoted<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split('"').nth(1)
}

fn symbols_in(line: &str) -> impl Iterator<Item = &str> {
    let rests = line.split('@').skip(1).map(|rest| rest.trim_start_matches('"'));
    rests.filter_map(|rest| rest.split(['"', '(', ',', ' ', ')', ']']).next())
}

/// If the line is a call: `@symbol`, or `%register`, or nothing for assembly.
pub fn callee(line: &str) -> Option<&str> {
    let mut words = line.split(' ');
    words.find(|&word| word == "call" || word == "invoke").filter(|_| !line.starts_with(';'))?;
    let callee = words.find(|word| word.starts_with(['@', '%']) && word.contains('('));
    Some(callee.and_then(|word| word.split('(').next()).unwrap_or_default())
}
