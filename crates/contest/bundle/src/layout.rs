//! Putting the parts into one text, as readable as the judge's size limit allows.

use crate::minify::{dense, minify};
use crate::source::Part;
use crate::tighten::tighten;
use crate::tokens::{lex, Tokens};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

/// The parts in one text.
pub struct Joined {
    pub text: String,
    /// Where each part's code is. The solution's is without its `head`.
    pub ranges: Vec<Range<usize>>,
    /// How many bytes at the start are the solution's inner attributes, set apart from the rest.
    pub head: usize,
}

/// `codes` has the solution, then each library with what goes before it.
///
/// The solution comes first, unless it has a macro that a library below would take for its own.
pub fn join(codes: &[String]) -> Result<Joined> {
    let solution = lex(&codes[0])?;
    let mut own = BTreeSet::new();
    macros_in_scope_below(&solution, &mut own);
    let mut is_clashing = false;
    for library in codes[1..].iter().filter(|code| own.iter().any(|name| code.contains(name))) {
        is_clashing |= lex(library)?.anywhere(&mut |tokens, at| {
            tokens.is_call(at) && tokens.word(at).is_some_and(|name| own.contains(&name))
        });
    }
    let attributes =
        (0..).step_by(3).take_while(|&at| solution.attribute(at) == Some(at + 2)).last();
    let head = attributes.filter(|_| is_clashing).map_or(0, |at| solution.bytes(at, at + 2).end);

    let mut joined =
        Joined { text: codes[0][..head].into(), ranges: vec![0..0; codes.len()], head };
    let mut order: Vec<_> = (0..codes.len()).collect();
    order.rotate_left(usize::from(is_clashing));
    for at in order {
        joined.text += if joined.text.is_empty() { "" } else { "\n" };
        let start = joined.text.len();
        joined.text += codes[at][if at == 0 { head } else { 0 }..].trim_end();
        joined.ranges[at] = start..joined.text.len();
        joined.text += "\n";
    }
    Ok(joined)
}

/// A macro in a function's body ends with it. One in a module, or in another macro, may not.
pub fn macros_in_scope_below(tokens: &Tokens, names: &mut BTreeSet<String>) {
    let mut is_in_function = false;
    for at in 0..tokens.len() {
        names.extend(tokens.is_macro_rules(at).then(|| tokens.word(at + 2)).flatten());
        is_in_function = tokens.is(at, "fn") || is_in_function && !tokens.punct(at, ';');
        if tokens.delimited(at, proc_macro2::Delimiter::Brace)
            && !std::mem::take(&mut is_in_function)
        {
            macros_in_scope_below(&tokens.inside(at), names);
        }
    }
}

/// From the most readable to the smallest.
#[derive(Clone, Copy, PartialEq, PartialOrd, serde::Serialize, serde::Deserialize)]
pub enum Layout {
    Indented,
    /// The libraries have a statement a line, and no space that is not needed.
    Dense,
    LibrariesMinified,
    AllMinified,
}

/// The file in the first layout from `least` on that fits `limit`, or else in the last.
/// `prefixes` has the text that goes before each library.
pub fn fit(
    parts: &[Part<'_>],
    prefixes: &[String],
    limit: Option<usize>,
    least: Layout,
) -> Result<(String, Layout)> {
    let mut fitted = (String::new(), least);
    for layout in [Layout::Indented, Layout::Dense, Layout::LibrariesMinified, Layout::AllMinified]
    {
        if layout < least {
            continue;
        }
        let mut codes = vec![if layout == Layout::AllMinified {
            minify(&parts[0].code)?
        } else {
            parts[0].code.clone()
        }];
        for (library, prefix) in parts[1..].iter().zip(prefixes) {
            codes.push(
                prefix.clone()
                    + &match layout {
                        Layout::Indented => library.code.clone(),
                        Layout::Dense => dense(&tighten(&library.code)?)?,
                        _ => minify(&tighten(&library.code)?)?,
                    },
            );
        }
        fitted = (join(&codes)?.text, layout);
        if limit.is_none_or(|limit| fitted.0.len() <= limit) {
            break;
        }
    }
    Ok(fitted)
}
