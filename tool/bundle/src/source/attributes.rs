//! Which attributes a bundle keeps, changes or drops.

use crate::syntax::cfg::{combine, Cfg, Condition};
use crate::syntax::tokens::Tokens;

/// A library's attributes that say nothing to the judge's compiler.
const NOISE: &[&str] = &[
    "doc",
    "allow",
    "warn",
    "deny",
    "forbid",
    "expect",
    "must_use",
    "deprecated",
    "rustfmt",
    "clippy",
    "diagnostic",
];

/// The effect of the attributes on one item.
#[derive(Default)]
pub struct Effect {
    /// The item is configured out, or is a test.
    pub removed: bool,
    /// `#[path]`s, each with the condition of the `cfg_attr` around it.
    pub paths: Vec<(Condition, String)>,
}

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub cfg: Cfg<'a>,
    pub is_library: bool,
    /// An inner attribute of a library's root, which has no meaning on a module.
    pub of_crate: bool,
    /// A macro may expect the attribute, so a true `cfg` stays.
    pub in_macro: bool,
}

impl Rules<'_> {
    /// The attributes that take the place of `#[meta]`, without their brackets. `text` is the source.
    pub fn rewrite(
        &self,
        meta: &Tokens,
        text: &str,
        within: &Condition,
        effect: &mut Effect,
    ) -> Vec<String> {
        let name = meta.word(0).unwrap_or_default();
        let guarded = |meta: &str| match within {
            Condition::Open(condition) => vec![format!("cfg_attr({condition}, {meta})")],
            Condition::Known(_) => vec![meta.to_string()],
        };
        match &*name {
            "cfg" | "test" if meta.len() <= 2 => {
                let holds = if name == "test" {
                    Condition::Known(false)
                } else {
                    self.cfg.decide(&meta.inside(1))
                };
                let holds = combine("any", vec![combine("not", vec![within.clone()]), holds]);
                effect.removed |= holds == Condition::Known(false);
                let needed = self.in_macro || holds != Condition::Known(true);
                needed.then(|| format!("cfg({})", holds.text())).into_iter().collect()
            }
            "cfg_attr" => {
                let parts = meta.inside(1).split_commas();
                let Some((condition, metas)) = parts.split_first() else { return Vec::new() };
                match combine("all", vec![within.clone(), self.cfg.decide(condition)]) {
                    Condition::Known(false) => Vec::new(),
                    holds => metas
                        .iter()
                        .flat_map(|meta| self.rewrite(meta, text, &holds, effect))
                        .collect(),
                }
            }
            "path" => {
                effect.paths.extend(meta.string(2).map(|path| (within.clone(), path)));
                Vec::new()
            }
            "no_std" => Vec::new(),
            // Such as `doc = include_str!("../README.md")`.
            "doc" if meta.len() > 3 => Vec::new(),
            _ if self.of_crate || self.is_library && NOISE.contains(&&*name) || meta.len() == 0 => {
                Vec::new()
            }
            _ => guarded(&text[meta.bytes(0, meta.len() - 1)]),
        }
    }
}
