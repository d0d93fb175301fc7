//! A pattern for each of a generator's calls, and a description of the input that results.

use contest_judge::text;
use std::collections::BTreeMap;
use std::path::Path;
use stress_gen::{Kind, Pattern, Site};

pub const LOWEST: Pattern = Pattern::Fixed(0);

/// Of the calls that it does not name, sizes are at their limits and the rest are random.
#[derive(Clone, Default)]
pub struct Recipe {
    pub seed: u64,
    pub patterns: BTreeMap<u64, Pattern>,
}

impl Recipe {
    pub fn with(&self, changes: impl IntoIterator<Item = (u64, Pattern)>) -> Self {
        let mut changed = self.clone();
        changed.patterns.extend(changes);
        changed
    }

    /// As `gen.rs:5 200000; gen.rs:6 rising`. `sites` are those of a run by this recipe.
    pub fn describe(&self, sites: &[Site], is_size: impl Fn(&Site) -> bool) -> String {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for site in sites {
            let usual = if is_size(site) { Pattern::Highest } else { Pattern::Random };
            let words =
                words(site, self.patterns.get(&site.id).copied().unwrap_or(usual), is_size(site));
            let file = Path::new(&site.file).file_name().unwrap_or_default();
            if let Some(words) = words {
                lines
                    .entry((text::visible(file.as_encoded_bytes()), site.line))
                    .or_default()
                    .push(words);
            }
        }
        let line = |((file, line), words): ((String, u32), Vec<String>)| {
            format!("{file}:{line} {}", words.join(", "))
        };
        let mut parts: Vec<_> = lines.into_iter().map(line).collect();
        if sites.iter().any(|site| {
            !is_size(site)
                && site.graph_shape().is_none()
                && self.patterns.get(&site.id).is_none_or(|&pattern| pattern == Pattern::Random)
        }) {
            parts.push(format!("the rest random, from seed {}", self.seed));
        }
        parts.join("; ")
    }
}

fn words(site: &Site, pattern: Pattern, is_size: bool) -> Option<String> {
    use Pattern::*;
    if pattern != Random && site.graph_shape().is_some() {
        return site.graph_shape().map(String::from);
    }
    let (most, all) = (site.most, if site.calls > 1 { "all " } else { "" });
    let is_even = matches!(pattern, Fixed(_) | Highest);
    let plain = match pattern {
        Random if is_size => format!("{}{most}", if site.calls > 1 { "up to " } else { "" }),
        Random => return None,
        Highest if is_size => format!("{all}at the limit ({most})"),
        LOWEST => format!("{all}lowest"),
        Highest => format!("{all}highest"),
        Fixed(_) => format!("{all}{most}"),
        Rising => "rising".into(),
        Ahead => "rising, one ahead".into(),
        Falling => "falling".into(),
        Alternating => "alternating".into(),
    };
    let order = if is_even || matches!(pattern, Rising | Ahead) { "in order" } else { &plain };
    Some(match (site.kind, pattern) {
        (Kind::Number | Kind::Size, LOWEST | Highest) if !is_size || pattern == LOWEST => {
            format!("{plain} ({most})")
        }
        (Kind::Item, LOWEST) => format!("{all}the first choice"),
        (Kind::Item, Highest) => format!("{all}the last choice"),
        (Kind::Item, Fixed(_)) => format!("{all}choice {}", most + 1),
        (Kind::Number | Kind::Size | Kind::Item, _) => plain,
        (Kind::Order, _) => order.into(),
        (Kind::Parent, LOWEST) => "a star".into(),
        (Kind::Parent, Highest) => "a path".into(),
        (Kind::Parent, _) => format!("parents {plain}"),
        (Kind::Label, _) => format!("vertices {order}"),
        (Kind::Edge, _) => format!("edges {order}"),
        (Kind::Flip, LOWEST) => "all forward".into(),
        (Kind::Flip, Highest) => "all backward".into(),
        (Kind::Flip, _) => format!("directions {plain}"),
        (Kind::From, _) => format!("first ends {plain}"),
        (Kind::To, _) => format!("second ends {plain}"),
        (Kind::Cut, LOWEST | Highest) => "one large part".into(),
        (Kind::Cut, Rising | Ahead | Falling) => "even parts".into(),
        (Kind::Cut, _) => "two large parts".into(),
    })
}
