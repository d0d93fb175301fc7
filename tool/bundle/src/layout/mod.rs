//! Putting the parts into one text, as readable as the judge's size limit allows.

pub mod format;
pub mod mark;
mod minify;
mod tighten;

use crate::syntax::expand::macros_in_scope_below;
use crate::syntax::tokens::{lex, Edits};
use anyhow::Result;
use minify::{dense, minify};
use std::collections::BTreeSet;
use std::ops::Range;
use tighten::tighten;

/// The parts in one text.
pub struct Joined {
    pub text: String,
    /// Where each part's code is. The solution's is without its `head`.
    pub ranges: Vec<Range<usize>>,
    /// How many bytes at the start are the solution's inner attributes, set apart from the rest.
    head: usize,
}

impl Joined {
    pub fn part_at(&self, byte: usize) -> Option<usize> {
        self.ranges.iter().position(|part| part.contains(&byte) || part.end == byte)
    }

    /// A part's code, with those of the `edits` that fall in it.
    pub fn edited(&self, part: usize, edits: &mut Edits) -> String {
        let head = &self.text[..if part == 0 { self.head } else { 0 }];
        head.to_string() + &edits.apply(&self.text, self.ranges[part].clone())
    }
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
/// Each library has the text that goes before it, and its code.
pub fn fit(
    solution: &str,
    libraries: &[(String, &str)],
    limit: Option<usize>,
    least: Layout,
) -> Result<(String, Layout)> {
    let mut fitted = (String::new(), least);
    for layout in [Layout::Indented, Layout::Dense, Layout::LibrariesMinified, Layout::AllMinified]
    {
        if layout < least {
            continue;
        }
        let mut codes =
            vec![if layout == Layout::AllMinified { minify(solution)? } else { solution.into() }];
        for (prefix, code) in libraries {
            codes.push(
                prefix.clone()
                    + &match layout {
                        Layout::Indented => code.to_string(),
                        Layout::Dense => dense(&tighten(code)?)?,
                        _ => minify(&tighten(code)?)?,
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
