//! The changes that newer code needs on edition 2018. No lint suggests them.

use crate::syntax::tokens::{Edits, Tokens};

/// Imports of the traits that the 2021 prelude added, where the module seems to use them.
pub fn prelude_imports(module: &Tokens) -> String {
    let own = (0..module.len()).filter(|&at| !module.is(at.wrapping_sub(2), "mod"));
    let words = Tokens(own.map(|at| module.0[at].clone()).collect()).words();
    let declares = (0..module.len()).filter(|&at| module.is_any(at, &["use", "trait"]));
    let declared: Vec<_> = declares
        .flat_map(|at| {
            module
                .slice(
                    at..if module.is(at, "use") {
                        module.semicolon(at)
                    } else {
                        module.len().min(at + 2)
                    },
                )
                .words()
        })
        .collect();
    let traits = [
        ("convert", "TryFrom", "try_from"),
        ("convert", "TryInto", "try_into"),
        ("iter", "FromIterator", "from_iter"),
    ];
    let needed = traits.iter().filter(|(_, name, method)| {
        (words.contains(*name) || words.contains(*method))
            && !declared.iter().any(|word| word == name)
    });
    needed
        .map(|(module, name, _)| {
            format!("\n#[allow(unused_imports)]\nuse std::{module}::{name};\n")
        })
        .collect()
}

/// In 2018 a lone message is not a format string: `panic!("{x}")` would print the braces.
pub fn panic_message(tokens: &Tokens, name: usize, edits: &mut Edits) {
    let before_message = match () {
        _ if !tokens.is_call(name) => return,
        _ if tokens.is_any(name, &["panic", "unreachable"]) => 0,
        _ if tokens.is_any(name, &["assert", "debug_assert"]) => 1,
        _ => return,
    };
    let arguments = tokens.inside(name + 2).split_commas();
    if let Some([message]) = arguments.get(before_message..) {
        if message.string(0).is_some_and(|text| text.contains(['{', '}'])) {
            let bytes = message.bytes(0, 0);
            edits.insert(bytes.start, "\"{}\", format_args!(");
            edits.insert(bytes.end, ")");
        }
    }
}
